"""The runner outlives whatever a driver does."""

import json
import signal
import subprocess
import time
from pathlib import Path

from command_test import CLGL, TROUBLEMAKER, CommandTest

THREADED = "ThreadedAcquire.WorksWhileGlGoesOn/no_context_buffer/egl"
LATER = "Version.IsAPublishedRelease"
SAME_WORKER = "EntryPoint.GetGlObjectInfo/exported/egl"  # builds no kernel, so a short time limit is enough
FILL = "FillBuffer.HasItsOwnEventType"


class Survival(CommandTest):
    def expect_only(self, name, outcome, message):
        results = self.results_by_name()
        failed = results.pop(name)
        self.assertEqual((failed["outcome"], failed["verdict"], failed["message"]), (outcome, "unexpected", message))
        self.assertIn("clgl-faults", failed["details"])
        self.assertEqual({result["outcome"] for result in results.values()}, {"pass"})
        self.assertTrue(self.results()["complete"])

    def test_a_crash_costs_one_test(self):
        done = self.run_reference("--fault", "crash-on-second-thread", "--filter", f"{THREADED},{SAME_WORKER}", status=1)
        self.expect_only(THREADED, "crash", "SIGSEGV in clEnqueueAcquireGLObjects")
        self.assertIn(f"--filter {THREADED}", done.stdout)

    def test_a_hang_costs_one_test(self):
        self.run_reference("--fault", "hang-on-second-thread", "--timeout", "4",
                           "--filter", f"{THREADED},{SAME_WORKER}", status=1)
        self.expect_only(THREADED, "timeout", "no answer for 4 s in clEnqueueAcquireGLObjects")

    def test_an_exit_with_status_zero_costs_one_test(self):
        self.run_reference("--fault", "exit-in-fill", "--filter", f"{FILL},{LATER}", status=1)
        self.expect_only(FILL, "crash", "exit(0) in clEnqueueFillBuffer")
        self.assertNotIn("backtrace:\n  clgl-worker", self.results_by_name()[FILL]["details"])

    def test_a_failure_that_does_not_recur_is_flaky(self):
        self.make_trouble("fails-once")
        self.run_reference("--filter", FILL, status=1)
        self.assertEqual(self.results_by_name()[FILL]["verdict"], "flaky")

    def test_the_run_stops_on_a_dead_device(self):
        self.make_trouble("dies-in-a-hang")
        done = self.run_reference("--timeout", "2", "-j", "1", "--filter", f"{FILL},{LATER}", status=1)
        self.assertIn("device is dead", done.stdout)
        self.assertEqual(list(self.results_by_name()), [FILL])
        self.assertFalse(self.results()["complete"])

    def test_fail_fast_stops_at_the_first_failure(self):
        self.run_reference("--fault", "fill-refused", "--fail-fast", "-j", "1", "--filter", f"{FILL},{LATER}", status=1)
        self.assertEqual(list(self.results_by_name()), [FILL])

    def test_a_driver_that_dies_in_the_listing_costs_only_its_devices(self):
        (self.vendors / "dying.icd").write_text(TROUBLEMAKER)
        done = self.clgl("devices", "--json", "--winsys", "egl")
        self.assertEqual([device["id"].split("-")[0] for device in json.loads(done.stdout)], ["pocl", "reference"])
        self.assertIn("dying.icd died while its devices were being listed: SIGABRT", done.stderr)
        run = ("run", "--winsys", "egl", "--filter", LATER, "--out", self.out)
        done = self.clgl(*run, status=1)
        self.assertIn("were not tested", done.stderr)
        self.assert_opens_with(done, "Testing is incomplete")
        self.assertIn("A driver died", self.results()["notes"][0])
        self.clgl(*run, "--device", "pocl")


class Interruption(CommandTest):
    ARGUMENTS = ("--fault", "hang-on-second-thread", "-j", "1", "--filter", f"Probe.*,{THREADED},{SAME_WORKER}")

    def end_in_the_hang(self, with_signal):
        runner = subprocess.Popen([CLGL, *self.run_arguments(*self.ARGUMENTS)], stdout=subprocess.DEVNULL,
                                  env={**self.environment, "TMPDIR": str(self.folder)})
        self.addCleanup(runner.kill)
        journal = self.out / "reference" / "journal.jsonl"
        self.wait_until(lambda: journal.exists() and f'"began":"{THREADED}"' in journal.read_text())
        lists = Path(f"/proc/{runner.pid}/task").glob("*/children")
        workers = [pid for children in lists for pid in children.read_text().split()]
        self.assertTrue(workers)
        runner.send_signal(with_signal)
        status = runner.wait(60)
        self.wait_until(lambda: not any(Path(f"/proc/{pid}/exe").exists() for pid in workers))
        return status

    def wait_until(self, condition):
        for _ in range(1200):
            if condition():
                return
            time.sleep(0.05)
        self.fail("it did not happen")

    def test_ctrl_c_leaves_incomplete_results_and_blames_no_test(self):
        self.assertEqual(self.end_in_the_hang(signal.SIGINT), 130)
        self.assertFalse(self.results()["complete"])
        first = self.results_by_name()
        self.assertEqual(list(first), ["Probe.Shares/egl"])

        self.run_reference(*self.ARGUMENTS, "--resume", "--timeout", "3", status=1)
        self.assertTrue(self.results()["complete"])
        self.assertEqual(self.results_by_name()["Probe.Shares/egl"], first["Probe.Shares/egl"])
        self.assertEqual(self.results_by_name()[THREADED]["outcome"], "timeout")

    def test_resuming_after_a_death_names_the_test_and_does_not_repeat_it(self):
        self.end_in_the_hang(signal.SIGKILL)
        self.run_reference("--resume", "--filter", LATER, status=2)
        self.run_reference(*self.ARGUMENTS, "--resume", status=1)
        results = self.results_by_name()
        self.assertEqual([results[name]["outcome"] for name in (THREADED, SAME_WORKER)], ["crash", "pass"])
        self.assertIn("the machine went down", results[THREADED]["message"])
