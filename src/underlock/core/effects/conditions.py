"""What an effect can ask before it fires, and the quantities that can multiply its amount."""

from collections.abc import Callable

from msgspec import Struct

from underlock.core.effects.scope import NOBODY, Scope
from underlock.core.effects.triggers import Context
from underlock.core.model.effect import Condition
from underlock.text import as_typed


class Test(Struct, frozen=True):
    phrase: str  # it follows "if", with {n} for its number or {word} for its word
    needs: Context
    holds: Callable[[Scope, Condition], object]
    chance: float = 0.4  # about how often it holds, for the bots


class Quantity(Struct, frozen=True):
    phrase: str  # it follows "per"
    needs: Context
    of: Callable[[Scope], int]
    usual: float  # for the bots


CONDITIONS = {
    "attack_is": Test(
        "it is {word}",
        "attack",
        lambda s, c: s.tool and as_typed(c.word).lower() in (s.tool.word, as_typed(s.tool.name).lower()),
        0.2,
    ),
    "weapon": Test("you use your weapon", "attack", lambda s, c: s.tool and s.tool.weapon, 0.5),
    "tool": Test("you use a tool", "attack", lambda s, c: s.tool and not s.tool.weapon, 0.5),
    "physical": Test("the monster is physical", "kind", lambda s, c: s.kind == "physical", 0.55),
    "magical": Test("the monster is magical", "kind", lambda s, c: s.kind == "magical", 0.45),
    "threat": Test("its threat is {n} or more", "kind", lambda s, c: s.threat >= c.number),
    "alive": Test("it still stands", "foe", lambda s, c: s.foe_hp > 0, 0.75),
    "burning": Test("it is burning", "foe", lambda s, c: s.burn, 0.25),
    "ablaze": Test("it is burning or its burn slew it", "foe", lambda s, c: s.burn or s.burnt_down, 0.25),
    "not_burning": Test("it is not burning", "foe", lambda s, c: not s.burn, 0.75),
    "repeating": Test("you did the same last round", "round", lambda s, c: s.repeating, 0.2),
    "unhurt": Test("it is unhurt", "foe", lambda s, c: s.foe_hp == s.foe.max_hp, 0.3),
    "half_dead": Test("it is at half health or less", "foe", lambda s, c: 2 * s.foe_hp <= s.foe.max_hp),
    "harmless": Test("it has never hurt you", "foe", lambda s, c: not s.has_hurt, 0.5),
    "first_round": Test("it is the first round", "round", lambda s, c: not s.rounds, 0.27),
    "late_round": Test("it is round {n} or later", "round", lambda s, c: s.rounds + 1 >= c.number, 0.3),
    "heavy_blow": Test("its blow is {n} or more", "round", lambda s, c: s.blow >= c.number, 0.3),
    "no_blow": Test("it is not about to strike", "round", lambda s, c: not s.blow, 0.35),
    "fighting": Test("you are in a fight", "hero", lambda s, c: s.foe is not NOBODY, 1),
    "in_round": Test("a round is under way", "hero", lambda s, c: s.in_round, 1),
    "all_cooling": Test("no tool is ready", "hero", lambda s, c: all(s.cooling[1:]), 0.15),
    "low_hp": Test("you are at half health or less", "hero", lambda s, c: 2 * s.hp <= s.stats.max_hp, 0.25),
    "full_hp": Test("you are at full health", "hero", lambda s, c: s.hp == s.stats.max_hp, 0.2),
    "low_oil": Test("you have {n} oil or less", "hero", lambda s, c: s.oil <= c.number, 0.25),
    "much_oil": Test("you have {n} oil or more", "hero", lambda s, c: s.oil >= c.number, 0.4),
    "rich": Test("you have {n} gold or more", "hero", lambda s, c: s.gold >= c.number, 0.4),
}

QUANTITIES = {
    "level": Quantity("level", "hero", lambda s: s.stats.multiplier, 1),
    "blow": Quantity("point of its blow", "round", lambda s: s.blow, 3.5),
    "burn": Quantity("point of burn", "foe", lambda s: s.burn, 0.8),
    "threat": Quantity("point of threat", "foe", lambda s: s.foe.threat, 1.8),
    "cooling": Quantity("cooling tool", "hero", lambda s: sum(map(bool, s.cooling)), 1.3),
}
