"""What a boss loses: a move for each guard, and a trait when the wards open."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from support.command_line import write_pack
from support.runs import of_type
from support.thorough import floor_of, thorough

from underlock import Opened, PackError, Try, forecast, load_rules
from underlock.narration.hunt import prospect
from underlock.testing import door, monster, scene, ward
from underlock.ui.screens.about import about_options

FLOORS = "[Hall]\ndepths: 1-2\nsize: 5x5\nmonsters: 3, 2, 0\noil: 60\nforce: 3\nwards: 3"
TRAITS = "[Sealed]\nuntil the wards open: yes\neffect: When it strikes: +10 harm."
BESTIARY = """
[Rat]
threat: 1
hp: 1

[Dog]
threat: 2
hp: 1

[Governor]
boss on floor: 2
hp: 100
pattern: strike 3
traits: Sealed
phase 2 at: 80
phase 2 pattern: jab 2
"""
SAID = "Until the wards are open: When it strikes: +10 harm."


@cache
def rules():
    with TemporaryDirectory() as folder:
        heroes = "[Porter]\nhp: 200\nweapon: Key\ndamage: 10"
        write_pack(Path(folder) / "descent", Floors=FLOORS, Traits=TRAITS, Bestiary=BESTIARY, Heroes=heroes)
        return load_rules("descent", folder)


def between(boss):
    """The wards' lock is to the west, and the boss to the east."""
    return scene(">D@-b w", rules(), D=door("wards", force=3), w=ward(1), b=boss)


def opened(game, by="try"):
    at_door = game.play("west")
    inside = at_door.play(Try(1 + at_door.view.door.options.index("1")) if by == "try" else by)
    assert of_type(inside, Opened)
    return inside.play("east")


def blows(game, rounds):
    harms = []
    for _ in range(rounds):
        before, game = game.view, game.play("sword")
        harms.append(before.hero.hp - game.view.hero.hp)
        assert forecast(before, "sword").blow == (harms[-1], harms[-1])
    return harms


@pytest.mark.parametrize("by", ["try", "force"])
def test_such_a_trait_holds_in_every_phase_until_the_wards_are_open(by):
    shut = between(monster("Governor"))
    after = opened(shut, by)
    assert (blows(shut.play("east"), 4), blows(after.play("east"), 4)) == ([13, 13, 12, 12], [3, 3, 2, 2])
    assert [trait.text for trait in shut.view.census[-1].foe.traits] == [SAID]
    assert after.view.census[-1].foe.traits == after.play("east").view.foe.traits == ()


def test_a_boss_that_was_run_from_loses_the_trait_on_the_map_too():
    def traits(game):
        return [trait.name for room in game.view.rooms if room.foe for trait in room.foe.traits]

    fled = between(monster("Governor")).play("east flee")
    assert (traits(fled), traits(opened(fled))) == (["Sealed"], [])


def test_warded_doubles_a_boss_s_blows_and_an_ordinary_trait_outlasts_the_wards():
    shut = between(monster("Dean", threat=4, hp=100, pattern="strike 3", traits="Warded, Steadfast"))
    after = opened(shut).play("east")
    assert (blows(shut.play("east"), 1), blows(after, 1)) == ([6], [3])
    assert [trait.name for trait in after.view.foe.traits] == ["Steadfast"]


def test_the_wards_of_the_floor_above_take_nothing_from_the_boss_below():
    step = next(each for each in thorough(floor_of(rules(), 1, 1, 0)) if each.of_type(Opened))
    assert [trait.name for trait in step.after.boss_ahead.foe.traits] == ["Sealed"]


def test_the_hunt_tells_of_the_trait_only_while_the_boss_has_it():
    shut, plain = between(monster("Governor", guards_take="strike")), between(monster("Dean", threat=4))
    for game, has in ((shut, True), (opened(shut), False), (plain, False)):
        assert (SAID in prospect(game.view, (2, 0, 0))) == has
        (hunt,) = [option.about for option in about_options(game.view) if option.label == "The hunt"]
        assert (SAID in hunt) == has


def test_only_a_trait_can_last_until_the_wards_open(tmp_path):
    write_pack(tmp_path / "descent", MoreSentences="[Hard]\neffect: -1 max HP.\nuntil the wards open: yes")
    with pytest.raises(PackError, match='cannot have "until the wards open"'):
        load_rules("descent", tmp_path)


def test_a_move_that_a_guard_takes_falters_for_a_third_of_its_harm_and_does_nothing_else():
    boss = monster("Dean", threat=4, hp=100, pattern="jab 1, drain 11, strike 9", guards_take="drain, strike")
    whole = scene("@ b", rules(), b=boss).play("ambush east 4 sword")
    weak = scene("@ 1 b", rules(), b=boss).play("ambush east 1 ambush east 4 sword")
    assert [move.name for move in weak.view.foe.moves] == ["falter", "strike", "jab"]
    assert (blows(whole, 2), blows(weak, 2)) == ([11, 9], [3, 9])
    assert (whole.play("sword").view.foe.hp, weak.play("sword").view.foe.hp) == (91, 80)


@pytest.mark.parametrize("size", [(80, 24), (110, 36), (140, 44)])
def test_a_boss_s_next_phase_is_in_sight_however_much_else_there_is_to_say(size):
    drawing = "\n".join(["s t n >", *["n n n n"] * 5])
    game = scene(drawing, "descent", t=monster("Mother Tallow"), pack=["Health Potion"], relics=["Slow Match"])
    game = game.play("ambush east 4")
    name = f"At {game.view.foe.phases[0].hp} HP"
    assert (f"Tab: {name}" if size == (80, 24) else f"{name}:") in game.screen(*size)


@pytest.mark.parametrize("boss", ["Quartermaster", "Mother Tallow", "Warden", "Hanging Judge", "Great Tumbler"])
def test_each_of_a_boss_s_rules_is_whole_or_only_named_in_the_smallest_window(boss):
    drawing = "\n".join(["s t n >", *["n n n n"] * 5])
    game = scene(drawing, "descent", t=monster(boss), pack=["Health Potion"]).play("ambush east 4")
    panel = " ".join(word for line in game.screen().splitlines() for word in line[41:].strip("│ ").split())
    for trait in game.view.foe.traits:
        assert f"{trait.name}: {trait.text}" in panel or trait.name in panel.partition("Tab: ")[2]
