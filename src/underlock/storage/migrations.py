"""Bringing older files up to date. Each step works on plain JSON values, and passes on any field it does not know."""

from collections.abc import Callable
from typing import Any

import msgspec

from underlock.core.effects.shorthand import spelt_out
from underlock.core.puzzle.hearing import usual_hearing

Json = dict[str, Any]


def _renamed(record: Json, **names: str) -> Json:
    if any(new in record for new in names.values()):
        raise ValueError("a field is from a later format")
    return {names.get(key, key): value for key, value in record.items()}


def _with_effects(value: Any) -> Any:
    """Format 1 gave a relic a record of flags, wherever the relic lay."""
    if isinstance(value, list):
        return [_with_effects(part) if isinstance(part, list | dict) else part for part in value]
    record = {key: _with_effects(part) if isinstance(part, list | dict) else part for key, part in value.items()}
    if "perks" in record:
        amounts = {name.replace("_", " "): amount for name, amount in (record.pop("perks") or {}).items()}
        record["effects"] = msgspec.to_builtins(spelt_out(amounts))
    return record


def _options_2(terms: Json, game: str) -> Json:
    options = _renamed(
        terms,
        level_hp="hp_per_level",
        potion="potion_healing",
        weapons="attacks",
        guard="guard_divisor",
        edge="off_guard_multiplier",
        refunds="sales_can_be_undone",
        dropping="can_drop",
    )
    names = {"sword": "Sword", "missile": "Magic Missile", "fireball": "Fireball", "thunderclap": "Thunderclap"}
    options["attacks"] = [
        attack | {"name": names[attack["name"]], "word": attack["name"], "weapon": attack["name"] == "sword"}
        for attack in options.get("attacks", [])
    ]
    if options.get("lamp"):
        options["lamp"] = _renamed(
            options["lamp"], burn="action_oil", carry="oil_kept", dark="dark_toll", flask="flask_oil"
        )
    careful = {"blind": False, "known": True}[options.pop("retreat", "blind")]
    distracts = options.get("off_guard_multiplier", 1) > 1
    named = {
        "hearing": "beside" if options.pop("noise", False) else None,
        "shop_opens_on_arrival": {"return": False, "always": True}[options.pop("shop", "return")],
        "has_inventory": game != "escape",
        "has_fights": bool(options["attacks"]),
        "drinking_distracts": distracts,
        "running_distracts": distracts,
        "running_draws_blow": careful,
        "runs_to_safety": careful,
    }
    return options | named


def _to_format_2(save: Json) -> Json:
    save = dict(_with_effects(save))
    rules = save["rules"] = _renamed(save["rules"], terms="options")
    rules["options"] = _options_2(rules["options"], rules["game"])
    rules["stages"] = [_renamed(stage, fury="damage_percent") for stage in rules["stages"]]
    rules["kinds"] = [kind | {"faces_door": kind.get("place") == "lobby"} for kind in rules["kinds"]]
    for offer in [kind[verb] for kind in rules["kinds"] for verb in ("loot", "interact") if kind.get(verb)]:
        offer["needs"] = [offer["needs"]] if offer.get("needs") else []
    world = save["run"]["world"]
    world["hero"] = _renamed(world["hero"], vigour="bonus_hp", pack="inventory", lore="known_patterns")
    world["depth"] = world["hero"].pop("level")
    for room in world["rooms"]:
        if room.get("foe"):
            room["foe"] = _renamed(room["foe"], fury="damage_percent")
    for door in world["doors"]:
        door["lock"] = {key: door.pop(key) for key in ("kind", "size", "secret")}
    return save


def _to_format_3(save: Json) -> Json:
    """A floor says how it is heard, and a ticket has no edition. `storage.floors` deals the floors that a run lacks."""
    hearing, run = save["rules"]["options"].get("hearing"), save.get("run", {})
    if hearing and run:
        run["world"]["floor"]["hears"] = msgspec.to_builtins(usual_hearing(hearing))
    if "ticket" in run:
        del run["ticket"]["edition"]
    return save


# The first takes format 1 to format 2, and the next goes on from there. From format 2 on, a step must also accept a
# file that has "rules" and no "run", since that is how a replay's ruleset is kept, and a "run" that has only its
# "world", as a dumped state does. From format 3 on, it must accept a file with no "rules" and a "run" that has only
# "floors", as a replay's floors are opened. A save's journal lines are not migrated, and they may hold a floor too.
MIGRATIONS: list[Callable[[Json], Json]] = [_to_format_2, _to_format_3]


def current_format() -> int:
    return 1 + len(MIGRATIONS)


def migrated(data: bytes, stored_format: int) -> bytes:
    for migrate in MIGRATIONS[stored_format - 1 :]:
        data = msgspec.json.encode(migrate(msgspec.json.decode(data)))
    return data
