"""The table of numbers: each game's terms, and the moves that monsters make."""

from typing import get_args

from underlock.content.entries import Entry, folded, labelled
from underlock.core.ruleset import AttackName, Lamp, Points, Terms, Weapon
from underlock.core.things import Move
from underlock.text import excerpt


class Numbers:
    """A pack's numbers change the built-in ones key by key."""

    def __init__(self, built_in: list[Entry], own: list[Entry]) -> None:
        self._entries = {folded(entry.name).replace(" ", ""): entry for entry in built_in}
        self._changed = []
        for entry in own:
            name = folded(entry.name).replace(" ", "")
            if name not in self._entries and not name.startswith("move:"):
                entry.error("", f"Unknown heading {excerpt(entry.name)}. Use a game, [threat: N] or [move: name].")
            self._entries.setdefault(name, entry).fields.update(entry.fields)
            self._changed.append(name)
        self._moves = labelled(self._entries.values(), "move")

    def game(self, name: str) -> Entry:
        return self._entries[name]

    def changes(self, game: str) -> bool:
        return any(name == game or (game == "delve" and ":" in name) for name in self._changed)

    def threat(self, threat: int) -> Entry:
        return self._entries[f"threat:{threat}"]

    def terms(self, game: str) -> Terms:
        """The lines that a game's built-in entry lacks are rules that it does not have."""
        entry = self.game(game)
        lamp = None
        if entry.field("step oil"):
            burn, flask = entry.number("step oil", low=1), entry.number("flask oil", low=1)
            lamp = Lamp(burn, entry.number("oil kept"), entry.number("dark hp"), flask)
        return Terms(
            hp=entry.number("hp", low=1),
            gold=entry.number("gold", 0),
            level_hp=entry.number("hp per level", 0),
            slots=entry.number("slots", low=1, high=9) if entry.field("slots") else None,
            potion=entry.number("potion heals", 0),
            weapons=tuple(_weapon(entry, name) for name in get_args(AttackName) if entry.field(name)),
            guard=entry.number("guard divides", 1, low=1),
            edge=entry.number("off guard multiplies", 1, low=1),
            points=Points(*(entry.number(f"{source} points", 0) for source in Points.__struct_fields__)),
            lamp=lamp,
            noise=entry.flag("noise"),
            retreat="known" if entry.flag("running draws a blow") else "blind",
            shop="always" if entry.flag("shop opens on arrival") else "return",
            refunds=entry.flag("sales can be taken back"),
            dropping=entry.flag("dropping"),
        )

    def moves(self) -> dict[str, Move]:
        """The delve's moves, with their damage in per cent of a strike."""
        moves = {}
        for name, entry in self._moves.items():
            power = entry.number("damage", high=1000)
            flags = entry.flag("guards"), entry.flag("sword breaks it"), entry.flag("readies")
            moves[name] = Move(
                name, power, power, *flags, entry.number("heals", 0, high=100), entry.number("snuffs", 0)
            )
            entry.finish()
        return moves


def _weapon(entry: Entry, name: AttackName) -> Weapon:
    low, high = entry.span(name, entry.text(name, None) or "1", low=1)
    oil = 0 if name == "sword" else entry.number(f"{name} oil", 0)
    return Weapon(name, low, high, oil, entry.flag(f"{name} cancels"))
