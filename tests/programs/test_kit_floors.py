"""The test kit's wards, hearings, instruments and bosses."""

import pytest
from support.command_line import write_pack

from underlock import PackError
from underlock.testing import hearing, instrument, monster, relic, room, scene, tile, ward

RAT, OGRE = monster("Rat", threat=1), monster("Ogre", threat=3)


def test_a_list_is_taken_wherever_names_are():
    def fight(**keys):
        return scene("s g", "descent", g=monster("Gnome", hp=9, **keys)).play("east").view.foe

    listed = fight(pattern=["jab 2", "crush 5"], traits=["Explosive", "Regrowing"])
    assert listed == fight(pattern="jab 2, crush 5", traits="Explosive, Regrowing")
    assert [trait.name for trait in listed.traits] == ["Explosive", "Regrowing"]
    charm = relic("Charm", ["+2 max HP.", "When you drink: +1 healing."])
    game = scene("s a", "descent", relics=charm, a=[room("Till", loot="Rob", loot_gives=["9 gold", "2 oil"])], gold=0)
    assert game.view.hero.max_hp == scene("s", "descent").view.hero.max_hp + 2
    assert game.play("east loot").view.hero.gold == 9


def test_a_pack_s_habit_and_hearing_are_called_by_their_names(tmp_path):
    habits = "[shy]\nrule: always on a corner\nbrief: in corners"
    write_pack(tmp_path / "descent", Habits=habits, Hearings="[east]\ntext: East.\nmap:\n |@ 3")
    game = scene("s r", "descent", folder=tmp_path, hearing="east", r=monster("Rat", threat=1, habit="shy"))
    assert (game.view.census[0].rule.brief, game.view.room.noise) == ("in corners", 3)


def test_a_ward_is_drawn_in_brackets():
    drawn = scene("s [2] [.]\nn n n", "descent").view
    assert drawn == scene("s a b\nn n n", "descent", a=ward(2), b=ward()).view
    assert (len(drawn.wards), drawn.room.noise) == (2, 2)


@pytest.mark.parametrize(
    ("keys", "noise"),
    [
        ({}, 4),
        ({"hearing": "bellower"}, 11),
        ({"hearing": hearing("lopsided", map=["2 @ -1"])}, -1),
        ({"hearing": hearing("heads", map="1 @ 1", counts_heads=True)}, 2),
        ({"hearing": hearing("ahead", map="@ 1", turns=True), "way_on": "west"}, 1),
    ],
)
def test_a_scene_has_the_hearing_that_it_is_given(keys, noise):
    assert scene("r @ o", "descent", r=RAT, o=OGRE, **keys).view.room.noise == noise


def test_a_star_is_a_special_room():
    assert scene("r @ o*", "descent", hearing="marble", r=RAT, o=OGRE).view.room.noise == 7
    assert scene("r-@-o", "descent", hearing="marble", r=(RAT, tile()), o=OGRE).view.room.noise == 5
    with pytest.raises(ValueError, match="special room"):
        scene("@ n*", "descent")


def test_an_instrument_is_given_by_name_or_made_anew():
    probe = instrument("Probe", map="@ . 2", aimed=True, oil=3)
    game = scene("@-n-o\n|\nr", "descent", instruments=[probe, "plumb line"], oil=9, r=RAT, o=OGRE)
    after = game.play("listen 1 east")
    assert (after.view.room.clues[-1].totals, after.view.hero.oil) == ((6,), 6)
    assert game.play("listen 2").view.room.clues[-1].totals == (1,)
    assert game.play("listen 2 east").view.room.at == (1, 0, 0)
    assert scene("s", "descent", instruments=[]).view.hero.instruments == ()
    with pytest.raises(ValueError, match="not an instrument"):
        scene("s", "descent", instruments="Kazoo")
    with pytest.raises(PackError, match="map"):
        scene("s", "descent", instruments=instrument("Kazoo", oil=1))


def test_a_monster_of_threat_4_is_hunted_and_loses_a_move_to_each_guard():
    boss = monster(
        "Dean", threat=4, hp=30, voice=7, habit="wall hugger", pattern="jab 1, crush 9", guards_take=["crush"]
    )
    game = scene("s r b >", "descent", r=RAT, b=boss)
    line = game.view.census[-1]
    assert (line.threat, line.voice, line.is_boss, line.rule.target, game.view.floor.hunts) == (
        4,
        7,
        True,
        "outer wall",
        True,
    )
    assert all(each.place != "lair" for each in game.view.rooms)
    game = game.play("ambush east 1")
    assert game.view.room.noise == 7
    assert {move.name for move in game.play("ambush east 4").view.foe.moves} == {"jab", "falter"}
    assert scene("s n 4", "descent").view.census[0].is_boss
