"""The descent's tables as release 2 had them, less their pictures: floors with lairs and notes, and no wards.

They stand for a pack that somebody has kept. Their numbers never change, so a test may name them.
"""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from support.command_line import write_pack
from underlock import load_rules

TABLES = {path.stem: path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("*.txt"))}


def write_kept(folder, *names, **tables):
    """A pack with these of the tables, or with all of them."""
    write_pack(folder / "descent", **{name: TABLES[name] for name in names or TABLES} | tables)
    return folder


@cache
def kept_rules(hero="Lamplighter", sentence=0):
    with TemporaryDirectory() as folder:
        return load_rules("descent", write_kept(Path(folder)), hero=hero, sentence=sentence)
