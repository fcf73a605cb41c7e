"""Each name that a script written for release 1 can hold still exists."""

import json
import os
import sys
from collections import defaultdict

from command_test import CommandTest
from release_1 import lines_of, names_in, options_in

OTHER_SYSTEMS = ("/wgl", "/cgl")


class Names(CommandTest):
    def assert_all_among(self, released, present):
        self.assertTrue(released)
        self.assertEqual(sorted(set(released) - set(present)), [], "release 1 had these")

    def test_tests_of_this_system(self):
        names = {name for name in names_in("tests.txt") if not name.endswith(OTHER_SYSTEMS)}
        self.assert_all_among(names, self.clgl("list").stdout.splitlines())

    def test_tests_of_other_systems(self):
        # Only `quirks check` knows them here. It refuses a pattern that matches no test of any system.
        names = sorted(name for name in names_in("tests.txt") if name.endswith(OTHER_SYSTEMS))
        table = self.folder / "all.toml"
        table.write_text(f'[driver]\nvendor = "*"\n[[quirk]]\noutcome = "fail"\nreason = "Any."\n'
                         f"tests = {json.dumps(names, indent=0)}\n")
        self.assertIn("No problem in 1 table", self.clgl("quirks", "check", "--quirks", table).stdout)

    def test_suites(self):
        self.assert_all_among(lines_of("suites.txt"), [test["suite"] for test in json.loads(self.clgl("list", "--json").stdout)])

    def test_benchmarks(self):
        self.assert_all_among(names_in("benchmarks.txt"), self.clgl("bench", "--list").stdout.splitlines())

    def test_faults(self):
        self.assert_all_among(lines_of("faults.txt"), [fault["name"] for fault in json.loads(self.clgl("faults", "--json").stdout)])

    def test_commands_with_their_options_and_variables(self):
        released = defaultdict(set)
        for line in lines_of("options.tsv"):
            command, option = line.split("\t")
            released[command].add(option)
        for command, options in released.items():
            with self.subTest(command):
                help_text = self.clgl(*command.split()[1:], "--help").stdout
                # An unknown command gets the help of the one above it.
                self.assertIn(f"Usage: {command} ", help_text)
                self.assert_all_among(options, options_in(help_text))

    def test_the_hidden_option_of_run(self):
        self.run_reference("--filter", "NoSharing.*", "--skip-status", "77", status=77)

    def test_the_variables_of_the_reference_driver(self):
        use_opencl = ("import ctypes as c; cl = c.CDLL('libOpenCL.so.1'); platform, device = c.c_void_p(), c.c_void_p();"
                      "cl.clGetPlatformIDs(1, c.byref(platform), None);"
                      "cl.clGetDeviceIDs(platform, c.c_uint64(0xFFFFFFFF), 1, c.byref(device), None)")
        for name in ("PLATFORM", "PLATFORM_VERSION", "DEVICE", "FAULT"):
            with self.subTest(name):
                done = self.clgl("exec", "--fault", "fill-refused", "--", "env",
                                 f"CLGL_REFERENCE_{name}=nonsense", sys.executable, "-c", use_opencl)
                self.assertIn(f"CLGL_REFERENCE_{name}='nonsense'", done.stderr)

    def test_the_variable_of_an_installed_ctest(self):
        self.call(os.environ["CMAKE_COMMAND"], "--install", os.environ["TESTED_BUILD"], "--prefix", "prefix")
        self.environment.update(CLGL_OUT=str(self.out), CLGL_DEVICE="reference", CLGL_WINSYS="egl")
        listing = self.call(os.environ["CTEST_COMMAND"], "--test-dir", "prefix/share/clgl", "--show-only", "--verbose").stdout
        self.assertIn(str(self.out / "reference.buffer"), listing)
