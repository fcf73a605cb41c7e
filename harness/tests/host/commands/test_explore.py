"""clgl explore: finding, shrinking, steering, and its programs' text."""

import hashlib
import json
import subprocess

from command_test import CLGL, SOURCE, CommandTest

LAST_LAYER = "make-image a target=3d\nwrap a\nacquire a\nrelease a\ngl-read-image a\n"


class Explore(CommandTest):
    def explore(self, *arguments, status=0, winsys="egl", route="gl_sharing"):
        return self.clgl("explore", "--device", "reference", "--winsys", winsys, "--route", route, "--out", self.out,
                         *arguments, status=status)

    def steps(self, text, *arguments, status=0):
        (self.folder / "my.steps").write_bytes(text.encode())
        return self.explore("--steps", "my.steps", *arguments, status=status)

    def record(self):
        return json.loads((self.out / "reference" / "explore.json").read_text())

    def programs(self):
        return sorted((self.out / "reference" / "findings").iterdir())

    def log_of(self, *arguments, **settings):
        log = self.folder / "log"
        log.unlink(missing_ok=True)
        self.explore("--log", log, *arguments, **settings)
        return log.read_text()

    def table(self, entry):
        (self.folder / "tables").mkdir(exist_ok=True)
        (self.folder / "tables" / "mine.toml").write_text(
            f'[driver]\nplatform = "clgl*"\n[[quirk]]\nreason = "Planted."\noutcome = "fail"\n{entry}\n')
        return "--quirks", self.folder / "tables", "--quirks", SOURCE / "results" / "quirks"

    def test_a_correct_driver_gives_no_finding(self):
        self.explore("--programs", "100")
        self.assertEqual((self.record()["programs"], self.record()["findings"], self.programs()), (100, [], []))

    def test_a_fault_is_shrunk_and_written_as_c(self):
        self.explore("--fault", "buffer-stale-after-first-acquire", "--findings", "1", status=1)
        [finding] = self.record()["findings"]
        self.assertLessEqual(len(finding["steps"]), 8)
        [program] = self.programs()
        self.assertEqual(program.name, finding["file"])
        self.call("cc", program, *"-lOpenCL -lGL -lEGL -lX11 -lpthread -lm".split())
        self.clgl("exec", "--", "./a.out")
        self.clgl("exec", "--fault", "buffer-stale-after-first-acquire", "--", "./a.out", status=1)

    def test_a_crash_and_a_hang_are_shrunk(self):
        padded = "make-buffer b\nmake-image a format=rgba16f\nwrap b\nwrap a\nquery a\nacquire a b thread=no_gl\nrelease a\n"
        for fault, kind in (("crash-on-second-thread", "crash"), ("hang-on-second-thread", "timeout")):
            self.steps(padded, "--fault", fault, "--timeout", "2", status=1)
            [finding] = self.record()["findings"]
            self.assertEqual((finding["failure"]["kind"], finding["failure"]["call"]), (kind, "clEnqueueAcquireGLObjects"))
            self.assertRegex(";".join(finding["steps"]), r"^make-\w+ (.);wrap \1;acquire \1 thread=no_gl$")

    def test_failures_with_one_cause_are_one_finding(self):
        self.explore("--fault", "buffer-size-rounded", "--programs", "15", status=1)
        [finding] = self.record()["findings"]
        self.assertGreater(finding["count"], 1)

    def test_a_driver_that_crashes_when_asked_to_share_is_a_finding(self):
        self.explore("--fault", "crash-in-sharing-context", status=1)
        self.assertEqual(len(self.programs()), 1)

    def test_a_driver_that_does_not_share_is_status_3(self):
        self.clgl("explore", "--device", "pocl", "--winsys", "egl", "--out", self.out, status=3)

    def test_the_record_has_names_and_not_numbers(self):
        self.steps(LAST_LAYER, "--fault", "last-layer-lost", status=1)
        finding = self.record()["findings"][0]
        self.assertEqual((finding["winsys"], finding["route"], finding["features"]), ("egl", "gl_sharing", ["3d-texture"]))

    def test_it_steers_round_the_features_of_a_table(self):
        table = self.table('tests = ["Texture.*_snorm/*"]\nmessage = "CL_INVALID_GL_OBJECT"\nfeatures = ["snorm-format"]')
        self.assertNotIn("snorm", self.log_of("--fault", "snorm-refused", "--programs", "60", *table))
        self.explore("--fault", "snorm-refused", "--programs", "60", "--findings", "1", status=1)
        self.steps("make-image a format=r8_snorm\nwrap a", "--fault", "snorm-refused", *table)
        self.assertEqual(self.record()["findings"][0]["quirk"], "mine.toml:3")

    def test_an_entry_lists_only_a_finding_with_its_feature_and_its_failure(self):
        for entry, status in (('features = ["3d-texture"]\nmessage = "texels differ"', 0),
                              ('features = ["renderbuffer"]\nmessage = "texels differ"', 1),
                              ('features = ["3d-texture"]\nmessage = "CL_INVALID_VALUE"', 1)):
            self.steps(LAST_LAYER, "--fault", "last-layer-lost", *self.table(f'tests = ["Texture.*"]\n{entry}'), status=status)

    def test_an_entry_lists_no_finding_of_another_window_system_or_route(self):
        for tests in ("Texture.*/glx", "ExternalTexture.*"):
            table = self.table(f'tests = ["{tests}"]\nfeatures = ["3d-texture"]')
            self.steps(LAST_LAYER, "--fault", "last-layer-lost", *table, status=1)

    def test_an_entry_that_is_set_aside_as_fixed_lists_no_finding(self):
        table = self.table('tests = ["Texture.*/3d_*"]\nfeatures = ["3d-texture"]')
        for tests, status in (("Texture.GlToKernel/*", 0), ("Texture.*/egl", 1)):
            (self.folder / "own.toml").write_text(f'[driver]\nplatform = "clgl*"\n[[fixed]]\ntests = ["{tests}"]\n')
            self.steps(LAST_LAYER, "--fault", "last-layer-lost", *table, "--extra-quirks", "own.toml", status=status)

    def test_an_entry_may_name_the_generated_test(self):
        table = self.table('tests = ["Sequence.Generated/egl"]\nmessage = "texels differ"')
        self.steps(LAST_LAYER, "--fault", "last-layer-lost", *table)
        self.clgl("quirks", "check", *table[:2])

    def test_a_known_failure_does_not_hide_the_later_programs_of_a_file(self):
        table = self.table('tests = ["Texture.*"]\nfeatures = ["1d-array"]')
        self.steps(LAST_LAYER.replace("3d", "1darray") + "end\n" + LAST_LAYER, "--fault", "last-layer-lost", *table, status=1)
        self.assertEqual([bool(finding["quirk"]) for finding in self.record()["findings"]], [True, False])

    def test_a_step_that_is_left_out_is_named(self):
        self.assertRegex(self.steps(LAST_LAYER + "gl-read-image c\n").stdout, r"NOT RUN.*1 step\n +gl-read-image c")

    def test_bad_steps_cost_no_earlier_findings(self):
        self.steps(LAST_LAYER, "--fault", "last-layer-lost", status=1)
        before = self.programs(), self.record()
        self.assertIn("line 7", self.steps(LAST_LAYER + "end\nwarp a\n", status=2).stderr)
        self.assertEqual((self.programs(), self.record()), before)

    def test_steps_may_be_copied_from_the_head_of_a_program(self):
        self.steps(LAST_LAYER.replace("\n", "; ") + "# Mine", "--fault", "last-layer-lost", status=1)

    def test_a_wrong_size_is_written_as_c(self):
        self.steps("make-buffer a size=13\nwrap a", "--fault", "buffer-size-rounded", status=1)
        self.assertIn("clgl exec --fault buffer-size-rounded -- ./a.out", self.programs()[0].read_text())

    def test_shrinking_does_not_lead_into_a_known_fault(self):
        # Without one of its two maps, the program would write the buffer in two ways.
        table = self.table('tests = ["Buffer.*"]\nfeatures = ["mixed-buffer-writes"]\nmessage = "bytes differ"')
        self.steps("make-buffer a\nwrap a\ngl-write-buffer a way=map\nacquire a\nrelease a\ngl-write-buffer a way=map\n"
                   "acquire a\ncl-read-buffer a\n", "--fault", "buffer-stale-after-first-acquire", *table, status=1)
        self.assertNotIn("mixed-buffer-writes", self.record()["findings"][0]["features"])

    def test_a_seed_gives_the_same_programs_anywhere(self):
        arguments = ("--programs", "20", *self.table('tests = ["Texture.*"]\nfeatures = ["rg-format", "r-integer-format", '
                                                     '"r-half-format", "buffer-texture"]')[:2])
        log = self.log_of(*arguments)
        self.assertEqual(log, self.log_of(*arguments, winsys="gles"))
        self.assertNotEqual(log, self.log_of(*arguments, "--seed", "2"))
        # This changes with the generator, and must not with the compiler or the system.
        self.assertEqual(hashlib.sha256(log.encode()).hexdigest()[:16], "8dc3d5972b0a0ed8")

    def test_steps_are_read_as_people_save_them(self):
        self.steps("\ufeff# Mine\r\n\r\n" + LAST_LAYER.upper().replace(" ", " \t").replace("\n", " \r\n"),
                   "--fault", "last-layer-lost", status=1)
        self.assertEqual(self.record()["findings"][0]["steps"], LAST_LAYER.splitlines())

    def test_it_writes_nothing_outside_its_folder(self):
        self.steps(LAST_LAYER, "--fault", "last-layer-lost", status=1)
        self.assertCountEqual([file.name for file in self.folder.iterdir()], ["my.steps", "out", "vendors"])

    def test_bad_steps_are_named(self):
        for line in ("wrap", "warp a", "wrap z", "wrap a way=x", "wrap a colour=red", "make-buffer a size=-1",
                     "make-buffer a size=99999999999999999999", "make-image a format=x", "make-image a target=3d target=2d"):
            self.assertIn("line 2", self.steps(f"make-buffer a\n{line}\n", status=2).stderr)

    def test_steps_that_share_nothing_are_status_3(self):
        for text in ("", "make-buffer a\nacquire a\n"):
            self.steps(text, status=3)

    def test_a_new_exploration_removes_only_the_old_ones_programs(self):
        self.steps(LAST_LAYER, "--fault", "last-layer-lost", status=1)
        mine = self.programs()[0].with_name("mine.c")
        mine.touch()
        self.steps(LAST_LAYER)
        self.assertEqual(self.programs(), [mine])

    def test_no_listing_has_the_test_that_runs_generated_programs(self):
        self.assertNotIn("Generated", self.clgl("list", "--suite", "sequences").stdout)
        self.assertNotIn("Generated", subprocess.check_output([CLGL.with_name("clgl-worker"), "--gtest_list_tests"], text=True))
