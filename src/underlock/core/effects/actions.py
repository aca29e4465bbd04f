"""What an effect can do. Within one trigger, effects act in the order of this table, whichever was found first."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from underlock.core.effects.scope import Active, Scope
from underlock.core.effects.triggers import Context
from underlock.core.model.events import AnyEvent, Gained, Pricked, Revived
from underlock.core.model.things import Item


class Verb(Struct, frozen=True):
    phrase: str  # with {n} for its amount and {unit} for the trigger's
    needs: Context | Literal["value"]
    do: Callable[[Scope, int, Active], int]  # returns how much was really done
    worth: float = 1  # the worth of one point of this action, in hit points, for the bots
    gain: bool = False  # it could be farmed, so in a round it fires once for each monster
    # In a game that does not report each effect that fires, this event reports the action instead.
    event: Callable[[Scope, int], AnyEvent] | None = None
    feeds: tuple[str, ...] = ()  # the triggers, conditions and quantities that it sets off or makes true

    def text(self, amount: int, unit: str) -> str:
        text = self.phrase.format(n=amount, unit=unit)
        if amount > 1:
            return text.replace("hidden monster", "hidden monsters").replace("free try", "free tries")
        return text


def _changing(change: Callable[[int, int], int]) -> Callable[[Scope, int, Active], int]:
    def do(scope: Scope, amount: int, active: Active) -> int:
        old, scope.value = scope.value, max(0, change(scope.value, amount))
        return abs(scope.value - old)

    return do


def _adding(number: str) -> Callable[[Scope, int, Active], int]:
    def do(scope: Scope, amount: int, active: Active) -> int:
        setattr(scope, number, getattr(scope, number) + amount)
        return amount

    return do


def _setting(flag: str) -> Callable[[Scope, int, Active], int]:
    def do(scope: Scope, amount: int, active: Active) -> int:
        was = getattr(scope, flag)
        setattr(scope, flag, True)
        return int(not was)

    return do


def _stopping(how: Literal["cancel", "delay"]) -> Callable[[Scope, int, Active], int]:
    def do(scope: Scope, amount: int, active: Active) -> int:
        scope.stopping = scope.stopping or how
        return 0  # the round reports it, if the move is really stopped

    return do


def _deal(scope: Scope, amount: int, active: Active) -> int:
    return scope.deal(amount) if scope.foe_hp > 0 else 0


def _asking(question: str, phrase: str, worth: float) -> Verb:
    """An action that gives a clue. `rules/asking.py` knows which rooms each one hears."""

    def do(scope: Scope, amount: int, active: Active) -> int:
        scope.asks += ((active.source.name, question),)
        return 0  # the rules report the answer

    return Verb(phrase, "hero", do, worth, True)


def _store(scope: Scope, amount: int, active: Active) -> int:
    amount = min(amount, scope.stats.options.most_stored - scope.stored)
    if amount > 0:
        scope.stored += amount
        scope.fire("store")
    return max(0, amount)


def _ignite(scope: Scope, amount: int, active: Active) -> int:
    amount = scope.fire("ignite", amount) if scope.foe_hp > 0 else 0
    scope.burn += amount
    return amount


def _lose_hp(scope: Scope, amount: int, active: Active) -> int:
    scope.hurt(amount, active.source.name)
    return amount


def _lose_oil(scope: Scope, amount: int, active: Active) -> int:
    amount = min(amount, scope.oil)
    scope.burn_oil(amount)
    return amount


def _lose_gold(scope: Scope, amount: int, active: Active) -> int:
    amount = min(amount, scope.gold)
    scope.gold -= amount
    return amount


def _mend_foe(scope: Scope, amount: int, active: Active) -> int:
    amount = min(amount, scope.foe.max_hp - scope.foe_hp) if scope.foe_hp > 0 else 0
    scope.foe_hp += amount
    return amount


def _cool(scope: Scope, amount: int, active: Active) -> int:
    was, scope.cooling = scope.cooling, tuple([max(0, wait - amount) for wait in scope.cooling])
    return amount if was != scope.cooling else 0


def _jam(scope: Scope, amount: int, active: Active) -> int:
    scope.cooling = tuple([wait + amount if wait else 0 for wait in scope.cooling])
    return amount if any(scope.cooling) else 0


def _rise(scope: Scope, amount: int, active: Active) -> int:
    if scope.hp <= 0 and isinstance(active.source, Item):
        scope.healed -= scope.hp  # so that the totals still add up to what is left
        scope.hp = 0
        scope.broken += (active.source,)
        scope.events.append(Revived(active.source, scope.heal(amount)))
    return 0


ACTIONS = {
    "add": Verb("+{n} {unit}", "value", _changing(lambda value, n: value + n)),
    "double": Verb("double {unit}", "value", _changing(lambda value, n: value * 2), 3),
    "subtract": Verb("-{n} {unit}", "value", _changing(lambda value, n: value - n), -1),
    "halve": Verb("half {unit}", "value", _changing(lambda value, n: value // 2), -2),
    "cap": Verb("at most {n} {unit}", "value", _changing(min), -0.2),
    "zero": Verb("no {unit}", "value", _changing(lambda value, n: 0), -2),
    "deal": Verb("deal {n}", "foe", _deal, 0.7, event=lambda s, n: Pricked(s.foe.name, n)),
    "burn": Verb("it burns {n}", "foe", _ignite, 0.9, feeds=("ignite", "burning", "ablaze", "burn")),
    "mark": Verb("bruise it {n}", "foe", _adding("mark"), 0.55),
    "store": Verb("store {n}", "hero", _store, 0.6, feeds=("store", "release")),
    "off_guard": Verb("it is off guard", "foe", _setting("off_guard"), 2.5),
    "stun": Verb("it loses its next move", "foe", _setting("stunned"), 3, feeds=("stopped",)),
    "cancel": Verb("cancel its move", "round", _stopping("cancel"), 3, feeds=("stopped",)),
    "delay": Verb("delay its move", "round", _stopping("delay"), 2.5, feeds=("stopped",)),
    "heal": Verb(
        "heal {n}", "hero", lambda s, n, a: s.heal(n) if s.hp > 0 else 0, 0.9, True, lambda s, n: Gained("hp", n)
    ),
    "gain_oil": Verb("gain {n} oil", "hero", _adding("oil"), 0.6, True, lambda s, n: Gained("oil", n), ("much_oil",)),
    "gain_gold": Verb("gain {n} gold", "hero", _adding("gold"), 0.25, True, lambda s, n: Gained("gold", n), ("rich",)),
    "reveal": Verb("the map shows {n} hidden monster", "hero", _adding("reveals"), 0.8, True),
    "hear_row": _asking("row", "you hear this row", 0.82),
    "hear_column": _asking("column", "you hear this column", 0.82),
    "hear_sides": _asking("sides", "you hear the four sides alone", 0.72),
    "count_heads": _asking("heads", "you count the heads around you", 0.55),
    "hear_wards": _asking("wards", "you hear the wards together", 2),
    "count_wards": _asking("ward heads", "you count the heads in the wards", 1.3),
    "hear_way_on": _asking("way on", "you hear the rooms around the way on", 2.2),
    "hear_landmarks": _asking("landmarks", "you hear the rooms around each landmark", 2.2),
    "cool": Verb("your tools cool by {n}", "hero", _cool, 0.5),
    "jam": Verb("cooling tools wait {n} longer", "hero", _jam, -0.8),
    "lose_hp": Verb("lose {n} HP", "round", _lose_hp, -1),
    "lose_oil": Verb("lose {n} oil", "round", _lose_oil, -0.6),
    "lose_gold": Verb("lose {n} gold", "round", _lose_gold, -0.25),
    "rage": Verb("its blows grow by {n}", "foe", _adding("rage"), -1.5),
    "mend_foe": Verb("it heals {n}", "foe", _mend_foe, -0.7),
    "rise": Verb("this breaks and you rise with {n} HP", "hero", _rise, 1.5),
}
