"""The entries that the descent is read from: a pack's own, the built-in ones, and the looks that they borrow."""

from functools import cached_property
from typing import TypeVar

from underlock.content.numbers import Numbers
from underlock.content.pack import Pack
from underlock.content.pictures import Gallery
from underlock.content.reading.entries import Entry, folded, nearest
from underlock.text import excerpt

T = TypeVar("T")
_LOOKS = ("quip", "text", "ink", "picture", "kind", "pattern", "used")


class Library:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.numbers = Numbers(pack.built_in_entries("descent numbers"), pack.own_entries("descent numbers"))
        self.gallery = Gallery(
            pack.built_in_entries("pictures") + pack.built_in_entries("descent pictures"),
            pack.own_entries("pictures") + pack.own_entries("descent pictures"),
        )
        self.floors = self.entries("floors")
        self._floor_names = {folded(entry.name): index for index, entry in enumerate(self.floors)}

    def entries(self, role: str) -> list[Entry]:
        return self.pack.entries(f"descent {role}")

    def merged(self, role: str) -> dict[str, Entry]:
        """The built-in entries together with the pack's own, by name.

        This is for things that other entries refer to, such as traits.
        """
        role = f"descent {role}"
        return {folded(entry.name): entry for entry in self.pack.built_in_entries(role) + self.pack.own_entries(role)}

    def is_own(self, entry: Entry) -> bool:
        return not entry.source.built_in

    def floors_of(self, entry: Entry) -> frozenset[int]:
        """The floors that an entry names, by their places in `floors`. None listed means all."""
        names = entry.parts("floors")
        # A built-in entry may name a floor that a pack has done away with.
        for name in names if self.is_own(entry) else ():
            if folded(name) not in self._floor_names and not self.pack.report.has_lost_entries:
                titles = [floor.name for floor in self.floors]
                advice = nearest(name.title(), titles) or f"Give a floor's name, such as {''.join(titles[-1:])}."
                entry.error("floors", f"The descent has no floor called {excerpt(name)}. {advice}")
        named = {self._floor_names.get(folded(name), -1) for name in names}
        stand_ins = () if self.is_own(entry) else self.stand_ins.items()
        return frozenset(named | {floor for floor, like in stand_ins if like in map(folded, names)})

    @cached_property
    def stand_ins(self) -> dict[int, str]:
        """For each new floor of a pack, the built-in floor of its depth, whose monsters and rooms it borrows."""
        if "descent floors" not in self.pack.own:
            return {}
        depths = {folded(entry.name): entry.floors("depths") for entry in self.pack.built_in_entries("descent floors")}
        stand_ins = {}
        for index, entry in enumerate(self.floors):
            if folded(entry.name) not in depths:
                depth = min(entry.floors("depths"), default=index + 1)
                stand_ins[index] = min((abs(min(each) - depth), name) for name, each in depths.items())[1]
        return stand_ins

    def with_looks(self, entries: list[Entry], role: str) -> list[Entry]:
        """An entry takes the looks that it lacks from the delve's entry of its name, or of the one that it names."""
        lenders = {folded(e.name): e for e in self.pack.built_in_entries(role) + self.pack.lent_entries(role)}
        for entry in entries:
            name = entry.text("looks like")
            if lender := lenders.get(folded(name or entry.name)):
                wanted = ("ink", "picture") if name else _LOOKS
                entry.fields = {key: lender.fields[key] for key in wanted if key in lender.fields} | entry.fields
            elif name:
                entry.error("looks like", f"The delve has nothing called {excerpt(name)}.")
        return entries


def for_floor(listed: list[tuple[T, frozenset[int]]], floor: int) -> tuple[T, ...]:
    """The things that are listed for this floor or, if there are none, all of the things."""
    here = tuple([thing for thing, floors in listed if not floors or floor in floors])
    return here or tuple([thing for thing, _ in listed])
