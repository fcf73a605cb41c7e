"""What a driver's developer does: run a failure again, choose tests by rule, bisect, and use another runner."""

import json
import re
import shlex
import signal
import subprocess
import xml.etree.ElementTree as xml

from command_test import CLGL, POCL, CommandTest

FILL = "FillBuffer.HasItsOwnEventType"
LATER = "Version.IsAPublishedRelease"
THREADED = "ThreadedAcquire.WorksWhileGlGoesOn/no_context_buffer/egl"
SHARED = "Buffer.IsMapped/egl"
WORKER = CLGL.with_name("clgl-worker")


class WithATable(CommandTest):
    def table_for(self, test, outcome="fail"):
        table = self.folder / "my tables/table.toml"
        table.parent.mkdir(exist_ok=True)
        table.write_text(f"[driver]\nplatform = '*'\n[[quirk]]\ntests = '{test}'\noutcome = '{outcome}'\nreason = 'R'\n")
        return table.parent


class Rerun(WithATable):
    def rerun_in(self, text):
        return shlex.split(re.search(r"(?m)^ *\S*clgl (run .*clgl-rerun.*)$", text)[1])

    def test_it_keeps_the_tables(self):
        tables = self.table_for(FILL)
        for option in ("--quirks", "--extra-quirks"):  # the listed failure passes, which only these tables make red
            self.clgl(*self.rerun_in(self.run_reference("--filter", FILL, option, tables, status=1).stdout), status=1)

    def test_it_keeps_no_quirks_and_the_time_limit_and_so_do_stored_results(self):
        self.environment["CLGL_EXTRA_QUIRKS"] = str(self.table_for(THREADED, "timeout"))
        red = self.run_reference("--filter", THREADED, "--fault", "hang-on-second-thread", "--no-quirks", "--timeout", "1.5",
                                 "--fail-fast", status=1)
        rerun = self.rerun_in(red.stdout)
        self.assertIn("no answer for 1.5 s", self.clgl(*rerun, "--fail-fast", status=1).stdout)
        self.clgl("report", self.out, "--out", "later.html")
        self.assertIn(shlex.join(rerun[:-1]), (self.folder / "later.html").read_text())

    def test_that_of_a_known_failure_fails(self):
        self.run_reference("--filter", FILL, "--fault", "fill-refused", "--quirks", self.table_for(FILL))
        self.clgl(*self.rerun_in(xml.parse(self.out / "reference/junit.xml").find(".//skipped").text), status=1)
        self.assertIn("--no-quirks --out clgl-rerun", (self.out / "report.html").read_text())

    def test_that_of_a_failure_which_needs_an_earlier_test_has_that_test(self):
        # The first has a format refused. The second fails alone too, by a known fault of PoCL.
        first, second = "DepthErrors.Depth24IsRefusedOrLosesNothing/egl", "Texture.GlToKernel/2d_r8i/egl"
        red = self.run_reference("-j1", "--fault", "hang-after-refused-format", "--timeout", "2", "--filter", f"{first},{second}",
                                 status=1)
        hung = self.results_by_name()[second]
        self.assertEqual((hung["outcome"], hung["alone"], hung.get("calls")), ("timeout", "fail", None))
        self.assertNotIn(f"clgl-rerun --filter {second}", red.stdout)
        rerun = self.rerun_in(red.stdout.split("with the tests that ran before it")[1])
        self.assertIn("-j 1", shlex.join(rerun))
        self.assertIn("no answer for 2 s", self.clgl(*rerun, status=1).stdout)

    def test_that_of_a_workers_death_has_the_selection(self):
        red = self.run_reference("--fault", "crash-at-exit", "--filter", SHARED, status=1)
        self.assertIn("Worker.EndsCleanly", self.clgl(*self.rerun_in(red.stdout), status=1).stdout)


class Requirements(CommandTest):
    def test_a_filter_takes_their_ids(self):
        tests = json.loads(self.clgl("list", "--json", "--suite", "fill").stdout)
        about = lambda *ids: [test["name"] for test in tests if set(ids) & set(test["requirements"])]
        listed = lambda filters: self.clgl("list", "--suite", "fill", "--filter", filters).stdout.split()
        self.assertTrue(about("FILL-10"))
        self.assertEqual(listed("fill-10"), about("FILL-10"))
        self.assertEqual(listed("FILL-1?"), about(*(f"FILL-1{digit}" for digit in range(10))))
        self.assertEqual(listed("FILL-10,FILL-11,!FILL-11"), about("FILL-10"))
        self.assertEqual(listed("*-10"), [])
        self.assertNotIn("matches no test", self.run_reference("--filter", "FILL-10").stderr)
        self.assertCountEqual(self.results_by_name(), about("FILL-10"))

    def test_a_list_of_nothing_says_so(self):
        for options, complaint in ((["--filter", "TEX-999"], "TEX-999 matches no test"), (["--filter", "!*"], "No test fits")):
            done = self.clgl("list", *options)
            self.assertEqual(done.stdout, "")
            self.assertIn(complaint, done.stderr)


class Bisect(WithATable):
    def test_git_finds_the_commit_of_a_known_failure_past_drivers_that_do_not_load(self):
        # Each commit says which driver is installed and which fault it has.
        self.environment.update(GIT_CONFIG_GLOBAL="/dev/null", CLGL_QUIRKS=str(self.table_for(FILL)))
        git = lambda *words: self.call("git", "-c", "user.name=clgl", "-c", "user.email=", *words).stdout
        git("init", "-q")
        icd = self.vendors / POCL.name
        icd.unlink()
        working, missing = POCL.read_text(), "libgone.so\n"
        history = [(working, ""), (working, ""), (working, ""), (missing, ""), (missing, ""), (working, ""),
                   (working, "fill-refused"), (working, "fill-refused")]
        for number, (driver, fault) in enumerate(history):
            icd.write_text(driver)
            (self.folder / "fault").write_text(fault)
            git("add", icd, "fault")
            git("commit", "-q", "--allow-empty", "-m", f"Change {number}")
        git("bisect", "start", "HEAD", "HEAD~7")
        said = git("bisect", "run", "sh", "-c", 'CLGL_FAULT=$(cat fault) exec "$@"', "sh", CLGL,
                   *self.run_arguments("--bisect", "--filter", FILL))
        self.assertIn("Cannot be tested", said)
        self.assertEqual(git("log", "-1", "--format=%s", "refs/bisect/bad"), "Change 6\n")
        self.assertIn("is the first bad commit", said)

    def test_a_test_that_cannot_run_is_neither_good_nor_bad(self):
        self.run_reference("--bisect", "--filter", "NoSharing.*", status=125)
        self.run_reference("--bisect", "--filter", FILL, "--quirks", self.table_for(FILL, "skip"), status=125)
        self.clgl("run", "--bisect", "--device", "nowhere", "--filter", FILL, status=125)
        self.clgl("run", "--bisect", "--winsys", "egl", "--filter", "Buffer.IsMapped/egl", status=125)  # PoCL does not share

    def test_a_worker_that_dies_as_it_exits_is_bad_unless_a_filter_leaves_that_out(self):
        run = ("--bisect", "--fault", "crash-at-exit", "--filter", SHARED)
        self.assertIn("Bad: Worker.EndsCleanly", self.run_reference(*run, status=1).stdout)
        self.run_reference(*run, "--filter", "!Worker.*")

    def test_a_mistake_ends_the_search(self):
        for mistake in (["--filter", "Nothing.*"], ["--filter", f"{FILL},Nothing.*"], ["--filter", f"{FILL},Buffer.IsMapped/glx"],
                        ["--quirks", "nowhere"], ["--fitler", FILL], ["--jobs", "0"], ["--filter", FILL, "--fault", "none-such"]):
            self.assertTrue(self.run_reference(*mistake, "--bisect", status=128).stderr)
        self.clgl("run", "--bisect", "--help")


class AnotherRunner(CommandTest):
    def setUp(self):
        super().setUp()
        self.environment["CLGL_DEVICE"] = "reference"

    def batch(self, *tests, status=0):
        self.said = self.call(WORKER, "--gtest_filter=" + ":".join(tests), status=status).stdout
        return {name: word for word, name in re.findall(r"(?m)^\[ +(OK|FAILED|SKIPPED) +\] (\S+) \(", self.said)}

    def test_the_crash_of_an_isolated_test_costs_only_that_test(self):
        isolated = "ThreadedAcquire.WorksOnManyThreadsAtOnce/buffer/egl"
        self.assertEqual(self.batch(isolated, LATER), {isolated: "OK", LATER: "OK"})
        self.environment["CLGL_FAULT"] = "crash-on-second-thread"
        self.assertEqual(self.batch(isolated, LATER, status=1), {isolated: "FAILED", LATER: "OK"})
        self.assertIn("SIGSEGV in clEnqueueAcquireGLObjects", self.said)
        self.batch(isolated, status=-signal.SIGSEGV)  # alone, it is there for a debugger to see

    def test_undefined_behaviour_is_only_observed(self):
        test = "Counting.OneReleaseTooMany"
        self.assertEqual(self.batch(test), {test: "OK"})
        self.assertIn("Observed: ", self.said)

    def test_a_batch_of_skips_is_an_error_unless_it_is_allowed(self):
        self.batch("NoSharing.*", status=3)
        self.environment["CLGL_ALLOW_ALL_SKIPPED"] = "1"
        self.assertEqual(set(self.batch("NoSharing.*").values()), {"SKIPPED"})

    def test_sharing_that_is_broken_fails_the_tests_that_need_it(self):
        self.environment.update(CLGL_FAULT="crash-on-egl", CLGL_ALLOW_ALL_SKIPPED="1")
        self.assertEqual(self.batch(SHARED, LATER, status=1), {SHARED: "FAILED", LATER: "OK"})
        self.assertIn("SIGSEGV in clCreateContext", self.said)
        self.environment.update(CLGL_FAULT="", CLGL_DEVICE="pocl")  # which has no sharing to break
        self.assertEqual(self.batch(SHARED), {SHARED: "SKIPPED"})

    def test_the_runner_can_end_it(self):
        self.environment.update(CLGL_FAULT="hang-on-second-thread", TMPDIR=str(self.folder))
        with subprocess.Popen([WORKER, f"--gtest_filter={THREADED}"], env=self.environment, stdout=subprocess.PIPE) as worker:
            try:
                next(line for line in worker.stdout if b"[ RUN" in line)
                worker.terminate()
                self.assertEqual(worker.wait(30), -signal.SIGTERM)
            finally:
                worker.kill()
