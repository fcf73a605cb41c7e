"""clgl check and clgl exec, with whole programs. harness/tests/layers/watch_*_test.cpp has each id's near miss."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from command_test import CLGL, SOURCE, TROUBLEMAKER, CommandTest

PARTICLES = SOURCE / "harness/tests/data/particles.c"
SANITIZED = "sanitize" in os.environ["CXXFLAGS"]

# Each variant of particles.c, by the one id that it gets. docs/checking-programs.md says why some get none.
VARIANTS = {
    None: "none none-gpu-type no-context-current write-read-only-buffer read-write-only-buffer read-imageui-unorm "
          "write-imageui-unorm kernel-out-of-bounds",
    "implicit-sync-at-acquire": "no-glfinish",
    "implicit-sync-at-release": "no-clfinish",
    "gl-not-finished": "thread-no-glfinish",
    "cl-not-finished": "thread-no-clfinish",
    "gl-use-while-acquired": "gl-draw-while-acquired gl-write-while-acquired no-release",
    "used-without-acquire": "no-acquire acquire-only-first",
    "acquired-twice": "double-acquire",
    "incomplete-texture": "incomplete-texture",
    "wrong-target": "wrong-target",
    "no-storage": "no-storage",
    "no-such-gl-object": "swapped-names",
    "respecified-while-shared": "bufferdata-same-size bufferdata-resize teximage-same-size teximage-resize teximage-format",
    "deleted-while-shared": "delete-buffer delete-and-regen delete-texture",
    "wrong-gl-context": "wrong-context-current",
    "argument-access": "write-read-only-image",
    "unshareable-format": "rgb-format",
    "optional-format": "depth-format",
    "null-gl-properties": "cl-before-gl",
    "no-gl-properties": "no-gl-properties",
    "address-of-handle": "display-address context-address",
    "gl-context-destroyed": "gl-context-destroyed-first",
    "destroyed-while-acquired": "release-mem-while-acquired",
    "gl-name-as-argument": "gl-name-as-kernel-arg",
    "mapped-in-gl": "mapped-while-acquired",
    "fails-on-other-driver": "sub-buffer",
    "wrapped-repeatedly": "wrap-each-frame-leak",
}

# RTLD_NEXT searches from the caller's library on. From clgl's it would find the first `which` and not the second.
LOOKUPS = {
    "first.c": 'const char* which(void) { return "first"; } void* next_which(void) { void* volatile found = dlsym(RTLD_NEXT, "which"); return found; }',
    "second.c": 'const char* which(void) { return "second"; }',
    "main.c": 'void* next_which(void); int main(void) { puts(((const char* (*)(void))next_which())());'
              'puts(dlsym(RTLD_DEFAULT, "glFinish") || !dlerror() ? "GL" : "no GL"); }',
}

# Put before particles.c, it draws the same fixed-function array with the vertex shader in $SHADER.
WITH_A_SHADER = """
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <stdlib.h>
static void draw_with_a_shader(GLenum mode, GLint first, GLsizei count) {
  const char* text = getenv("SHADER");
  glUseProgram(glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &text));
  glDrawArrays(mode, first, count);
}
#define glDrawArrays draw_with_a_shader
"""


def line_of(text):
    return next(number for number, line in enumerate(PARTICLES.read_text().splitlines(), 1) if text in line)


def compile_particles(program, *options):
    sanitizers = os.environ["CXXFLAGS"].split()
    subprocess.run(["cc", "-g", *sanitizers, *options, PARTICLES, "-o", program, "-lOpenCL", "-lGL", "-lX11", "-lpthread"], check=True)


@unittest.skipUnless(os.environ.get("DISPLAY"), "particles.c needs an X display")
class Particles(CommandTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.program = Path(scratch.name) / "particles"
        compile_particles(cls.program)

    def watch(self, variant, *options, command="exec", clgl=CLGL, prefix=()):
        log = self.folder / f"{variant}.jsonl"
        done = subprocess.run([clgl, command, "--log", log, *options, "--", *prefix, self.program, variant],
                              env=self.environment, capture_output=True, text=True, timeout=120)
        return done, [json.loads(line) for line in log.read_text().splitlines()]

    def test_each_variant_gets_its_finding_and_no_other(self):
        expected = {variant: {name} - {None} for name, variants in VARIANTS.items() for variant in variants.split()}
        self.assertEqual(set(expected), set(self.call(self.program, "list").stdout.split()))
        with ThreadPoolExecutor(2) as pool:
            found = [{finding["id"] for finding in findings} for _, findings in pool.map(self.watch, expected)]
        self.assertEqual(dict(zip(expected, found)), expected)

    def test_a_finding_is_printed_once_with_its_place_and_counted(self):
        done, [finding] = self.watch("gl-write-while-acquired")
        place = f"particles.c:{line_of('glBufferSubData(GL_ARRAY_BUFFER, 0')})"
        self.assertEqual((finding["severity"], finding["count"], finding["object"]), ("error", 3, "GL buffer 1"))
        self.assertTrue(finding["where"][0].startswith("physics") and finding["where"][0].endswith(place), finding)
        self.assertEqual((done.stderr.count(finding["message"]), done.stderr.count(finding["advice"])), (1, 1))
        self.assertIn("[gl-use-while-acquired] 3 times", done.stderr)
        self.assertEqual(done.stderr.splitlines()[-1],
                         "clgl: 1 OpenCL context (1 sharing), 3 shared objects, 3 acquires; 1 error, 0 portability findings.")
        self.assertEqual(done.returncode, 0)

    def test_a_refused_acquire_blames_only_the_call_that_caused_it(self):
        done, [finding] = self.watch("delete-texture")
        self.assertIn(f"particles.c:{line_of('glDeleteTextures')})", finding["where"][0])
        self.assertNotIn("clgl reference:", done.stderr)

    def test_without_the_preloaded_library_only_opencl_is_judged(self):
        for variant, ids in (("none", []), ("thread-no-glfinish", []), ("double-acquire", ["acquired-twice"])):
            self.assertEqual([finding["id"] for finding in self.watch(variant, "--no-preload")[1]], ids)

    def test_a_context_that_names_no_profile_has_the_fixed_function_arrays(self):
        self.environment["BAD_GL"] = "no-profile"
        behind_clgls = f'LD_PRELOAD="$LD_PRELOAD {Path(TROUBLEMAKER).with_name("libclgl-bad-gl.so")}" exec "$@"'
        _, findings = self.watch("gl-draw-while-acquired", prefix=("sh", "-c", behind_clgls, "sh"))
        self.assertEqual({finding["id"] for finding in findings}, {"gl-use-while-acquired"})

    def test_a_fixed_function_array_counts_only_if_the_shader_reads_it(self):
        (self.folder / "shader.h").write_text(WITH_A_SHADER)
        self.program = self.folder / "with-a-shader"
        compile_particles(self.program, "-include", self.folder / "shader.h")
        for position, ids in (("gl_Vertex", {"gl-use-while-acquired"}), ("gl_Color", set()), ("vec4(1)", set())):
            self.environment["SHADER"] = f"void main() {{ gl_Position = {position}; }}"
            self.assertEqual({finding["id"] for finding in self.watch("gl-draw-while-acquired")[1]}, ids, position)

    def test_strict_statuses(self):
        for variant, status in (("none", 0), ("no-glfinish", 0), ("double-acquire", 1), ("list", 3), ("unknown", 2)):
            self.assertEqual(self.watch(variant, "--strict")[0].returncode, status, variant)

    def test_without_gl_event_a_missing_wait_is_an_error(self):
        for variant, ids in (("no-glfinish", ["gl-not-finished"]), ("no-clfinish", ["cl-not-finished"]), ("none", [])):
            _, findings = self.watch(variant, "--fault", "legal-no-gl-event")
            self.assertEqual([finding["id"] for finding in findings], ids)

    def test_device_does_not_share(self):
        done, [finding] = self.watch("none", command="check")
        self.assertEqual((finding["id"], done.returncode), ("device-does-not-share", 2))
        self.assertIn("ended with status 2 in clCreateFromGLBuffer", done.stderr)
        self.assertIn("Nothing was ever shared. The program chose a device that cannot share.", done.stderr)

    def test_refused_by_driver(self):
        done, [finding] = self.watch("none", "--fault", "clCreateFromGLBuffer:CL_SUCCESS:CL_INVALID_GL_OBJECT")
        self.assertEqual((finding["id"], finding["severity"]), ("refused-by-driver", "portability"))

    def test_a_refused_context_is_no_finding(self):
        done, findings = self.watch("none", "--fault", "refuse-all-gl")
        self.assertEqual(findings, [])
        self.assertRegex(done.stderr, "The driver refused the GL properties: clCreateContext gave CL_")

    def test_a_crash_is_reported_with_its_call(self):
        done, _ = self.watch("thread-no-glfinish", "--fault", "crash-on-second-thread")
        self.assertEqual(done.returncode, 128 + signal.SIGSEGV)
        self.assertIn("crashed (Segmentation fault) in clEnqueueAcquireGLObjects", done.stderr)

    def test_a_loader_that_loads_no_layer_is_named(self):
        done, findings = self.watch("rgb-format", "--strict", prefix=("env", "-u", "OPENCL_LAYERS"))
        self.assertEqual(findings, [])
        self.assertIn("NOT CHECKED", done.stderr)

    @unittest.skipIf(SANITIZED, "Python cannot load a layer that has a sanitizer")
    def test_a_child_of_a_program_that_has_used_opencl_is_watched(self):
        parent = ("import ctypes, os, sys; ctypes.CDLL('libOpenCL.so.1').clGetPlatformIDs(0, None, ctypes.byref(ctypes.c_uint()));"
                  "os.system(' '.join(sys.argv[1:])); os.system(' '.join(sys.argv[1:]))")
        done, [finding] = self.watch("double-acquire", prefix=(sys.executable, "-c", parent))
        self.assertEqual(finding["count"], 6)
        self.assertNotIn("NOT CHECKED", done.stderr)

    def test_it_works_from_a_folder_with_a_space_and_a_colon(self):
        moved = self.folder / "a b:c"
        for part in ("bin/clgl", "lib/clgl/clgl-check.so", "lib/clgl/clgl-preload.so"):
            (moved / part).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CLGL.parents[1] / part, moved / part)
        self.environment["OPENCL_LAYERS"] = str(CLGL.parents[1] / "lib/clgl/clgl-reference.so")
        _, [finding] = self.watch("gl-draw-while-acquired", command="check", clgl=moved / "bin/clgl")
        self.assertEqual(finding["id"], "gl-use-while-acquired")


class AnyProgram(CommandTest):
    def test_dlsym_answers_as_it_does_without_clgl(self):
        for name, code in LOOKUPS.items():
            (self.folder / name).write_text(f"#define _GNU_SOURCE\n#include <dlfcn.h>\n#include <stdio.h>\n{code}\n")
        for library in ("first", "second"):
            self.call("cc", "-shared", "-fPIC", f"{library}.c", "-o", f"{library}.so", "-ldl")
        self.call("cc", "main.c", "-Wl,--no-as-needed", "./first.so", "./second.so", "-ldl")
        self.assertEqual(self.clgl("check", "--", "./a.out").stdout, "second\nno GL\n")

    def test_programs_with_a_sanitizer_start(self):
        (self.folder / "main.c").write_text("int main(void) { return 7; }")
        self.call("cc", "-fsanitize=address", "main.c")
        self.clgl("check", "--", "./a.out", status=7)

    def test_a_plug_in_that_has_called_gl_is_unloaded(self):
        (self.folder / "plug.c").write_text("void glFinish(void); __attribute__((constructor)) static void start(void) { glFinish(); }")
        (self.folder / "main.c").write_text('#include <dlfcn.h>\nint main(void) { dlclose(dlopen("./plug.so", RTLD_NOW));'
                                            'return dlopen("./plug.so", RTLD_NOW | RTLD_NOLOAD) ? 1 : 7; }')
        self.call("cc", "-shared", "-fPIC", "plug.c", "-o", "plug.so", "-lGL")
        self.call("cc", "main.c", "-ldl")
        self.clgl("check", "--", "./a.out", status=7)

    def test_an_option_is_not_taken_for_the_name_of_the_log(self):
        self.clgl("check", "--log", "--strict", "--", "true", status=2)

    def test_a_log_that_cannot_be_written_is_refused_before_the_program_runs(self):
        self.assertIn("none/log", self.clgl("check", "--log", "none/log", "--", "touch", "ran", status=2).stderr)
        self.assertFalse((self.folder / "ran").exists())

    def test_a_program_without_opencl_is_said_to_have_shared_nothing(self):
        self.assertIn("made no OpenCL call", self.clgl("check", "--strict", "true", status=3).stderr)

    def test_each_id_has_a_test_and_a_row_in_the_manual(self):
        ids = set(re.findall(r'\{"([a-z-]+)", (?:error|portability)', (SOURCE / "harness/layers/check/ids.cpp").read_text()))
        tests = "".join(path.read_text() for path in [*SOURCE.glob("harness/tests/layers/watch_*_test.cpp"), Path(__file__)])
        tested = {name.replace("_", "-") for name in re.findall(r"(?:TEST_F\(\w+, |def test_)(\w+)", tests)}
        self.assertGreater(len(ids), 40)
        self.assertEqual(ids - tested, set())
        manual = (SOURCE / "docs/checking-programs.md").read_text()
        self.assertEqual(set(re.findall(r"^\| `([a-z-]+)` \| (?:error|portability) \|", manual, re.M)), ids)
