#!/usr/bin/python3
"""Uses the HTML report in headless Chromium: report_browser_test.py PATH_OF_CLGL

Needs Debian's chromium, chromium-driver and python3-selenium.
"""

import base64
import copy
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

SAMPLE = json.loads((Path(__file__).parents[1] / "data/formats/results.json").read_text())
ONE_TEXEL_PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)
MARKUP = "</script><img id=planted src=x onerror=alert(1)>\"'&{{x}}<!--"
MISMATCH = "Texture.GlToKernel/3d_rgba8/glx"


def find(run, name):
    return next(test for test in run["tests"] if test["name"] == name)


def failing_with(message):
    return {"message": message, "failures": [{"kind": "other", "message": message}]}


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync"):
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Report(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.broken = copy.deepcopy(SAMPLE)
        self.mended = copy.deepcopy(SAMPLE) | {"label": "mended"}
        find(self.mended, MISMATCH).update(outcome="pass", verdict="ok", message="", pictures=[])
        self.resize(1300)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def resize(self, width):
        metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def open(self, *runs):
        """The results are removed before the page is opened, which shows that it needs none of them."""
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for number, run in enumerate(runs):
            images = folder / "out" / str(number) / "images"
            images.mkdir(parents=True)
            (images / "3d-actual.png").write_bytes(ONE_TEXEL_PNG)
            (images.parent / "results.json").write_text(json.dumps(run))
        subprocess.run([CLGL, "report", folder / "out", "--out", folder / "page.html"], check=True, capture_output=True)
        shutil.rmtree(folder / "out")
        self.browser.get((folder / "page.html").as_uri())

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent.trim())"
        return self.browser.execute_script(script, selector)

    def click(self, selector):
        node = self.all(selector)[0]
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", node)
        node.click()

    def wait_until(self, condition):
        WebDriverWait(self.browser, 30, poll_frequency=0.1).until(lambda _: condition())

    def test_a_cause_on_the_card_leads_to_all_that_is_known_of_its_failure(self):
        find(self.broken, MISMATCH)["requirements"] = ["PROP-01"]
        self.open(self.broken)
        self.assertEqual(self.texts(".headline"), ["Shares with GL through glx"])
        self.click(".problems [data-status=unexpected]")
        self.assertEqual(self.texts(".toggle"), [MISMATCH])
        for part in ("12 of 77 texels differ", "A zero-terminated list", f"run --device acme-x1 --out clgl-rerun --filter {MISMATCH}"):
            self.assertIn(part, self.all(".detail")[0].text)
        self.wait_until(lambda: self.all(".detail img")[0].get_property("naturalWidth") == 1)
        self.click("#focus")
        self.assertEqual(len(self.all(".toggle")), len(SAMPLE["tests"]))

    def test_the_death_of_a_worker_has_no_rerun_command(self):
        self.broken["tests"] = [{"name": "Worker.EndsCleanly", "family": "Worker", "behaviour": "EndsCleanly", "suite": "run",
                                 "outcome": "crash", "verdict": "unexpected", "message": "SIGABRT as it ended",
                                 "requirements": [], "seconds": 0}]
        self.open(self.broken)
        self.click(".problems [data-status=unexpected]")
        self.assertIn("SIGABRT as it ended", self.all(".detail")[0].text)
        self.assertEqual(self.all(".detail .command"), [])

    def test_a_cell_of_the_grid_leads_to_its_quirk(self):
        self.open(self.broken)
        self.assertEqual(self.texts(".grid thead th"), ["r8_snorm", "rg8_snorm", "rgba8"])
        self.click(".grid .known")
        self.assertIn("Signed normalized formats are refused.", self.all(".finding")[0].text)
        self.assertEqual(self.all(".finding a")[0].get_attribute("href"), "https://example.com/bug/1")

    def test_the_filter_takes_wildcards_requirements_and_messages(self):
        self.open(self.broken)
        for query, names in {"texture*3D": [MISMATCH], "fill-01": ["Fill.RepeatsThePattern/native_16"],
                             "sigsegv acquire": ["Acquire.FromManyThreads/glx"], "(no such thing": []}.items():
            self.all("#filter")[0].clear()
            self.all("#filter")[0].send_keys(query)
            self.wait_until(lambda: self.texts(".toggle") == names)

    def test_causes_past_the_fifth_are_folded_away(self):
        self.broken["tests"] += [find(self.broken, MISMATCH) | {"name": f"A.{x}"} | failing_with(x) for x in "abc"]
        self.open(self.broken)
        self.assertEqual(sum(cause.is_displayed() for cause in self.all(".problems button")), 5)
        self.click(".fold summary")
        self.assertEqual(sum(cause.is_displayed() for cause in self.all(".problems button")), 8)

    def test_one_status_can_be_chosen(self):
        self.open(self.broken)
        Select(self.all("#status")[0]).select_by_visible_text("skipped")
        self.assertEqual(self.texts(".toggle"), ["Fill.UsesSvm"])

    def test_only_rows_that_differ(self):
        self.open(self.broken, self.mended)
        self.click("#differ")
        self.assertEqual(self.texts(".toggle"), [MISMATCH])
        self.assertEqual(self.texts("#suites tbody th"), ["texture"])
        self.assertEqual(self.texts(".grid thead th"), ["rgba8", "rgba8"])

    def test_a_scenario_shows_its_picture(self):
        self.broken["tests"][0]["pictures"] = [{"role": "scene", "file": "images/3d-actual.png"}]
        self.open(self.broken)
        self.assertEqual(len(self.all("#scenarios img")), 1)

    def test_each_status_has_a_sign_of_its_own(self):
        self.open(self.broken)
        script = "return getComputedStyle(arguments[0], '::before').content"
        self.assertEqual(len({self.browser.execute_script(script, chip) for chip in self.all("#legend dt")}), 7)

    def test_markup_stays_text(self):
        self.broken["device"].update(id=MARKUP, name=MARKUP)
        self.broken["tests"][3].update(name=MARKUP, suite=MARKUP, details=MARKUP, requirements=[MARKUP],
                                       quirk={"reason": MARKUP, "link": "javascript:alert(1)"}, **failing_with(MARKUP))
        self.open(self.broken)
        self.click(".problems [data-group^='<']")
        self.assertEqual(self.texts(".finding pre"), [MARKUP, MARKUP])
        self.assertEqual(self.all("#planted, .finding a"), [])

    def test_a_narrow_window_does_not_scroll_sideways(self):
        self.resize(360)
        self.open(self.broken, self.mended)
        self.click(".problems button")
        self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 360)

    def test_ten_large_runs_build_only_a_page_of_rows(self):
        self.broken["tests"] += [self.broken["tests"][0] | {"name": f"Fill.Many/{i}"} for i in range(7000)]
        self.open(*(self.broken | {"label": f"machine {i}"} for i in range(10)))
        self.assertEqual(len(self.all(".toggle")), 50)
        self.click("#tests .more")
        self.assertEqual(len(self.all(".toggle")), 150)


if __name__ == "__main__":
    CLGL = sys.argv.pop(1)
    unittest.main()
