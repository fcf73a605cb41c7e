"""The manual's links lead somewhere. .ci/checks/manual runs its commands."""

import re
import unittest

from command_test import SOURCE

PAGES = [SOURCE / "README.md", *SOURCE.glob("docs/*.md")]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def test_each_link_has_its_page_and_heading(self):
        broken = []
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)# ]*)#?([^) ]*)\)", page.read_text()):
                target = page.parent / path if path else page
                if not target.exists() or (anchor and anchor not in anchors_of(target)):
                    broken.append(f"{page.name}: {path}#{anchor}")
        self.assertEqual(broken, [])
