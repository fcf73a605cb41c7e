"""Each planted fault is caught by a named test that passes without it, and the old but legal drivers pass."""

import json
from pathlib import Path

from command_test import CommandTest

ROWS = [line.split("\t") for line in Path(__file__).with_name("caught_by.tsv").read_text().splitlines()[1:]]


class Faults(CommandTest):
    def test_each_fault_has_a_row(self):
        faults = json.loads(self.clgl("faults", "--json").stdout)
        self.assertCountEqual([row[0] for row in ROWS], [fault["name"] for fault in faults if not fault["legal"]])

    def test_each_test_passes_without_its_fault(self):
        names = {name for _, name, _ in ROWS}
        self.run_reference("--no-quirks", "--filter", ",".join(names))
        self.assertEqual({name: result["outcome"] for name, result in self.results_by_name().items()},
                         dict.fromkeys(names, "pass"))

    def test_each_test_catches_its_fault(self):
        for fault, name, outcome in ROWS:
            with self.subTest(fault):
                limit = ["--timeout", "3"] if outcome == "timeout" else []
                # Refusing each GL context is legal: it shows as a skip, and nothing could run.
                self.run_reference("--fault", fault, "--filter", name, *limit, status=3 if outcome == "skip" else 1)
                result = self.results_by_name()[name]
                self.assertEqual((result["outcome"], result["verdict"]),
                                 (outcome, "ok" if outcome == "skip" else "unexpected"))


class LegalDrivers(CommandTest):
    def passed(self, driver):
        self.run_reference("--fault", driver, "--filter", "!Texture.*,!TextureSize.*,!LargeFill.*")
        return {name for name, result in self.results_by_name().items() if result["outcome"] == "pass"}

    def test_a_platform_with_a_1_2_and_a_1_1_device(self):
        orders = {f"QueueVersion.DecidesForEachDeviceOfAContext/{order}" for order in ("as_listed", "reversed")}
        self.assertLessEqual(orders, self.passed("legal-mixed-versions"))

    def test_a_1_1_platform(self):
        self.assertLessEqual({"FillImage.LeavesTheRestAlone/automatic_3d", "FillShared.Buffer/automatic_128/egl",
                              "TextureTarget.IsSharedOnAnyVersion/3d/egl"}, self.passed("legal-opencl-1.1"))
