"""The tables that release 1 shipped still explain the failures that they list, as results/ has recorded them since."""

import fnmatch
import json
import re
from pathlib import Path

from command_test import SOURCE, CommandTest
from release_1 import entries_in_force, for_any_version, globs_of, names_in, shipped_entries

ENTRIES = shipped_entries()
NAMES = names_in("tests.txt")
# The entries that no recorded run puts to the test, and why. Add one when its tests have been corrected or only observe.
IDLE = {
    **dict.fromkeys(["nvidia.toml:124", "nvidia.toml:131", "nvidia.toml:221", "nvidia.toml:262", "oclgrind.toml:29",
                     "oclgrind.toml:83", "pocl.toml:50", "rusticl.toml:29"],
                    "its tests only observe, since the specification does not settle their claim"),
    "nvidia.toml:104": "its tests skip, since the extension lets a driver refuse to wait for a fence's event",
    "reference.toml:14": "its tests skip, since OpenCL 3.0 does not require CL_sRGBA",
    "reference-on-oclgrind.toml:7": "its tests skip, since OpenCL 1.2 has no CL_sRGBA",
    "reference-on-oclgrind.toml:14": "it is run below",
    "reference-on-oclgrind.toml:21": "it matches any failure, by no words",
    "reference-on-oclgrind.toml:27": "its tests are not run",
}
OCLGRIND = [file for folder in ("lib", "lib64", "lib/oclgrind", "lib64/oclgrind")
            if (file := Path("/usr", folder, "liboclgrind-rt-icd.so")).exists()]


def failures_in(run):
    tests = json.loads(run.read_text())["tests"]
    return [test["name"] for test in tests if test["outcome"] in ("fail", "crash", "timeout") and test["name"] in NAMES]


def failed_before_their_hang(run):
    """Release 1 let a listed hang hide a wrong code before it. That was a false green: each failure needs an entry."""
    tests = json.loads(run.read_text())["tests"]
    return {test["name"] for test in tests if test["outcome"] == "timeout" and test["failures"][0]["kind"] != "timeout"}


class ShippedTables(CommandTest):
    def draft(self, run, tables, names):
        filters = [f"--filter={name}" for name in sorted(names)]
        return self.clgl("quirks", "add", run, "--quirks", tables, "--reason", "Lost.", "--dry-run", *filters).stdout

    def test_each_entry_matches_those_of_its_tests_that_still_fail(self):
        exercised = set()
        for folder, places in entries_in_force().items():
            run = SOURCE / "results" / folder / "results.json"
            if not run.exists():
                continue
            failures, hidden, listed = failures_in(run), failed_before_their_hang(run), set()
            tables = self.folder / folder
            tables.mkdir()
            for place in places:
                (tables / f"{place.replace(':', '-')}.toml").write_text(for_any_version(ENTRIES[place]))
                if names := [name for glob in globs_of(ENTRIES[place]) for name in fnmatch.filter(failures, glob)]:
                    exercised.add(place)
                    listed.update(set(names) - hidden)
            if not listed:
                continue
            with self.subTest(folder):
                self.assertIn("Nothing to add.", self.draft(run, tables, listed))
                # Without the tables the same question finds them all, so the answer came from the tables.
                unexplained = re.search(r"for ([\d,]+) failure", self.draft(run, self.folder / "none", listed))
                self.assertEqual(int(unexplained[1].replace(",", "")), len(listed))
        self.assertEqual(sorted(set(ENTRIES) - exercised - set(IDLE)), [], "no recorded failure tries these entries")

    def test_the_entry_for_the_reference_driver_over_oclgrind(self):
        if not OCLGRIND:
            self.skipTest("Oclgrind is not installed")
        (self.vendors / "oclgrind.icd").write_text(f"{OCLGRIND[0]}\n")
        line, name = 14, "FillBufferErrors.MisalignedSubBuffer"
        table, out = self.folder / "table.toml", self.folder / str(line)
        table.write_text(for_any_version(ENTRIES[f"reference-on-oclgrind.toml:{line}"]))
        self.clgl("run", "--reference-on", "oclgrind", "--winsys", "egl", "--filter", name, "--quirks", table, "--out", out)
        (run,) = out.glob("*/results.json")
        self.assertEqual([test["verdict"] for test in json.loads(run.read_text())["tests"]], ["known"])
