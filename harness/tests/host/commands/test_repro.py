"""`clgl repro` writes programs that build cleanly, fail with a fault and pass without it. .ci/checks/repro tries all."""

import re
import shlex
import subprocess

from command_test import CLGL, CommandTest

LIBRARIES = "-lOpenCL -lGL -lEGL -lX11 -lpthread -lm".split()


def last_own_line(done):
    """Of a program under clgl exec, which adds lines of its own."""
    return [line for line in done.stderr.splitlines() if not line.startswith("clgl: ")][-1]


class Repro(CommandTest):
    def setUp(self):
        super().setUp()
        self.environment.pop("CC", None)
        self.source = self.folder / "repro.c"

    def repro(self, test, *options, status=0):
        return self.clgl("repro", test, "--device", "reference", "--out", self.source, *options, status=status)

    def build(self):
        self.call("cc", "-std=c11", "-Wall", "-Wextra", "-Werror", self.source, *LIBRARIES)

    def run_program(self, *fault):
        return subprocess.run([CLGL, "exec", *fault, "--", "./a.out"], env=self.environment, cwd=self.folder,
                              capture_output=True, text=True, errors="replace", timeout=120)

    def assert_tells_apart(self, fault):
        """Gives what the program says under the fault."""
        self.build()
        without = self.run_program()
        self.assertEqual((without.returncode, last_own_line(without)[:6]), (0, "PASSED"))
        self.assertNotIn("clgl reference:", without.stderr)
        failed = self.run_program("--fault", fault)
        self.assertNotEqual(failed.returncode, 0)
        return failed.stderr

    def assert_reproduces(self, fault, test, *options):
        self.assertIn("saw it fail", self.repro(test, "--fault", fault, *options).stdout)
        return self.assert_tells_apart(fault)

    def calls(self):
        return re.findall(r"\b([cg]l[A-Z]\w+)\(", self.source.read_text().split("int main(void)")[1])

    def test_a_wrong_code_has_its_rule_and_only_the_calls_that_it_needs(self):
        self.assert_reproduces("buffer-wrong-error", "BufferErrors.NoStorage/egl")
        head = self.source.read_text().split("*/")[0]
        for part in ("Rule:     BUF-21: ", "https://registry.khronos.org/", "clgl reference", "through EGL",
                     "Expected: clCreateFromGLBuffer gives CL_INVALID_GL_OBJECT", "gave CL_OUT_OF_HOST_MEMORY",
                     f"cc repro.c {' '.join(LIBRARIES)}"):
            self.assertIn(part, head)
        self.assertEqual([call for call in self.calls() if call != "glFinish"],
                         ["clCreateContext", "glGenBuffers", "glBindBuffer", "clCreateFromGLBuffer"])

    def test_wrong_bytes_keep_their_waits_and_only_their_own_kernel(self):
        self.assertIn("Byte 4096 is 0", self.assert_reproduces("buffer-last-bytes-lost", "Buffer.KernelToGl/4097/egl"))
        calls = self.calls()
        self.assertLess(calls.index("glFinish"), calls.index("clEnqueueAcquireGLObjects"))
        self.assertEqual(calls[calls.index("clEnqueueReleaseGLObjects") + 1], "clFinish")
        self.assertEqual(re.findall(r"kernel void (\w+)", self.source.read_text()), ["copy"])

    def test_wrong_texels_through_gles(self):
        said = self.assert_reproduces("last-layer-lost", "Texture.KernelToGl/2darray_rgba16ui/gles", "--quick")
        self.assertIn("of texel (0, 0, ", said)

    def test_a_wrong_answer_is_compared_by_name(self):
        said = self.assert_reproduces("cube-face-not-reported", "TextureTarget.IsReported/cubenz/egl", "--quick")
        self.assertIn("gl_texture_target == GL_TEXTURE_CUBE_MAP_NEGATIVE_Z", said)

    def test_a_crash_on_another_thread(self):
        said = self.assert_reproduces("crash-on-second-thread", "Scenario.PhysicsThread/no_context/egl", "--quick")
        self.assertIn("Calling clEnqueueAcquireGLObjects", said)
        self.assertIn("start_thread(task_1)", self.source.read_text())

    def test_a_driver_that_exits_with_0_is_no_pass(self):
        said = self.assert_reproduces("exit-in-fill", "FillBuffer.RepeatsThePattern/native_4", "--quick")
        self.assertIn("the driver ended the process", said)

    def test_a_hang_ends_with_a_message(self):
        # Without a compiler clgl does not wait for the program to hang as well.
        self.environment["CC"] = "no-such-compiler"
        self.make_trouble("hangs-in-each-fill")
        self.repro("FillBuffer.RepeatsThePattern/native_4", "--timeout", "2")
        self.assertIn('has not tried this program, because there is no C compiler "no-such-compiler"',
                      " ".join(self.source.read_text().replace(" * ", "").split()))
        self.build()
        hung = self.run_program()
        self.assertEqual((hung.returncode, last_own_line(hung)), (1, "FAILED: the driver hangs"))

    def test_a_test_that_passes_gives_a_program_that_catches_its_fault(self):
        self.assertIn("saw it pass", self.repro("texture.hostcommands/2d_r8/EGL").stdout)
        self.assert_tells_apart("row-pitch-wrong")

    def test_a_failure_that_does_not_come_back_is_not_claimed(self):
        self.make_trouble("fails-once")
        self.assertIn("did NOT see it fail", self.repro("FillBuffer.RepeatsThePattern/native_4", status=1).stdout)
        self.assertIn("did NOT see it fail", self.source.read_text())

    def test_what_cannot_be_written_leaves_the_file_alone(self):
        self.source.write_text("mine")
        for test, reason in (("ForeignShared.WritesAGlBuffer/egl", "another library makes some of its calls"),
                             ("Version.OfTheDriver", "it only observes"),
                             ("RefusedGl.GetsAListedError/egl", "it is skipped here")):
            self.assertIn(reason, self.repro(test, status=3).stderr)
        self.assertEqual(self.source.read_text(), "mine")

    def test_bad_input(self):
        self.assertIn("there is no test", self.repro("No.Such", status=2).stderr)
        self.assertIn("name one, such as Buffer.GlToKernel/", self.repro("Buffer.GlToKernel", status=2).stderr)
        self.assertIn("there is no fault", self.repro("Probe.Shares/egl", "--fault", "none", status=2).stderr)
        self.assertIn("is none", self.clgl("repro", "Probe.Shares/egl", "--out", self.folder, status=2).stderr)
        self.assertFalse(self.source.exists())

    def test_names_of_devices_and_files_stay_text(self):
        self.make_trouble("has-an-odd-name")
        self.source = self.folder / "it's ??\n#error *.c"
        self.assert_reproduces("type-zero-accepted", "DeviceType.ZeroIsRefused")
        self.assertRegex(self.source.read_bytes(), rb"\A[ -~\n]*\Z")
        self.assertIn('"GPU */ #error ?\\?/\\n#error \\"quoted\\"', self.source.read_text())

    def test_the_summary_gives_a_command_that_works(self):
        summary = self.run_reference("--fault", "type-zero-accepted", "--filter", "DeviceType.ZeroIsRefused", status=1)
        self.call(*shlex.split(summary.stdout.split("To write it as a C program:\n")[1].splitlines()[0]))
        self.assert_tells_apart("type-zero-accepted")
