"""Writes a hook in C for each function that calls.tsv names, with its signature from the system's headers.

usage: write_hooks.py OUT.c calls.tsv HEADER...

A row of calls.tsv has a regular expression for the functions, and what to tell the observer of observer.h before and
after the call: a list of `CALL` or `CONDITION ? CALL` with semicolons between, or `-`. Arguments go by their names in
the headers or, where those differ, by place: $1 is the first and $-1 the last.
"""

import csv
import re
import sys
from dataclasses import dataclass
from pathlib import Path

WAYS_IN = 6  # as in hooks.h
LOOKUPS = ("eglGetProcAddress", "glXGetProcAddress", "glXGetProcAddressARB")
MAKES_A_CONTEXT = "context_made"


@dataclass
class Function:
    name: str
    result: str
    parameters: list[str]

    @property
    def arguments(self) -> list[str]:
        return [re.findall(r"\w+", parameter)[-1] for parameter in self.parameters]


def declared_in(header: str) -> dict[str, Function]:
    code = re.sub(r"/\*.*?\*/|^#.*?$", "", header, flags=re.S | re.M)
    code = re.sub(r"\b(extern|E?GLAPI|(E?GL)?APIENTRY)\b", "", code)
    found = re.findall(r"^ *(\w[\w *]*?) *\b(e?gl[A-Z]\w+) *\(([^()]*)\);", code, flags=re.M)
    return {name: Function(name, result, [] if parameters.strip() == "void" else
                           [" ".join(each.split()) for each in parameters.split(",")])
            for result, name, parameters in found}


def statements(cell: str, function: Function) -> list[str]:
    def argument(place: re.Match[str]) -> str:
        number = int(place[1])
        return function.arguments[number - 1 if number > 0 else number]

    lines = []
    for effect in [] if cell == "-" else re.sub(r"\$(-?\d)", argument, cell).split("; "):
        condition, _, call = effect.rpartition(" ? ")
        lines.append(f"if (observer{f' && ({condition})' if condition else ''}) observer->{call};")
    return lines


def watching_body(function: Function, before: str, after: str) -> list[str]:
    gives = function.result != "void"
    return [*(["clgl_load_observer();"] if MAKES_A_CONTEXT in after else []),
            f'const struct clgl_observer* observer = clgl_enter("{function.name}");',
            *statements(before, function),
            f"{f'{function.result} result = ' if gives else ''}real({', '.join(function.arguments)});",
            *statements(after, function),
            "if (observer) observer->leaves();",
            *(["return result;"] if gives else [])]


def lookup_body(function: Function) -> list[str]:
    name = function.arguments[0]
    return [f"return ({function.result})clgl_hook_for((const char*){name}, (void*)real({name}));"]


def hook(function: Function, body: list[str]) -> str:
    name, result = function.name, function.result
    parameters = ", ".join(function.parameters) or "void"
    watch = f"watch_{name}({', '.join([f'__typeof__({name})* real', *function.parameters])})"

    def passing_on(real: str) -> str:
        return f"{{ {'' if result == 'void' else 'return '}watch_{name}({', '.join([real, *function.arguments])}); }}"

    linked = passing_on(f'clgl_linked_function("{name}", real_{name})')
    return "\n".join([f"static void* _Atomic real_{name}[CLGL_WAYS_IN];",
                      f"__attribute__((noinline)) static {result} {watch} {{", *(f"  {line}" for line in body), "}",
                      f'__attribute__((visibility("default"))) {result} {name}({parameters}) {linked}',
                      *(f"static {result} {name}_{way}({parameters}) {passing_on(f'real_{name}[{way}]')}"
                        for way in range(1, WAYS_IN)), ""])


def main(out: str, table: str, *headers: str) -> None:
    functions = {"XCloseDisplay": Function("XCloseDisplay", "int", ["Display* display"])}
    for header in headers:
        functions |= declared_in(Path(header).read_text())
    bodies = {name: lookup_body(functions[name]) for name in LOOKUPS}
    with open(table, newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            names = [name for name in functions if re.fullmatch(row["functions"], name)]
            if not names or bodies.keys() & names:
                sys.exit(f"{table}: {row['functions']} matches no function, or one that an earlier row has")
            bodies |= {name: watching_body(functions[name], row["before"], row["after"]) for name in names}

    entries = [f'  {{"{name}", {{{name}, {", ".join(f"{name}_{way}" for way in range(1, WAYS_IN))}}}, real_{name}}},'
               for name in sorted(bodies)]
    Path(out).write_text("\n".join(['#include "preload/arguments.h"', '#include "preload/hooks.h"', "",
                                    *(hook(functions[name], body) for name, body in bodies.items()),
                                    "const struct clgl_hook clgl_hooks[] = {", *entries, "};",
                                    f"const size_t clgl_hook_count = {len(entries)};", ""]))


if __name__ == "__main__":
    main(*sys.argv[1:])
