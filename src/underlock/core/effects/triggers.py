"""When an effect can fire.

A trigger with a `unit` is a number being worked out, which effects can change. A trigger with an `event` fires after
any command that gave that event, so a new one of that sort needs only its line here.
"""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from underlock.core.model import events as e

# A context is something that is available when a trigger fires. A condition or an action can be used only with a
# trigger that has the context it needs.
Context = Literal["hero", "foe", "kind", "attack", "round"]
_ROUND: frozenset[Context] = frozenset(("hero", "foe", "kind", "attack", "round"))
_MEETING: frozenset[Context] = frozenset(("hero", "foe", "kind"))
_HERO: frozenset[Context] = frozenset(("hero",))
_ATTACK: frozenset[Context] = frozenset(("attack",))


class Trigger(Struct, frozen=True):
    phrase: str  # it follows "when"
    context: frozenset[Context] = frozenset()
    unit: str = ""
    event: Callable[[e.AnyEvent], bool] | None = None
    per_floor: float = 1  # about how often it matters on one floor, from which the bots judge its worth


TRIGGERS = {
    # Worked out when what the hero carries changes, and kept in `Stats`
    "roll": Trigger("you roll an attack", _ATTACK, "damage", per_floor=12),
    "attack_oil": Trigger("you pay for a tool", _ATTACK, "oil", per_floor=-3),
    "attack_cooling": Trigger("a tool starts to cool", _ATTACK, "cooling", per_floor=-4),
    "felt_percent": Trigger("a monster announces a blow", frozenset(("kind",)), "per cent", per_floor=-0.2),
    "parting_blow": Trigger("you run", unit="parting blow", per_floor=-0.5),
    "max_hp": Trigger("", unit="max HP", per_floor=0.5),
    "healing": Trigger("you drink", unit="healing", per_floor=0.6),
    "retrace_oil": Trigger("you retrace a step", unit="oil burnt", per_floor=-1.7),
    "dark_toll": Trigger("you act in the dark", unit="toll", per_floor=-1),
    "oil_kept": Trigger("you take the stair", unit="oil kept", per_floor=0.1),
    "hears_apart": Trigger("you listen", unit="sense of each room", per_floor=8),
    "surveys": Trigger("you reach a floor", unit="plan of its walls", per_floor=2),
    "free_tries": Trigger("you come to a lock", unit="free try", per_floor=0.7),
    "force_percent": Trigger("you force a door", unit="per cent of the harm", per_floor=-0.02),
    "price_percent": Trigger("you buy", unit="per cent of the price", per_floor=-0.08),
    "floor_oil": Trigger("the lamp is filled for a floor", unit="oil"),
    "stair_healing": Trigger("you rest on the stair", unit="healing", per_floor=0.9),
    "wrong_ambush": Trigger("an ambush is wrong", unit="oil lost", per_floor=-0.2),
    "overrun": Trigger("a try is past par", unit="HP lost", per_floor=-0.3),
    "catch": Trigger("the Turnkey grabs you", unit="harm", per_floor=-0.1),
    "foe_hp": Trigger("a monster is placed", frozenset(("kind",)), "HP for it", per_floor=-2.5),
    "foe_blow": Trigger("a monster readies a blow", frozenset(("kind",)), "harm", per_floor=-6),
    "listen_oil": Trigger("you pay for an instrument", unit="oil", per_floor=-3),
    "more_caught": Trigger("you name a monster", unit="threat caught", per_floor=11.5),
    "more_guards": Trigger("you name a boss", unit="guard dealt with", per_floor=1.5),
    "first_round": Trigger("a first round would be limited", unit="limit", per_floor=-0.5),
    # At the start of a fight
    "ambush": Trigger("you ambush a monster", _MEETING, per_floor=3),
    "meet": Trigger("you first meet a monster", _MEETING, per_floor=3.5),
    # In a round
    "use": Trigger("you use it", _ROUND, per_floor=3),
    "use_tool": Trigger("you use a tool", _ROUND, per_floor=7),
    "guard": Trigger("it would blunt your weapon", _ROUND, "blunting", per_floor=-2),
    "damage": Trigger("you attack", _ROUND, "damage", per_floor=10),
    "hit": Trigger("you hit", _ROUND, per_floor=8),
    "release": Trigger("you release a stored blow", _ROUND, per_floor=1),
    "store": Trigger("you store a blow", _ROUND, per_floor=1),
    "ignite": Trigger("it catches fire", _ROUND, "burn", per_floor=2),
    "stop": Trigger("you would cancel or delay its move", _ROUND, "effect", per_floor=1),
    "stopped": Trigger("it loses a move", _ROUND, per_floor=4),
    "blow": Trigger("it strikes", _ROUND, "harm", per_floor=-5),
    "blocked": Trigger("you block a whole blow", _ROUND, per_floor=1),
    "hurt": Trigger("its blow hurts you", _ROUND, per_floor=3),
    "unlock": Trigger("all its tumblers are up", _ROUND, per_floor=0),
    "round_end": Trigger("a round ends", _ROUND, per_floor=9),
    "kill": Trigger("it falls", _ROUND, per_floor=3.5),
    "death": Trigger("you would die", _HERO, per_floor=0.15),
    # After a command
    "open_within_par": Trigger(
        "you open a lock within par", _HERO, event=lambda x: isinstance(x, e.Opened) and x.within_par, per_floor=1.5
    ),
    "force": Trigger(
        "a door gives way to force", _HERO, event=lambda x: isinstance(x, e.Opened) and x.forced, per_floor=0.3
    ),
    "arrive": Trigger("a floor begins", _HERO, event=lambda x: isinstance(x, e.Arrived)),
    "drank": Trigger("you finish a potion", _HERO, event=lambda x: isinstance(x, e.Drank), per_floor=0.7),
    "search": Trigger("you take a room's offer", _HERO, event=lambda x: isinstance(x, e.Used), per_floor=2),
    "enter": Trigger("you enter a new room", _HERO, event=lambda x: isinstance(x, e.Entered) and x.first, per_floor=15),
    "proved": Trigger(
        "you enter a room that you have proved", _HERO, event=lambda x: isinstance(x, e.Proved), per_floor=10
    ),
    "proved_together": Trigger(
        "you enter a room that took two clues to prove",
        _HERO,
        event=lambda x: isinstance(x, e.Proved) and x.together,
        per_floor=2,
    ),
    "capture": Trigger("you catch a monster", _HERO, event=lambda x: isinstance(x, e.Captured), per_floor=2.5),
    "misname": Trigger(
        "you name a room wrongly",
        _HERO,
        event=lambda x: isinstance(x, e.Ambushed) and (x.guessed or x.named != x.threat),
        per_floor=0.1,
    ),
    "listen": Trigger(
        "you use an instrument", _HERO, event=lambda x: isinstance(x, e.Listened) and x.instrument, per_floor=2
    ),
    "open_wards": Trigger(
        "you open the wards at the first try",
        _HERO,
        event=lambda x: isinstance(x, e.Opened) and x.within_par and x.kind == "wards",
        per_floor=0.9,
    ),
    "call": Trigger("you call the roll", _HERO, event=lambda x: isinstance(x, e.Called), per_floor=0.9),
    "perfect_call": Trigger(
        "your roll call is perfect", _HERO, event=lambda x: isinstance(x, e.Called) and x.perfect, per_floor=0.6
    ),
}
