"""Randomness as one 64-bit integer, the same on every Python and under every hash seed."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

_MASK = (1 << 64) - 1


class Dice:
    """A linear congruential generator with Knuth's constants. Only its strong high bits are used."""

    __slots__ = ("state",)

    def __init__(self, state: int) -> None:
        self.state = state

    def below(self, bound: int) -> int:
        self.state = state = (self.state * 6364136223846793005 + 1442695040888963407) & _MASK
        return state * bound >> 64

    def roll(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        deck = list(options)
        for last in range(len(deck) - 1, 0, -1):
            other = self.below(last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return deck


def stream(seed: str, purpose: str, depth: int = 0) -> Dice:
    """Dice that depend on these three things alone: FNV-1a, finished as in SplitMix64."""
    state = 0xCBF29CE484222325
    for byte in f"{purpose}/{depth}/{seed}".encode():
        state = (state ^ byte) * 0x100000001B3 & _MASK
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    state = (state ^ state >> 27) * 0x94D049BB133111EB & _MASK
    return Dice(state ^ state >> 31)
