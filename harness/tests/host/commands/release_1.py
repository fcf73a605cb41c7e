"""Reads the fixtures of release 1. Its README says what each holds."""

import json
import re
from pathlib import Path

RELEASE_1 = Path(__file__).resolve().parents[2] / "release-1"
WINDOW_SYSTEMS = ("glx", "egl", "gles", "wgl", "cgl")


def lines_of(name):
    return (RELEASE_1 / name).read_text().splitlines()


def expanded(pattern):
    """`a/{b,c}` as `a/b` and `a/c`, as a shell has it."""
    braces = re.search(r"\{([^}]*)\}", pattern)
    if not braces:
        return [pattern]
    before, rests = pattern[:braces.start()], expanded(pattern[braces.end():])
    return [before + choice + rest for choice in braces[1].split(",") for rest in rests]


def names_in(fixture):
    return {name for line in lines_of(fixture) for name in expanded(line)}


def options_in(help_text):
    """A line for each spelling of an option, with VALUE if it takes one, and a line for its variable."""
    found = set()
    for spellings, rest in re.findall(r"^  (-[\w,-]+)(.*)", help_text, re.MULTILINE):
        value = " VALUE" if re.match(r" [A-Z]+\b", rest) else ""
        for spelling in spellings.split(","):
            found.add(spelling + value)
            found.update(f"{spelling} from {variable}" for variable in re.findall(r"\(Env:(\w+)\)", rest))
    return found


def for_any_version(table):
    """Tables name the driver's version. It is the failures' words that are pinned, on whichever version runs."""
    return re.sub(r"^version *=.*\n", "", table, flags=re.MULTILINE)


def tables_of_faults():
    """The table that `quirks add` wrote, by fault and test."""
    parts = re.split(r"^== (\S+) (\S+)\n", (RELEASE_1 / "fault-tables.txt").read_text(), flags=re.MULTILINE)
    return dict(zip(zip(parts[1::3], parts[2::3]), parts[3::3]))


def shipped_entries():
    """Each entry as a table of its own, by its file and line, such as `pocl.toml:12`."""
    entries = {}
    for file in sorted((RELEASE_1 / "shipped").glob("*.toml")):
        head, *bodies = file.read_text().split("[[quirk]]")
        line = head.count("\n") + 1
        for body in bodies:
            entries[f"{file.name}:{line}"] = f"{head}[[quirk]]{body}"
            line += body.count("\n")
    return entries


def globs_of(entry):
    return re.findall(r'"([^"]+)"', re.search(r"^tests *= *\[([^]]*)\]", entry, re.MULTILINE)[1])


def entries_in_force():
    """For each folder of results/, the shipped entries that were for its driver and version."""
    return json.loads((RELEASE_1 / "shipped/in-force.json").read_text())
