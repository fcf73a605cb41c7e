"""clgl exec leaves a program as it would be without clgl, but for its OpenCL platforms."""

import json
import shutil
import signal
import subprocess
import sys

from command_test import CLGL, CommandTest

DEVICES = """
import ctypes as c, json
cl = c.CDLL("libOpenCL.so.1")
platforms, count, device, kind = (c.c_void_p * 16)(), c.c_uint(), c.c_void_p(), c.c_uint64()
cl.clGetPlatformIDs(16, platforms, c.byref(count))
codes = [cl.clGetDeviceIDs(c.c_void_p(platforms[0]), c.c_uint64(asked), 1, c.byref(device), None) for asked in (8, 2, 4)]
cl.clGetDeviceInfo(device, 0x1000, c.c_size_t(8), c.byref(kind), None)
print(json.dumps({"platforms": count.value, "accelerator, cpu, gpu": codes, "type": kind.value}))
"""
CL_DEVICE_NOT_FOUND = -1
CL_DEVICE_TYPE_GPU = 4


class Exec(CommandTest):
    def python(self, program, *words, options=(), status=0):
        return self.clgl("exec", *options, "--", sys.executable, "-c", program, *words, status=status).stdout

    def test_arguments_output_and_status_pass_through(self):
        words = ["-l", "[a,b]", "", "--fault", "two words", "--"]
        printed = self.python("import json, sys; print(json.dumps(sys.argv[1:])); sys.exit(7)", *words, status=7)
        self.assertEqual(json.loads(printed), words)

    def test_the_program_starts_at_the_first_word_that_is_no_option(self):
        for options in ([], ["--fault", "fill-refused"], ["--fault=fill-refused", "--hide-other-platforms"]):
            self.assertEqual(self.clgl("exec", *options, "echo", "a", "--", "echo", "b").stdout, "a -- echo b\n")

    def test_a_program_that_cannot_start_gives_the_status_of_a_shell(self):
        self.assertIn("./none", self.clgl("exec", "--", "./none", status=127).stderr)
        (self.folder / "text").write_text("")
        self.clgl("exec", "--", "./text", status=126)

    def test_the_program_does_not_run_if_the_reference_driver_cannot(self):
        for name, cause in (("broken", "did not load from .*file too short"), ("a:b", "OPENCL_LAYERS cannot name")):
            moved = self.folder / name
            for part in ("bin/clgl", "bin/clgl-worker"):
                (moved / part).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(CLGL.parents[1] / part, moved / part)
            (moved / "lib/clgl").mkdir(parents=True)
            (moved / "lib/clgl/clgl-reference.so").touch()
            done = self.call(moved / "bin/clgl", "exec", "--", "echo", "ran", status=2)
            self.assertRegex(done.stderr, cause)
            self.assertEqual(done.stdout, "")

    def test_it_says_why_pocl_has_no_device(self):
        (self.folder / "file").touch()
        self.environment["POCL_CACHE_DIR"] = f"{self.folder}/file/below"
        self.assertIn("PoCL cannot write its kernel cache", self.clgl("exec", "--", "true", status=2).stderr)

    def test_a_crash_gives_the_status_of_a_shell(self):
        self.clgl("exec", "--", "sh", "-c", "kill -SEGV $$", status=128 + signal.SIGSEGV)

    def test_signals_reach_the_program(self):
        for sent in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGUSR1):
            # Not a handler and sleep(): Python sleeps through a signal that comes just before.
            program = (f"import signal, sys; wanted = [{int(sent)}]; signal.pthread_sigmask(signal.SIG_BLOCK, wanted);"
                       "print(flush=True); sys.exit(signal.sigtimedwait(wanted, 60).si_signo)")
            with self.subTest(sent.name), subprocess.Popen([CLGL, "exec", "--", sys.executable, "-c", program],
                                                           env=self.environment, stdout=subprocess.PIPE) as running:
                running.stdout.readline()
                running.send_signal(sent)
                self.assertEqual(running.wait(timeout=30), sent)

    def test_the_same_signals_are_ignored_and_blocked_as_without_clgl(self):
        for traps in (":", "trap '' HUP INT PIPE"):
            alone, under_clgl = (
                self.call("sh", "-c", f'{traps}; exec "$@" grep -E "Sig(Ign|Blk)" /proc/self/status', "sh", *prefix).stdout
                for prefix in ([], [CLGL, "exec", "--"]))
            self.assertEqual(under_clgl, alone)

    def test_the_device_is_a_gpu_and_answers_a_request_for_a_cpu(self):
        seen = json.loads(self.python(DEVICES))
        self.assertEqual((seen["accelerator, cpu, gpu"], seen["type"]), ([CL_DEVICE_NOT_FOUND, 0, 0], CL_DEVICE_TYPE_GPU))

    def test_other_platforms_can_be_hidden(self):
        vendors = self.folder / "two-vendors"
        vendors.mkdir()
        for name in ("pocl", "rusticl"):
            (vendors / f"{name}.icd").write_text(open(f"/etc/OpenCL/vendors/{name}.icd").read())
        self.environment["OCL_ICD_VENDORS"] = f"{vendors}/"
        self.assertEqual(json.loads(self.python(DEVICES))["platforms"], 2)
        self.assertEqual(json.loads(self.python(DEVICES, options=["--hide-other-platforms"]))["platforms"], 1)
