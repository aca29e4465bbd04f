"""The delve's four promises, and what its generator makes."""

import subprocess
import sys
from collections import Counter

import pytest
from msgspec.structs import replace
from support.promises import check_seed, digest, no_farming, well_made
from support.runs import rules_of, wander
from support.sweeps import sized

from underlock import observe
from underlock.testing import Game, door, item, scene

# When generation changes on purpose, raise EDITION in core/engine.py and renew these.
CATALOGUE = {"0": "95322402", "42": "91182630", "daily-2026-01-01": "46b89700", "пещера": "0836c674"}


@pytest.mark.parametrize("seed", range(sized(2, 6)))
def test_the_promises_hold_over_random_and_careful_play(seed):
    assert check_seed(seed) > 20


def test_no_loop_of_selling_dropping_and_taking_back_gains_anything():
    pack = [item("Cap", "armor"), item("Loaded Scales"), item("Health Potion")]
    for hp in (20, 50):
        no_farming(scene("s n", "delve", pack=pack, hp=hp, gold=60).state, depth=sized(4, 5))


def test_the_search_for_loops_finds_one_that_goes_through_a_purchase():
    rules = rules_of("delve")
    dear = replace(rules.staples[0].item, name="Loan", kind="gold", value=30)
    rigged = replace(rules, staples=(replace(rules.staples[0], item=dear), *rules.staples[1:]))
    with pytest.raises(AssertionError):
        no_farming(scene("s n", rigged, pack=[item("Cap", "armor")] * 5, gold=60).state)


def test_a_door_opens_for_a_hero_with_no_oil_and_one_hit_point():
    game = scene("@D>", "delve", D=door("combo", 10, force=9), hp=1, oil=0)
    assert game.play("east " + " ".join(f"try {n}" for n in range(1, 11)) + " down").view.hero.level == 2


def test_every_loss_is_on_the_screen_before_the_key():
    checked = 0
    for before, command, after, _ in (step for seed in range(8) for step in wander("delve", seed, 300, 0.3)):
        view, lost = observe(before), observe(before).hero.hp - observe(after).hero.hp
        if lost > 0 and observe(after).hero.hp and not str(command).startswith(("sell", "drop", "drink")):
            screen = Game(before).screen()
            assert (f"{lost} │" if view.foe else f"{lost} HP") in screen.replace("|", " │"), (command, lost, screen)
            checked += 1
    assert checked > 50


def test_the_catalogue_of_seeds():
    assert {seed: digest(seed) for seed in CATALOGUE} == CATALOGUE


def test_the_hash_seed_changes_nothing(monkeypatch, request):
    monkeypatch.setenv("PYTHONHASHSEED", "12345")
    code = "from support.promises import digest; print(digest('42'))"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=request.config.rootpath / "tests", capture_output=True, text=True
    )
    assert done.stdout.strip() == CATALOGUE["42"]


def test_floors_have_loops_ladders_set_pieces_and_every_kind_of_door():
    rules, seen = rules_of("delve"), Counter()
    for seed in range(60):
        for depth, recipe in enumerate(rules.stages, 1):
            level = well_made(rules, str(seed), depth)
            kinds = {room.kind for room in level.rooms}
            seen.update(door.lock.kind for door in level.doors)
            seen.update(piece.title for piece in recipe.pieces if piece.sites[0].kind in kinds)
            seen.update({f"storey {room.at[2]}" for room in level.rooms})
            seen["loops"] += sum(len(room.ways) for room in level.rooms) // 2 >= len(level.rooms)
            seen["bypass"] += any(rules.kinds[r.kind].place == "stair" and len(r.ways) > 1 for r in level.rooms)
    pieces = {piece.title for recipe in rules.stages for piece in recipe.pieces}
    doors = {"basic", "locked", "deadbolt", "combo", "code", "levers", "runes"}
    assert set(+seen) == {*pieces, *doors, "loops", "bypass", "storey -1", "storey 0", "storey 1"}
    assert seen["loops"] > 340
    assert len(pieces) >= 6


def test_the_last_floor_ends_with_the_warden_three_doors_and_the_exit():
    rules = rules_of("delve")
    level = well_made(rules, "1", 6)
    first, second, third = level.doors
    assert rules.monsters[level.rooms[first.rooms[0]].foe.monster].name == "Warden"
    assert (first.rooms[1], second.rooms[1]) == (second.rooms[0], third.rooms[0])
    assert rules.kinds[level.rooms[third.rooms[1]].kind].place == "exit"


def test_there_is_enough_content_and_each_piece_is_its_own():
    rules = rules_of("delve")
    for part in ("name", "quip", "pattern", "picture"):
        assert len({getattr(monster, part) for monster in rules.monsters}) == len(rules.monsters) >= 18
    assert len({kind.picture for kind in rules.kinds}) == len(rules.kinds) >= 30
    assert all(kind.used for kind in rules.kinds if kind.loot or kind.interact)
    assert len({relic.effects for relic in rules.relics}) >= 15
    assert len({recipe.colour for recipe in rules.stages}) == 6
