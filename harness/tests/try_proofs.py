#!/usr/bin/env python3
"""Checks suites/proofs.tsv: each test passes on the reference driver, and breaks its requirement under its fault.

usage: try_proofs.py CLGL [REQUIREMENT_GLOB...]
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

PROOFS = Path(__file__).resolve().parents[2] / "suites" / "proofs.tsv"
WINDOW_SYSTEMS = {"glx", "egl", "gles"}
# An expected failure is not run a second time.
EXPECT_ANYTHING = '[driver]\nplatform = "*"\n[[quirk]]\ntests = ["*"]\noutcome = "flaky"\nreason = "Planted."\n'


class Proof(NamedTuple):
    requirement: str
    fault: str
    test: str


def run(clgl: str, proofs: list[Proof], *options: str) -> dict[str, Any]:
    """The results of the proofs' tests, by name."""
    names = {proof.test for proof in proofs}
    window_systems = {name.split("/")[-1] for name in names} & WINDOW_SYSTEMS or {"egl"}
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "anything.toml")
        table.write_text(EXPECT_ANYTHING)
        done = subprocess.run([clgl, "run", "--device", "reference", "--winsys", ",".join(window_systems), "--filter",
                               ",".join(names), "--quirks", str(table), "--out", folder, *options],
                              capture_output=True, text=True)
        if done.returncode == 2:
            print(done.stderr, end="")
            return {}
        return {test["name"]: test for test in json.loads(Path(folder, "reference/results.json").read_text())["tests"]}


def complaints_about(clgl: str, proofs: list[Proof]) -> list[str]:
    """The proofs have one fault."""
    results = run(clgl, proofs, "--fault", proofs[0].fault, "-j", "1")
    complaints = []
    for proof in proofs:
        result = results.get(proof.test, {})
        broken = [(failure.get("requirement"), failure["message"]) for failure in result.get("failures", [])]
        if proof.requirement not in dict(broken):
            complaints.append(f"{proof.requirement}: under {proof.fault}, {proof.test} gave "
                              f"{broken or result.get('outcome', 'no result')}")
    return complaints


def main(clgl: str, *globs: str) -> int:
    rows = csv.DictReader(PROOFS.read_text().splitlines(), delimiter="\t")
    proofs = [Proof(**row) for row in rows if any(fnmatchcase(row["requirement"], glob) for glob in globs or ["*"])]
    if not proofs:
        sys.exit("No proof matches.")
    unharmed = run(clgl, proofs)
    complaints = [f"{proof.requirement}: {proof.test} does not pass without a fault" for proof in proofs
                  if unharmed.get(proof.test, {}).get("outcome") != "pass"]

    by_fault = defaultdict(list)
    for proof in proofs:
        by_fault[proof.fault].append(proof)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for more in pool.map(lambda group: complaints_about(clgl, group), by_fault.values()):
            complaints += more
    print(*complaints, f"{len(proofs)} proofs with {len(by_fault)} faults, and {len(complaints)} complaints", sep="\n")
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
