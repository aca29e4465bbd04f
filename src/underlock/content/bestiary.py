"""The delve's monsters."""

from msgspec import Struct
from msgspec.structs import replace

from underlock.content.enemies import TYPES
from underlock.content.numbers import Numbers
from underlock.content.pictures import Gallery
from underlock.content.reading.entries import Entry, folded
from underlock.core.model.things import Monster, Move


class Beast(Struct, frozen=True):
    monster: Monster
    floors: frozenset[int]
    boss: bool


def read_bestiary(entries: list[Entry], numbers: Numbers, gallery: Gallery) -> list[Beast]:
    moves = numbers.moves()
    usual = {n: (numbers.threat(n).number("hp", low=1), numbers.threat(n).number("strike")) for n in (1, 2, 3)}
    beasts = []
    for entry in entries:
        threat = entry.number("threat", 1, 1, 3)
        kind = TYPES[entry.choice("kind", TYPES, "physical")]
        strike = entry.number("strike", usual[threat][1])
        names = entry.parts("pattern") or ["strike" if kind == "physical" else "hex"]
        pattern = tuple(
            [at_strength(moves[entry.named("pattern", folded(name), moves, "move")], strike) for name in names]
        )
        monster = Monster(
            name=entry.name,
            quip=entry.text("quip"),
            hp=entry.number("hp", usual[threat][0], low=1),
            kind=kind,
            pattern=pattern,
            threat=threat,
            text=entry.text("text"),
            picture=gallery.of(entry, f"any {kind}"),
        )
        beasts.append(Beast(monster, entry.floors(), entry.flag("boss")))
        entry.finish()
    return beasts


def at_strength(move: Move, strike: int) -> Move:
    damage = (strike * move.low + 50) // 100
    return replace(move, low=damage, high=damage)
