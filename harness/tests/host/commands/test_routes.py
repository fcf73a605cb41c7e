"""The three routes: in the probe, the selection of tests, results, quirk tables and benchmarks."""

import json
import re
import unittest

from command_test import SOURCE, CommandTest

FOR_EACH_ROUTE = ["buffer/data.cpp", "fill/shared.cpp", "handles/*.cpp", "scenarios/*.cpp", "sync/explicit.cpp",
                  "texture/formats.cpp", "texture/sizes.cpp", "texture/texture_test.cpp", "threading/*.cpp"]


class TestsForEachRoute(unittest.TestCase):
    def test_they_name_no_call_of_cl_khr_gl_sharing(self):
        for pattern in FOR_EACH_ROUTE:
            files = list((SOURCE / "suites").glob(pattern))
            self.assertTrue(files, pattern)
            for file in files:
                self.assertEqual(re.findall(r"clCreateFromGL\w+|clEnqueue\w+GLObjects|create_from\(", file.read_text()),
                                 [], file)


ON_EACH_ROUTE = "*Texture.GlToKernel/2d_rgba8/egl"
ROUTE_OF = {"Texture": "gl_sharing", "EglImageTexture": "egl_image", "ExternalTexture": "external"}


class Routes(CommandTest):
    def hide_vulkan(self):
        self.environment["VK_DRIVER_FILES"] = self.environment["VK_ICD_FILENAMES"] = str(self.folder / "none.json")

    def state(self, statement):
        (self.folder / "t.toml").write_text(f"[driver]\nbase = 'pocl*'\n[[sharing]]\nwinsys = ['egl']\n{statement}\n")
        self.environment["CLGL_QUIRKS"] = str(self.folder)

    def test_one_body_runs_on_each_route_and_covers_that_routes_rows(self):
        self.run_reference("--filter", ON_EACH_ROUTE)
        tests = self.results()["tests"]
        self.assertEqual({test["family"]: test["route"] for test in tests}, ROUTE_OF)
        self.assertEqual({test["outcome"] for test in tests}, {"pass"})
        self.assertEqual(len({tuple(test["requirements"]) for test in tests}), 3)

    def test_the_option_and_the_variable_choose_routes(self):
        self.run_reference("--filter", ON_EACH_ROUTE, "--route", "EXTERNAL")
        self.assertEqual([test["family"] for test in self.results()["tests"]], ["ExternalTexture"])
        self.assertEqual(self.results()["selection"]["routes"], ["external"])
        self.environment["CLGL_ROUTE"] = "egl_image,gl_sharing"
        self.assertEqual(len(self.clgl("list", "--filter", ON_EACH_ROUTE).stdout.split()), 2)
        self.assertIn("gl_sharing, egl_image, external", self.clgl("run", "--route", "vulkan", status=2).stderr)

    def test_each_test_of_a_routes_suite_goes_with_that_route(self):
        for route in ("egl_image", "external"):
            self.assertEqual(self.clgl("list", "--suite", route).stdout,
                             self.clgl("list", "--suite", route, "--route", route).stdout)

    def test_devices_gives_a_reason_for_each_no(self):
        self.hide_vulkan()
        shown = self.clgl("devices", "--device", "reference", "--winsys", "egl").stdout
        self.assertRegex(shown, r"gl_sharing +yes\n +egl_image +yes\n +external +no +egl: .*Vulkan")
        self.assertRegex(shown, r"related extensions: .*cl_khr_egl_image.*none for dma-buf")

    def test_without_vulkan_the_route_is_skipped_with_that_reason(self):
        self.hide_vulkan()
        self.run_reference("--filter", ON_EACH_ROUTE)
        skipped = self.results_by_name()["ExternalTexture.GlToKernel/2d_rgba8/egl"]
        self.assertEqual(skipped["outcome"], "skip")
        self.assertIn("Vulkan", skipped["message"])

    def test_a_stated_route_needs_vulkan_only_where_it_is_asked_for(self):
        self.state("route = 'external'")
        self.hide_vulkan()
        self.run_reference("--filter", ON_EACH_ROUTE)
        self.assertIn("Vulkan", self.run_reference("--filter", ON_EACH_ROUTE, "--route", "external,gl_sharing", status=3).stderr)

    def test_a_stated_route_that_is_lost_is_red(self):
        self.state("route = 'external'")
        table = self.folder / "t.toml"
        table.write_text(table.read_text().replace("base = 'pocl*'", "platform = 'Portable*'"))
        done = self.clgl("run", "--device", "pocl", "--winsys", "egl", "--filter", ON_EACH_ROUTE, status=1)
        self.assertIn("ExternalProbe.Shares/egl", done.stdout)
        self.assertNotIn("--filter ExternalProbe", done.stdout)

    def test_benchmarks_have_their_route(self):
        bench = ("bench", "--quick", "--device", "reference", "--winsys", "egl", "--out", self.out)
        done = self.clgl(*bench, "--filter", "*Frame/texture/cl_to_gl/shared/*,Stream*/texture/*")
        rows = json.loads((self.out / "reference/bench.json").read_text())["benchmarks"]
        self.assertEqual({row["name"].split("/")[0]: row["clgl"]["route"] for row in rows},
                         {"Frame": "gl_sharing", "Stream": "gl_sharing", "StreamCalls": "gl_sharing",
                          "EglImageFrame": "egl_image", "ExternalFrame": "external"})
        self.assertRegex(done.stdout, r"Best route on egl: .*\n +Queued back to back by gl_sharing")
        listed = self.clgl(*bench, "--list", "--route", "external").stdout.split()
        self.assertEqual({name[:8] for name in listed}, {"External"})

    def test_the_gaps_of_the_base_take_one_line(self):
        done = self.run_reference("--filter", "*Texture.GlToKernel/2d_r*8i/egl")
        self.assertNotIn("Known failures:", done.stdout)
        self.assertRegex(done.stdout, r"\n\d+ known failures from gaps in pocl.*alpha")
