"""What a player can ask for. `str()` of a command parses back to it."""

import re
from typing import get_args

from msgspec import Struct

from underlock.core.ruleset import AttackName
from underlock.core.space import DIRECTIONS, Direction


class Command(Struct, frozen=True):
    """The base of every command."""

    def __str__(self) -> str:
        return type(self).__name__.lower()


class Go(Command, frozen=True):
    direction: Direction

    def __str__(self) -> str:
        return self.direction


class Attack(Command, frozen=True):
    weapon: AttackName

    def __str__(self) -> str:
        return self.weapon


class Loot(Command, frozen=True): ...


class Interact(Command, frozen=True): ...


class Exit(Command, frozen=True): ...


class Drink(Command, frozen=True): ...


class Flee(Command, frozen=True): ...


class Force(Command, frozen=True): ...


class Leave(Command, frozen=True): ...


class Numbered(Command, frozen=True):
    number: int  # from 1

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {self.number}"


class Try(Numbered, frozen=True): ...


class Buy(Numbered, frozen=True): ...


class Sell(Numbered, frozen=True): ...


class Drop(Numbered, frozen=True): ...


class Unknown(Command, frozen=True):
    """Text that is no command. It is never legal."""

    text: str

    def __str__(self) -> str:
        return self.text


GO = {direction: Go(direction) for direction in DIRECTIONS}
ATTACKS: dict[AttackName, Attack] = {name: Attack(name) for name in get_args(AttackName)}
LOOT, INTERACT, EXIT = Loot(), Interact(), Exit()
DRINK, FLEE, FORCE, LEAVE = Drink(), Flee(), Force(), Leave()

_WORDS = {
    str(command): command
    for command in (*GO.values(), *ATTACKS.values(), LOOT, INTERACT, EXIT, DRINK, FLEE, FORCE, LEAVE)
}
_NUMBERED = {"try": Try, "buy": Buy, "sell": Sell, "drop": Drop}


def parse_command(text: str) -> Command:
    """Read a command in any letter case. Anything else gives `Unknown`, which `step` refuses."""
    words = " ".join(text.lower().split())
    if words in _WORDS:
        return _WORDS[words]
    verb, _, number = words.partition(" ")
    if verb in _NUMBERED and re.fullmatch("[0-9]{1,9}", number):
        return _NUMBERED[verb](int(number))
    return Unknown(text)
