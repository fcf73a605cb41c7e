"""From a red run to a table, a comparison and a report, by the commands alone."""

import json
import os
import resource
import shlex
import signal
import subprocess
import unittest

from command_test import CLGL, SOURCE, CommandTest

SAMPLE = SOURCE / "harness/tests/data/formats/results.json"
TESTS = ("--filter", "FillBuffer.HasItsOwnEventType,Version.Is*")
FAULT = ("--fault", "fill-refused")


class RedToGreen(CommandTest):
    def test_the_printed_command_makes_the_run_green_until_the_fault_is_mended(self):
        tables = self.folder / "my tables"
        tables.mkdir()
        run = (*TESTS, "--quirks", tables)
        self.make_trouble("fails-in-two-ways")  # a planted fault gets no such advice
        red = self.run_reference(*run, status=1)
        add = shlex.split(next(line for line in red.stdout.splitlines() if "quirks add" in line))

        self.assertIn("[[quirk]]", self.call(*add, "--dry-run").stdout)
        self.assertIn("Nothing to add", self.call(*add, "--message", "another cause").stdout)
        self.assertEqual(list(tables.iterdir()), [])
        self.call(*add)
        self.assertIn("Nothing to add", self.call(*add).stdout)
        self.run_reference(*run)
        self.clgl("quirks", "check", self.out, "--quirks", tables)
        self.assertIn("Not yet investigated.", self.clgl("quirks", "list", self.out, "--quirks", tables).stdout)

        broken = self.out.rename(self.folder / "broken")
        self.make_trouble("")
        self.run_reference(*run, status=1)
        self.assertIn("no longer needed", self.clgl("quirks", "check", self.out, "--quirks", tables, status=1).stdout)
        self.assertIn("Fixes", self.clgl("compare", broken, self.out).stdout)
        self.assertIn("Regressions", self.clgl("compare", self.out, broken, status=1).stdout)

    def test_shards_compare_as_the_whole_run_and_a_missing_one_is_reported(self):
        for name, shard in {"whole": "1/1", "first": "1/2", "second": "2/2"}.items():
            self.run_reference("--filter", "Version.*", "--shard", shard)
            self.out.rename(self.folder / name)
        self.clgl("compare", "whole", "first", "second")
        self.assertIn("Missing shard 2/2", self.clgl("compare", "whole", "first", status=1).stdout)


class Tables(CommandTest):
    def test_an_entry_is_listed_with_its_features_and_each_is_described(self):
        listing = self.clgl("quirks", "list", SAMPLE, "--quirks", SAMPLE.parent).stdout
        self.assertIn("Hangs now and then.\n    features: concurrent-threads, implicit-sync\n", listing)
        self.assertRegex(self.clgl("quirks", "features").stdout, r"(?m)^concurrent-threads +Calling OpenCL .*\.$")

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_one_that_is_rewritten_keeps_its_owner_group_and_mode(self):
        table = self.folder / "acme.toml"
        table.write_text("[driver]\nvendor = 'Acme*'\n")
        os.chown(table, 1234, 5678)
        table.chmod(0o640)
        self.clgl("quirks", "add", SAMPLE, "--quirks", table, "--reason", "Why.")
        self.assertIn("Why.", table.read_text())
        self.assertEqual((table.stat().st_uid, table.stat().st_gid, table.stat().st_mode & 0o777), (1234, 5678, 0o640))

    def test_an_empty_message_is_named_and_the_table_still_works(self):
        table = self.folder / "table.toml"
        entry = "[driver]\nplatform = '*'\n[[quirk]]\ntests = 'FillBuffer.HasItsOwnEventType'\noutcome = 'fail'\nreason = 'R'\n"
        for message, is_named in {"": False, "message = 'gave'": False, "message = ' '": True, "message = ''": True}.items():
            table.write_text(entry + message)
            warnings = self.clgl("quirks", "check", "--quirks", table).stderr
            self.assertEqual('table.toml:7: warning: "message" is empty' in warnings, is_named, message)
        self.run_reference(*TESTS, *FAULT, "--quirks", table)


class BadInput(CommandTest):
    def test_a_truncated_file_is_one_line_and_status_2(self):
        (self.folder / "cut.json").write_text(SAMPLE.read_text()[:999])
        for command in (["compare", SAMPLE], ["report", "--out", "page.html"], ["quirks", "check"],
                        ["quirks", "add", "--reason", "Why.", "--quirks", "tables"]):
            self.assertRegex(self.clgl(*command, "cut.json", status=2).stderr, r"\Aclgl: cut.json: .*truncated.*\n\Z")

    def test_a_write_that_fails_half_way_destroys_nothing(self):
        def allow_only_small_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        self.out.mkdir()
        earlier = {self.out / "page.html": "an earlier page", self.out / "acme.toml": "[driver]\nvendor = 'Acme*'\n"}
        for file, text in earlier.items():
            file.write_text(text)
        for command in (["report", "--out", self.out / "page.html"],
                        ["quirks", "add", "--reason", "Why.", "--quirks", self.out]):
            done = subprocess.run([CLGL, *command, SAMPLE], preexec_fn=allow_only_small_files, capture_output=True)
            self.assertEqual(done.returncode, 2)
            self.assertIn(b"cannot write", done.stderr)
        self.assertEqual({file: file.read_text() for file in self.out.iterdir()}, earlier)

    def test_a_report_is_not_written_over_its_results(self):
        results = self.folder / "results.json"
        results.write_text(SAMPLE.read_text())
        self.clgl("report", results, "--out", results, status=2)
        self.assertEqual(json.loads(results.read_text())["schema"], 1)
