"""A pack, with the built-in content behind it to supply what it lacks."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path

from underlock.content.discover import DESCENT, Role, adds, assets, discover, walk
from underlock.content.numbers import Numbers
from underlock.content.pictures import Gallery
from underlock.content.reading.entries import Entry, folded, read_entries
from underlock.content.reading.report import Report
from underlock.content.reading.source import Source
from underlock.content.stray_files import is_stray, sift

_SHARED = ("numbers", "pictures")
# A pack for one of the small games usually has all of its files. One for the others usually has just a few.
_EXPECTED = ("maps", "items", "enemies", "maze", "escape")


class OwnFiles(Mapping[Role, list[Source]]):
    """A pack's files by role. Those of a role are looked at only when a game asks for them, so that only a game's
    own files can stop it.
    """

    def __init__(self, named: dict[Role, list[Source]]) -> None:
        self.named = named
        # A name that begins with "more" is common enough to be another program's.
        for role, sources in list(named.items()):
            for source in [source for source in sources if adds(source) and is_stray(role, source)]:
                if len(named) > 1 and not role.startswith(DESCENT):
                    source.warn(None, f"Ignored: it is named like the {role}, but holds something else.")
                    sources.remove(source)
            if not sources:
                del named[role]
        # Every game reads these, so another program's file of such a name would stop them all.
        for role in [role for role in _SHARED if role in named and len(named) > 1]:
            if all(is_stray(role, source) for source in named[role]):
                for source in named.pop(role):
                    source.warn(None, f"Ignored: it is named like the {role}, but holds something else.")
        self._sifted: dict[Role, list[Source]] = {}

    def __getitem__(self, role: Role) -> list[Source]:
        if role not in self._sifted:
            self._sifted[role] = sift(role, self.named[role])
        return self._sifted[role]

    def __contains__(self, role: object) -> bool:
        return role in self.named

    def __iter__(self) -> Iterator[Role]:
        return iter(self.named)

    def __len__(self) -> int:
        return len(self.named)


def _joined(sources: list[Source]) -> list[Entry]:
    """A table with its additions after it. One that has the name of an entry of the table takes that entry's place."""
    entries: dict[str, Entry] = {}
    for source in sorted(sources, key=adds):
        for entry in read_entries(source):
            if (first := entries.get(folded(entry.name))) and adds(first.source):
                entry.error("", f"[{entry.name}] is already defined, in {first.source.name} on line {first.line}.")
            entries[folded(entry.name)] = entry
    return list(entries.values())


class Pack:
    def __init__(self, path: str | PathLike[str] | None) -> None:
        self.report = Report()
        self.built_in = walk(assets(), self.report, built_in=True)
        self.own = OwnFiles({} if path is None else discover(Path(path), self.report))
        self.tell_of_gaps = bool(self.own)

    def sources(self, role: Role) -> list[Source]:
        if role not in self.own and role in _EXPECTED and self.tell_of_gaps:
            self.report.warn(None, None, f"The pack has no {role}, so the built-in content supplies that.")
        return [*([] if self.replaces(role) else self.built_in.get(role, [])), *self.own.get(role, [])]

    def replaces(self, role: Role) -> bool:
        """Whether the pack has a file that takes the place of the built-in one."""
        return not all(map(adds, self.own.get(role, [])))

    def warn_if_unused(self, game: str, roles: tuple[Role, ...]) -> None:
        """Warn if the pack has no file of these roles, and none in the game's own folder."""
        if self.tell_of_gaps and not any(role in roles or role.startswith(game) for role in self.own):
            self.report.warn(None, None, f"The pack has nothing for the {game}, so the built-in one is played.")

    def entries(self, role: Role) -> list[Entry]:
        return _joined(self.sources(role))

    def built_in_entries(self, role: Role) -> list[Entry]:
        return read_entries(self.built_in[role][0])

    def own_entries(self, role: Role) -> list[Entry]:
        return _joined(self.own.get(role, []))

    def lent(self, role: Role) -> list[Source]:
        """The pack's files of another game that the descent may borrow from, unless they are something else."""
        named = self.own.named.get(role, [])
        return [] if all(is_stray(role, source) for source in named) else self.own[role]

    def borrowed(self, role: Role) -> list[Source]:
        """All the files of another game that the descent borrows from."""
        return self.sources(role) if self.lent(role) else self.built_in[role]

    def borrowed_entries(self, role: Role) -> list[Entry]:
        return _joined(self.borrowed(role))

    def lent_entries(self, role: Role) -> list[Entry]:
        return self.own_entries(role) if self.lent(role) else []

    # These two are changed piece by piece, so a pack without them lacks nothing.
    @cached_property
    def gallery(self) -> Gallery:
        return Gallery(self.built_in_entries("pictures"), self.own_entries("pictures"))

    @cached_property
    def numbers(self) -> Numbers:
        return Numbers(self.built_in_entries("numbers"), self.own_entries("numbers"))
