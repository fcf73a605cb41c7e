"""bench, and compare and report on its files. Nothing here checks a time."""

import csv
import json

from command_test import SOURCE, CommandTest

RECORDED = SOURCE / "results"


class Bench(CommandTest):
    def problems(self, fault, filters, *more, status=1):
        """Each benchmark's error or reason to skip, and None for one that was measured."""
        self.clgl("bench", "--quick", "--winsys", "egl", "--fault", fault, "--filter", filters, *more, status=status)
        rows = json.loads((self.folder / "clgl-out/reference/bench.json").read_text())["benchmarks"]
        return {row["run_name"]: row.get("error_message", row.get("skip_message")) for row in rows}

    def test_a_crash_costs_one_benchmark(self):
        self.assertEqual(
            self.problems("crash-on-second-thread", "Sync/finish/*,Context/sharing/*"),
            {
                "Sync/finish/gl_thread/egl": None,
                "Sync/finish/second_thread/egl": "SIGSEGV in clEnqueueAcquireGLObjects",
                "Context/sharing/egl": None,
            },
        )

    def test_a_hang_costs_one_benchmark(self):
        problems = self.problems("hang-on-second-thread", "Sync/finish/second*,Context/sharing/*", "--timeout", "5")
        self.assertIn("no answer for 5 s", problems["Sync/finish/second_thread/egl"])
        self.assertIsNone(problems["Context/sharing/egl"])

    def test_wrong_data_gets_no_time(self):
        for fault, filters, wrong in [
            ("only-first-object-shared", "AcquireMany/buffer/*", ["objects:4"]),
            ("tiling-mismatch", "Frame/texture/*,Wrap/texture/*", ["cl_to_gl/shared", "gl_to_cl/shared", "Wrap"]),
            ("zeros-on-second-thread", "Sync/finish/*", ["second_thread"]),
            ("fill-halves-long-pattern", "Fill/pattern:128/*", ["native"]),
        ]:
            with self.subTest(fault):
                problems = self.problems(fault, filters)
                failed = [name for name, problem in problems.items() if problem]
                self.assertEqual(len(failed), len(wrong), problems)
                for name, part in zip(failed, wrong):
                    self.assertIn(part, name)
                    self.assertIn("wrong data", problems[name])

    def test_what_a_device_lacks_is_listed_with_the_reason(self):
        self.assertEqual(
            self.problems("legal-opencl-1.1", "Fill/pattern:4/*", status=0),
            {"Fill/pattern:4/native/bytes:65536": "needs CL 1.2", "Fill/pattern:4/kernel/bytes:65536": None},
        )

    def test_a_filter_that_matches_nothing_is_an_error(self):
        self.assertIn("No benchmark matches", self.clgl("bench", "--filter", "Nothing*", status=3).stderr)
        self.assertFalse((self.folder / "clgl-out").exists())


class Compare(CommandTest):
    def save(self, file, scale=1.0, repetitions=9, **more):
        rows = [{"name": "A", "real_time": scale * (100 + i), "time_unit": "us", **more} for i in range(repetitions)]
        (self.folder / file).write_text(json.dumps({"benchmarks": rows}))
        return file

    def test_only_a_threshold_makes_a_slowdown_fail(self):
        old, alike, slow = self.save("old.json"), self.save("alike.json", 1.04), self.save("slow.json", 1.3)
        self.assertIn("slower", self.clgl("compare", old, slow).stdout)
        self.clgl("compare", old, alike, "--threshold", "10")
        self.clgl("compare", old, alike, slow, "--threshold", "10%", status=1)
        self.clgl("compare", slow, old, "--threshold", "10")
        self.clgl("compare", old, self.save("broken.json", error_occurred=True), "--threshold", "10", status=1)

    def test_a_threshold_that_tested_nothing_is_no_success(self):
        self.clgl("compare", self.save("a.json"), self.save("b.json", repetitions=1), "--threshold", "10", status=3)

    def test_csv_has_the_ratio(self):
        text = self.clgl("compare", self.save("a.json"), self.save("b.json", 2), "--format", "csv").stdout
        self.assertAlmostEqual(float(list(csv.DictReader(text.splitlines()))[1]["ratio"]), 2)

    def test_wrong_usage_is_named(self):
        file = self.save("a.json")
        run = SOURCE / "harness/tests/data/formats/results.json"
        self.assertIn("two or more", self.clgl("compare", file, status=2).stderr)
        self.assertIn("results of a run", self.clgl("compare", file, run, status=2).stderr)
        self.assertIn("percentage", self.clgl("compare", file, file, "--threshold", "ten", status=2).stderr)

    def test_the_recorded_files_compare_and_draw(self):
        self.assertIn("Geometric mean", self.clgl("compare", "--benchmarks", RECORDED).stdout)
        self.clgl("report", *RECORDED.glob("*/bench.json"), "--out", "page.html")
        self.assertIn("sharing wins from", (self.folder / "page.html").read_text())
