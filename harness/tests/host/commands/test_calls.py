"""An unexpected failure comes with the calls that led to it, in words."""

import os
from pathlib import Path

from command_test import CommandTest

BUILD = Path(os.environ["TESTED_BUILD"])
THREADED = "ThreadedAcquire.WorksWhileGlGoesOn/no_context_buffer/egl"


class Calls(CommandTest):
    def failure(self, fault, name, *more):
        self.summary = self.run_reference("--fault", fault, "--filter", name, *more, status=1).stdout
        return self.results_by_name()[name]

    def last_shown(self):
        return self.summary.split("Its last calls:\n")[1].split("\n  To run")[0].splitlines()[-1].strip()

    def test_both_apis_in_order_with_names_and_results(self):
        calls = self.failure("cube-faces-swapped", "TextureTarget.IsReported/cubeny/egl")["calls"]["list"]
        functions = [call["function"] for call in calls]
        self.assertLess(functions.index("clCreateContext"), functions.index("glTexImage2D"))
        wrap = calls[functions.index("clCreateFromGLTexture")]
        self.assertLess(functions.index("glTexImage2D"), calls.index(wrap))
        arguments = dict(wrap["arguments"])
        self.assertEqual([arguments[name] for name in ("context", "flags", "target", "errcode_ret")] + [wrap["result"]],
                         ["context1", "CL_MEM_READ_WRITE", "GL_TEXTURE_CUBE_MAP_NEGATIVE_Y", "&CL_SUCCESS", "mem1"])
        self.assertIn("clCreateFromGLTexture(context = context1", (self.out / "report.html").read_text())

    def test_values_have_names_and_the_released_words_are_kept(self):
        (failure,) = self.failure("cube-faces-swapped", "TextureTarget.IsReported/cubeny/egl")["failures"]
        self.assertEqual(failure["message"], "CL_GL_TEXTURE_TARGET is GL_TEXTURE_CUBE_MAP_POSITIVE_Y, "
                                             "expected GL_TEXTURE_CUBE_MAP_NEGATIVE_Y")
        self.assertIn("Which is: 34072", failure["released_message"])
        self.assertNotIn("34072", self.summary)

    def test_the_summary_ends_at_a_refused_call_and_not_in_the_clean_up(self):
        self.failure("snorm-refused", "Texture.GlToKernel/2d_rgba8_snorm/egl")
        self.assertRegex(self.last_shown(), r"^clCreateFromGLTexture\(.*&CL_INVALID_\w+\) -> NULL$")

    def test_they_survive_a_crash_and_a_hang(self):
        for fault in ("crash-on-second-thread", "hang-on-second-thread"):
            with self.subTest(fault):
                self.failure(fault, THREADED, "--timeout", "4")
                self.assertRegex(self.last_shown(), r"^thread 2: clEnqueueAcquireGLObjects\(.*\{mem1\}.* did not return$")

    def test_a_call_by_its_address_is_recorded(self):
        name = "EntryPoint.GetGlObjectInfo/address/egl"
        self.failure("object-name-not-reported", name)
        self.assertIn("clGetGLObjectInfo(memobj = mem1", self.last_shown())

    def test_a_long_test_keeps_its_last_calls(self):
        calls = self.failure("buffer-releases-race", "Threads.CountOneHandleRightly")["calls"]
        self.assertGreater(calls["left_out"], 0)
        self.assertLessEqual(len(calls["list"]), 4000)

    def test_a_test_that_passes_has_none(self):
        self.run_reference("--filter", THREADED)
        self.assertNotIn("calls", self.results_by_name()[THREADED])

    def test_a_backtrace_starts_at_the_fault_and_names_functions(self):
        details = self.failure("crash-in-texture-3d", "DeprecatedCall.Returns/3d/egl")["details"]
        frames = details.split("backtrace:\n")[1].splitlines()
        self.assertRegex(frames[0], r"^  clgl-faults\.so\+0x")
        if "CLGL_HAS_LIBBACKTRACE:INTERNAL=1" in (BUILD / "CMakeCache.txt").read_text():
            self.assertIn("clgl::reference::crash()", frames[0])
            self.assertIn("DeprecatedCall_Returns::run()", details)
