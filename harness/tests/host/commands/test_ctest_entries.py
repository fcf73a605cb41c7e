"""A driver that does not load is red under each form of ctest that the manual shows."""

import os
import subprocess

from command_test import TROUBLEMAKER, CommandTest

FORMS = (("-R", "acme"), ("-L", "version"), ("-L", "acme"), ("-LE", "self"), ())


class IdleDrivers(CommandTest):
    def setUp(self):
        super().setUp()
        self.write_ctest_file()
        self.environment.update(CLGL_SUITE="version", CLGL_FILTER="Version.Is*", CLGL_WINSYS="egl")

    def register(self, library):
        (self.vendors / "acme.icd").write_text(f"{library}\n")

    def ctest(self, *form):
        return subprocess.run([os.environ["CTEST_COMMAND"], *form], env=self.environment, cwd=self.folder,
                              capture_output=True, text=True)

    def assert_red(self, *forms):
        for form in forms:
            done = self.ctest(*form)
            self.assertNotEqual(done.returncode, 0, form)
            self.assertRegex(done.stdout, r"(acme\.version|no-device) \(Failed\)", form)

    def test_a_stale_file_is_red_only_when_it_is_asked_for(self):
        self.register("libacme-opencl.so.1")
        self.assertEqual(self.ctest("-LE", "self").returncode, 0)
        self.assert_red(("-R", "acme"))
        self.environment["CLGL_REQUIRE_SHARING"] = "1"
        self.assert_red(*FORMS)

    def test_a_driver_that_dies_or_gives_no_platform_is_red_unless_others_are_named(self):
        for library in (TROUBLEMAKER, "libm.so.6"):
            self.register(library)
            self.assert_red(("-L", "version"))
        self.environment["CLGL_DEVICE"] = "pocl"
        self.assertEqual(self.ctest().returncode, 0)

    def test_no_device_at_all_is_red_under_a_label(self):
        (self.vendors / "pocl.icd").unlink()
        self.register("libacme-opencl.so.1")
        self.assert_red(*FORMS)
