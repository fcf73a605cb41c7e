"""The results, benchmark files and quirk tables that release 1 wrote open whole."""

import base64
import html
import json
import re
import shutil
import statistics

from command_test import CommandTest
from release_1 import RELEASE_1, for_any_version, globs_of, shipped_entries

FILES = RELEASE_1 / "files"
# The page has no place for the first, and has words of its own for the others.
NOT_SHOWN_AS_SUCH = {"gl_vendor", "sharing", "verdict", "file"}


def texts_in(value, key=""):
    """Each string of a JSON value, with the key that it is under."""
    if isinstance(value, dict):
        return [pair for name, inner in value.items() for pair in texts_in(inner, name)]
    if isinstance(value, list):
        return [pair for inner in value for pair in texts_in(inner, key)]
    return [(key, value)] if isinstance(value, str) else []


class Files(CommandTest):
    def page_of(self, path):
        """The report's text and data, without its code."""
        self.clgl("report", path, "--out", "report.html")
        page = (self.folder / "report.html").read_text()
        data = re.findall(r'<script[^>]*"application/json"[^>]*>(.*?)</script>', page, re.DOTALL)
        markup = re.sub(r"<(script|style)\b.*?</\1>", "", page, flags=re.DOTALL)
        return "\n".join([html.unescape(markup)] + [text for each in data for _, text in texts_in(json.loads(each))])

    def test_the_report_has_each_text_and_picture_of_a_run(self):
        for run in ("run", "sample"):
            page = self.page_of(FILES / run)
            for key, text in texts_in(json.loads((FILES / run / "results.json").read_text())):
                if key == "file" and run == "run":
                    text = base64.b64encode((FILES / run / text).read_bytes()).decode()
                elif key in NOT_SHOWN_AS_SUCH:
                    continue
                with self.subTest(run=run, key=key):
                    self.assertTrue(text.strip() in page, f"the page lacks {text!r}")

    def test_the_report_says_that_sharing_works(self):
        self.assertTrue("Shares with GL through egl" in self.page_of(FILES / "run"))

    def test_compare_reads_each_outcome_and_verdict(self):
        run = json.loads((FILES / "sample/results.json").read_text())
        for test in run["tests"]:
            test.update(outcome="pass", verdict="ok", message="")
        (self.folder / "results.json").write_text(json.dumps(run))
        text = self.clgl("compare", "--all", "results.json", FILES / "sample", status=1).stdout
        for count in ("1 passed", "1 unexpected", "1 flaky", "1 fixed", "2 known", "1 observed", "1 skipped"):
            self.assertIn(count, text.partition("New:")[2].splitlines()[1])
        for outcome, name in (("fail", "Texture.GlToKernel/3d_rgba8/glx"), ("skip", "Fill.UsesSvm"),
                              ("crash", "Acquire.FromManyThreads/glx"), ("timeout", "Acquire.Twice/glx")):
            self.assertRegex(text, rf"pass -> {outcome}\b.*\n(    .*\n)*    {name}")

    def test_quirks_add_explains_a_run(self):
        self.clgl("quirks", "add", FILES / "run", "--quirks", "tables", "--reason", "Planted.")
        (table,) = (self.folder / "tables").iterdir()
        self.assertIn("Nothing to add", self.clgl("quirks", "add", FILES / "run", "--quirks", table, "--reason", "x").stdout)
        self.assertIn('version = ">=3.1, <3.2"', table.read_text())
        self.assertIn("CL_INVALID_IMAGE_FORMAT_DESCRIPTOR", table.read_text())

    def test_each_benchmark_keeps_its_repetitions_or_its_excuse(self):
        for file in sorted(FILES.glob("bench*.json")):
            rows = [row for row in json.loads(file.read_text())["benchmarks"] if row["run_type"] == "iteration"]
            copy = shutil.copy(file, self.folder / "bench.json")
            compared = json.loads(self.clgl("compare", file, copy, "--format", "json").stdout)["benchmarks"]
            self.assertEqual({each["name"] for each in compared}, {row["run_name"] for row in rows})
            for each in compared:
                own, result = [row for row in rows if row["run_name"] == each["name"]], each["results"][0]
                with self.subTest(each["name"]):
                    if excuse := own[0].get("skip_message") or own[0].get("error_message"):
                        self.assertEqual(result["state"], "unsupported" if own[0].get("skipped") else "failed")
                        self.assertIn(excuse, [text for _, text in texts_in(result)])
                    else:
                        self.assertEqual((result["state"], result["repetitions"]), ("measured", len(own)))
                        self.assertAlmostEqual(result["median_seconds"] * 1e6, statistics.median(row["real_time"] for row in own), 2)

    def test_the_report_has_the_context_of_benchmarks(self):
        context, page = json.loads((FILES / "bench.json").read_text())["context"], self.page_of(FILES / "bench.json")
        for key in ("cl_device", "cl_driver_version", "egl_renderer", "label"):
            self.assertTrue(context[key] in page, f"the page lacks {key}")

    def test_each_shipped_entry_is_listed_whole(self):
        entries = shipped_entries()
        checked = self.clgl("quirks", "check", "--quirks", RELEASE_1 / "shipped").stdout
        self.assertIn(f"with {len(entries)} entries", checked)
        # For any driver and version, one run lists them all.
        bodies = [entry[entry.index("[[quirk]]"):] for entry in map(for_any_version, entries.values())]
        (self.folder / "all.toml").write_text('[driver]\nvendor = "*"\n' + "".join(bodies))
        listing = self.clgl("quirks", "list", "--quirks", "all.toml", FILES / "sample").stdout
        listing = " ".join(listing.split())
        for body in bodies:
            values = re.findall(r'^(?:message|outcome|reason|link) *= *"+(.*?)"+$', body, re.MULTILINE | re.DOTALL)
            for text in globs_of(body) + values:
                text = " ".join(text.replace("\\\n", "").split())
                self.assertTrue(text in listing, f"the listing lacks {text!r}")
