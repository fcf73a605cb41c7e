"""Set-up on a system that lacks something says what, and does all that it can."""

import os
import shutil

from command_test import SOURCE, CommandTest

GLAD_1 = "echo 'usage: glad [-h] [--profile {core,compatibility}] --out-path OUT [--api API] --generator {c,d}'"
GLAD_2 = "echo 'usage: glad [-h] --api API [--extensions EXTENSIONS] [--merge] --out-path OUT_PATH'"


class SetupTest(CommandTest):
    def program(self, path, body):
        file = self.folder / path
        file.parent.mkdir(exist_ok=True)
        file.write_text(f"#!/bin/sh\n{body}\n")
        file.chmod(0o755)
        return file


class Glad(SetupTest):
    def find(self, *options, status=0):
        (self.folder / "find.cmake").write_text(
            f"cmake_minimum_required(VERSION 3.22)\ninclude([[{SOURCE}/cmake/Glad.cmake]])\n"
            'clgl_find_glad()\nmessage(NOTICE "found [${CLGL_GLAD}]")\n')
        self.environment["PATH"] = f"{self.folder}/first:{self.folder}/second one"
        return " ".join(self.call(os.environ["CMAKE_COMMAND"], *options, "-P", "find.cmake", status=status).stderr.split())

    def test_glad_1_is_passed_over(self):
        old = self.program("first/glad", GLAD_1)
        self.assertEqual(self.find(), f"{old} is passed over: it does not run, or is GLAD 1. found []")
        new = self.program("second one/glad", GLAD_2)
        self.assertIn(f"found [{new}]", self.find())

    def test_glad_1_is_refused_when_it_is_named(self):
        self.assertIn("is not GLAD 2", self.find(f"-DCLGL_GLAD={self.program('first/glad', GLAD_1)}", status=1))


class Packages(SetupTest):
    def install_packages(self):
        """With nothing on PATH but the stand-ins in bin/ and the plain tools that the script uses."""
        (self.folder / "bin").mkdir(exist_ok=True)
        for tool in "dirname", "env", "grep":
            (self.folder / "bin" / tool).symlink_to(shutil.which(tool))
        self.environment["PATH"] = str(self.folder / "bin")
        return self.call(shutil.which("bash"), "-euo", "pipefail", "-c", 'source "$0"; install_packages build',
                         SOURCE / "scripts/lib/setup.sh").stderr

    def test_a_package_that_the_release_lacks_does_not_stop_the_others(self):
        self.program("bin/sudo", 'exec "$@"')
        self.program("bin/dpkg-query", "exit 1")
        self.program("bin/apt-cache", '[ "$2" != libtomlplusplus-dev ] && echo "Package: $2"')
        self.program("bin/apt-get", 'echo "$@" >>asked')
        self.assertRegex(self.install_packages(), "has no package libtomlplusplus-dev. .*docs/installing.md")
        asked = (self.folder / "asked").read_text().split()
        self.assertIn("libfmt-dev", asked)
        self.assertNotIn("libtomlplusplus-dev", asked)

    def test_a_system_with_another_package_manager_is_sent_to_the_manual(self):
        self.assertRegex(self.install_packages(), "neither apt nor dnf.*docs/installing.md")
