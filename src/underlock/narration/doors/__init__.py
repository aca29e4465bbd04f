"""How each kind of door looks, reads and is worked. A kind's file has its name, and a `LOOKS` in it."""

import importlib
from functools import cache

from underlock.core.doors.oil import oil_at_par
from underlock.core.model.stats import Stats
from underlock.core.model.view import DoorView
from underlock.narration.doors.looks import Looks
from underlock.text import plural


@cache
def looks_of(kind: str) -> Looks:
    looks: Looks = importlib.import_module(f"{__name__}.{kind}").LOOKS
    return looks


def door_stakes(door: DoorView, stats: Stats) -> str:
    oil = oil_at_par(stats, door)
    burning = f"{oil} oil to go." if door.tries else f"Costs {oil} oil."
    if door.fuse is None:
        return burning if oil else ""
    if door.fuse == 0:
        return "The vault's prize is gone."
    if stats.options.par_is_free and oil:
        return f"Vault: pays within par. {burning}"
    if stats.options.par_is_free:
        return "Vault: it pays only within par."
    return f"Vault: {plural(door.fuse, 'more miss', 'more misses')} and its prize is lost."


def door_purpose(door: DoorView) -> str:
    return {"passage": "", "stair": "to the stair", "vault": "to a vault", "exit": "to the exit"}[door.purpose]


def door_title(door: DoorView) -> str:
    """What it is and, where that shows, where it leads."""
    return f"{looks_of(door.kind).name.lower()} {door_purpose(door)}".strip()
