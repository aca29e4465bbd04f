"""Whether an effect can do what its words say, given what has it. A pack may not hold one that cannot."""

from typing import Literal

from underlock.core.effects.actions import ACTIONS
from underlock.core.effects.conditions import CONDITIONS
from underlock.core.effects.triggers import TRIGGERS
from underlock.core.model.effect import Effect

Owner = Literal["relic", "tool", "hero", "sentence", "trait"]

_OF_THE_WEAPON = ("guard", "release")
_AFTER_ITS_MOVE = ("stopped", "blow", "blocked", "hurt", "round_end", "kill")
# What effects do to these is kept in `Stats` as a difference, since the number itself is not known there.
_ONLY_ADDED_TO = ("floor_oil", "catch", "more_caught", "more_guards", "foe_hp", "foe_blow")
# These are worked out for each threat, or for each kind, but not for both.
_BLIND_TO = {"felt_percent": ("threat",), "foe_hp": ("physical", "magical"), "foe_blow": ("physical", "magical")}


def why_idle(effect: Effect, owner: Owner) -> str:
    """A sentence for the author if some part of the effect would never act as it is written, or else nothing."""
    return _idle_trigger(effect, owner) or _idle_condition(effect, owner) or _idle_action(effect, owner)


def _when(effect: Effect) -> str:
    phrase = TRIGGERS[effect.when].phrase
    return f'"when {phrase}"' if phrase else "a change to max HP"


def _idle_trigger(effect: Effect, owner: Owner) -> str:
    context, when = TRIGGERS[effect.when].context, _when(effect)
    if owner == "tool" and ("round" not in context or effect.when in (*_OF_THE_WEAPON, "unlock")):
        return f"A tool acts only in the round in which it is used, so {when} would never happen. Give it to a relic."
    if owner == "trait" and "foe" not in context:
        return f"A monster's trait acts only in a fight with it, so {when} would never happen. Give it to a relic."
    return ""


def _idle_condition(effect: Effect, owner: Owner) -> str:
    never = [*_BLIND_TO.get(effect.when, ())]
    never += ["weapon"] if owner == "tool" or effect.when in ("use_tool", "attack_oil", "attack_cooling") else []
    never += ["tool"] if effect.when in _OF_THE_WEAPON else []
    never += ["alive", "unhurt"] if effect.when == "kill" else []
    for condition in effect.conditions:
        if condition.test in never:
            phrase = CONDITIONS[condition.test].phrase.format(n=condition.number)
            where = "on a tool" if owner == "tool" and condition.test == "weapon" else f"after {_when(effect)}"
            return f'"{phrase}" is never true {where}.'
    return ""


def _idle_action(effect: Effect, owner: Owner) -> str:
    when, risen = _when(effect), False
    for action in effect.actions:
        verb = ACTIONS[action.verb]
        said = f'"{verb.text(action.amount, TRIGGERS[effect.when].unit)}"'
        if action.verb == "rise":
            risen = True
            if owner != "relic":
                return f"Only a relic can break, so a {owner} cannot have {said}. Give it to a relic."
            if effect.when != "death" or not action.amount:
                return f'{said} needs "when you would die", and at least 1 HP.'
        if action.verb == "heal" and effect.when == "death" and not risen:
            return f'{said} cannot undo a death. Only a relic can, with "this breaks and you rise with N HP".'
        if action.verb in ("cancel", "delay") and effect.when in _AFTER_ITS_MOVE:
            return f"It is too late for {said} {when}."
        if verb.needs == "foe" and effect.when == "kill":
            return f"It is too late for {said} {when}."
        scales = action.verb in ("double", "halve", "cap") or (action.verb == "zero" and effect.when != "foe_blow")
        if scales and effect.when in _ONLY_ADDED_TO:
            return f'{said} does not work after {when}. Add to the number or take from it, with "+N" or "-N".'
    return ""
