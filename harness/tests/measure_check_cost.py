"""Measures what the layer that watches a program adds to a frame, on the first OpenCL platform, through GLX.

usage: measure_check_cost.py CLGL FRAMES_PROGRAM [check|exec]

With `exec` both sides run on the reference driver. Runs with and without the layer take turns, so that drift hits both.
"""

import statistics
import subprocess
import sys
from pathlib import Path

PAIRS = 9
DRAWS = (1, 100)


def frame_time(command: list[str]) -> float:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return float(done.stdout)


def main(clgl: str, program: str, way: str = "check") -> None:
    watched = [clgl, way, "--strict", "--"]
    reference = Path(clgl).resolve().parents[1] / "lib/clgl/clgl-reference.so"
    plain = ["env", f"OPENCL_LAYERS={reference}"] if way == "exec" else []
    for draws in DRAWS:
        pairs = [[frame_time([*prefix, program, str(draws)]) for prefix in (plain, watched)] for _ in range(PAIRS)]
        ratios = sorted(second / first for first, second in pairs)
        print(f"{draws} draws: {statistics.median(first for first, _ in pairs):.0f} µs a frame without the layer; with it "
              f"{statistics.median(ratios):.3f} times that (from {ratios[0]:.3f} to {ratios[-1]:.3f})")


if __name__ == "__main__":
    main(*sys.argv[1:])
