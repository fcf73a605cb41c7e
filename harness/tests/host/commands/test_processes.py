"""Neither a driver's meddling with its process nor the runner's own surroundings change a result."""

import os
import platform
import subprocess
import time
import unittest
from pathlib import Path

from command_test import CLGL, TROUBLEMAKER, CommandTest

MEDDLER = Path(TROUBLEMAKER).with_name("libclgl-meddler.so")
FILL = "FillBuffer.HasItsOwnEventType"
LATER = "Version.IsAPublishedRelease"
BOTH = ("-j", "1", "--filter", f"{FILL},{LATER}")
REFUSAL = "clEnqueueFillBuffer gave CL_OUT_OF_RESOURCES"


class Meddling(CommandTest):
    def meddle(self, trouble, text=""):
        self.environment.update(OPENCL_LAYERS=str(MEDDLER), TROUBLE=trouble, TROUBLE_TEXT=text)

    def failures_with(self, trouble, text=""):
        """Those of the test that was meddled with. The next one must pass."""
        self.meddle(trouble, text)
        self.run_reference(*BOTH, status=1)
        results = self.results_by_name()
        self.assertEqual((results[FILL]["verdict"], results[LATER]["outcome"]), ("unexpected", "pass"))
        return results[FILL]["failures"]

    def messages_with(self, trouble, text=""):
        return [failure["message"] for failure in self.failures_with(trouble, text)]

    def test_the_usual_descriptors_do_not_reach_the_runner(self):
        for trouble in ("writes-to-3", "floods-3", "reads-its-input"):
            with self.subTest(trouble):
                self.assertEqual(self.messages_with(trouble), [REFUSAL])

    def test_stray_bytes_in_the_pipe_are_red_and_hide_no_failure(self):
        refusal, stray = self.messages_with("writes-to-the-pipe", "abc")
        self.assertEqual(refusal, REFUSAL)
        self.assertIn("a line that is no event", stray)

    def test_events_out_of_order_are_red(self):
        for event in ('{"event":"done"}', '{"event":"began","test":"No.Such"}'):
            with self.subTest(event):
                refusal, stray = self.messages_with("writes-to-the-pipe", event)
                self.assertEqual(refusal, REFUSAL)
                self.assertIn("in the middle of", stray)

    def test_a_flood_of_the_pipe_is_not_kept(self):
        self.meddle("floods-the-pipe")
        runner = self.start()
        peak_kilobytes = 0
        while runner.poll() is None:
            for line in Path(f"/proc/{runner.pid}/status").read_text().splitlines():
                if line.startswith(("VmHWM", "VmRSS")):
                    peak_kilobytes = max(peak_kilobytes, int(line.split()[1]))
            time.sleep(0.02)
        self.assertEqual(runner.returncode, 1)
        self.assertIn("a line that is no event", self.results_by_name()[FILL]["message"])
        self.assertTrue(0 < peak_kilobytes < 800_000, peak_kilobytes)

    def test_closing_all_descriptors_is_red(self):
        self.assertIn("lost its pipe", self.messages_with("closes-all")[0])

    def test_a_call_is_blamed_only_for_its_own_thread(self):
        for trouble, manner in (("crashes-on-its-own-thread", "SIGSEGV"), ("exits-on-its-own-thread", "exit(0)")):
            with self.subTest(trouble):
                (failure,) = self.failures_with(trouble)
                self.assertEqual(
                    failure["message"],
                    f"{manner} on a thread that was in no OpenCL call, while another was in clEnqueueFillBuffer")
                self.assertEqual(failure["released_message"], f"{manner} in clEnqueueFillBuffer")
                self.assertNotIn("call", failure)

    def test_threads_that_crash_together_give_one_whole_report(self):
        (alone,) = self.failures_with("crashes-on-its-own-thread")
        for _ in range(3):
            (together,) = self.failures_with("crashes-on-several-threads")
            self.assertEqual(together["message"], alone["message"])
            details = self.results_by_name()[FILL]["details"]
            self.assertEqual(details.count("backtrace:"), 1, details)
            self.assertRegex(details, r"(?s)libclgl-meddler\.so\+0x.*libc\.so\.6\+0x")

    @unittest.skipUnless(platform.machine() == "x86_64", "only there does the worker read the registers")
    def test_a_call_of_a_null_pointer_shows_its_caller(self):
        self.assertEqual(self.messages_with("calls-null"), ["SIGSEGV in clEnqueueFillBuffer"])
        self.assertRegex(self.results_by_name()[FILL]["details"],
                         r"(?s)backtrace:\n  a null function pointer\n  libclgl-meddler\.so\+0x.*clgl-worker\+0x")

    def test_a_smashed_stack_keeps_its_signal_and_the_frames_that_are_left(self):
        self.assertEqual(self.messages_with("smashes-its-stack"), ["SIGABRT in clEnqueueFillBuffer"])
        self.assertRegex(self.results_by_name()[FILL]["details"], r"(?s)backtrace:\n.*libclgl-meddler\.so\+0x")

    def test_a_stopped_worker_ends_with_a_killed_runner(self):
        self.meddle("stops")
        runner = self.start()

        def stopped_workers():
            try:
                lists = Path(f"/proc/{runner.pid}/task").glob("*/children")
                workers = [pid for children in lists for pid in children.read_text().split()]
                return [pid for pid in workers if "State:\tT" in Path(f"/proc/{pid}/status").read_text()]
            except OSError:  # A thread or a worker has just ended.
                return []

        (worker,) = self.wait_for(stopped_workers)
        runner.kill()
        self.wait_for(lambda: not Path(f"/proc/{worker}/exe").exists())

    def start(self):
        runner = subprocess.Popen([CLGL, *self.run_arguments(*BOTH)], stdout=subprocess.DEVNULL,
                                  env={**self.environment, "TMPDIR": str(self.folder)})
        self.addCleanup(runner.wait)
        self.addCleanup(runner.kill)
        return runner

    def wait_for(self, find):
        deadline = time.monotonic() + 30
        while not (found := find()):
            self.assertLess(time.monotonic(), deadline, "it did not happen")
            time.sleep(0.05)
        return found


class Surroundings(CommandTest):
    def in_shell(self, script, *arguments, status=0):
        return self.call("sh", "-c", script, "sh", CLGL, *arguments, status=status)

    def expect_both_passed(self):
        outcomes = {name: result["outcome"] for name, result in self.results_by_name().items()}
        self.assertEqual(outcomes, {FILL: "pass", LATER: "pass"})
        (self.out / "reference" / "results.json").unlink()

    def test_the_variables_of_test_frameworks_do_not_reach_a_worker(self):
        self.environment.update(
            GTEST_REPEAT="2", GTEST_FILTER="None", GTEST_TOTAL_SHARDS="9", GTEST_SHARD_INDEX="8",
            GTEST_FLAGFILE="missing", GTEST_OUTPUT="xml:stray.xml", XML_OUTPUT_FILE="stray.xml",
            TESTBRIDGE_TEST_ONLY="None", BENCHMARK_FILTER="None")
        self.run_reference(*BOTH)
        self.expect_both_passed()
        self.assertFalse((self.folder / "stray.xml").exists())

    def test_closed_standard_streams_change_nothing(self):
        for closing in ("<&-", ">&-", "<&- >&- 2>&-"):
            with self.subTest(closing):
                self.in_shell(f'exec "$@" {closing}', *self.run_arguments(*BOTH))
                self.expect_both_passed()

    def test_few_descriptors_mean_fewer_workers_at_a_time(self):
        self.in_shell('ulimit -n 24; exec "$@"', "run", "--device", "reference", "--out", self.out, "-j", "8",
                      "--filter", f"{FILL},{LATER}")
        self.expect_both_passed()

    def test_too_few_descriptors_are_named(self):
        for limit in range(4, 18):
            with self.subTest(limit):
                self.assertIn("ulimit -n", self.in_shell(f'ulimit -n {limit}; exec "$@"', "list", status=2).stderr)

    def status_with_no_reader(self, *arguments):
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer) as pipe:
            return subprocess.run([CLGL, *arguments], env=self.environment, stdout=pipe, stderr=pipe).returncode

    def test_a_reader_that_leaves_changes_no_status(self):
        for arguments in (["list"], ["list", "--json"], ["faults", "--json"], ["coverage", "--json"], ["--help"]):
            with self.subTest(arguments):
                self.assertEqual(self.status_with_no_reader(*arguments), 0)
        self.assertEqual(self.status_with_no_reader("list", "--winsys", "none"), 2)
        self.assertEqual(self.status_with_no_reader(*self.run_arguments(*BOTH, "--fault", "fill-refused")), 1)
        self.assertTrue(self.results()["complete"])

    def test_a_full_disk_is_an_error_and_costs_no_results(self):
        for arguments in (["list", "--filter", FILL], ["--version"], self.run_arguments(*BOTH)):
            with self.subTest(arguments):
                self.assertIn("No space left", self.in_shell('exec "$@" >/dev/full', *arguments, status=2).stderr)
        self.expect_both_passed()


class Numbers(CommandTest):
    def test_only_decimal_numbers_are_taken(self):
        for option in (["run", "--timeout"], ["bench", "--timeout"], ["run", "--jobs"],
                       ["compare", "old", "new", "--threshold"]):
            for number in ("nan", "NAN", "inf", "0x10", "1e999", ""):
                with self.subTest(option=option, number=number):
                    self.assertIn(option[-1], self.clgl(*option, number, status=2).stderr)

    def test_a_variable_is_checked_too(self):
        self.environment["CLGL_TIMEOUT"] = "nan"
        self.assertIn("--timeout", self.clgl("run", "--filter", "None", status=2).stderr)

    def test_a_leading_zero_does_not_mean_octal(self):
        self.clgl("run", "--device", "pocl", "--filter", "Buffer.IsMapped/*", "--jobs", "08", "--timeout", "9.5",
                  "--skip-status", "010", status=10)
