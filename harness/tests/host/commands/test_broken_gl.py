"""GL that fails is a failure and no skip, and an X server's reset changes nothing."""

import json
import shutil
import subprocess
import time
import unittest
from pathlib import Path

from command_test import CLGL, TROUBLEMAKER, CommandTest

GLX = ("--device", "reference", "--winsys", "glx")


@unittest.skipUnless(shutil.which("Xvfb"), "Xvfb is not installed")
class OwnDisplay(CommandTest):
    def start_server(self, *options):
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "64x64x24", "-nolisten", "tcp", *options]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.addCleanup(self.server.communicate)
        self.addCleanup(self.server.terminate)
        self.environment["DISPLAY"] = f":{self.server.stdout.readline().strip()}"

    def lose_the_display_in(self, *arguments):
        """The device's folder appears when the probe is over."""
        self.start_server()
        command = subprocess.Popen([CLGL, *arguments, *GLX, "--out", self.out], env=self.environment,
                                   stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        while not (self.out / "reference").exists() and command.poll() is None:
            time.sleep(0.005)
        self.server.terminate()
        output = command.communicate()[0]
        self.assertEqual(command.returncode, 1, output)
        return output

    def test_no_worker_is_the_last_client(self):
        """With -terminate the server ends where it would have reset, so nothing is left to chance."""
        self.start_server("-terminate")
        self.clgl("run", *GLX, "--out", self.out, "--filter", "Probe.Shares/glx")
        self.assertEqual(self.results_by_name()["Probe.Shares/glx"]["outcome"], "pass")

    def test_a_server_that_resets_gives_the_same_answer_each_time(self):
        self.start_server()
        for _ in range(4):
            (device,) = json.loads(self.clgl("devices", "--device", "reference", "--json").stdout)
            self.assertEqual({(gl["sharing"], gl["gl_device"]) for gl in device["winsys"].values()},
                             {("advertised", "default")})

    def test_prime_is_not_reported_where_it_changes_nothing(self):
        self.start_server()
        self.environment["LIBGL_ALWAYS_SOFTWARE"] = "1"
        (device,) = json.loads(self.clgl("devices", *GLX, "--gl-device", "prime", "--json").stdout)
        self.assertEqual(device["winsys"]["glx"]["gl_device"], "default")

    def test_tests_fail_once_the_server_is_gone(self):
        self.lose_the_display_in("run", "--require-sharing", "--filter", "Buffer.IsMapped/glx,Probe.Shares/glx")
        self.assertNotIn("skip", {test["outcome"] for test in self.results()["tests"]})

    def test_benchmarks_fail_once_the_server_is_gone(self):
        names = self.clgl("bench", "--quick", *GLX, "--list", "--filter", "Acquire*").stdout.split()[:3]
        self.assertIn("0 unsupported, 3 failed", self.lose_the_display_in("bench", "--quick", "--filter", ",".join(names)))


class SpoiledGl(CommandTest):
    def spoil(self, how):
        self.environment.update(LD_PRELOAD=str(Path(TROUBLEMAKER).with_name("libclgl-bad-gl.so")), BAD_GL=how,
                                ASAN_OPTIONS=self.environment.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0")

    def test_a_probe_that_dies_before_it_has_gl_is_broken(self):
        self.spoil("crashes")
        self.run_reference("--filter", "Version.Is*,Buffer.IsMapped/egl", status=1)
        self.assertEqual(self.results()["device"]["winsys"]["egl"]["sharing"], "broken")
        self.assertEqual(self.results_by_name()["Probe.Shares/egl"]["outcome"], "crash")

    def test_no_memory_for_a_texture_is_a_failure(self):
        self.spoil("no-memory-for-textures")
        self.run_reference("--filter", "Texture.GlToKernel/2d_rgba8/egl", status=1)
        self.assertIn("making a texture", self.results()["tests"][0]["message"])
        bench = ("bench", "--quick", "--device", "reference", "--winsys", "egl")
        name = self.clgl(*bench, "--list", "--filter", "Frame/*texture*shared/egl*").stdout.split()[0]
        self.assertIn("0 unsupported, 1 failed", self.clgl(*bench, "--filter", name, status=1).stdout)
