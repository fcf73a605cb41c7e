"""The tests that are meant for each route leave the calls of cl_khr_gl_sharing to it."""

import re
import unittest

from command_test import SOURCE

FOR_EACH_ROUTE = ["buffer/data.cpp", "fill/shared.cpp", "handles/*.cpp", "scenarios/*.cpp", "sync/explicit.cpp",
                  "texture/formats.cpp", "texture/sizes.cpp", "texture/texture_test.cpp", "threading/*.cpp"]


class Routes(unittest.TestCase):
    def test_they_name_no_call_of_the_extension(self):
        for pattern in FOR_EACH_ROUTE:
            files = list((SOURCE / "suites").glob(pattern))
            self.assertTrue(files, pattern)
            for file in files:
                self.assertEqual(re.findall(r"clCreateFromGL\w+|clEnqueue\w+GLObjects|create_from\(", file.read_text()),
                                 [], file)
