"""The pages of the manual, and their examples."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def examples(name):
    """Each block, as the file that the line above it names (or nothing), its language and its text."""
    return re.findall(r"(?ms)(?:^`([^`\n]+)`:\n\n)?^```(\w*)\n(.*?)^```", page(name))
