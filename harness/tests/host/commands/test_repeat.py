"""`clgl run --repeat` counts failures, and hides none."""

from command_test import CommandTest

FILL = "FillBuffer.HasItsOwnEventType"
SIX_TIMES = ("--filter", FILL, "--repeat", "6", "-j", "1")


class Repeat(CommandTest):
    def result(self):
        return self.results_by_name()[FILL]

    def with_entry(self, outcome, message):
        table = self.folder / "table.toml"
        table.write_text(f'[driver]\nos = "linux"\n[[quirk]]\ntests = "{FILL}"\noutcome = "{outcome}"\n'
                         f'message = "{message}"\nreason = "Made up."\n')
        return (*SIX_TIMES, "--quirks", table)

    def test_each_repetition_runs_once_whatever_the_workers(self):
        self.environment["CLGL_REPEAT"] = "13"
        self.run_reference("--filter", f"{FILL},Probe.Shares/egl", "-j", "3")
        self.assertEqual([test["repetitions"] for test in self.results()["tests"]],
                         [{"runs": 13, "passed": 13, "failed": 0}] * 2)

    def test_a_flake_is_red_and_counted(self):
        self.make_trouble("fails-in-each-third-fill")  # of one process, so this also shows that the worker is kept
        done = self.run_reference(*SIX_TIMES, status=1)
        self.assertEqual(self.result()["repetitions"], {"runs": 6, "passed": 4, "failed": 2})
        self.assertEqual((self.result()["outcome"], self.result()["verdict"]), ("fail", "flaky"))
        for text in (done.stdout, (self.out / "reference/junit.xml").read_text(), (self.out / "report.html").read_text()):
            self.assertIn("It failed 2 of 6 times.", text)

    def test_only_a_flaky_entry_explains_a_flake(self):
        self.make_trouble("fails-in-each-third-fill")
        self.run_reference(*self.with_entry("fail", "CL_OUT_OF_RESOURCES"), status=1)
        self.clgl("quirks", "add", self.out, "--quirks", "tables", "--reason", "Now and then.")
        self.assertIn(f"2 of 6  {FILL} (known)", self.run_reference(*SIX_TIMES, "--quirks", "tables").stdout)

    def test_a_known_failure_does_not_hide_one_in_another_repetition(self):
        self.make_trouble("fails-in-two-ways")
        done = self.run_reference(*self.with_entry("flaky", "CL_OUT_OF_RESOURCES"), status=1)
        self.assertIn("CL_OUT_OF_HOST_MEMORY", done.stdout)
        self.assertEqual([(failure["repetition"], failure.get("known", False)) for failure in self.result()["failures"]],
                         [(1, True), (3, False)])

    def test_fail_fast_stops_and_resume_runs_the_rest(self):
        self.make_trouble("fails-in-each-third-fill")
        self.run_reference(*SIX_TIMES, "--fail-fast", status=1)
        self.assertEqual(self.result()["repetitions"], {"runs": 3, "passed": 2, "failed": 1})
        self.assertFalse(self.results()["complete"])
        self.make_trouble("none")
        self.run_reference(*SIX_TIMES, "--resume", status=1)
        self.assertEqual(self.result()["repetitions"], {"runs": 6, "passed": 5, "failed": 1})
        self.assertTrue(self.results()["complete"])
