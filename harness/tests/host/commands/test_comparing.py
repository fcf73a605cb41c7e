"""compare is green only if the new results hold all that the old ones did, and only parts of one run merge."""

import json
import subprocess

from command_test import CLGL, SOURCE, CommandTest

FORMATS = SOURCE / "harness/tests/data/formats"
BENCH = SOURCE / "harness/tests/release-1/files/bench.json"
REFUSED = {"kind": "refused", "message": "clFinish gave CL_OUT_OF_RESOURCES"}
WRONG_DATA = {"kind": "wrong_data", "message": "3 of 64 bytes differ"}
ACCEPTED = {"kind": "accepted", "message": "clCreateContext gave CL_SUCCESS, expected CL_INVALID_VALUE"}
CRASH = {"kind": "crash", "message": "SIGSEGV in clFinish"}


def passed(name):
    return {"name": name, "suite": name.partition(".")[0].lower(), "winsys": name.partition("/")[2] or None,
            "outcome": "pass", "verdict": "ok"}


def failed(*failures, verdict="known"):
    outcome = "crash" if CRASH in failures else "fail"
    return passed("A.One") | {"outcome": outcome, "verdict": verdict, "failures": failures}


def failed_in_release_1(*lines, outcome="fail"):
    details = "\n".join("at a.cpp:1" for _ in lines)
    return passed("A.One") | {"outcome": outcome, "verdict": "known", "message": "\n".join(lines), "details": details}


class MadeUpResults(CommandTest):
    def save(self, path, content):
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(content))
        return path

    def save_run(self, folder, *tests, id="gpu", device=(), gl=(), **header):
        glx = {"sharing": "advertised", "gl_device": "default", "gl_renderer": "Acme", **dict(gl)}
        run = {"schema": 1, "complete": True, "clgl_version": "0.2.0", "started": "2026-12-31T20:00:00Z",
               "device": {"id": id, "name": id, "winsys": {"glx": glx}, **dict(device)},
               "tests": [passed(test) if isinstance(test, str) else test for test in tests]}
        return self.save(f"{folder}/{id}/results.json", run | header)

    def compare(self, *arguments, status=0):
        done = self.clgl("compare", *arguments, status=status)
        return done.stdout + done.stderr


class WhatIsGone(MadeUpResults):
    def test_a_device(self):
        for folder, id in (("old", "gpu"), ("old", "cpu"), ("new", "cpu")):
            self.save_run(folder, "A.One", id=id)
        self.assertIn("gpu is missing from new", self.compare("old", "new", status=1))
        self.compare("old", "new", "--allow-missing")
        self.compare("old", "new/cpu")
        self.compare("new", "old")

    def test_another_device_stands_in_only_if_it_is_named(self):
        old, new = self.save_run("old", "A.One", "A.Two/glx"), self.save_run("new", "A.One", "A.Two/wgl", id="other")
        self.assertIn("gpu is missing", self.compare("old", "new", status=1))
        self.assertIn("1 test in both", self.compare(old, new))
        self.compare("old/gpu", "new/other")

    def test_a_window_system_a_suite_or_a_test(self):
        self.save_run("old", "A.One/egl", "B.Two/glx")
        for selection in ({"winsys": ["egl", "glx"]}, {"suites": ["a", "b"]}, {"filters": ["*"]}, {}):
            self.save_run("new", "A.One/egl", selection=selection)
            self.assertIn("lacks 1 test", self.compare("old", "new", status=1))
            self.compare("old", "new", "--allow-missing")

    def test_what_the_new_run_was_told_to_leave_out_is_no_loss(self):
        self.save_run("old", "A.One/egl", "B.Two/glx")
        for selection in ({"winsys": ["egl"]}, {"suites": ["a"]}, {"filters": ["A.*"]}):
            self.save_run("new", "A.One/egl", selection=selection)
            self.compare("old", "new")

    def test_a_route_is_lost_only_if_the_new_run_asked_for_it(self):
        self.save_run("old", "A.One/egl", passed("B.Two/egl") | {"route": "external"})
        for route, status in (("gl_sharing", 0), ("external", 1)):
            self.save_run("new", "A.One/egl", selection={"routes": ["gl_sharing", route]})
            self.compare("old", "new", status=status)

    def test_a_ctest_entry_that_wrote_nothing(self):
        self.save_run("old", "A.One", "B.Two", "C.Three")
        self.save_run("new/a", "A.One", selection={"suites": ["a"]})
        self.save_run("new/b", "B.Two", selection={"suites": ["b"]})
        self.assertIn("lacks 1 test", self.compare("old", "new", status=1))

    def test_the_end_of_a_run(self):
        self.save_run("old", "A.One")
        self.save_run("new", "A.One", complete=False)
        for arguments in (["old", "new"], ["old", "new", "--allow-missing"], ["old", "old", "new"]):
            self.compare(*arguments, status=1)
        self.assertIn("incomplete", self.clgl("report", "new", "--out", "page.html").stdout)
        self.assertIn("incomplete", self.clgl("coverage", "new").stderr)

    def test_an_old_run_that_lacks_a_test_excuses_no_unexpected_failure(self):
        for complete in (False, True):
            self.save_run("old", "A.Zero", complete=complete)
            self.save_run("new", "A.Zero", failed(REFUSED, verdict="unexpected"))
            self.assertIn("Regressions", self.compare("old", "new", status=1))
        self.save_run("new", "A.Zero", failed(REFUSED))
        self.assertIn("Run for the first time", self.compare("old", "new"))
        self.save_run("new", failed(REFUSED, verdict="unexpected"), id="added")
        self.assertIn("It has 1 unexpected failure", self.compare("old", "new", status=1))

    def test_a_shard_may_be_held_against_the_same_shard(self):
        for folder in ("old", "new"):
            self.save_run(folder, "A.One", selection={"shard": {"index": 1, "count": 2}})
        self.compare("old", "new")

    def test_several_runs_of_one_device_are_paired_by_label(self):
        for folder in ("old", "new"):
            self.save_run(f"{folder}/a", "A.One", label="a")
            self.save_run(f"{folder}/b", failed(REFUSED), label="b")
        self.compare("old", "new")
        self.save_run("new/a", failed(REFUSED), label="a")
        self.compare("old", "new", status=1)


class KnownFailures(MadeUpResults):
    def change(self, before, after, status, version="0.2.0"):
        return self.compare(self.save_run("old", before, clgl_version=version), self.save_run("new", after), status=status)

    def test_one_more_is_red_and_named(self):
        for more in (WRONG_DATA, CRASH):
            self.assertRegex(self.change(failed(REFUSED), failed(REFUSED, more), 1), "New failures.*\n.*" + more["message"][-9:])
        self.change(failed_in_release_1(REFUSED["message"]), failed(REFUSED, WRONG_DATA), 1, "0.1.0")

    def test_another_in_its_place_is_red_unless_it_is_known_too(self):
        self.change(failed(REFUSED), failed(WRONG_DATA, verdict="unexpected"), 1)
        self.assertIn("in another way", self.change(failed(REFUSED), failed(WRONG_DATA), 0))
        self.assertIn("in another way", self.change(failed(REFUSED, WRONG_DATA), failed(REFUSED), 0))

    def test_what_follows_from_an_accepted_call_is_not_new(self):
        self.assertNotIn("->", self.change(failed(ACCEPTED), failed(ACCEPTED, WRONG_DATA), 0))

    def test_other_words_and_what_release_1_left_out_are_no_change(self):
        reworded = ACCEPTED | {"released_message": "Expected: (status) != (0)"}
        for before, after in [
            (failed_in_release_1(reworded["released_message"]), failed(reworded)),
            (failed_in_release_1(CRASH["message"], outcome="crash"), failed(REFUSED, CRASH)),
            (failed_in_release_1(*[REFUSED["message"]] * 5), failed(*[REFUSED] * 5, WRONG_DATA)),
        ]:
            self.assertNotIn("->", self.change(before, after, 0, "0.1.0"))


class Formats(MadeUpResults):
    def setUp(self):
        super().setUp()
        self.save_run("old", "A.One", "B.Two", failed(CRASH) | {"name": "C.Three", "requirements": ["TEX-22"]})
        self.save_run("new", failed({"kind": "other", "message": "<b>*x*</b> | `y`"}), "B.Two", passed("C.Three") | {"requirements": ["TEX-22"]})

    def test_json_has_each_change_and_the_same_status(self):
        (device,) = json.loads(self.compare("old", "new", "--format", "json", status=1))["devices"]
        self.assertEqual([(test["name"], test["change"], [each["outcome"] for each in test["results"]]) for test in device["tests"]],
                         [("A.One", "regression", ["pass", "fail"]), ("C.Three", "fix", ["crash", "pass"])])
        self.assertEqual((device["in_both"], device["counts"]["fix"], device["got_worse"]), (3, 1, True))
        several = json.loads(self.compare("old", "new", "old", "--format", "json"))
        self.assertEqual([run["path"] for run in several["runs"]], ["old", "new", "old"])
        self.assertEqual([test["name"] for test in several["differences"]["tests"]], ["C.Three", "A.One"])

    def test_markdown_keeps_the_words_of_a_driver_as_text(self):
        self.assertIn("### Regressions\n\n- pass -\\> fail: \\<b\\>\\*x\\*\\</b\\> \\| \\`y\\` (1 test)\n  - A.One\n",
                      self.compare("old", "new", "--format", "markdown", status=1))
        self.assertIn("for benchmarks", self.compare("old", "new", "--format", "csv", status=2))

    def test_a_filter_chooses_what_is_shown_and_what_counts(self):
        self.assertIn("2 tests in both runs: 0 regressed", self.compare("old", "new", "--filter", "!A.*"))
        self.assertIn("1 test in both runs: 0 regressed, 0 newly skipped, 1 fixed", self.compare("old", "new", "--filter", "TEX-22"))
        self.assertIn("no test of these runs", self.compare("old", "new", "--filter", "D.*", status=2))

    def test_it_says_what_n_stands_for(self):
        self.save_run("new", failed(WRONG_DATA))
        self.assertIn("N of N bytes differ (1 test; each N stands for a number)", self.compare("old", "new", status=1))

    def test_two_versions_have_a_history_before_the_verdict(self):
        self.save_run("old", "A.One", device={"driver_version": "1.0"})
        self.save_run("new", failed(CRASH), device={"driver_version": "2.0"})
        for layout in ("table", "markdown"):
            text = self.compare("old", "new", "--format", layout, status=1)
            self.assertEqual(text.count("came in 2.0"), 1)
            self.assertIn("1 regressed", text.splitlines()[-1])

    def test_several_versions_read_as_a_history(self):
        for version, test in {"3.0": "A.One", "1.0": "A.One", "2.0": failed(CRASH)}.items():
            self.save_run(f"runs/{version}", test, device={"driver_version": version})
        for layout in ("table", "markdown"):
            self.assertIn("came in 2.0, went in 3.0", self.compare("runs", "--format", layout))
        (history,) = json.loads(self.compare("runs", "--format", "json"))["histories"]
        self.assertEqual((history["versions"], history["causes"][0]["failing"]), (["1.0", "2.0", "3.0"], [0, 1, 0]))


class TestsAndBenchmarks(MadeUpResults):
    def setUp(self):
        super().setUp()
        for folder, test in (("old", "A.One"), ("new", failed(CRASH))):
            self.save_run(folder, test, "B.Two")
            self.save(f"{folder}/gpu/bench.json", {"context": {"device_id": "gpu"}, "benchmarks": [{"name": "Fill", "real_time": 1}]})

    def test_the_benchmarks_come_first_and_the_status_is_that_of_the_tests(self):
        text = self.compare("old", "new", status=1)
        self.assertTrue(text.startswith(self.compare("old", "new", "--benchmarks")))
        self.assertTrue(text.endswith(self.compare("old", "new", "--tests", status=1)))

    def test_a_format_or_a_filter_takes_the_benchmarks_as_in_release_1_and_says_so(self):
        for more in (["--format", "table"], ["--format", "markdown"], ["--format", "json"], ["--filter", "*"]):
            done = self.clgl("compare", "old", "new", *more)
            self.assertEqual(done.stdout, self.clgl("compare", "old", "new", *more, "--benchmarks").stdout)
            self.assertIn("not compared. Add --tests", done.stderr)
            self.assertIn("A.One", self.compare("old", "new", *more, "--tests", status=1))

    def test_a_filter_takes_the_side_that_it_matches(self):
        for pattern, status, sides in (("A.*", 1, (True, False)), ("Fill", 0, (False, True))):
            data = json.loads(self.compare("old", "new", "--format", "json", "--filter", pattern, status=status))
            self.assertEqual(("devices" in data, "benchmarks" in data), sides)
        for more in ([], ["--tests"], ["--benchmarks"]):
            self.assertIn("matches --filter", self.compare("old", "new", "--filter", "Nothing", *more, status=2))

    def test_csv_and_a_threshold_take_only_the_benchmarks(self):
        self.assertNotIn("A.One", self.compare("old", "new", "--format", "csv"))
        self.assertNotIn("A.One", self.compare("old", "new", "--threshold", "10", status=3))

    def test_tests_that_cannot_be_compared_are_not_green_and_hide_no_benchmark(self):
        self.save_run("new", "C.Three")
        self.assertIn("Fill", self.clgl("compare", "old", "new", status=2).stdout)
        (self.folder / "new/gpu/results.json").unlink()
        self.assertIn("Fill", self.clgl("compare", "old", "new", status=1).stdout)

    def test_lost_tests_are_named_when_only_the_benchmarks_are_judged(self):
        (self.folder / "new/gpu/results.json").unlink()
        for more in (["--format", "json"], ["--filter", "*"]):
            self.assertIn("old has test results, and new has none", self.clgl("compare", "old", "new", *more).stderr)


class Parts(MadeUpResults):
    SHARDS = ({"shard": {"index": 1, "count": 2}}, {"shard": {"index": 2, "count": 2}})
    SUITES = ({"suites": ["a"]}, {"suites": ["b"]})

    def save_parts(self, selections, selection=(), **second):
        self.save_run("old", "A.One", "B.Two")
        self.save_run("new/1", "A.One", selection=selections[0])
        self.save_run("new/2", "B.Two", selection=selections[1] | dict(selection), **second)

    def test_those_of_one_run_merge(self):
        for selections in (self.SHARDS, self.SUITES):
            self.save_parts(selections, started="2027-01-01T20:00:00Z")
            self.assertIn("2 tests in both", self.compare("old", "new"))

    def test_any_other_stays_apart_and_says_why(self):
        for why, second in {
            "--winsys": {"selection": {"winsys": ["egl"]}},
            "--filter": {"selection": {"filters": ["B.*"]}},
            "--gl-device": {"gl_device": "prime"},
            "clgl version": {"clgl_version": "0.1.0"},
            "start": {"started": "2027-01-01T20:00:01Z"},
            "ICD loader": {"device": {"loader": "Another"}},
            "base device": {"device": {"base": "another"}},
            "GL device": {"gl": {"gl_device": "prime"}},
            "sharing on glx": {"gl": {"sharing": "no_gl"}},
        }.items():
            for selections, lacking in ((self.SHARDS, "shard 2/2"), (self.SUITES, "suite b")):
                with self.subTest(why, lacking=lacking):
                    self.save_parts(selections, **second)
                    text = self.clgl("report", "new", "--out", "page.html").stdout
                    self.assertEqual(text.count("This run is incomplete"), 2)
                    self.assertRegex(text, f"Lacks {lacking}: .* differs in {why}")
                    self.compare("old", "new", status=1)
                    self.compare("old", "new/1", "new/2", status=1)


class Benchmarks(MadeUpResults):
    TIMES = [100 + i for i in range(9)]

    def save_bench(self, folder, id="gpu", **benchmarks):
        rows = [{"name": name} | (each if isinstance(each, dict) else {"real_time": each})
                for name, repetitions in ({"egl": self.TIMES} | benchmarks).items() for each in repetitions]
        return self.save(f"{folder}/{id}/bench.json", {"context": {"device_id": id}, "benchmarks": rows})

    def gate(self, *arguments, status=0):
        return self.compare(*arguments, "--threshold", "10", status=status)

    def test_one_that_is_no_longer_measured_is_red(self):
        old = self.save_bench("old", glx=self.TIMES)
        for rows in ([], [{"skipped": True}], [{"error_occurred": True}]):
            self.gate(old, self.save_bench("new", glx=rows), status=1)
        self.assertIn("1 lost", self.gate(old, self.save_bench("new"), "--allow-missing"))
        self.gate(old, self.save_bench("new"), "--filter", "egl")
        self.gate(old, self.save_bench("new", id="other", glx=[{"skipped": True}]))

    def test_many_come_as_a_line_for_each_family(self):
        names = [f"{family}/bytes:{size}" for family in ("Fill", "Frame") for size in range(1, 21)]
        old = self.save_bench("old", **dict.fromkeys(names, self.TIMES))
        new = self.save_bench("new", **{name: [time * (2 if "Frame" in name else 1) for time in self.TIMES] for name in names})
        text = self.compare(old, new)
        self.assertRegex(text, r"\nFill +20 +1.00 +1.00-1.00 +0 +0\nFrame +20 +2.00 +2.00-2.00 +20 +0\n")
        self.assertEqual((text.count("Fill/"), text.count("Frame/")), (0, 5))
        self.assertEqual(self.compare(old, new, "--all").count("/bytes:"), 40)
        frame = json.loads(self.compare(old, new, "--format", "json"))["families"][1]
        self.assertEqual((frame["name"], frame["results"][0]["slower"]), ("Frame", 20))

    def test_several_versions_give_a_line_for_each_benchmark(self):
        for version in (3, 1, 2):
            self.save(f"runs/{version}/bench.json", {"context": {"device_id": "gpu", "cl_driver_version": f"{version}.0"},
                                                     "benchmarks": [{"name": "Fill", "real_time": version, "time_unit": "ms"}]})
        self.assertRegex(self.compare("runs"), r"History of gpu.*\n +1.0 +2.0 +3.0.*\n +1.00 ms +2.00 ms +3.00 ms +3.00 +Fill")
        self.assertIn("| Fill | 1.00 ms | 2.00 ms | 3.00 ms | 3.00 |", self.compare("runs", "--format", "markdown"))

    def test_a_failure_is_new_whatever_came_before(self):
        self.gate(self.save_bench("old"), self.save_bench("new", glx=[{"error_occurred": True}]), status=1)

    def test_an_unusable_time_hides_no_slowdown(self):
        slow = [5 * time for time in self.TIMES]
        for time in (float("nan"), float("inf"), float("-inf"), 0, -1, None):
            with self.subTest(time):
                self.gate(self.save_bench("old", glx=self.TIMES), self.save_bench("new", glx=slow[1:] + [time]), status=1)
                self.gate(self.save_bench("old", glx=self.TIMES[1:] + [time]), self.save_bench("new", glx=slow), status=3)

    def test_too_few_repetitions_hide_no_slowdown(self):
        self.gate(self.save_bench("old", glx=self.TIMES), self.save_bench("new", glx=[500]), status=3)

    def test_each_device_is_held_against_itself(self):
        slow = [5 * time for time in self.TIMES]
        for folder, id, times in (("old", "cpu", slow), ("old", "gpu", self.TIMES), ("new", "cpu", slow)):
            self.save_bench(folder, id, egl=times)
        self.assertIn("gpu is missing from new", self.gate("old", "new", status=1))
        self.compare("old", "new", status=1)
        self.gate("old", "new", "--allow-missing")
        self.save_bench("new")
        self.gate("old", "new")
        self.save_bench("new", egl=slow)
        self.gate("old", "new", status=1)

    def test_another_device_stands_in_only_if_it_is_named(self):
        self.gate(self.save_bench("old"), self.save_bench("new", id="other"))
        self.gate("old", "new", status=1)
        self.compare("old", "new")

    def test_they_do_not_stand_in_for_test_results(self):
        self.save_run("old", "A.One")
        self.save_bench("old")
        self.save_bench("new")
        self.assertIn("new has none", self.compare("old", "new", status=1))
        self.compare("old", "new", "--benchmarks")


class Pipes(CommandTest):
    def test_each_reader_takes_one(self):
        run = FORMATS / "results.json"
        for file, command in [(run, ["compare", run]), (BENCH, ["compare", BENCH]), (run, ["coverage"]),
                              (run, ["report", "--out", "page.html"]), (BENCH, ["report", "--out", "page.html"]),
                              (run, ["quirks", "list"])]:
            with self.subTest(command):
                direct = subprocess.run([CLGL, *command, file], cwd=self.folder, env=self.environment,
                                        capture_output=True, text=True)
                piped = self.call("sh", "-c", 'cat "$0" | "$@" /dev/stdin', file, CLGL, *command, status=direct.returncode)
                self.assertLess(direct.returncode, 2)
                self.assertEqual(piped.stdout.splitlines()[-1], direct.stdout.splitlines()[-1])

    def test_an_endless_one_meets_the_size_limit(self):
        self.assertIn("longer than the limit", self.call("sh", "-c", 'yes | "$0" coverage /dev/stdin', CLGL, status=2).stderr)
