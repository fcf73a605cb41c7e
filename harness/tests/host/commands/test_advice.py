"""When nothing works, `clgl devices` says why and what to do."""

import json
import os
import re
import unittest
from pathlib import Path

from command_test import CLGL, POCL, CommandTest

RUSTICL = Path("/etc/OpenCL/vendors/rusticl.icd")


class Devices(CommandTest):
    def problems(self):
        return self.clgl("devices", "--device", "pocl", "--winsys", "egl").stderr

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
        self.assertRegex(self.problems(), "gone.icd gives no platform: .*libgone.so: cannot open shared object file")

    def test_a_driver_that_lacks_a_library_of_its_own(self):
        (self.folder / "empty.cpp").touch()
        build = (os.environ["CXX"], "-shared", "empty.cpp")
        self.call(*build, "-o", "libkernelmode.so")
        self.call(*build, "-o", "libvendor.so", "-Wl,--no-as-needed", "-L.", "-lkernelmode")
        (self.vendors / "vendor.icd").write_text(f"{self.folder}/libvendor.so\n")
        self.assertRegex(self.problems(), "vendor.icd gives no platform: .*libkernelmode.so: cannot open shared object")
        self.environment["LD_LIBRARY_PATH"] = str(self.folder)
        self.assertRegex(self.problems(), "vendor.icd gives no platform: .*libvendor.so loads, but finds no hardware")

    def test_an_icd_file_that_the_loader_cannot_use(self):
        library = POCL.read_text().strip()
        (self.vendors / "crlf.icd").write_bytes(f"{library}\r\n".encode())
        (self.vendors / "mark.icd").write_text(f"{library}\n", encoding="utf-8-sig")
        (self.vendors / "empty.icd").touch()
        (self.vendors / "dangling.icd").symlink_to("nowhere")
        problems = self.problems()
        for expected in ("crlf.icd.*carriage return", "mark.icd.*byte order mark", "empty.icd.*names no library",
                         "dangling.icd.*cannot be read"):
            self.assertRegex(problems, expected)

    def test_a_driver_that_a_variable_names(self):
        (self.folder / "libshort.so").touch()
        self.environment["OCL_ICD_VENDORS"] = str(self.folder / "libshort.so")
        self.assertRegex(self.clgl("devices", status=3).stderr, "libshort.so gives no platform: .*file too short")

    def test_pocl_cannot_make_its_cache(self):
        (self.folder / "file").touch()
        for variable, rest in ("HOME", "/.cache/pocl/kcache"), ("XDG_CACHE_HOME", "/pocl/kcache"), ("POCL_CACHE_DIR", ""):
            with self.subTest(variable):
                for other in "XDG_CACHE_HOME", "POCL_CACHE_DIR", "POCL_KERNEL_CACHE":
                    self.environment.pop(other, None)
                self.environment[variable] = f"{self.folder}/file/below"
                problems = self.clgl("devices", status=3).stderr
                self.assertIn(f"PoCL cannot write its kernel cache, {self.folder}/file/below{rest} (Not a directory)", problems)
                self.assertNotIn("hardware", problems)

    def test_pocl_has_a_cache_that_is_read_only(self):
        cache = self.folder / "cache"
        cache.mkdir()
        self.environment["POCL_CACHE_DIR"] = str(cache)
        self.assertEqual(self.problems(), "")
        cache.chmod(0o555)
        # Root writes anywhere, unless it gives up that right.
        as_a_user = ("setpriv", "--bounding-set", "-dac_override") if os.geteuid() == 0 else ()
        done = self.call(*as_a_user, CLGL, "devices", "--device", "pocl", "--winsys", "egl")
        self.assertIn(f"PoCL cannot write its kernel cache, {cache} (Permission denied)", done.stderr)

    def test_no_egl_or_glx_library(self):
        for library in "libEGL.so.1", "libGLX.so.0":
            (self.folder / library).touch()
        self.environment["LD_LIBRARY_PATH"] = str(self.folder)
        done = self.clgl("devices")
        self.assertRegex(done.stdout, "glx .*libGLX.so.0 does not load .*file too short.*install libglx0")
        self.assertRegex(done.stdout, "egl .*libEGL.so.1 does not load .*file too short.*install libegl1")
        self.assertRegex(done.stderr, "reference driver did not load .*file too short")

    def test_an_egl_driver_that_does_not_load(self):
        vendor = self.folder / "vendor.json"
        vendor.write_text(json.dumps({"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_gone.so.0"}}))
        self.environment["__EGL_VENDOR_LIBRARY_FILENAMES"] = str(vendor)
        done = self.clgl("devices", "--device", "pocl", "--winsys", "egl")
        self.assertRegex(done.stdout, "vendor.json does not load: libEGL_gone.so.0: cannot open shared object file")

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
        self.assertRegex(done.stdout, r"(?s)egl +refused.*another GPU.*DRI_PRIME=1.*--gl-device")

    def test_sharing_that_needs_another_gl_device_than_the_default(self):
        devices = ("devices", "--device", "reference", "--winsys", "egl")
        self.assertNotIn("default GL device", self.clgl(*devices).stdout)
        self.make_trouble("pairs-with-another-gl")
        self.assertRegex(self.clgl(*devices).stdout, r"(?s)egl +works.*egl-device-\d, not the default GL device.*DRI_PRIME")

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
