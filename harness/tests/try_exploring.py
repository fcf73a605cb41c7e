#!/usr/bin/env python3
"""Gives clgl explore 30 seconds for each planted fault in sharing: each that a test with a GL context catches.

usage: try_exploring.py CLGL [FAULT_GLOB...]
"""

import csv
import json
import statistics
import subprocess
import sys
import tempfile
from fnmatch import fnmatchcase
from pathlib import Path

CAUGHT_BY = Path(__file__).resolve().parent / "host" / "commands" / "caught_by.tsv"
# No generated program makes depth or multisample objects, and the search keeps to the route gl_sharing.
NOT_GENERATED = ("Depth", "Multisample", "Egl", "External")
LEAST_SHARE_FOUND = 0.8
MOST_MEDIAN_STEPS = 10


def faults_in_sharing() -> list[str]:
    with CAUGHT_BY.open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return sorted({row["fault"] for row in rows if row["test"].endswith("/egl")
                   and not row["test"].startswith(NOT_GENERATED)})


def steps_to_show(clgl: str, fault: str) -> int | None:
    """How many steps the first finding has once it is shrunk, if there is one."""
    with tempfile.TemporaryDirectory() as out:
        done = subprocess.run([clgl, "explore", "--fault", fault, "--route", "gl_sharing", "--seconds", "30",
                               "--findings", "1", "--out", out],
                              capture_output=True, text=True)
        if done.returncode != 1:
            return None
        return len(json.loads(Path(out, "reference", "explore.json").read_text())["findings"][0]["steps"])


def main(clgl: str, *globs: str) -> int:
    faults = [fault for fault in faults_in_sharing() if any(fnmatchcase(fault, glob) for glob in globs or ["*"])]
    lengths = []
    for fault in faults:
        steps = steps_to_show(clgl, fault)
        print(f"{fault}: {'not found' if steps is None else f'{steps} steps'}", flush=True)
        if steps is not None:
            lengths.append(steps)
    median = statistics.median(lengths or [0])
    print(f"Found {len(lengths)} of {len(faults)}, with a median of {median:g} steps.")
    return 0 if lengths and len(lengths) >= LEAST_SHARE_FOUND * len(faults) and median <= MOST_MEDIAN_STEPS else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
