"""A pack, with the built-in content behind it to supply what it lacks."""

from functools import cached_property
from os import PathLike
from pathlib import Path

from underlock.content.discover import Role, discover, walk
from underlock.content.numbers import Numbers
from underlock.content.pictures import Gallery
from underlock.content.reading.entries import Entry, read_entries
from underlock.content.reading.report import Report
from underlock.content.reading.source import Source


def assets() -> Path:
    """The built-in content: inside the package when installed, or else in the checkout."""
    package = Path(__file__).parent.parent
    return package / "_assets" if (package / "_assets").is_dir() else package.parent.parent / "assets"


class Pack:
    def __init__(self, path: str | PathLike[str] | None) -> None:
        self.report = Report()
        self.built_in = walk(assets(), self.report)
        self.own = {} if path is None else discover(Path(path), self.report)
        self.tell_of_gaps = bool(self.own)

    def sources(self, role: Role) -> list[Source]:
        if role not in self.own:
            self.lacks(role)
        return self.own.get(role) or self.built_in.get(role, [])

    def lacks(self, what: str) -> None:
        if self.tell_of_gaps:
            self.report.warn(None, None, f"The pack has no {what}, so the built-in content supplies that.")

    def entries(self, role: Role) -> list[Entry]:
        return read_entries(self.sources(role)[0])

    def built_in_entries(self, role: Role) -> list[Entry]:
        return read_entries(self.built_in[role][0])

    def own_entries(self, role: Role) -> list[Entry]:
        return read_entries(self.own[role][0]) if role in self.own else []

    # These two are changed piece by piece, so a pack without them lacks nothing.
    @cached_property
    def gallery(self) -> Gallery:
        return Gallery(self.built_in_entries("pictures"), self.own_entries("pictures"))

    @cached_property
    def numbers(self) -> Numbers:
        return Numbers(self.built_in_entries("numbers"), self.own_entries("numbers"))
