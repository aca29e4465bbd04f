"""The table of numbers: each game's options, and the moves that monsters make."""

from typing import get_args

from underlock.content.discover import DESCENT
from underlock.content.effects import read_tool
from underlock.content.reading.entries import Entry, folded, labelled
from underlock.core.model.ruleset import Lamp, Options, Points
from underlock.core.model.things import AttackWord, Move, Tool
from underlock.text import excerpt

_POINTS = ("level", "monster", "room", "door", "par", "gold")

# A pack gives its own word for one of these with a line such as "oil name: power".
_WORDS = ("oil", "gold", "lamp", "turnkey", *get_args(AttackWord))
_SHORT_WORDS, _LONGEST_WORD = ("oil", "gold"), 10


class Numbers:
    """A pack's numbers change the built-in ones key by key."""

    def __init__(self, built_in: list[Entry], own: list[Entry]) -> None:
        self._entries = {folded(entry.name).replace(" ", ""): entry for entry in built_in}
        self._changed, self._retuned = [], set[str]()
        for entry in own:
            name = folded(entry.name).replace(" ", "")
            if name == DESCENT and name not in self._entries:
                entry.error("", "The descent's numbers go in a Numbers file of their own, in a folder called descent.")
            elif name not in self._entries and not name.startswith(("move:", "attack:")):
                entry.error(
                    "",
                    f"Unknown heading {excerpt(entry.name)}. Use a game, [threat: N], [move: name] or [attack: name].",
                )
            usual = self._entries[name].fields if name in self._entries else {}
            if any(key not in usual or usual[key].value != field.value for key, field in entry.fields.items()):
                self._retuned.add(name)
            self._entries.setdefault(name, entry).fields.update(entry.fields)
            self._changed.append(name)
        self._moves = labelled(self._entries.values(), "move")
        listed = [
            folded(name) for entry in own if "more attacks" in entry.fields for name in entry.parts("more attacks")
        ]
        for name, entry in labelled(own, "attack").items():
            if name not in listed:
                entry.warn("", f'No game lists {excerpt(name)} among its "more attacks", so it is never used.')

    def game(self, name: str) -> Entry:
        return self._entries[name]

    def changes(self, game: str) -> bool:
        return any(name == game or (game == "delve" and ":" in name) for name in self._changed)

    def threat(self, threat: int) -> Entry:
        return self._entries[f"threat:{threat}"]

    def options(self, game: str) -> Options:
        """Read a game's options.

        If the game's built-in entry has no line for a rule, the game does not have that rule.
        """
        entry = self.game(game)
        lamp = None
        if entry.field("step oil"):
            burn, flask = entry.number("step oil", low=1), entry.number("flask oil", low=1)
            lamp = Lamp(burn, entry.number("oil kept"), entry.number("dark hp"), flask)
        attacks = [_classic_attack(entry, word) for word in get_args(AttackWord) if entry.field(word)]
        attacks += [self._attack(entry, name) for name in entry.parts("more attacks")]
        multiplier, parting = entry.number("off guard multiplies", 1, low=1), entry.flag("running draws a blow")
        return Options(
            hp=entry.number("hp", low=1),
            gold=entry.number("gold", 0),
            hp_per_level=entry.number("hp per level", 0),
            points=Points(
                **{source: entry.number(f"{source} points", 0) for source in _POINTS},
                escape=entry.percent("escape points", 0),
            ),
            lamp=lamp,
            hearing="beside" if entry.flag("noise") else None,
            has_inventory=entry.flag("inventory", True),
            slots=entry.number("slots", low=1, high=9) if entry.field("slots") else None,
            can_drop=entry.flag("dropping"),
            potion_healing=entry.number("potion heals", 0),
            shop_opens_on_arrival=entry.flag("shop opens on arrival"),
            sales_can_be_undone=entry.flag("sales can be taken back"),
            has_fights=bool(attacks),
            attacks=tuple(attacks),
            guard_divisor=entry.number("guard divides", 1, low=1),
            off_guard_multiplier=multiplier,
            # Each of these follows the rule that it goes with, unless it has a line of its own.
            drinking_distracts=entry.flag("drinking distracts", multiplier > 1),
            running_distracts=entry.flag("running distracts", multiplier > 1),
            running_draws_blow=parting,
            runs_to_safety=entry.flag("running keeps to safe rooms", parting),
            words=self._words(game),
        )

    def _words(self, game: str) -> tuple[tuple[str, str], ...]:
        entry = self.game(game)
        words = tuple((word, own) for word in _WORDS if (own := entry.text(f"{word} name")))
        for word, own in words:
            if game == DESCENT and word in get_args(AttackWord):
                entry.error(f"{word} name", "In the descent, a weapon is named in Heroes and a tool in Tools.")
            if word in _SHORT_WORDS and len(own) > _LONGEST_WORD:
                entry.error(f"{word} name", f"The status line has room for a word of {_LONGEST_WORD} letters at most.")
        return words

    def item_name(self, game: str, usual: str) -> str:
        """The name of one of the game's own supplies, such as Lamp Oil, in the pack's words."""
        words = dict(self._words(game))
        return " ".join(words[word.lower()].title() if word.lower() in words else word for word in usual.split())

    def own_moves(self) -> tuple[Move, ...]:
        return tuple(move for name, move in self.moves().items() if f"move:{name}".replace(" ", "") in self._retuned)

    def _attack(self, game: Entry, name: str) -> Tool:
        entry = labelled(self._entries.values(), "attack").get(folded(name))
        if entry is None:
            game.error("more attacks", f"There is no entry [attack: {name}].")
            return Tool(name)
        return read_tool(entry, name)

    def moves(self) -> dict[str, Move]:
        """The delve's moves, with their damage in per cent of a strike."""
        moves = {}
        for name, entry in self._moves.items():
            power = entry.percent("damage", high=1000)
            flags = entry.flag("guards"), entry.flag("sword breaks it"), entry.flag("readies")
            heals, snuffs = entry.percent("heals", 0, high=100), entry.number("snuffs", 0)
            moves[name] = Move(name, power, power, *flags, heals, snuffs, entry.flag("exposed"), entry.flag("counters"))
            entry.finish()
        return moves


def _classic_attack(entry: Entry, word: AttackWord) -> Tool:
    low, high = entry.span(word, entry.text(word, None) or "1", low=1)
    weapon = word == "sword"
    name = entry.text(f"{word} name", "Magic Missile" if word == "missile" else word.title())
    oil = 0 if weapon else entry.number(f"{word} oil", 0)
    return Tool(name, low, high, word, weapon, oil, cancels=entry.flag(f"{word} cancels"))
