"""What the tests of the commands share. They run the built programs as a user would."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

CLGL = Path(os.environ["TESTED_CLGL"])
TROUBLEMAKER = os.environ["TROUBLEMAKER"]
SOURCE = Path(__file__).resolve().parents[4]
POCL = Path("/etc/OpenCL/vendors/pocl.icd")


@unittest.skipUnless(POCL.exists(), "PoCL is not installed")
class CommandTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.out = self.folder / "out"
        self.vendors = self.folder / "vendors"
        self.vendors.mkdir()
        (self.vendors / POCL.name).symlink_to(POCL)
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("CLGL_")}
        self.environment["OCL_ICD_VENDORS"] = str(self.vendors)

    def make_trouble(self, trouble):
        self.environment.update(OPENCL_LAYERS=TROUBLEMAKER, TROUBLE=trouble, TROUBLE_MARK=str(self.folder / "mark"))

    def write_ctest_file(self):
        (self.folder / "CTestTestfile.cmake").write_text(
            f'include("{SOURCE}/cmake/SuiteEntries.cmake")\nclgl_add_suite_entries("{CLGL}" "{self.out}")\n')

    def call(self, *command, status=0):
        done = subprocess.run(command, env=self.environment, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}{done.stderr}")
        return done

    def clgl(self, *arguments, status=0):
        return self.call(CLGL, *arguments, status=status)

    def run_arguments(self, *arguments):
        """On the reference driver, through EGL, which needs no display."""
        return ("run", "--device", "reference", "--winsys", "egl", "--out", self.out, *arguments)

    def run_reference(self, *arguments, status=0):
        return self.clgl(*self.run_arguments(*arguments), status=status)

    def assert_opens_with(self, done, sentence):
        """Both the terminal and the page."""
        self.assertTrue(done.stdout.startswith(sentence), done.stdout)
        self.assertNotIn("Nothing new", done.stdout)
        self.assertRegex((self.out / "report.html").read_text(encoding="utf-8"), f"<h1[^>]*>{sentence}")

    def results(self, device="reference"):
        return json.loads((self.out / device / "results.json").read_text())

    def results_by_name(self):
        return {test["name"]: test for test in self.results()["tests"]}
