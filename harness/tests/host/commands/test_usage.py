"""Choosing tests and devices, quirk tables in a run, ctest, and the other ways in."""

import json
import re

from command_test import CLGL, SOURCE, CommandTest

FILL = "FillBuffer.HasItsOwnEventType"


class Usage(CommandTest):
    def test_wrong_usage_is_status_2(self):
        for wrong in (["--suite", "fil"], ["--winsys", "x11"], ["--shard", "0/2"], ["--shard", "3/2"], ["-j", "0"],
                      ["--device", "no such device"], ["--fault", "none"], ["--quirks", "missing"],
                      ["--device", "pocl", "--fault", "fill-refused"], ["--timeout", "-1"]):
            with self.subTest(wrong):
                self.assertTrue(self.clgl("run", "--filter", FILL, *wrong, status=2).stderr)

    def test_a_filter_that_matches_nothing_is_status_3(self):
        self.run_reference("--filter", "Nothing*", status=3)

    def test_listing_loads_no_driver(self):
        self.environment.update(LD_DEBUG="files", LD_DEBUG_OUTPUT=str(self.folder / "loaded"))
        self.environment["__GLX_VENDOR_LIBRARY_NAME"] = "mesa"
        names = self.clgl("list").stdout.split()
        self.assertEqual(len({name.lower() for name in names}), len(names))
        self.assertNotRegex("".join(log.read_text() for log in self.folder.glob("loaded.*")), "libOpenCL|mesa")

    def test_results_name_the_loader(self):
        self.run_reference("--filter", FILL)
        self.assertRegex(self.results()["device"]["loader"], r"\S.* \d+\.\d+")

    def test_shards_divide_the_tests(self):
        seen = []
        for shard in ("1/2", "2/2"):
            self.run_reference("--filter", "Version.*", "--shard", shard)
            seen += self.results_by_name()
        self.assertCountEqual(seen, self.clgl("list", "--filter", "version.*").stdout.split())

    def test_a_quirk_must_recur_and_for_its_reason(self):
        (self.folder / "table.toml").write_text(
            f'[driver]\nplatform = "clgl*"\n[[quirk]]\ntests = ["{FILL}"]\noutcome = "fail"\n'
            'message = "CL_INVALID_OPERATION"\nreason = "Planted."\n')
        for fault, verdict, status in ((["--fault", "fill-refused"], "known", 0), ([], "fixed", 1),
                                       (["--fault", "exit-in-fill"], "unexpected", 1)):
            self.run_reference("--filter", FILL, "--quirks", self.folder, *fault, status=status)
            self.assertEqual(self.results_by_name()[FILL]["verdict"], verdict)

    def test_the_worker_is_a_googletest_binary(self):
        worker = CLGL.with_name("clgl-worker")
        self.environment["CLGL_DEVICE"] = "reference"
        self.assertIn("[  PASSED  ] 1 test", self.call(worker, "--gtest_filter=Probe.Shares/egl").stdout)
        self.environment["CLGL_FAULT"] = "fill-refused"
        self.call(worker, f"--gtest_filter={FILL}", status=1)

    def test_ctest_has_an_entry_for_each_device_and_suite(self):
        self.write_ctest_file()
        self.environment.update(CLGL_DEVICE="pocl,reference", CLGL_FILTER="Buffer.IsMapped/egl,Version.Is*")
        output = self.call("ctest", "-L", "buffer|version", "-j", "2").stdout
        states = re.findall(r"Test +#\d+: ([a-z]+)\S*\.(\w+) [ .*]+(\w+)", output)
        self.assertCountEqual(states, [("pocl", "buffer", "Skipped"), ("pocl", "version", "Passed"),
                                       ("reference", "buffer", "Passed"), ("reference", "version", "Passed")])


class Variables(CommandTest):
    def test_a_bad_one_stops_only_the_commands_that_use_it(self):
        self.environment.update(CLGL_JOBS="0", CLGL_DEVICE="pocl")
        self.call(CLGL.with_name("clgl-worker"), "--gtest_filter=Version.IsAPublishedRelease")
        self.clgl("run", "--out", self.out, status=2)


class Declarations(CommandTest):
    def test_the_shipped_tables_are_sound(self):
        self.clgl("quirks", "check")

    def test_each_requirement_has_a_test_that_ran_or_a_reason(self):
        tested = json.loads(self.clgl("coverage", "--json", SOURCE / "results").stdout)
        rows = [line.split("\t") for line in (SOURCE / "suites" / "requirements.tsv").read_text().splitlines()[1:]]
        self.assertEqual([row[0] for row in rows if bool(tested[row[0]]) != (row[7] == "-")], [])

    def test_each_field_case_names_tests_that_exist(self):
        families = {name.split("/")[0] for name in self.clgl("list").stdout.split()}
        named = re.findall(r"`([A-Z]\w+\.\w+)`", (SOURCE / "docs" / "field-cases.md").read_text())
        self.assertTrue(named)
        self.assertEqual(set(named) - families, set())
