"""The build refuses an include or a link that crosses the layering. Mistakes are planted in a copy of the tree."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from command_test import SOURCE

CMAKE = os.environ["CMAKE_COMMAND"]
# Where it is planted, what is planted, and what the check says of it.
WRONG_INCLUDES = [
    ("harness/host/runner/to_device.cpp", '#include "cl/api.hpp"', "does not link cl"),
    ("harness/device/fixture/to_host.hpp", '#include "runner/choice.hpp"', "does not link runner"),
    ("harness/common/base/upwards.cpp", '#include "results/run.hpp"', "does not link results"),
    ("harness/device/gl/same_wing.hpp", '#include "fixture/test.hpp"', "does not link fixture"),
    ("harness/layers/reference/deep/below.c", '#include "gl/context.hpp"', "does not link gl"),
    ("harness/host/report/angled.cpp", "  #  include <runner/choice.hpp>", "does not link runner"),
    ("harness/device/cl/listed.inc", '#include "gl/context.hpp"', "does not link gl"),
    ("harness/device/cl/dotted.cpp", '#include "./gl/context.hpp"', "does not link gl"),
    ("harness/device/cl/after_a_bracket.cpp", '#include "cl/api.hpp"  // [0, n)\n#include "gl/context.hpp"', "does not link gl"),
    ("harness/host/quirks/relative.cpp", '#include "../../device/cl/api.hpp"', "name a header by its folder"),
    ("harness/host/quirks/absolute.cpp", '#include "/clgl/harness/device/cl/api.hpp"', "name a header by its folder"),
    ("suites/fill/to_quirks.cpp", '#include "quirks/table.hpp"', "does not link quirks"),
    ("suites/benchmarks/to_report.cpp", '#include "report/html.hpp"', "does not link report"),
]
# To which CMakeLists.txt it is added, and what.
WRONG_LINKS = [
    ("suites", "target_link_libraries(clgl-worker PRIVATE clgl_quirks)"),
    ("harness/host/runner", "target_link_libraries(clgl_runner PRIVATE $<BUILD_INTERFACE:clgl_cl>)"),
    ("harness/common/base", "target_link_libraries(clgl_tasks INTERFACE clgl_gl)"),
]


def cmake(*arguments):
    """The exit status, and the output without the line breaks that CMake puts into messages."""
    done = subprocess.run([CMAKE, *arguments], capture_output=True, text=True)
    return done.returncode, " ".join((done.stdout + done.stderr).split())


class Layering(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.tree = Path(scratch.name) / "a copy"
        for folder in ("cmake", "harness", "kernels", "suites"):
            shutil.copytree(SOURCE / folder, cls.tree / folder)
        shutil.copy(SOURCE / "CMakeLists.txt", cls.tree)
        cls.build = Path(scratch.name) / "build"
        status, output = cls.configure()
        assert status == 0, output

    @classmethod
    def configure(cls):
        return cmake("-S", cls.tree, "-B", cls.build, "-DCLGL_SELF_TESTS=OFF")

    def check_includes(self):
        return cmake("--build", self.build, "--target", "clgl-layering")

    def test_the_clean_tree_passes(self):
        status, output = self.check_includes()
        self.assertEqual(status, 0, output)

    def test_a_wrong_include_fails_the_build_and_is_named(self):
        for name, text, _ in WRONG_INCLUDES:
            file = self.tree / name
            file.parent.mkdir(exist_ok=True)
            file.write_text(text + "\n")
            self.addCleanup(file.unlink)
        status, output = self.check_includes()
        self.assertNotEqual(status, 0, output)
        for name, _, complaint in WRONG_INCLUDES:
            with self.subTest(name):
                self.assertIn(complaint, output.partition(f"{name}: ")[2].partition("CMake Error")[0])

    def test_a_wrong_link_fails_configuring_and_is_named(self):
        for folder, line in WRONG_LINKS:
            file = self.tree / folder / "CMakeLists.txt"
            self.addCleanup(file.write_text, file.read_text())
            file.write_text(f"{file.read_text()}{line}\n")
        status, output = self.configure()
        self.assertNotEqual(status, 0, output)
        self.assertIn("clgl-worker is in the wing device, and must not link clgl_quirks", output)
        self.assertIn("clgl_runner is in the wing host, and must not link clgl_cl", output)
        self.assertIn("clgl_tasks is in the wing common, and must not link clgl_gl", output)
