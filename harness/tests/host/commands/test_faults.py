"""Each planted fault is caught by a named test that passes without it, and the old but legal drivers pass.

The quirk table that release 1 wrote for a fault still explains it.
"""

import csv
import json
from pathlib import Path

from command_test import CommandTest
from release_1 import for_any_version, tables_of_faults

ROWS = list(csv.DictReader(Path(__file__).with_name("caught_by.tsv").read_text().splitlines(), delimiter="\t"))
# PropertyList calls no driver. NoSharing is for drivers without sharing: rusticl passes it, and PoCL fails it.
BEYOND_THE_REFERENCE_DRIVER = {"PropertyList", "NoSharing"}
# The reference driver has no semaphores. docs/external-memory.md says how to see these fail on a real driver.
BEYOND_THE_REFERENCE_DRIVER |= {"ExternalSemaphore", "ExternalSemaphoreErrors"}
FOR_REAL_DRIVERS = {"semaphore-wait-skipped", "semaphore-signalled-early", "semaphore-count-unchecked"}
# These leave a device that advertises sharing and shares with nothing, which is exit status 3.
REFUSING = {"refuse-all-gl", "refused-gl-said-to-suit"}
RELEASED_TABLES = tables_of_faults()


class Faults(CommandTest):
    def result_with(self, fault, name, *more, status):
        self.run_reference("--fault", fault, "--filter", name, *more, status=3 if fault in REFUSING else status)
        return self.results_by_name()[name]

    def assert_known_to_release_1(self, fault, name):
        """Judges the run that was just made again, which is quicker than another run."""
        table = self.folder / "release-1.toml"
        table.write_text(for_any_version(RELEASED_TABLES[fault, name]))
        draft = self.clgl("quirks", "add", self.out, "--quirks", table, "--reason", "Lost.", "--dry-run",
                          "--filter", "*").stdout
        self.assertIn("Nothing to add.", draft, f"release 1 wrote:\n{table.read_text()}")

    def test_wrong_texels_break_the_row_of_their_target_or_level(self):
        for fault, name, row in (("tiling-mismatch", "TextureSize.Frame/2d_rgba8_1280x720x1/egl", "TEX-04"),
                                 ("level-0-zeros-with-mipmaps", "Sequence.Found/partly_rewritten_level/egl", "TEX-30")):
            failures = self.result_with(fault, name, status=1)["failures"]
            self.assertEqual({failure["requirement"] for failure in failures}, {row})

    def test_each_fault_has_a_row(self):
        faults = json.loads(self.clgl("faults", "--json").stdout)
        self.assertEqual({row["fault"] for row in ROWS} | FOR_REAL_DRIVERS,
                         {fault["name"] for fault in faults if not fault["legal"]})

    def test_each_family_that_can_fail_has_a_row(self):
        tests = json.loads(self.clgl("list", "--json").stdout)
        families = {test["name"].split(".")[0] for test in tests if not test["observes"]}
        self.assertEqual(families - {row["test"].split(".")[0] for row in ROWS}, BEYOND_THE_REFERENCE_DRIVER)

    def test_each_test_passes_without_its_fault(self):
        names = {row["test"] for row in ROWS if row["passes_with"] == "-"}
        self.run_reference("--no-quirks", "--filter", ",".join(names))
        self.assertEqual({name: result["outcome"] for name, result in self.results_by_name().items()},
                         dict.fromkeys(names, "pass"))
        for row in ROWS:
            if row["test"] not in names:
                self.assertEqual(self.result_with(row["passes_with"], row["test"], status=0)["outcome"], "pass")

    def test_each_test_catches_its_fault(self):
        for row in ROWS:
            with self.subTest(row["fault"]):
                limit = ["--timeout", "3"] if row["outcome"] == "timeout" else []
                result = self.result_with(row["fault"], row["test"], *limit, status=1)
                self.assertEqual((result["outcome"], result["verdict"]),
                                 (row["outcome"], "ok" if row["outcome"] == "skip" else "unexpected"))
                if (row["fault"], row["test"]) in RELEASED_TABLES:
                    self.assert_known_to_release_1(row["fault"], row["test"])

    def test_a_fence_that_is_updated_only_in_a_wait_fails_one_test(self):
        self.run_reference("--fault", "fence-updated-only-in-a-wait", "--filter", "Fence.*/egl", status=1)
        self.assertEqual({name for name, result in self.results_by_name().items() if result["verdict"] != "ok"},
                         {"Fence.EventIsSubmittedUntilItSignals/egl"})

    def test_a_released_table_makes_a_run_known(self):
        """One pair is run in earnest, and so is each that has lost its row, unless its test now only observes."""
        observing = {test["name"] for test in json.loads(self.clgl("list", "--json").stdout) if test["observes"]}
        without_row = set(RELEASED_TABLES) - {(row["fault"], row["test"]) for row in ROWS}
        for fault, name in sorted(without_row | {("extension-lists-disagree", "Extensions.BothListsAgree/device")}):
            if name in observing:
                continue
            with self.subTest(fault):
                table = self.folder / "release-1.toml"
                table.write_text(for_any_version(RELEASED_TABLES[fault, name]))
                limit = ["--timeout", "3"] if 'outcome = "timeout"' in table.read_text() else []
                self.assertEqual(self.result_with(fault, name, "--quirks", table, *limit, status=0)["verdict"], "known")


class LegalDrivers(CommandTest):
    def passed(self, driver):
        self.run_reference("--fault", driver, "--filter", "!*Texture.*,!*TextureSize.*,!LargeFill.*")
        return {name for name, result in self.results_by_name().items() if result["outcome"] == "pass"}

    def test_a_platform_with_a_1_2_and_a_1_1_device(self):
        orders = {f"QueueVersion.DecidesForEachDeviceOfAContext/{order}" for order in ("as_listed", "reversed")}
        self.assertLessEqual(orders, self.passed("legal-mixed-versions"))

    def test_a_driver_whose_egl_images_are_read_only(self):
        self.run_reference("--fault", "legal-egl-read-only", "--route", "egl_image", "--filter", "!*Texture*/*/*")
        outcomes = {name: result["outcome"] for name, result in self.results_by_name().items()}
        self.assertEqual(outcomes["EglWrap.ShowsTheSourcesTexels/2d/egl"], "pass")
        self.assertEqual(outcomes["EglWrap.WritesReachTheSource/2d_write_only/egl"], "skip")

    def test_a_driver_without_cl_khr_gl_event(self):
        self.run_reference("--fault", "legal-no-gl-event", "--route", "gl_sharing", "--suite", "sync")
        outcomes = {(result["family"], result["outcome"]) for result in self.results_by_name().values()}
        self.assertIn(("ExplicitSync", "pass"), outcomes)
        self.assertNotIn(("ImplicitSync", "pass"), outcomes)

    def test_a_1_1_platform(self):
        self.assertLessEqual({"FillImage.LeavesTheRestAlone/automatic_3d", "FillShared.Buffer/automatic_128/egl",
                              "TextureTarget.IsSharedOnAnyVersion/3d/egl"}, self.passed("legal-opencl-1.1"))

    def test_a_driver_without_depth_or_multisample_sharing(self):
        self.run_reference("--fault", "legal-no-depth-or-multisample", "--filter",
                           "Depth*,Multisample*,TextureErrors.MultisampleTargets/egl")
        self.assertEqual({name: result["outcome"] for name, result in self.results_by_name().items()
                          if result["outcome"] != "skip"}, {"TextureErrors.MultisampleTargets/egl": "pass"})
