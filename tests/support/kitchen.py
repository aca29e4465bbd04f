"""The pack that the manual has an author make."""

from pathlib import Path

from support.command_line import write_pack
from support.manual import examples

KITCHEN = {Path(file).stem: text for file, _, text in examples("first-pack") if file.startswith("kitchen/")}


def write_kitchen(folder):
    return write_pack(folder / "kitchen" / "descent", **KITCHEN).parent
