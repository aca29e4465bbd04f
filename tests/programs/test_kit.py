"""The test kit follows the real rules, and says so when it is asked for what cannot be."""

import pytest
from support.command_line import write_pack
from support.runs import names

from underlock import Ambush, Attack, Go, Try, Use, deduce, dump_state, imagine, load_rules, load_state, observe
from underlock.testing import door, item, monster, relic, room, scene, tool

pytestmark = pytest.mark.filterwarnings("error")


def test_commands_are_taken_as_values_or_text():
    game = scene("s n m", m=monster(hp=1))
    played = [game.play(Go("east"), "east", Attack("sword")), game.play([Go("east"), Go("east"), "sword"])]
    assert [each.state for each in played] == [game.play("east east sword").state] * 2


def test_a_pack_s_own_moves_can_be_named(tmp_path):
    rules = load_rules(
        "delve", write_pack(tmp_path / "p", Numbers="[move: sap]\ndamage: 9\nsnuffs: 3\n[move: jab]\nguards: yes")
    )
    moves = scene("s m", rules, m=monster(pattern="sap 2")).play("east").view.foe.moves
    assert (moves[0].snuffs, scene("s m", rules, m=monster(pattern="jab 2")).play("east").view.foe.moves[0].guards) == (
        3,
        True,
    )


@pytest.mark.parametrize(("drawing", "way"), [("sDv", "east"), ("vDs", "west")])
def test_a_spoiled_vault_keeps_nothing(drawing, way):
    game = scene(drawing, "delve", D=door("combo", 4, fuse=1), v=item("Whetstone")).play(way)
    assert (names(game.play(Try(4)).view.hero.pack), game.play(Try(1), Try(4)).view.hero.pack) == (["Whetstone"], ())


def test_a_plumb_line_in_the_pack_surveys():
    assert len(scene("s n n", "delve", pack=[item("Plumb Line")]).view.rooms) == 3


@pytest.mark.parametrize(
    ("build", "said"),
    [
        (lambda: scene("s n", "delve", pack=[item("Crowbarr")]), 'mean "Crowbar"'),
        (lambda: scene("s n", oil=5), "no lamp"),
        (lambda: scene("s n", hp=0), "hp=0"),
        (lambda: scene("s n", hp=99), "hp=99"),
        (lambda: scene("s n", "delve", level=7), "no level 7"),
        (lambda: scene("s n", pack=[item("Cap", "armor")] * 6), "only 5"),
        (lambda: scene("s m", "maze"), "no fights"),
        (lambda: scene("s m", m=monster(hp=0)), "at least 1"),
        (lambda: scene("s m", "descent", m=monster("Flour Weevle")), 'mean "Flour Weevil"'),
        (lambda: scene("s m", "descent", m=monster(habit="indoor")), "loses its habit"),
        (lambda: scene("s n", "descent", relics=["Grapevin"]), 'mean "Grapevine"'),
    ],
)
def test_what_no_real_game_could_have_is_warned_of_at_the_test_s_own_line(build, said):
    with pytest.warns(UserWarning, match=said) as caught:
        assert build().view.turn == 0
    assert caught[0].filename == __file__


def test_a_scene_of_the_descent_has_its_noise_census_and_ambush():
    game = scene("s n n\nn n 2\nn n >", "descent", level=4).play("east")
    view = game.view
    assert (view.room.noise, [(line.threat, line.left) for line in view.census]) == (2, [(2, 1)])
    assert [room.at for room in view.rooms if room.place == "stair"] == [(2, 2, 0)]
    assert not any(room.threat for room in view.rooms)
    assert {each.at: each.threats for each in deduce(game.play("east").view)}[2, 1, 0] == (2,)
    foe = game.play("east", Ambush("south", 2)).view.foe
    assert (foe.status.stunned, foe.hp) == (True, view.census[0].foe.hp)
    assert (observe(imagine(game.state, 1)), load_state(dump_state(game.state))) == (view, game.state)


def test_a_habit_that_the_drawing_breaks_is_not_in_the_census():
    weevil = monster("Flour Weevil")
    habits = [scene(drawing, "descent", w=weevil).view.census[0].habit for drawing in ("s w", "snn\nnwn\nnnn")]
    assert habits == ["always along the outer wall", "anywhere"]


def test_heroes_tools_relics_and_traits():
    game = scene(
        "s m",
        "descent",
        hero="Poacher",
        tools=["Fireball", tool("Kick", damage=7, cooling=2)],
        pack=[relic("Boot", "When you hit: deal 1."), item("Health Potion")],
        m=monster(hp=20, pattern="parry 2", traits="Padded"),
    ).play("east", Use(2))
    hero = game.view.hero
    assert (hero.name, names(hero.tools), names(hero.relics), hero.cooling) == (
        "Poacher",
        ["Fireball", "Kick"],
        ["Boot"],
        (0, 0, 2),
    )
    assert (game.view.foe.hp, names(hero.pack)) == (16, ["Health Potion"])


def test_the_turnkey_a_vault_s_cards_the_stair_and_a_boss():
    assert scene("s n n", "descent", oil=0).view.turnkey.at == (0, 0, 0)
    vault = scene("s v", "descent", v=room("Vault", loot_gives="relic")).play("east loot")
    assert (vault.view.choice.kind, vault.view.hero.relics) == ("reward", ())
    assert scene("s >", "descent").play("east down choose 1").view.hero.level == 2
    lock = next(each.name for each in load_rules("descent").monsters if each.tumblers)
    fight = scene("s b", "descent", b=monster(lock)).play("east").view
    assert (fight.foe.threat, Try(1) in fight.commands) == (4, True)


def test_a_folder_that_is_given_as_the_hero_s_pack_is_pointed_to_its_own_argument(tmp_path):
    with pytest.raises(TypeError, match="use folder="):
        scene("s n", pack=tmp_path)
    with pytest.warns(UserWarning, match="use folder=|has no item") as said:
        scene("s n", pack=str(tmp_path))
    assert "use folder=" in str(said[0].message)
