"""What a command could not do shows in its files, and not only in its exit status."""

import os
import shutil
from xml.etree import ElementTree

from command_test import POCL, SOURCE, CommandTest

LATER = "Version.IsAPublishedRelease"


def errors_in(junit):
    return len(ElementTree.parse(junit).findall(".//error"))


class StaleFiles(CommandTest):
    def lose_the_driver(self):
        (self.vendors / POCL.name).unlink()
        (self.vendors / POCL.name).write_text("libmissing.so\n")

    def ctest(self, *arguments, status):
        self.write_ctest_file()
        self.environment.update(CLGL_WINSYS="egl", CLGL_SUITE="version")
        self.call(os.environ["CTEST_COMMAND"], *arguments, status=status)

    def test_the_other_devices_do_not_make_up_for_one_that_is_gone(self):
        gone = self.out / "acme-x1"
        gone.mkdir(parents=True)
        shutil.copy(SOURCE / "harness/tests/data/formats/results.json", gone)
        run = ("run", "--winsys", "egl", "--filter", LATER, "--out", self.out)
        self.clgl(*run, "--device", "pocl")
        for _ in range(2):
            done = self.clgl(*run, status=1)
            self.assertIn(f"{gone}: the device is gone", done.stderr)
            self.assert_opens_with(done, "Testing is incomplete on Acme X1")
        self.assertEqual(errors_in(gone / "junit.xml"), 1)
        self.assertIn("The device is gone", (self.out / "report.html").read_text())
        shutil.rmtree(gone)
        self.clgl(*run)

    def test_benchmarks_of_a_device_that_is_gone(self):
        bench = ("bench", "--quick", "--winsys", "egl", "--filter", "Fill/pattern:4/native/*", "--out", self.out)
        self.clgl(*bench, "--device", "pocl")
        self.clgl(*bench, "--device", "pocl", "--device", "typo", status=2)
        self.assertEqual(len(list(self.out.glob("*/bench.json"))), 1)
        self.lose_the_driver()
        self.clgl(*bench, "--device", "pocl", status=3)
        self.assertEqual([file.name for file in self.out.glob("*/bench*")], ["bench.json.earlier"])

    def test_ctest_parts_of_a_driver_that_no_longer_loads(self):
        self.environment["CLGL_FILTER"] = LATER
        self.ctest("-R", "pocl", status=0)
        (junit,) = self.out.glob("*/*/junit.xml")
        self.assertEqual(errors_in(junit), 0)
        self.lose_the_driver()
        self.ctest("-R", "pocl", status=8)
        self.assertEqual(errors_in(junit), 1)

    def test_ctest_with_a_filter_that_matches_nothing(self):
        self.environment["CLGL_FILTER"] = "Typo*"
        self.ctest("-R", "pocl", status=8)

    def test_one_filter_of_several_that_matches_nothing(self):
        self.assertIn("'Typo*' matches no test", self.run_reference("--filter", f"{LATER},Typo*").stderr)

    def test_sharing_that_could_not_be_tested(self):
        self.run_reference("--fault", "refuse-all-gl", "--filter", LATER, status=3)
        self.assertEqual(errors_in(self.out / "reference" / "junit.xml"), 1)
        self.assertIn("shares through no window system", self.results()["notes"][0])
