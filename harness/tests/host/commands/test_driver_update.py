"""quirks extend and prune keep tables true across driver versions, in place or in a lab's own folder."""

import copy
import fnmatch
import json
import shutil
import tomllib

from command_test import SOURCE, CommandTest

H200 = json.loads((SOURCE / "results/nvidia-h200/results.json").read_text())
SHIPPED = SOURCE / "results/quirks"
MENDED = ("MipLevel.RaisedBaseIsShared/*", "Sequence.Stored/raised_base_level/*", "Texture.*/2d_r8_snorm/*")
NEWLY_BROKEN = "Buffer.IsMapped/glx"


def as_passed(test):
    return {key: test[key] for key in ("name", "suite", "winsys") if key in test} | {"outcome": "pass", "verdict": "ok"}


def as_failed(test):
    return as_passed(test) | {"outcome": "fail", "verdict": "unexpected", "message": "3 of 64 bytes differ"}


class TheH200(CommandTest):
    def save(self, name, run):
        (self.folder / name).write_text(json.dumps(run))
        return name

    def quirks(self, *arguments):
        return self.clgl("quirks", *arguments).stdout

    def assert_green(self, *runs_and_tables):
        self.assertEqual(self.quirks("prune", *runs_and_tables, "--dry-run"),
                         "Nothing to change.\nWith these tables, nothing in the runs is unexpected.\n")

    def relabelled(self, version, broken=()):
        run = copy.deepcopy(H200)
        run["device"]["driver_version"] = version
        for i, test in enumerate(run["tests"]):
            if test["outcome"] == "fail" and any(fnmatch.fnmatchcase(test["name"], glob) for glob in MENDED):
                run["tests"][i] = as_passed(test)
            elif test["name"] in broken:
                run["tests"][i] = as_failed(test)
        return self.save(f"{version}.json", run)

    def test_a_new_series_leaves_only_its_new_fault_to_explain(self):
        table = self.folder / "nvidia.toml"
        shutil.copy(SHIPPED / table.name, table)
        before, new = table.read_text(), self.relabelled("590.44.01", [NEWLY_BROKEN])
        self.assertRegex(self.quirks("check", new), r"Still unexplained: \d\d+ failures.\n.* extend .* --extra-quirks quirks\n")
        self.assertIn("Would write", self.quirks("extend", new, "--quirks", table, "--dry-run"))
        self.assertEqual(table.read_text(), before)
        said = self.quirks("extend", new, "--quirks", table)
        self.assertEqual(said.count("not carried"), 1)
        self.assertIn("Still unexplained: 1 failure.", said)
        self.assertNotIn("though passing", said)
        old_entries, entries = tomllib.loads(before)["quirk"], tomllib.loads(table.read_text())["quirk"]
        self.assertEqual(len(entries), len(old_entries) + 1)  # the signed formats, without the one that is mended
        self.assertEqual({each["reason"] for each in entries}, {each["reason"] for each in old_entries})
        self.assertEqual([each["version"] for each in entries if "BASE_LEVEL above" in each["reason"]], [">=580, <581"])
        self.assertEqual({each["version"] for each in entries if each["outcome"] == "flaky"}, {">=580, <591"})
        self.assertIn("1 new entry for 1 failure", self.quirks("add", new, "--quirks", table, "--reason", "New."))
        self.assert_green(new, SOURCE / "results/nvidia-h200", "--quirks", table)

    def test_a_lab_keeps_its_changes_out_of_the_shipped_tables(self):
        shutil.copytree(SHIPPED, self.folder / "shipped")
        tables = ("--quirks", "shipped", "--extra-quirks", "lab")
        patched, new = self.relabelled("580.200"), self.relabelled("590.44.01", [NEWLY_BROKEN])
        self.assertIn("set aside", self.quirks("prune", patched, *tables))
        self.quirks("extend", new, *tables)
        self.quirks("add", new, *tables, "--reason", "New.")
        self.assertEqual([file.name for file in (self.folder / "lab").iterdir()], ["nvidia-extra.toml"])
        for file in SHIPPED.iterdir():
            self.assertEqual((self.folder / "shipped" / file.name).read_bytes(), file.read_bytes())
        self.environment["CLGL_EXTRA_QUIRKS"] = "lab"  # over the tables that are really shipped
        self.assert_green(SOURCE / "results/nvidia-h200", patched, new)
        self.assertNotIn("unexplained", self.quirks("check", patched, new))
        self.assertIn("fixed, whatever the tables of other folders say", self.quirks("list", patched))
