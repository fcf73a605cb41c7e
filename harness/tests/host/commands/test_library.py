"""Applications build against the installed OpenCL helpers, and release 1's does so unchanged."""

import os
import re
import shutil

from command_test import SOURCE, CommandTest
from release_1 import RELEASE_1

CMAKE = os.environ["CMAKE_COMMAND"]
CONSUMER = SOURCE / "harness/tests/device/consumer"
# What <cl/calls.hpp> and <cl/layers.hpp> bring: crash bookkeeping, and the stacking of layers.
INTERCEPTION = ("clgl::cl::thread_calls", "clgl::cl::with_layers")
SNIPPET_MAIN = """
#include <iostream>
int main() {
  const cl::Context context(CL_DEVICE_TYPE_ALL);
  const cl::CommandQueue queue(context);
  std::vector<char> bytes(8, 1);
  const cl::Buffer buffer(context, bytes.begin(), bytes.end(), false);
  clgl::cl::Filler filler(context());
  zero(filler, queue, buffer);
  cl::copy(queue, buffer, bytes.begin(), bytes.end());
  if (bytes == std::vector<char>(8, 0)) std::cout << "zeroed\\n";
}
"""


class Library(CommandTest):
    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "a prefix"
        self.call(CMAKE, "--install", os.environ["TESTED_BUILD"], "--component", "library", "--prefix", self.prefix)

    def build(self, source):
        self.call(CMAKE, "-S", source, "-B", "build", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.call(CMAKE, "--build", "build")
        return self.folder / "build/consumer"

    def compile(self, source, *libraries):
        self.call(os.environ["CXX"], "-std=c++20", "-DCL_TARGET_OPENCL_VERSION=300", "-I", self.prefix / "include", source,
                  *os.environ["CXXFLAGS"].split(), "-L", self.prefix / "lib", "-lclgl_cl", "-lclgl_version", "-pthread", "-ldl",
                  *libraries)

    def interception_in(self, program):
        symbols = self.call("nm", "--demangle", program).stdout
        self.assertIn("clgl::cl::platforms", symbols)
        return tuple(name for name in INTERCEPTION if name in symbols)

    def test_the_consumer_of_release_1_builds_unchanged_and_runs(self):
        self.assertIn("filled clclglgl", self.call(self.build(RELEASE_1 / "consumer")).stdout)

    def test_the_other_headers_of_release_1_compile_and_link(self):
        source = shutil.copytree(RELEASE_1 / "consumer", self.folder / "source")
        shutil.copy(RELEASE_1 / "every_header.cpp", source / "main.cpp")
        program = self.build(source)
        self.call(program)
        self.assertEqual(self.interception_in(program), INTERCEPTION)

    def test_the_consumer_runs_and_holds_no_interception(self):
        program = self.build(CONSUMER)
        self.assertIn("filled clclglgl", self.call(program).stdout)
        self.assertEqual(self.interception_in(program), ())

    def test_the_snippet_of_the_manual_works_beside_the_khronos_bindings(self):
        snippet, = re.findall(r"```cpp\n(.*?)```", (SOURCE / "docs/installing.md").read_text(), re.DOTALL)
        self.assertIn("#include <CL/opencl.hpp>", snippet)
        (self.folder / "snippet.cpp").write_text(snippet + SNIPPET_MAIN)
        self.compile("snippet.cpp", "-lOpenCL", "-lEGL")
        self.assertEqual(self.call("./a.out").stdout, "zeroed\n")

    def test_the_include_folder_alone_is_enough_for_each_header(self):
        include = self.prefix / "include"
        lines = [f"#include <{header.relative_to(include)}>\n" for header in sorted(include.rglob("*.hpp"))]
        (self.folder / "all.cpp").write_text("".join(lines) + (CONSUMER / "main.cpp").read_text())
        self.compile("all.cpp")
        self.assertIn("filled clclglgl", self.call("./a.out").stdout)
