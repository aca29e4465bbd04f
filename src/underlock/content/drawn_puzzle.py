"""Drawn puzzles: one floor in a small text file, which an author can type and send."""

import os
import re
from os import PathLike
from pathlib import Path

from underlock.content.discover import DESCENT, assets, role_of
from underlock.content.drawn.reader import Proved, read_drawn
from underlock.content.drawn.writer import puzzle_text
from underlock.content.pack import Pack
from underlock.content.reading.entries import folded
from underlock.content.reading.report import PackError, Report, in_order
from underlock.content.reading.source import Source
from underlock.core.model.ruleset import Ruleset

__all__ = ["example_puzzle", "first_puzzle", "is_drawn_puzzle", "prove_puzzle", "puzzle_text", "read_puzzle"]


def prove_puzzle(path: str | PathLike[str], pack: str | PathLike[str] | None = None) -> tuple[Proved | None, Report]:
    """The puzzle, unless the report has errors."""
    opened, file = Pack(pack), Path(path)
    source = Source(file, file.name or str(file), opened.report)
    if not os.path.isfile(file):  # a pipe or a device could block for ever
        source.error(None, "A drawn puzzle is one ordinary file." if os.path.exists(file) else "There is no such file.")
        return None, opened.report
    return read_drawn(source, opened), opened.report


def read_puzzle(path: str | PathLike[str], pack: str | PathLike[str] | None = None) -> Ruleset:
    """The ruleset whose one floor is the file's. Raises `PackError` unless it can be solved with no guess."""
    proved, report = prove_puzzle(path, pack)
    if proved is None:
        raise PackError(in_order(report.errors))
    return proved.rules


def first_puzzle(hearing: str) -> Ruleset | None:
    """The tiny puzzle that teaches a built-in hearing's trick."""
    return _built_in("puzzles", f"First-{folded(hearing)}")


def example_puzzle(technique: str) -> Ruleset:
    """The tiny puzzle that the journal works through to show a technique."""
    rules = _built_in("techniques", technique.replace(" ", "-").capitalize())
    assert rules, technique
    return rules


def _built_in(folder: str, name: str) -> Ruleset | None:
    path = {each.stem: each for each in (assets() / folder).glob("*.txt")}.get(name)
    pack = Pack(None)
    proved = read_drawn(Source(path, path.name, pack.report, built_in=True), pack) if path else None
    if pack.report.errors:
        raise PackError(in_order(pack.report.errors))
    return proved.rules if proved else None


def is_drawn_puzzle(path: Path) -> bool:
    """Whether a file is meant as a puzzle. That can have any name, so its keys tell it from a part of a pack."""
    if not os.path.isfile(path):
        return False
    role = role_of(path.name, [DESCENT])
    try:
        text = Source(path, path.name, Report()).decoded()[0]
    except (OSError, ValueError):
        return role is None  # so that its author is told why it cannot be read
    keys = {folded(key) for key in re.findall(r"(?im)^[^\S\n]*(map|hearing|oil)[^\S\n]*:", text.replace("\r", "\n"))}
    of_a_pack = "oil" in keys or Path(os.path.abspath(path)).parent.name.lower() == DESCENT
    if role in (f"{DESCENT} floors", f"{DESCENT} instruments") and of_a_pack:
        return False
    if role is None:
        return bool(keys - {"oil"}) or "puzzle" in path.name.lower()
    return "map" in keys and ("hearing" in keys or role not in (f"{DESCENT} hearings", f"{DESCENT} lessons"))
