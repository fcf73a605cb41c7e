"""When nothing works, `clgl devices` says why and what to do."""

import json
import re
import unittest
from pathlib import Path

from command_test import CommandTest

RUSTICL = Path("/etc/OpenCL/vendors/rusticl.icd")


class Devices(CommandTest):
    def test_no_loader(self):
        (self.folder / "libOpenCL.so.1").touch()
        self.environment["LD_LIBRARY_PATH"] = str(self.folder)
        self.assertRegex(self.clgl("devices", status=3).stderr, r"\AThere is no OpenCL loader .* Install ocl-icd.*\n\Z")

    def test_no_icd_file(self):
        self.environment["OCL_ICD_VENDORS"] = str(self.folder)
        self.assertIn("no .icd file", self.clgl("run", status=3).stderr)
        done = self.clgl("devices", "--json", status=3)
        self.assertEqual(json.loads(done.stdout), [])
        self.assertIn("Install your GPU's driver", done.stderr)

    def test_an_icd_file_whose_library_is_gone(self):
        (self.vendors / "gone.icd").write_text("libgone.so")
        self.assertIn("gone.icd gives no platform", self.clgl("devices", "--winsys", "egl").stderr)

    @unittest.skipUnless(RUSTICL.exists(), "rusticl is not installed")
    def test_a_platform_with_no_device(self):
        (self.vendors / RUSTICL.name).symlink_to(RUSTICL)
        self.environment.pop("RUSTICL_ENABLE", None)
        self.assertIn("rusticl has no device: RUSTICL_ENABLE", self.clgl("devices", "--winsys", "egl").stderr)

    def test_no_display(self):
        self.environment.pop("DISPLAY", None)
        self.assertIn("set DISPLAY, or use xvfb-run", self.clgl("devices", "--winsys", "glx").stdout)

    def test_gl_on_another_gpu(self):
        done = self.clgl("devices", "--fault", "refuse-all-gl", "--winsys", "egl")
        self.assertRegex(done.stdout, r"(?s)egl +refused.*another GPU.*--gl-device")

    def test_a_window_system_that_the_driver_refuses(self):
        if "DISPLAY" not in self.environment:
            self.skipTest("there is no X display")
        self.make_trouble("refuses-egl")
        done = self.clgl("devices", "--device", "reference", "--winsys", "glx,egl")
        self.assertRegex(done.stdout, r"(?s)glx +works.*egl +refused.*shares through another window system")


class Help(CommandTest):
    def test_each_command_has_an_example(self):
        commands = re.findall(r"^  ([a-z]+) ", self.clgl("--help").stdout.split("Subcommands:")[1], re.MULTILINE)
        self.assertIn("exec", commands)
        for command in commands + ["quirks add", "quirks check", "quirks list"]:
            self.assertIn(f"Example:\n  clgl {command}", self.clgl(*command.split(), "--help").stdout)

    def test_the_version_is_that_of_the_results(self):
        self.run_reference("--filter", "Version.Is*")
        self.assertEqual(self.clgl("--version").stdout, f"clgl {self.results()['clgl_version']}\n")
