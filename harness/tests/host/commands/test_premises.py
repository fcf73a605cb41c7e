"""A test does not pass when what it rests on has given way."""

from pathlib import Path

from command_test import TROUBLEMAKER, CommandTest

LAGGARD = str(Path(TROUBLEMAKER).with_name("libclgl-laggard.so"))


class Premises(CommandTest):
    def result(self, name, status, **environment):
        self.environment.update(environment)
        self.run_reference("--filter", name, status=status)
        return self.results_by_name()[name]

    def test_a_user_event_stays_unset_until_the_commands_are_behind_it(self):
        result = self.result("ExplicitSync.ClFinishShowsLongClWork/buffer/egl", 0, OPENCL_LAYERS=LAGGARD,
                             LAGGARD="slow-kernels")
        self.assertEqual(result["outcome"], "pass")

    def test_a_gl_that_leaves_no_work_pending_proves_no_synchronisation(self):
        result = self.result("ImplicitSync.AcquireEventComesAfterGlsWork/buffer/egl", 3, GALLIUM_DRIVER="softpipe")
        self.assertEqual(result["outcome"], "skip")
        self.assertIn("finishes its work before its calls return", result["message"])

    def test_the_second_context_is_finished_too(self):
        result = self.result("FillBufferErrors.BufferOfAnotherContext", 1, OPENCL_LAYERS=LAGGARD,
                             LAGGARD="idle-queue-breaks")
        self.assertEqual(result["message"], "clFinish gave CL_OUT_OF_RESOURCES")

    def test_an_error_in_binding_a_context_again_is_no_crash(self):
        result = self.result("SharingContext.ReachesTheWholeShareGroup/buffer/egl", 1, LD_PRELOAD=LAGGARD,
                             LAGGARD="binds-once")
        self.assertEqual(result["outcome"], "fail")
        self.assertIn("eglMakeCurrent failed", result["message"])
