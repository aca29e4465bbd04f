"""Habits, and finding one by any of the words in which the game or its files speak of it."""

import re
from collections.abc import Sequence
from typing import get_args

from underlock.content.descent.library import Library
from underlock.content.reading.entries import Entry, folded
from underlock.core.puzzle.facts import Habit, Target
from underlock.core.puzzle.grid import Relation
from underlock.text import listed

_RELATIONS: dict[str, Relation] = {"on": "on", "beside": "beside", "around": "around", "in line with": "in line"}
_NO_HABIT = ("anywhere", "none", "in its lair")  # what the census says of a monster that has none


class Habits:
    def __init__(self, library: Library, more: Sequence[Entry] = ()) -> None:
        self.named: dict[str, Habit] = {}
        self._labelled: list[tuple[str, Habit]] = []
        pack = library.pack
        for entry in (*pack.built_in_entries("descent habits"), *pack.own_entries("descent habits"), *more):
            others = [entry.name, entry.text("rule"), *entry.parts("also called")]
            habit = self.named[folded(entry.name)] = _read_habit(entry)
            self._labelled += [(_gist(label), habit) for label in (habit.brief, habit.text, *others)]

    def read(self, entry: Entry, key: str = "habit") -> Habit | None:
        """The habit that an entry gives by its name, its rule, or its short or long label in the census."""
        text = entry.text(key)
        if not text:
            return None
        if folded(text) in self.named:
            return self.named[folded(text)]
        meant = [habit for label, habit in self._labelled if label == _gist(text)]
        if len(set(map(_rule_of, meant))) > 1:
            entry.error(key, "Habits with different rules have this label. Give the name of one.")
        if meant:
            # A pack may have reworded the built-in habit whose label this is.
            same = [habit for habit in self.named.values() if _rule_of(habit) == _rule_of(meant[-1])]
            return meant[-1] if meant[-1] in same or not same else same[0]
        return None if _gist(text) in _NO_HABIT else self.named[entry.named(key, text, self.named)]


def rule_text(habit: Habit) -> str:
    """As a file gives it."""
    relation = next(words for words, relation in _RELATIONS.items() if relation == habit.relation)
    article = {"any monster": "", "own kind": "its ", "outer wall": "the ", "way on": "the "}.get(habit.target, "a ")
    return f"{'always' if habit.always else 'never'} {relation} {article}{habit.target}"


def _rule_of(habit: Habit) -> tuple[bool, Relation, Target]:
    return habit.always, habit.relation, habit.target


def _gist(label: str) -> str:
    """A label without the sentence that the game puts round it, or the signs that it explains in brackets."""
    text = re.sub(r"^(it|the [^:]*?) is |^the census says: | \(.\)", "", folded(label).strip('."'))
    return " ".join(text.replace("-", " ").split())


def _read_habit(entry: Entry) -> Habit:
    written = folded(entry.text("rule", None)).rstrip(".")
    rule = re.fullmatch(f"(always|never) ({'|'.join(_RELATIONS)}) (?:the |an? |its )?(.+)", written)
    if rule is None:
        if written:
            entry.error("rule", f"A rule is always or never, then {listed(list(_RELATIONS), 'or')}, then what.")
        return Habit("", "", False, "on", "corner")
    target = entry.among("rule", rule[3], get_args(Target))
    if rule[2] == "on" and target not in ("outer wall", "corner"):
        entry.error("rule", 'Only the outer wall or a corner can follow "on".')
    text = entry.text("text", rule[0])
    habit = Habit(text, entry.text("brief", entry.name), rule[1] == "always", _RELATIONS[rule[2]], target)
    entry.finish()
    return habit
