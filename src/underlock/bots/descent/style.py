"""The descent's bots by name. Each is the careful player with one thing taken away."""

from msgspec import Struct


class Skills(Struct, frozen=True):
    reasoning: bool = True  # or else it has only the map's own marks
    ambush: bool = True
    planning: bool = True  # or else it plays the best single round
    choosing: bool = True  # or else it takes a random one of the three cards
    locks: bool = True  # or else it guesses or forces
    seeks_fights: bool = True  # or else a monster on the way is all cost and no prize
    fear: float = 1  # the weight of a fight's cost on a route. A weaker hero must dare more to earn its relics.


DESCENT_STYLES: dict[str, Skills] = {
    "careful": Skills(),
    "sneak": Skills(seeks_fights=False),
    "careful-no-reasoning": Skills(reasoning=False),
    "careful-no-ambush": Skills(ambush=False, fear=0.7),
    "careful-no-planning": Skills(planning=False),
    "careful-no-choosing": Skills(choosing=False),
    "careful-no-locks": Skills(locks=False, fear=0.6),
}
