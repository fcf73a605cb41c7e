#!/usr/bin/env python3
"""Runs the commands in the `sh` blocks of the README and the manual, page by page, so that they cannot drift from clgl.

usage: try_manual.py BUILD [PAGE...]

A command passes unless it gives the status of wrong usage, of a missing program or of a crash. The reference driver stands
in for the GPUs that the pages name, and long commands are made short.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BAD_USAGE = 2
FIRST_STATUS_OF_THE_SHELL = 126

# Commands that build, install or need another tool have checks of their own, or none.
IS_RUN = re.compile(r"(build/bin/)?clgl |cc |mkdir ")
STAND_INS = [
    (r"^build/bin/", ""),
    (r"--device nvidia", "--device reference"),
    (r"--device acme", "--device reference --fault snorm-refused --filter 'Texture.GlToKernel/2d_rgba8*'"),
    (r"python3 particles.py|\./my-app|\./particles", "./particles none"),
    (r"^clgl check -- ./particles none", "clgl check -- ./particles list"),  # This machine's driver need not share.
    (r"--seconds \d+", "--seconds 2"),
    (r"--repeat \d+", "--repeat 2"),
    (r"^clgl bench", "clgl bench --device reference --quick --winsys egl --filter '*Acquire/buffer/*'"),
    (r"^clgl run(?!.*--(filter|fault))", "clgl run --shard 1/40"),
    (r"^clgl report build/results", "clgl report results"),
]


def commands_in(page: Path) -> list[str]:
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), flags=re.S | re.M)
    return [line for block in blocks for line in block.splitlines() if IS_RUN.match(line)]


def failures_of(page: Path, environment: dict[str, str], particles: Path) -> int:
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(SOURCE / "results", Path(folder, "results"))
        shutil.copy(particles, folder)
        # A page that starts from results takes them from a run of its own.
        earlier = ["clgl run --device reference --filter 'Version.Is*'"]
        exports = ""
        for command in earlier + commands_in(page):
            for pattern, replacement in STAND_INS:
                command = re.sub(pattern, replacement, command)
            done = subprocess.run(["sh", "-c", exports + command], cwd=folder, env=environment, capture_output=True, text=True)
            exports += "".join(f"{export}; " for export in re.findall(r"export \S+", command))
            # A reproducer runs on the machine's own driver here, which need not share.
            failed = done.returncode == BAD_USAGE and "./a.out" not in command.partition("&&")[2]
            failed = failed or not 0 <= done.returncode < FIRST_STATUS_OF_THE_SHELL
            print(f"{'FAILED' if failed else 'ok'} ({done.returncode}) {page.name}: {command}", flush=True)
            if failed:
                print(done.stderr)
            failures += failed
    return failures


def main(build: str, *pages: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        particles = Path(folder, "particles")
        subprocess.run(["cc", SOURCE / "harness/tests/data/particles.c", "-o", particles, "-lOpenCL", "-lGL", "-lX11", "-lpthread"], check=True)
        # A copy of the install, so that no command can edit the checkout's quirk tables.
        subprocess.run(["cmake", "--install", build, "--prefix", Path(folder, "clgl")], check=True, stdout=subprocess.DEVNULL)
        environment = os.environ | {"PATH": f"{Path(folder, 'clgl/bin')}{os.pathsep}{os.environ['PATH']}"}
        chosen = [Path(page) for page in pages] or [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]
        return int(sum(failures_of(page, environment, particles) for page in chosen if commands_in(page)) > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
