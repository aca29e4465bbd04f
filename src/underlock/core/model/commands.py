"""What a player can ask for. `str()` of a command parses back to it."""

import re
from functools import lru_cache
from typing import get_args

from msgspec import Struct

from underlock.core.model.things import AttackWord, Tool
from underlock.core.space import DIRECTIONS, Direction


class Command(Struct, frozen=True):
    """The base of every command."""

    def __str__(self) -> str:
        return type(self).__name__.lower()


class Go(Command, frozen=True):
    direction: Direction

    def __str__(self) -> str:
        return self.direction


class Ambush(Command, frozen=True):
    direction: Direction
    threat: int

    def __str__(self) -> str:
        return f"ambush {self.direction} {self.threat}"


class Listen(Command, frozen=True):
    number: int  # which of the hero's instruments, from 1
    direction: Direction | None = None

    def __str__(self) -> str:
        return f"listen {self.number} {self.direction or ''}".rstrip()


class Attack(Command, frozen=True):
    weapon: AttackWord

    def __str__(self) -> str:
        return self.weapon


class Loot(Command, frozen=True): ...


class Interact(Command, frozen=True): ...


class Exit(Command, frozen=True): ...


class Drink(Command, frozen=True): ...


class Flee(Command, frozen=True): ...


class Force(Command, frozen=True): ...


class Leave(Command, frozen=True): ...


class Hint(Command, frozen=True): ...


class Numbered(Command, frozen=True):
    number: int  # from 1

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {self.number}"


class Try(Numbered, frozen=True): ...


class Buy(Numbered, frozen=True): ...


class Sell(Numbered, frozen=True): ...


class Drop(Numbered, frozen=True): ...


class Take(Numbered, frozen=True): ...


class Use(Numbered, frozen=True): ...


class Choose(Numbered, frozen=True): ...


class Unknown(Command, frozen=True):
    """Text that is no command. It is never legal."""

    text: str

    def __str__(self) -> str:
        return self.text


GO = {direction: Go(direction) for direction in DIRECTIONS}
ATTACKS: dict[AttackWord, Attack] = {name: Attack(name) for name in get_args(AttackWord)}
AMBUSHES = {direction: tuple(Ambush(direction, threat) for threat in (1, 2, 3)) for direction in DIRECTIONS}
BOSS_AMBUSHES = {direction: Ambush(direction, 4) for direction in DIRECTIONS}
HINT = Hint()
LOOT, INTERACT, EXIT = Loot(), Interact(), Exit()
DRINK, FLEE, FORCE, LEAVE = Drink(), Flee(), Force(), Leave()

_WORDS = {
    str(command): command
    for command in (*GO.values(), *ATTACKS.values(), LOOT, INTERACT, EXIT, DRINK, FLEE, FORCE, LEAVE, HINT)
}
_NUMBERED = {"try": Try, "buy": Buy, "sell": Sell, "drop": Drop, "take": Take, "use": Use, "choose": Choose}


@lru_cache(maxsize=256)
def numbered(verb: type[Numbered], count: int) -> tuple[Command, ...]:
    """The verb with each number from 1 to the count."""
    return tuple(verb(number) for number in range(1, count + 1))


@lru_cache(maxsize=256)
def attack_commands(attacks: tuple[Tool, ...]) -> tuple[Command, ...]:
    """The command for each attack. Those with no word of their own are numbered in order."""
    uses = iter(numbered(Use, len(attacks)))
    return tuple(ATTACKS[tool.word] if tool.word else next(uses) for tool in attacks)


def is_among(command: Command, legal: tuple[Command, ...]) -> bool:
    if command not in legal:
        return False
    # Python holds 1.0 equal to 1, but it cannot index a list.
    if isinstance(command, Numbered | Listen):
        return hasattr(command.number, "__index__")
    return not isinstance(command, Ambush) or hasattr(command.threat, "__index__")


def parse_command(text: str) -> Command:
    """Read a command in any letter case. Anything else gives `Unknown`, which `step` refuses."""
    words = " ".join(text.lower().split())
    if words in _WORDS:
        return _WORDS[words]
    verb, _, number = words.partition(" ")
    if verb in _NUMBERED and re.fullmatch("[0-9]{1,9}", number):
        return _NUMBERED[verb](int(number))
    ambush = re.fullmatch("ambush ([a-z]+) ([0-9]{1,9})", words)
    if ambush and isinstance(go := _WORDS.get(ambush[1]), Go):
        return Ambush(go.direction, int(ambush[2]))
    if listen := re.fullmatch("listen ([0-9]{1,9})(?: ([a-z]+))?", words):
        if not listen[2]:
            return Listen(int(listen[1]))
        if isinstance(go := _WORDS.get(listen[2]), Go):
            return Listen(int(listen[1]), go.direction)
    return Unknown(text)
