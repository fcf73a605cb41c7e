#!/usr/bin/env python3
"""Has `clgl repro` write a program for each planted fault, and runs it with and without that fault."""

import argparse
import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

CAUGHT_BY = Path(__file__).resolve().parent / "host" / "commands" / "caught_by.tsv"
LIBRARIES = "-lOpenCL -lGL -lEGL -lX11 -lpthread -lm -lvulkan".split()
LEAST_SHARE = 0.9
MOST_MEDIAN_LINES = 149


class Outcome(NamedTuple):
    complaint: str  # empty if the program fails with the fault and passes without it
    lines: int = 0
    seconds: float = 0


def call(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace")


def try_fault(clgl: str, fault: str, test: str, folder: Path, options: list[str]) -> Outcome:
    source, program = folder / f"{fault}.c", folder / fault
    start = time.monotonic()
    written = call(clgl, "repro", test, "--device", "reference", "--fault", fault, "--out", source, *options)
    seconds = time.monotonic() - start
    if written.returncode != 0:
        return Outcome((written.stdout + written.stderr).strip().splitlines()[-1])
    built = call("cc", "-std=c11", "-Wall", "-Wextra", "-Werror", source, "-o", program, *LIBRARIES)
    if built.returncode != 0:
        return Outcome(f"it does not build cleanly:\n{built.stderr}")
    lines = len(source.read_text().splitlines())
    if call(clgl, "exec", "--fault", fault, "--", program).returncode == 0:
        return Outcome("it passes with the fault", lines, seconds)
    without = call(clgl, "exec", "--", program)
    return Outcome(f"it fails without the fault: {without.stderr}" if without.returncode else "", lines, seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clgl")
    parser.add_argument("globs", nargs="*", default=["*"], metavar="FAULT_GLOB")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where to leave the programs")
    parser.add_argument("--quick", action="store_true", help="pass --quick to clgl repro")
    arguments = parser.parse_intermixed_args()

    tests: dict[str, str] = {}
    for row in csv.DictReader(CAUGHT_BY.read_text().splitlines(), delimiter="\t"):
        if any(fnmatchcase(row["fault"], glob) for glob in arguments.globs):
            tests.setdefault(row["fault"], row["test"])
    if not tests:
        parser.error("no fault matches")

    shown: list[Outcome] = []
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        folder = (arguments.keep or Path(scratch)).resolve()
        options = ["--quick"] if arguments.quick else []
        outcomes = pool.map(lambda fault: try_fault(arguments.clgl, fault, tests[fault], folder, options), tests)
        for fault, outcome in zip(tests, outcomes):
            print(f"{fault:35} {outcome.lines:4} lines {outcome.seconds:5.1f} s  {outcome.complaint}", flush=True)
            if not outcome.complaint:
                shown.append(outcome)

    if not shown:
        return 1
    median = statistics.median(outcome.lines for outcome in shown)
    print(f"{len(shown)} of {len(tests)} programs fail with their fault and pass without it. Their median length is "
          f"{median:g} lines, and the median time to write one {statistics.median(each.seconds for each in shown):.1f} s.")
    return 0 if len(shown) >= LEAST_SHARE * len(tests) and median <= MOST_MEDIAN_LINES else 1


if __name__ == "__main__":
    sys.exit(main())
