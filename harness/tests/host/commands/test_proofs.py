"""The table of proofs is whole. .ci/checks/proven tries each line."""

import csv
import json

from command_test import SOURCE, CommandTest


def rows_of(table):
    return list(csv.DictReader((SOURCE / "suites" / table).read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


class Proofs(CommandTest):
    def test_each_must_is_proven_or_has_a_reason(self):
        proven = json.loads(self.clgl("coverage", "--proven", "--json").stdout)
        for row in rows_of("requirements.tsv"):
            excused = row["strength"] != "must" or row["answered_by"] == "loader" or row["gap"] != "-"
            self.assertEqual(bool(proven[row["id"]]), not excused and row["unproven"] == "-", row["id"])

    def test_each_proof_names_a_test_that_covers_its_row(self):
        covers = {test["name"]: test["covers"] for test in json.loads(self.clgl("list", "--json").stdout)}
        for proof in rows_of("proofs.tsv"):
            self.assertIn(proof["requirement"], covers[proof["test"]], proof)

    def test_the_manual_has_the_figure(self):
        figure = next(line for line in self.clgl("coverage", "--proven").stdout.splitlines() if "are proven" in line)
        count, _, total = figure.split()[:3]
        for page in ("README.md", "docs/requirements.md"):
            self.assertRegex(" ".join((SOURCE / page).read_text().split()), rf"{count} of [^.]*{total} `must`")

    def test_each_row_links_to_the_specification(self):
        for row in rows_of("requirements.tsv"):
            self.assertRegex(row["link"], r"^https://registry\.khronos\.org/OpenCL/\S+\.html#[\w-]+$")

    def test_a_failure_names_only_the_row_that_it_broke(self):
        name = "Buffer.GlToKernel/17/egl"
        shown = self.run_reference("--fault", "buffer-size-rounded", "--filter", name, status=1).stdout
        result = self.results_by_name()[name]
        self.assertEqual([failure["requirement"] for failure in result["failures"]], ["BUF-04"])
        self.assertEqual([row for row in result["requirements"] if row in shown], ["BUF-04"])
        self.assertIn("#clCreateFromGLBuffer", shown)

    def test_a_mutant_that_no_proof_names_is_refused(self):
        self.run_reference("--fault", "clFinish:CL_SUCCESS:nonsense", status=2)
