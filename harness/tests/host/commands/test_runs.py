"""No old or foreign result passes for a run's own, and nothing that goes wrong in a run is lost."""

import os
import subprocess
import time
import xml.etree.ElementTree as xml

from command_test import CLGL, TROUBLEMAKER, CommandTest

FILL = "FillBuffer.HasItsOwnEventType"
QUICK = "Version.IsAPublishedRelease"


class RunTest(CommandTest):
    def files(self):
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in self.out.rglob("*") if path.is_file()}

    def junit_errors(self):
        cases = xml.parse(self.out / "reference" / "junit.xml").iter("testcase")
        return [case.get("name") for case in cases if case.find("error") is not None]

    def start(self, *arguments, until):
        runner = subprocess.Popen([CLGL, *self.run_arguments(*arguments)], stdout=subprocess.DEVNULL,
                                  env={**self.environment, "TMPDIR": str(self.folder)})
        self.addCleanup(runner.wait)
        self.addCleanup(runner.kill)
        while not until():
            self.assertIsNone(runner.poll())
            time.sleep(0.02)
        return runner

    def start_hanging(self):
        self.make_trouble("hangs-in-each-fill")
        journal = self.out / "reference" / "journal.jsonl"

        def has_begun():
            try:
                return f'"began":"{FILL}"' in journal.read_text()
            except FileNotFoundError:
                return False

        return self.start("--filter", FILL, until=has_begun)


class EarlierResults(RunTest):
    def setUp(self):
        super().setUp()
        self.run_reference("--filter", QUICK)
        self.assertIn(f'["{QUICK}"', (self.out / "report.html").read_text())

    def expect_an_incomplete_run(self):
        self.assertEqual((self.results()["complete"], self.results()["tests"]), (False, []))
        self.assertEqual(self.junit_errors(), ["Run.Completes"])
        page = (self.out / "report.html").read_text()
        self.assertIn("This run is incomplete", page)
        self.assertNotIn(f'["{QUICK}"', page)

    def test_a_run_that_is_killed_in_a_test(self):
        self.call("cp", "-r", self.out, "green")
        runner = self.start_hanging()
        runner.kill()
        runner.wait()
        self.expect_an_incomplete_run()
        self.clgl("compare", "green", self.out, status=1)

    def test_a_run_that_is_killed_while_it_probes(self):
        self.make_trouble("hangs-in-each-context")
        runner = self.start("--filter", QUICK, until=(self.folder / "mark").exists)
        runner.kill()
        runner.wait()
        self.expect_an_incomplete_run()
        self.assertFalse((self.out / "reference" / "journal.jsonl").exists())

    def test_a_run_that_finds_no_device(self):
        (self.vendors / "pocl.icd").unlink()
        self.run_reference("--filter", QUICK, status=3)
        self.expect_an_incomplete_run()

    def test_a_device_that_the_run_does_not_reach(self):
        self.make_trouble("fails-in-two-ways")
        self.clgl("run", "--device", "pocl,reference", "--winsys", "egl", "--out", self.out, "--filter", FILL,
                  "--fail-fast", status=1)
        self.expect_an_incomplete_run()

    def test_a_run_on_another_device_keeps_them(self):
        before = self.results()
        self.clgl("run", "--device", "pocl", "--winsys", "egl", "--out", self.out, "--filter", QUICK)
        self.assertEqual(self.results(), before)

    def test_wrong_usage_loses_nothing(self):
        (self.folder / "bad.toml").write_text("[[quirk")
        before = self.files()
        for mistake in (["--sweet"], ["--suite", "fil"], ["--fault", "none"], ["--device", "nvidai"],
                        ["--quirks", "bad.toml"], ["--repeat", "0"], ["--shard", "0x1/2"]):
            with self.subTest(mistake):
                self.run_reference(*mistake, status=2)
                self.assertEqual(self.files(), before)
        self.run_reference("--filter", "Nothing.*", status=3)
        self.assertEqual(self.files(), before)

    def test_resume_refuses_another_setup(self):
        before = self.files()
        for named, arguments, environment in (
            ('--label was "", and is now "other"', ["--label", "other"], {}),
            ("--repeat was 1, and is now 2", ["--repeat", "2"], {}),
            ('and is now "no_gl"', [], {"__EGL_VENDOR_LIBRARY_FILENAMES": os.devnull}),
            ("GL driver on egl was", [], {"MESA_GL_VERSION_OVERRIDE": "4.1"}),
        ):
            with self.subTest(named):
                usual, self.environment = self.environment, {**self.environment, **environment}
                try:
                    done = self.run_reference("--filter", QUICK, "--resume", *arguments, status=2)
                finally:
                    self.environment = usual
                self.assertIn(named, done.stderr)
                self.assertEqual(self.files(), before)


class OneFolder(RunTest):
    def test_it_takes_one_run_at_a_time_and_the_lock_dies_with_its_process(self):
        first = self.start_hanging()
        before = self.files()
        self.assertIn("another clgl is writing", self.run_reference("--filter", QUICK, status=2).stderr)
        self.assertIn("another clgl is writing", self.clgl("bench", "--quick", "--out", self.out, status=2).stderr)
        self.assertEqual(self.files(), before)
        first.kill()
        first.wait()
        self.run_reference("--filter", QUICK)


class Workers(RunTest):
    def test_a_crash_at_exit_is_a_result_like_any_other(self):
        name = "Worker.EndsCleanly"
        self.run_reference("--filter", FILL)
        self.call("cp", "-r", self.out, "green")
        self.make_trouble("dies-at-exit")
        for resume in ([], ["--resume"]):
            self.assertIn(name, self.run_reference("--filter", FILL, *resume, status=1).stdout)
            self.assertEqual({test["name"]: test["outcome"] for test in self.results()["tests"]},
                             {FILL: "pass", name: "crash"})
            self.assertEqual(self.junit_errors(), [name])
        self.assertIn(name, self.clgl("compare", "green", self.out, status=1).stdout)
        self.assertNotIn(name, self.clgl("compare", self.out, "green").stdout)

        self.clgl("quirks", "add", self.out, "--quirks", "tables", "--reason", "It aborts at exit.")
        self.run_reference("--filter", FILL, "--quirks", "tables")
        self.assertEqual(self.results_by_name()[name]["verdict"], "known")
        self.make_trouble("none")
        self.run_reference("--filter", FILL, "--quirks", "tables")
        self.assertEqual(list(self.results_by_name()), [FILL])
        self.clgl("quirks", "check", self.out, "--quirks", "tables")

    def test_workers_that_die_before_their_first_test(self):
        self.environment.update(LD_PRELOAD=TROUBLEMAKER, TROUBLE="dies-at-start",
                                TROUBLE_MARK=str(self.out / "reference" / "journal.jsonl"),
                                ASAN_OPTIONS=os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0")
        self.run_reference("--filter", FILL, status=1)
        [result] = self.results()["tests"]
        self.assertEqual((result["name"], result["outcome"], result["repetitions"]["failed"]),
                         ("Worker.Starts", "crash", 3))
        self.assertEqual(self.junit_errors(), ["Worker.Starts", "Run.Completes"])


class Hangs(RunTest):
    ARGUMENTS = ("--filter", FILL, "--repeat", "7", "--timeout", "2", "-j", "1")

    def test_five_of_one_cause_stop_the_run_unless_they_are_known(self):
        self.make_trouble("hangs-in-each-fill")
        done = self.run_reference(*self.ARGUMENTS, status=1)
        self.assertIn("stopped after 5 hangs of one cause", done.stdout)
        self.assertFalse(self.results()["complete"])
        self.assertNotIn("alone", self.results_by_name()[FILL])

        self.clgl("quirks", "add", self.out, "--quirks", "tables", "--reason", "Fills hang.")
        self.run_reference(*self.ARGUMENTS, "--quirks", "tables")
        self.assertEqual(self.results_by_name()[FILL]["repetitions"], {"runs": 7, "passed": 0, "failed": 7})


class Numbers(RunTest):
    def test_leading_zeros_do_not_mean_octal(self):
        self.run_reference("--filter", "EntryPoint.*", "--shard", "08/010", "--repeat", "010", "-j", "08")
        self.assertEqual(self.results()["selection"]["shard"], {"index": 8, "count": 10})
        self.assertEqual(self.results()["repeat"], 10)
