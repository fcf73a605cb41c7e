"""Sharing that worked and is lost is never green, even on a driver that does not advertise it."""

import json
from pathlib import Path

from command_test import SOURCE, TROUBLEMAKER, CommandTest

PROBE = "Probe.Shares/egl"
UNADVERTISED = ("--fault", "sharing-not-advertised")
PLAIN = ("--filter", "Version.Is*")
MIXED = (*PLAIN, "--filter", "Buffer.IsMapped/*")
BENCH = ("bench", "--quick", "--device", "reference", "--winsys", "egl")


class SharingTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.tables = self.folder / "tables"
        self.tables.mkdir()
        self.environment["CLGL_QUIRKS"] = str(self.tables)
        self.environment.pop("DISPLAY", None)

    def spoil(self, how):
        self.environment.update(OPENCL_LAYERS=str(Path(TROUBLEMAKER).with_name("libclgl-bad-sharer.so")), BAD_SHARING=how)

    def state(self, statement="winsys = ['egl']"):
        (self.tables / "t.toml").write_text(f"[driver]\nbase = 'pocl*'\n[[sharing]]\n{statement}\n")

    def benchmarks(self, *globs):
        """A filter for the first benchmark of each."""
        return ("--filter", ",".join(self.clgl(*BENCH, "--list", "--filter", glob).stdout.split()[0] for glob in globs))


class WithoutATable(SharingTest):
    def test_a_driver_that_wraps_a_buffer_is_tested_however_badly_it_shares(self):
        for how, state in {"wrong-size": "unadvertised", "refuses-to-acquire": "unadvertised",
                           "crashes-in-acquire": "broken"}.items():
            with self.subTest(how):
                self.spoil(how)
                self.run_reference(*UNADVERTISED, *PLAIN, "--filter", PROBE, status=1)
                self.assertEqual(self.results()["device"]["winsys"]["egl"]["sharing"], state)
                self.assertEqual(self.results_by_name()[PROBE]["verdict"], "unexpected")

    def test_pocl_has_no_sharing(self):
        (device,) = json.loads(self.clgl("devices", "--device", "pocl", "--winsys", "egl", "--json").stdout)
        self.assertEqual(device["winsys"]["egl"]["sharing"], "absent")

    def test_bench_fails_for_a_broken_probe_and_for_a_death_between_benchmarks(self):
        chosen = self.benchmarks("Acquire*/egl*", "Fill*")
        for fault, words in {"crash-in-sharing-context": PROBE, "crash-at-exit": "outside any benchmark"}.items():
            self.assertIn(words, self.clgl(*BENCH, *chosen, "--fault", fault, status=1).stderr)


class WithAStatement(SharingTest):
    def test_a_green_run_is_recorded_once_and_its_loss_is_red_under_any_filter(self):
        self.run_reference(*UNADVERTISED, *PLAIN)
        self.assertIn('[[sharing]]\nwinsys    = ["egl"]', self.clgl("quirks", "add", self.out).stdout)
        self.assertIn("Nothing to add", self.clgl("quirks", "add", self.out).stdout)
        self.assertIn("shares through egl", self.clgl("quirks", "list", self.out).stdout)
        self.clgl("quirks", "check", self.out)

        self.spoil("refuses-to-wrap")
        self.run_reference(*UNADVERTISED, *PLAIN, "--require-sharing", status=1)
        cause = "sharing is lost: clCreateFromGLBuffer gave CL_INVALID_GL_OBJECT"
        self.assertEqual(self.results_by_name()[PROBE]["message"], cause)
        self.assertRegex((self.out / "reference/junit.xml").read_text(), f"<failure[^>]*{cause}")

    def test_a_recorded_run_is_judged_again(self):
        self.spoil("refuses-to-wrap")
        self.run_reference(*UNADVERTISED, *MIXED)
        self.state()
        self.assertIn("has lost its sharing through egl", self.clgl("quirks", "check", self.out, status=1).stdout)
        self.assertIn("sharing is lost", self.clgl("quirks", "add", self.out, "--reason", "Why.", "--dry-run").stdout)
        self.state("winsys = 'EGL'\nversion = '<1'")
        self.clgl("quirks", "check", self.out)

    def test_shards_that_each_tell_of_the_loss_merge(self):
        self.state()
        for shard in "12":
            self.run_reference("--fault", "refuse-all-gl", *MIXED, "--shard", f"{shard}/2", status=1)
            self.out.rename(self.folder / shard)
        self.assertIn(" 1 unexpected", self.clgl("report", "1", "2", "--out", "page.html").stdout)

    def test_testing_none_of_it_is_status_3_unless_no_test_uses_gl(self):
        self.state("winsys = ['glx']")
        self.assertIn("--winsys leaves it out", self.run_reference(*MIXED, status=3).stderr)
        self.assertIn("no X display", self.run_reference(*MIXED, "--winsys", "glx", "--skip-status=77", status=3).stderr)
        self.run_reference(*PLAIN)

    def test_the_gl_of_another_vendor_loses_nothing(self):
        self.state("winsys = ['egl']\ngl_vendor = 'Acme*'")
        self.spoil("refuses-to-wrap")
        self.assertIn('not from "Acme*"', self.run_reference(*UNADVERTISED, *MIXED, status=3).stderr)
        self.run_reference(*UNADVERTISED, *PLAIN)

    def test_bench_obeys_it(self):
        chosen = self.benchmarks("Acquire*/egl*", "Fill*")
        self.state("winsys = ['glx']")
        self.assertIn("--winsys leaves it out", self.clgl(*BENCH, *chosen, status=3).stderr)
        self.state()
        self.spoil("refuses-to-wrap")
        self.assertIn("0 unsupported, 1 failed", self.clgl(*BENCH, *chosen, *UNADVERTISED, status=1).stdout)

    def test_mistakes_are_named(self):
        for statement, words in {"winsys = ['glz']": 'did you mean "glx"', "winsys = []": "must be a list",
                                 "version = '1'": 'missing "winsys"'}.items():
            self.state(statement)
            self.assertRegex(self.clgl("quirks", "check", status=2).stderr, rf"t.toml:\d: .*{words}")

    def test_the_shipped_table_tells_a_loss_from_a_display_of_mesa(self):
        del self.environment["CLGL_QUIRKS"]
        run = json.loads((SOURCE / "results/nvidia-h200/results.json").read_text())
        run["tests"] = []
        for vendor, status in {"NVIDIA Corporation": 1, "Mesa": 0}.items():
            run["device"]["winsys"]["glx"].update(sharing="absent", gl_vendor=vendor)
            (self.folder / "results.json").write_text(json.dumps(run))
            self.clgl("quirks", "check", "results.json", status=status)
