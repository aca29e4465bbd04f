"""The descent's bots by name. Each is the careful player with one thing taken away."""

from msgspec import Struct

from underlock.core.puzzle.solver import ONE_CLUE, THREE_CLUES, Method, two_sums


class Skills(Struct, frozen=True):
    methods: tuple[Method, ...] = THREE_CLUES  # with none, it has only the map's own marks
    ambush: bool = True
    planning: bool = True  # or else it plays the best single round
    choosing: bool = True  # or else it takes a random one of the three cards
    locks: bool = True  # or else it guesses or forces
    instruments: bool = True
    roll_call: bool = True
    seeks_fights: bool = True  # or else a monster on the way is all cost and no prize
    fear: float = 1  # the weight of a fight's cost on a route. A weaker hero must dare more to earn its relics.

    @property
    def joins_clues(self) -> bool:
        return two_sums in self.methods


DESCENT_STYLES: dict[str, Skills] = {
    "careful": Skills(),
    "sneak": Skills(seeks_fights=False),
    "careful-one-clue": Skills(methods=ONE_CLUE),
    "careful-no-reasoning": Skills(methods=()),
    "careful-no-ambush": Skills(ambush=False, fear=0.7),
    "careful-no-planning": Skills(planning=False),
    "careful-no-choosing": Skills(choosing=False),
    "careful-no-locks": Skills(locks=False),
    "careful-no-instruments": Skills(instruments=False),
    "careful-no-roll-call": Skills(roll_call=False),
}
