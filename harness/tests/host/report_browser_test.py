#!/usr/bin/python3
"""Uses the HTML report in headless Chromium and Firefox: report_browser_test.py PATH_OF_CLGL [TEST...]

Needs chromium, chromedriver, firefox and geckodriver on the PATH, and Selenium.
"""

import base64
import copy
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.ui import Select, WebDriverWait

RECORDED = Path(__file__).parents[3] / "results"
MANUAL = Path(__file__).parents[3] / "docs/reports.md"
SAMPLE = json.loads((Path(__file__).parents[1] / "data/formats/results.json").read_text())
ONE_TEXEL_PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)
MARKUP = "</script><img id=planted src=x onerror=alert(1)>\"'&{{x}}<!--"
MISMATCH = "Texture.GlToKernel/3d_rgba8/glx"
SNORM = "Texture.GlToKernel/2d_r8_snorm/glx"


def find(run, name):
    return next(test for test in run["tests"] if test["name"] == name)


def failing_with(message, kind="other", **more):
    return {"message": message, "failures": [{"kind": kind, "message": message, **more}]}


def made_up(name, kind=None, message="It failed."):
    """A test that passes, or that has a known failure of that kind."""
    declaration, case, winsys = name.split("/")
    family, behaviour = declaration.split(".")
    test = {"name": name, "family": family, "behaviour": behaviour, "case": case, "winsys": winsys, "suite": "texture",
            "outcome": "pass", "verdict": "ok", "message": "", "requirements": [], "seconds": 0}
    if kind:
        test |= {"outcome": "crash" if kind == "crash" else "fail", "verdict": "known", "quirk": {"reason": message}}
        test |= failing_with(message, kind, known=True)
    return test


def on_driver(run, version):
    return run | {"label": "", "device": run["device"] | {"driver_version": version}}


class Page:
    """The tests. Each browser is a subclass."""

    @classmethod
    def setUpClass(cls):
        cls.browser = cls.start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.broken = copy.deepcopy(SAMPLE)
        self.mended = copy.deepcopy(SAMPLE) | {"label": "mended"}
        find(self.mended, MISMATCH).update(outcome="pass", verdict="ok", message="", pictures=[], failures=[])
        self.resize(1300)

    def tearDown(self):
        self.assertEqual(self.script_errors(), [])

    def open(self, *runs):
        """The results are removed before the page is opened, which shows that it needs none of them."""
        for number, run in enumerate(runs):
            images = self.folder / "out" / f"{number:02}" / "images"
            images.mkdir(parents=True)
            (images / "3d-actual.png").write_bytes(ONE_TEXEL_PNG)
            (images.parent / "results.json").write_text(json.dumps(run))
        page = self.write_page(self.folder / "out")
        shutil.rmtree(self.folder / "out")
        self.visit(page)

    def write_page(self, *paths):
        subprocess.run([CLGL, "report", *paths, "--out", self.folder / "page.html"], check=True, capture_output=True)
        return (self.folder / "page.html").as_uri()

    def visit(self, address):
        self.browser.get("about:blank")
        self.browser.get(address)
        self.script("window.errors = []; addEventListener('error', (event) => errors.push(event.message))")

    def script(self, source, *arguments):
        return self.browser.execute_script(source, *arguments)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent.trim())", selector)

    def shown(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].filter((node) => node.checkVisibility())"
        return [node.get_property("textContent").strip() for node in self.script(script, selector)]

    def box(self, selector):
        return self.script("return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector)

    def click(self, selector, index=0):
        node = self.all(selector)[index]
        self.script("arguments[0].scrollIntoView({block: 'center'})", node)
        node.click()

    def view(self, name):
        self.click(f"nav [data-view={name}]")
        self.wait_until(self.all(f"#{name}")[0].is_displayed)

    def search(self, query):
        self.all("#filter")[0].send_keys(Keys.CONTROL, "a")
        self.all("#filter")[0].send_keys(query)
        self.wait_until(lambda: self.script("return new URLSearchParams(location.hash.slice(1)).get('filter')") == query)

    def choose_runs(self, *titles):
        self.click("#picker summary")
        self.click("#no-runs")
        for title in titles:
            self.click("#picker input", self.texts("#picker label").index(title))
        self.click("#picker summary")

    def wait_until(self, condition):
        WebDriverWait(self.browser, 30, poll_frequency=0.05).until(lambda _: condition())

    # Is there anything to do?

    def test_a_red_run_opens_with_what_is_new(self):
        self.open(self.broken)
        self.assertRegex(self.texts("h1.unexpected")[0], r"^2 new failures on Acme X1 580.178.04.*wrong data.*1 known failure now")
        self.assertEqual(self.texts(".new i"), ["wrong data", "crash or hang", "passes now"])
        self.click("#show-new")
        self.assertEqual(self.texts(".toggle"), [MISMATCH, "Acquire.FromManyThreads/glx", "Texture.GlToKernel/2d_rg8_snorm/glx"])

    def test_an_incomplete_run_is_not_called_good(self):
        self.open(self.broken | {"complete": False, "label": "", "tests": []})
        self.assertEqual(self.texts("h1.unexpected"), ["Testing is incomplete on Acme X1 580.178.04."])
        self.view("tests")
        self.assertEqual(self.texts("#test-count"), ["0 of 0 tests"])

    def test_the_reference_driver_neither_blames_its_base_nor_makes_up_for_it(self):
        reference = self.broken | {"label": "", "device": json.loads((RECORDED / "reference/results.json").read_text())["device"]}
        self.open(reference)
        self.assertRegex(self.texts("h1")[0], r"^2 new failures on clgl's reference driver \(")
        self.open(self.broken | {"tests": []}, reference | {"tests": [made_up("A.B/c/glx")]})
        self.assertRegex(self.texts("h1.unexpected")[0], "^Nothing was tested on a real device")

    def test_the_own_driver_leads_with_its_worst_causes(self):
        self.visit(self.write_page(RECORDED / "reference/results.json", RECORDED / "nvidia-h200/results.json"))
        self.assertEqual(self.texts("h1"), ["Nothing new: each failure is a known one."])
        self.assertEqual(self.shown("#show-new"), [])
        self.assertRegex(self.texts(".card h2")[0], "^NVIDIA H200")
        self.assertGreater(self.box(".lead")["width"], 2 * self.box(".reference")["width"])
        self.assertEqual(self.shown(".causes h4")[:3], ["wrong data", "crash or hang", "refusal"])
        self.assertLess(self.box(".lead .causes:nth-child(2) li")["bottom"], self.script("return innerHeight"))

    def test_new_causes_past_the_fifth_are_folded_away(self):
        self.broken["tests"] += [find(self.broken, MISMATCH) | {"name": f"A.{x}"} | failing_with(x) for x in "abcd"]
        self.open(self.broken)
        self.assertEqual(len(self.shown(".new button")), 5)
        self.click(".new .fold summary")
        self.assertEqual(len(self.shown(".new button")), 7)

    # Send a link to this test.

    def test_a_link_and_a_reload_restore_the_runs_the_filter_and_the_test(self):
        self.open(self.broken, self.mended, self.mended | {"label": "third"})
        self.choose_runs("Acme X1 580.178.04, made-up sample", "Acme X1 580.178.04, third")
        self.search("texture*3D")
        self.click("#differ")
        self.click(".toggle")
        for restore in (self.browser.refresh, lambda: self.visit(self.browser.current_url)):
            restore()
            self.assertEqual(self.shown("#detail h2, .toggle"), [MISMATCH, MISMATCH])
            self.assertEqual(self.all("#filter")[0].get_property("value"), "texture*3D")
            self.assertEqual([box.is_selected() for box in self.all("#picker input, #differ")], [True, False, True, True])
            self.assertEqual(len(self.all("#tests thead th")), 3)

    def test_after_back_the_controls_show_what_is_applied(self):
        def expect(query, status, count):
            self.wait_until(lambda: len(self.shown(".toggle")) == count)
            self.assertEqual([self.all(control)[0].get_property("value") for control in ("#filter", "#status")], [query, status])

        self.open(self.broken)
        self.search("fill")
        Select(self.all("#status")[0]).select_by_visible_text("skipped")
        self.click(".toggle")
        self.browser.get("about:blank")
        self.browser.back()
        expect("fill", "skipped", 1)
        self.assertEqual(self.shown("#detail h2"), ["Fill.UsesSvm"])
        self.browser.back()
        self.wait_until(lambda: not self.shown("#detail"))
        self.browser.back()
        expect("fill", "", 3)
        self.browser.back()
        expect("", "", 0)
        self.assertTrue(self.shown(".card"))

    def test_a_link_from_another_report_says_what_is_missing(self):
        self.open(self.broken)
        self.visit(self.browser.current_url + "#view=tests&runs=gone&run=gone&history=constructor&test=No.Such%")
        self.assertIn("no test of that name", self.texts("#detail")[0])
        self.assertEqual(self.shown("#address-problems"),
                         ['The address names the run "gone", which this report does not have. All runs are shown instead.'])

    def test_the_link_of_the_manual_works_on_all_recorded_runs(self):
        page = self.write_page(RECORDED)
        self.visit(page + re.search(r"^report\.html(#.*)", MANUAL.read_text(), re.MULTILINE)[1])
        self.assertEqual(self.texts("#tests thead span"), ["PoCL 3.1, linux", "PoCL 7.1"])
        self.assertIn(self.texts("#detail h2")[0], self.texts(".toggle"))
        self.assertRegex(self.texts("#test-count")[0], r"^\d\d of ")
        self.assertEqual(self.shown("#address-problems"), [])
        self.visit(page + "#view=tests&runs=nvidia-h200,pocl-9-9&differ=1")
        self.assertEqual(self.texts("#tests thead span"), ["NVIDIA H200 580.178.04"])
        self.assertRegex(self.shown("#address-problems")[0], '"nvidia-h200" is taken to mean.*"pocl-9-9", which.*needs two runs')

    def test_a_link_keeps_its_run_whichever_others_are_beside_it(self):
        later = self.mended | {"started": "2031-01-01T00:00:00Z"}
        self.open(self.broken, self.mended, later)
        self.choose_runs(self.texts("#picker label")[2])
        self.view("tests")
        link = self.browser.current_url
        for runs, chosen in (((later, self.broken), [True, False]), ((self.mended, later), [False, True])):
            self.open(*runs)
            self.visit(link)
            self.assertEqual([box.is_selected() for box in self.all("#picker input")], chosen)
            self.assertEqual(self.shown("#address-problems"), [])
        self.visit(link.split("#")[0] + "#runs=acme-x1-580-178-04-mended")
        self.assertIn("is taken to mean", self.shown("#address-problems")[0])

    # What differs between these two?

    def test_two_of_the_recorded_runs_can_be_compared(self):
        names = ("pocl-3.1", "pocl-7.1")
        old, new = ({test["name"]: test for test in json.loads((RECORDED / name / "results.json").read_text())["tests"]}
                    for name in names)
        seen = lambda test: test["message"] if test["outcome"] == "observed" else test["outcome"]
        changed = {name for name in old if seen(old[name]) != seen(new[name])}
        self.visit(self.write_page(*(RECORDED / name / "results.json" for name in (*names, "nvidia-h200"))))
        self.choose_runs("PoCL 3.1", "PoCL 7.1")
        self.click("#differ")
        self.assertEqual(self.texts("#tests thead span"), ["PoCL 3.1", "PoCL 7.1"])
        self.assertEqual(set(self.texts(".toggle")), changed)

    def test_with_only_rows_that_differ_each_count_opens_as_many_tests(self):
        self.open(self.broken, self.mended)
        self.click("#differ")
        self.view("suites")
        self.assertEqual(self.texts("#suites tbody button"), ["texture", "1", "1"])
        self.click("#suites .passed")
        self.assertEqual(self.shown(".toggle, #detail h2"), [MISMATCH, MISMATCH])

    def test_twenty_runs_fit_keep_their_headers_and_build_rows_on_demand(self):
        self.broken["tests"] += [self.broken["tests"][0] | {"name": f"Fill.Many/{i}"} for i in range(1000)]
        self.open(*(self.broken | {"label": f"machine {i}"} for i in range(20)))
        self.view("tests")
        self.assertEqual(len(self.all(".toggle")), 50)
        self.click("#tests .more")
        rows = self.all(".toggle")
        self.assertEqual(len(rows), 150)
        self.assertEqual(self.browser.switch_to.active_element, rows[50])
        self.assertGreater(self.script("return scrollY"), 1000)
        self.assertAlmostEqual(self.box("#tests thead")["top"], self.box("#toolbar")["bottom"], delta=1)
        self.assertLess(self.box("#tests thead th:last-child")["right"], self.script("return innerWidth"))
        # Opening a test and closing it leave the rows as they are.
        rows[50].send_keys(Keys.ENTER)
        self.assertEqual(len(self.all(".finding")), 20)
        self.browser.switch_to.active_element.send_keys(Keys.ESCAPE)
        self.assertEqual(self.browser.switch_to.active_element, rows[50])

    def test_a_history_says_when_a_cause_came_and_went(self):
        self.open(on_driver(self.mended, "600.1"), on_driver(self.broken, "590.1"), on_driver(self.mended, "580.1"))
        self.view("history")
        self.assertEqual(self.texts(".course.changed"), ["came in 590.1, went in 600.1"])
        self.assertEqual(self.texts("#history thead th")[0], "Cause")
        self.assertRegex(self.texts("#history tbody th")[0], "^fail: texels differ")
        self.click("#history tr:has(.changed) .unexpected")
        self.assertEqual(self.texts(".toggle"), [MISMATCH])
        self.assertIn("590.1", self.texts(".finding h3")[0])

    def test_a_history_has_a_line_for_each_benchmark(self):
        newer = json.loads((RECORDED / "nvidia-h200/bench.json").read_text())
        newer["context"]["cl_driver_version"] = "590.1"
        (self.folder / "bench.json").write_text(json.dumps(newer))
        self.visit(self.write_page(self.folder / "bench.json", RECORDED / "nvidia-h200/bench.json"))
        self.assertEqual(self.texts("#history thead th")[1:3], ["580.178.04", "590.1"])
        self.assertRegex(self.texts(".record .subtitle")[0], f"^{len(self.shown('.spark'))} measured")

    # What must not mislead.

    def test_the_grid_says_what_is_safe_to_share(self):
        self.broken["tests"] = [
            made_up("Texture.GlToKernel/2d_rgba8/glx"),
            made_up("Texture.GlToKernel/2d_r8/glx", "wrong_data"),
            made_up("Texture.GlToKernel/2d_r16/glx", "crash"),
            made_up("Texture.GlToKernel/2d_r8_snorm/glx", "refused"),
            made_up("Texture.GlToKernel/buffer_rgba8/glx"),
            made_up("Texture.HostCommands/buffer_rgba8/glx", "refused"),
            made_up("Texture.GlToKernel/2darray_rgba8/glx"),
            made_up("MipLevel.HigherOneIsShared/2darray_mutable_1/glx", "wrong_data", "Layers are misplaced."),
            made_up("Texture.GlToKernel/3d_rgba8/glx"),
            made_up("TextureTarget.IsMapped/3d/glx", "refused"),
            made_up("MipLevel.RaisedBaseIsShared//glx", "wrong_data", "The base is ignored."),
        ]
        self.open(self.broken)
        self.view("textures")
        safety = lambda cell: self.all(f".grid [title^='{cell}:']")[0].get_attribute("class").split()[1]
        for cell, expected in {"2d rgba8": "safe", "2d r8": "wrong", "2d r16": "crashes", "2d r8_snorm": "refused",
                               "buffer rgba8": "partly", "2darray rgba8": "mipmaps", "3d rgba8": "limited"}.items():
            self.assertEqual(safety(cell), expected, cell)
        self.assertIn("The base is ignored.", self.texts(".device-grid .causes")[0])
        self.search("GlToKernel")  # which the failing test of mipmaps does not match
        self.assertEqual(safety("2darray rgba8"), "mipmaps")
        self.click(".grid .mipmaps")
        self.assertIn("Layers are misplaced.", self.texts(".finding")[0])

    def test_the_grid_lists_crashes_of_other_suites_and_says_that_its_run_was_filtered(self):
        self.broken["selection"] = {"filters": ["T*"]}
        self.broken["tests"] = [made_up("Texture.GlToKernel/2d_rgba8/glx")] + [
            made_up(f"ThreadedAcquire.Works/{kind}/glx", "crash", f"A {kind} kills it.") | {"suite": "threading"}
            for kind in ("texture", "buffer")]
        self.open(self.broken)
        self.view("textures")
        self.assertRegex(" ".join(self.shown(".device-grid .caveat")), r"Limited to --filter 'T\*'.*not a whole run")
        for query, grids in (("rgba8", 1), ("crash", 0)):
            self.search(query)
            self.assertEqual(self.shown(".device-grid li"), ["crash or hang, not in the grid A texture kills it."])
            self.assertEqual(len(self.all(".grid")), grids)

    def test_a_cell_of_the_grid_leads_to_its_quirk(self):
        self.open(self.broken)
        self.view("textures")
        self.click(".grid .refused")
        self.assertIn("Signed normalized formats are refused.", self.all(".finding")[0].text)
        self.assertEqual(self.all(".finding a")[0].get_attribute("href"), "https://example.com/bug/1")

    def test_a_cause_leads_with_its_own_run(self):
        other = copy.deepcopy(self.broken)
        other["device"].update(id="acme-x2", name="Acme X2")
        find(other, MISMATCH).update(failing_with("Something else."))
        self.open(self.broken, other)
        self.click("[data-run='1'] [data-cause*='Something else']")
        self.assertEqual(self.texts("#tests tbody small"), ["Something else."])
        self.assertEqual(self.texts(".finding pre")[0], "Something else.")
        self.assertRegex(self.texts(".command code")[0], f"^clgl run --device acme-x2 .*--filter {MISMATCH}$")
        self.click("#detail .close")
        for _ in range(2):
            self.click("#narrowed button")
        self.assertEqual(self.texts("#narrowed button"), [])

    def test_a_failure_shows_and_counts_against_only_the_rule_that_it_broke(self):
        find(self.broken, MISMATCH).update(requirements=["TEX-17", "TEX-22"], **failing_with("Wrong.", requirement="TEX-24"))
        find(self.broken, SNORM).update(requirements=["TEX-17", "TEX-22"])
        self.open(self.broken)
        self.click("[data-cause*=Wrong]")
        self.assertEqual(len(self.shown(".rule-line")), 1)
        self.assertRegex(self.shown(".rule-line")[0], "^Breaks TEX-24 Texel values keep")
        self.view("requirements")
        self.assertEqual(self.texts("#requirements tr:has(.unexpected) .link"), ["TEX-24"])
        self.view("overview")
        self.click("[data-cause^=Signed][data-status=known]")  # whose failure names no rule
        self.assertEqual(self.shown(".rule-line"), [])

    def test_the_filter_takes_names_of_gl_rules_and_outcomes(self):
        self.broken["tests"] += [made_up("Texture.GlToKernel/2darray_rgba8i/glx"), made_up("A.Dies/x/glx", "crash")]
        find(self.broken, MISMATCH)["requirements"] = ["TEX-24"]
        self.open(self.broken)
        for query, names in {"GL_RGBA8": [MISMATCH], "GL_TEXTURE_2D_ARRAY": ["Texture.GlToKernel/2darray_rgba8i/glx"],
                             "channel assignment": [MISMATCH], "crash": ["Acquire.FromManyThreads/glx", "A.Dies/x/glx"],
                             "texture*3D": [MISMATCH], "(no such thing": [],
                             "sigsegv acquire": ["Acquire.FromManyThreads/glx"],
                             "fill-01": ["Fill.RepeatsThePattern/native_16"]}.items():
            self.search(query)
            self.assertEqual(self.shown(".toggle"), names, query)
        self.assertLess(self.box(".toggle")["bottom"], self.script("return innerHeight"))

    def test_the_filter_takes_whole_words_whole_ids_and_the_patterns_of_the_command_line(self):
        changes, hangs, dies, ruled = "A.ShowsChanges/2d/glx", "A.Stops/3d/glx", "BA.Dies/2d/glx", "C.Ruled/1d/glx"
        self.broken["tests"] = [
            made_up(changes, "other", "A change is lost, or may crash.") | {"requirements": ["TEX-21"]},
            made_up(hangs, "timeout", "no answer in clFinishAll") | {"outcome": "timeout"},
            made_up(dies, "crash", "SIGSEGV"), made_up(ruled) | {"requirements": ["TEX-02"]}]
        self.open(self.broken)
        for query, names in {"hang": [hangs], "crash": [dies], "Crashes": [dies], "nswer in": [], "FinishAll": [hangs],
                             "TEX-2": [ruled], "tex-2?": [changes], "TEX-*": [changes, ruled], "hang, crash": [hangs, dies],
                             "A.*/?d/glx": [changes, hangs], "'A.*,C.*,!*/3d/*'": [changes, ruled], "!known": [ruled],
                             "lost, or may crash": [changes], "*a" * 30 + "*z": []}.items():
            self.search(query)
            self.assertCountEqual(self.shown(".toggle"), names, query)

    def test_a_row_shows_the_run_that_the_filter_found(self):
        find(self.mended, MISMATCH).update(made_up(MISMATCH, "crash", "SIGBUS"))
        self.open(self.broken, self.mended)
        self.search("crash 3d")
        self.assertEqual(self.texts("#tests tbody small"), ["SIGBUS"])
        self.click(".toggle")
        self.assertEqual(self.texts(".finding pre")[0], "SIGBUS")
        self.search("crash unexpected 3d")  # each is true of another run
        self.assertEqual(self.shown(".toggle"), [])

    def test_the_status_menu_and_the_notes_of_a_rule_explain_themselves(self):
        find(self.broken, MISMATCH).update(failing_with("Wrong.", requirement="TEX-22"))
        self.open(self.broken)
        self.click("#show-new")
        self.assertEqual(self.texts("#status :checked"), ["unexpected, flaky or fixed"])
        self.assertNotIn("new", self.texts("#status option"))
        self.click("#detail .close")
        self.search("Wrong.")
        self.click(".toggle")
        self.assertRegex(self.shown(".rule-line")[0], "Renderbuffer Sharing; the specification is unclear here.* A6 in")

    def test_a_picture_has_a_key_and_can_be_enlarged(self):
        find(self.broken, MISMATCH)["pictures"][0]["role"] = "difference"
        self.open(self.broken)
        self.click(".new button")
        self.assertIn("white texels are wrong", self.texts("#detail figcaption")[0])
        self.wait_until(lambda: self.all("#detail img")[0].get_property("naturalWidth") == 1)
        self.click(".enlarge")
        self.wait_until(lambda: self.box("#enlarged img")["height"] > 2 * self.box("#detail img")["height"])
        self.browser.switch_to.active_element.send_keys(Keys.ESCAPE)
        self.assertEqual((len(self.shown("#enlarged")), len(self.shown("#detail"))), (0, 1))

    def test_medians_are_in_sight_and_each_line_is_in_a_key(self):
        self.visit(self.write_page(*RECORDED.glob("*/bench.json")))
        self.click(".medians summary")
        rightmost = self.script("""return Math.max(...[...document.querySelectorAll('.medians[open] td')]
            .map((cell) => cell.getBoundingClientRect().right))""")
        self.assertTrue(0 < rightmost < self.box(".record")["right"])
        charts = self.script("""return [...document.querySelectorAll('.chart')].map((chart) => [
            [...chart.querySelectorAll('g')].map((line) => line.getAttribute('class')),
            [...chart.querySelectorAll('.key span')].filter((key) => key.textContent.trim()).map((key) => key.className)])""")
        self.assertTrue(charts)
        for lines, keys in charts:
            self.assertEqual(lines, keys)
            self.assertTrue(len(set(lines)) == len(lines) <= 6, lines)

    def test_the_death_of_a_worker_has_no_rerun_command(self):
        self.broken["tests"] = [{"name": "Worker.EndsCleanly", "family": "Worker", "behaviour": "EndsCleanly", "suite": "run",
                                 "outcome": "crash", "verdict": "unexpected", "message": "SIGABRT as it ended",
                                 "requirements": [], "seconds": 0}]
        self.open(self.broken)
        self.click(".new button")
        self.assertIn("SIGABRT as it ended", self.all("#detail")[0].text)
        self.assertEqual(self.all(".command"), [])

    def test_a_scenario_shows_its_picture(self):
        self.broken["tests"][0]["pictures"] = [{"role": "scene", "file": "images/3d-actual.png"}]
        self.open(self.broken)
        self.view("scenarios")
        self.assertEqual(len(self.all("#scenarios img")), 1)

    def test_each_status_and_each_safety_has_a_sign_of_its_own(self):
        self.open(self.broken)
        script = "return getComputedStyle(arguments[0], '::before').content"
        for view, key, count in (("tests", "#legend", 7), ("textures", "#grid-key", 8)):
            self.view(view)
            self.assertEqual(len({self.script(script, chip) for chip in self.all(f"{key} .mark")}), count)

    def test_markup_stays_text(self):
        self.broken["device"].update(id=MARKUP, name=MARKUP)
        self.broken["tests"][3].update(name=MARKUP, suite=MARKUP, details=MARKUP, requirements=[MARKUP],
                                       quirk={"reason": MARKUP, "link": "javascript:alert(1)"}, **failing_with(MARKUP))
        self.open(self.broken, on_driver(self.broken, MARKUP))
        self.click(".lead [data-cause^='<']")
        self.visit(self.browser.current_url)
        self.assertEqual(self.texts(".finding:first-of-type pre"), [MARKUP, MARKUP])
        self.assertEqual(self.all("#planted, .finding a[href^=javascript]"), [])

    def test_a_narrow_window_does_not_scroll_sideways(self):
        self.resize(360)
        self.open(on_driver(self.broken, "1.0"), on_driver(self.mended, "2.0"))
        for view in ("tests", "textures", "suites", "history", "overview"):
            self.view(view)
            self.assertLessEqual(self.script("return document.documentElement.scrollWidth - innerWidth"), 0, view)


class Chromium(Page, unittest.TestCase):
    @staticmethod
    def start_browser():
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                     "disable-component-update", "disable-sync"):
            options.add_argument(f"--{flag}")
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        return webdriver.Chrome(service=ChromeService(shutil.which("chromedriver")), options=options)

    def resize(self, width):
        metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def script_errors(self):
        return self.browser.get_log("browser")


class Firefox(Page, unittest.TestCase):
    @staticmethod
    def start_browser():
        options = webdriver.FirefoxOptions()
        options.add_argument("-headless")
        options.set_preference("services.settings.server", "data:,")  # so that it downloads no lists
        return webdriver.Firefox(service=FirefoxService(shutil.which("geckodriver"), log_path=os.devnull), options=options)

    def resize(self, width):
        """Firefox goes no narrower than about 500."""
        self.browser.set_window_size(width, 900)

    def script_errors(self):
        """Firefox gives no log, so these are the errors since visit()."""
        return self.script("return window.errors ?? []")


if __name__ == "__main__":
    CLGL = sys.argv.pop(1)
    unittest.main()
