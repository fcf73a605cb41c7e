"""Whether a device shares is found by trying, and decides what runs and the exit status."""

from command_test import CommandTest

PROBE = "Probe.Shares/egl"


class SharingStates(CommandTest):
    def state(self):
        return self.results()["device"]["winsys"]["egl"]

    def test_sharing_that_is_not_advertised_is_tested(self):
        self.run_reference("--fault", "sharing-not-advertised", "--require-sharing", "--filter", PROBE)
        self.assertEqual((self.state()["sharing"], self.results_by_name()[PROBE]["outcome"]), ("unadvertised", "pass"))

    def test_refusing_each_gl_is_status_3_and_names_the_renderer(self):
        done = self.run_reference("--fault", "refuse-all-gl", "--filter", f"{PROBE},Version.Is*", status=3)
        self.assertEqual(self.state()["sharing"], "refused")
        self.assertIn(self.state()["gl_renderer"], done.stderr)
        self.assert_opens_with(done, "Testing is incomplete")

    def test_a_probe_that_crashes_is_unexpected_under_any_filter(self):
        self.run_reference("--fault", "crash-in-sharing-context", "--filter", "Buffer.IsMapped/*", status=1)
        self.assertEqual(self.state()["sharing"], "broken")
        self.assertEqual(self.results_by_name()[PROBE]["message"], "SIGSEGV in clCreateContext")

    def test_the_gl_device_that_pairs_is_found(self):
        self.make_trouble("pairs-with-another-gl")
        self.run_reference("--filter", PROBE)
        self.assertRegex(self.state()["gl_device"], "egl-device-")
        self.assertEqual(self.results_by_name()[PROBE]["outcome"], "pass")
        self.run_reference("--filter", PROBE, "--gl-device", "default", status=3)

    def test_the_reference_driver_stands_in_but_satisfies_nothing(self):
        run = ("run", "--winsys", "egl", "--out", self.out, "--filter", PROBE)
        done = self.clgl(*run, "--filter", "Version.Is*")
        self.assertIn("interop was not tested", done.stdout)
        self.assertIn("no vendor's result", done.stdout)
        self.assertEqual(self.results_by_name()[PROBE]["outcome"], "pass")
        done = self.clgl(*run, "--filter", "Version.Is*", "--require-sharing", status=3)
        self.assert_opens_with(done, "Testing is incomplete")
        self.assert_opens_with(self.clgl(*run, status=3), "Nothing was tested on a real device")
