"""Each rule of the maze."""

from support.runs import names, refusal, rules_of, wander

from underlock import new_game, observe
from underlock.testing import Game, room, scene

DESK = room("Desk", text="Shut.", used="Open.", loot_gives="10 points, Small Key", loot_says="A key!")
CHEST = room("Chest", interact_needs="Small Key", interact_hints="It has a small keyhole.", interact_gives="30 points")


def test_not_every_neighbour_is_joined():
    game = scene("@ n\n| |\nn-n", "maze")
    assert refusal(game, "east") == "no_way"
    assert game.play("south east north").view.at == (1, 0, 0)


def test_loot_answers_with_text_pays_once_and_changes_the_room():
    game = scene("@-a", "maze", a=DESK).play("east loot")
    assert "A key!" in game.text
    assert (game.view.hero.score, names(game.view.hero.pack), game.view.room.text) == (10, ["Small Key"], "Open.")
    assert refusal(game, "loot") == "used"


def test_an_interaction_hints_at_the_thing_that_it_needs():
    game = scene("a-@-b", "maze", a=DESK, b=CHEST)
    assert refusal(game.play("east"), "interact") == "needs"
    assert game.play("east").play("interact").text == "It has a small keyhole."
    opened = game.play("west loot east east interact")
    assert opened.view.hero.score == 40
    assert refusal(opened, "interact") == "used"


def test_what_a_room_does_not_allow_is_refused():
    game = scene("@-x", "maze")
    assert [refusal(game, verb) for verb in ("loot", "interact", "exit")] == ["no_loot", "no_interaction", "no_exit"]


def test_the_inventory_has_no_limit():
    hoard = room("Hoard", loot_gives=", ".join(f"Thing {letter}" for letter in "abcdefghijkl"))
    assert len(scene("@-a", "maze", a=hoard).play("east loot").view.hero.pack) == 12


def test_only_exit_in_the_exit_room_ends_the_game_with_its_text_and_the_score():
    there = scene("@-a-x", "maze", a=DESK).play("east loot east")
    assert there.view.phase == "explore"
    done = there.play("exit")
    assert done.view.phase == "won"
    assert done.events[0].text in done.text
    assert done.text.endswith("Final score: 10.")


def test_the_built_in_maze_has_three_storeys_and_every_point_can_be_won():
    steps = list(wander("maze", 0, slips=0))
    view = observe(steps[-1][2])
    assert (view.phase, view.hero.score) == ("won", 500)
    assert len(view.rooms) >= 24
    assert len({room.at[2] for room in view.rooms}) == 3
    assert all(room.name and room.text and room.picture.rows for room in view.rooms)
    assert [room.place for room in view.rooms].count("exit") == 1
    climbs = {(str(c), observe(b).at[2] - observe(a).at[2]) for a, c, b, _ in steps if str(c) in ("up", "down")}
    assert climbs == {("up", 1), ("down", -1)}


def test_the_name_the_description_and_the_ways_out_stay_on_show():
    game = Game(*new_game(rules_of("maze"), 0))
    for shown in (game.view.room.name, game.view.room.text[:20], "Ways out: "):
        assert shown in game.play("loot interact exit").screen()
