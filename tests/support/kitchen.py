"""The pack that the manual has an author make."""

import re
from pathlib import Path

from support.command_line import write_pack

_PAGE = (Path(__file__).parents[2] / "docs" / "first-descent.md").read_text("utf-8")
KITCHEN = dict(re.findall(r"`([\w ]+)\.txt`:\n\n```text\n(.*?)```", _PAGE, re.DOTALL))


def write_kitchen(folder):
    return write_pack(folder / "kitchen" / "descent", **KITCHEN).parent
