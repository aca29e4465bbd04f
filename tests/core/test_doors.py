"""The escape, and each kind of door."""

import pytest
from support.runs import of_type, refusal, rules_of, solve, wander

from underlock import Faced, Opened, Tried, new_game, observe
from underlock.core.doors import MECHANISMS
from underlock.core.doors.listed import Listed
from underlock.testing import Game, door, scene


def facing(prop):
    return scene("@Dn", "maze", D=prop).play("east")


def clues(prop, *options):
    return [event.clue for event in of_type(facing(prop).play(" ".join(f"try {n}" for n in options)), Tried)]


def test_the_escape_is_three_doors_of_any_of_five_kinds_and_then_a_congratulation():
    kinds = []
    for seed in range(40):
        steps = list(wander("escape", seed, slips=0))
        opened = [event.kind for *_, events in steps for event in events if isinstance(event, Opened)]
        assert len(opened) == 3
        assert {observe(before).phase for before, *_ in steps} == {"door"}
        assert [*dict.fromkeys(observe(before).at[0] for before, *_ in steps)] == [0, 1, 2]
        assert steps[-1][3][-1].text.startswith("Congratulations")
        kinds.append(opened)
    assert {kind for three in kinds for kind in three} == {"basic", "locked", "deadbolt", "combo", "code"}
    assert any(len(set(three)) < 3 for three in kinds)


def test_an_escape_door_is_examined_at_once_and_cannot_be_left_or_forced():
    game = Game(*new_game(rules_of("escape"), 1))
    assert of_type(game, Faced)[0].first
    assert [refusal(game, verb) for verb in ("leave", "force", "east")] == ["not_allowed", "not_allowed", "at_door"]


def test_a_choice_out_of_range_is_refused_and_tries_are_unlimited():
    game = facing(door("combo", 7))
    assert refusal(game, "try 0") == refusal(game, "try 11") == "no_such"
    assert game.play("try 1 " * 40 + "try 7").view.at == (1, 0, 0)


def test_basic():
    assert facing(door("basic", 2)).view.door.options == ("push", "pull")
    assert clues(door("basic", 2), 1, 2) == ["no", None]
    assert facing(door("basic", 2)).play("try 1").text == "You push the door: try the other way."


def test_locked():
    assert facing(door("locked", 3)).view.door.options == ("mat", "flower pot", "fake rock")
    assert clues(door("locked", 3), 1, 2, 3) == ["no", "no", None]


def test_deadbolt_in_the_worked_case():
    assert clues(door("deadbolt", (0, 1)), 1, 1, 2) == [0, 1, None]
    assert facing(door("deadbolt", (0, 1))).play("try 1").view.door.marks == ()


def test_combo():
    assert clues(door("combo", 7), 5, 9, 7) == ["higher", "lower", None]
    assert facing(door("combo", 7)).play("try 5").text.endswith("too low.")


def test_code():
    game = facing(door("code", (1, 0, 1)))
    assert (game.view.door.marks, game.play("try 2").view.door.marks) == ((0, 0, 0), (0, 1, 0))
    assert clues(door("code", (1, 0, 1)), 2, 2, 1, 3) == [0, 1, 2, None]


def test_a_lever_flips_its_neighbours_too():
    game = facing(door("levers", (1, 0, 1, 0)))
    assert (game.view.door.marks, game.play("try 3").view.door.marks) == ((0, 1, 0, 0), (0, 0, 1, 1))
    assert clues(door("levers", (1, 0, 1, 0)), 3, 1) == [2, None]


def test_runes_count_the_right_places_and_the_wrong():
    prop = door("runes", (1, 0, 2))
    tries = [
        facing(prop).view.door.options.index(runes) + 1 for runes in ("sun moon star", "moon wave sun", "moon sun star")
    ]
    assert clues(prop, *tries) == [(1, 2), (1, 1), None]


def test_the_classic_pars_are_the_most_tries_needed():
    props = (door("basic", 1), door("locked", 1), door("deadbolt", (1, 1)), door("combo", 1), door("code", (1, 1, 1)))
    assert [facing(prop).view.door.par for prop in props] == [2, 3, 3, 4, 5]


LISTED = [(kind, size) for kind, m in MECHANISMS.items() if isinstance(m, Listed) for size in m.sizes]


@pytest.mark.parametrize(("kind", "size"), LISTED)
def test_reasoning_opens_every_door_within_par_and_none_starts_open(kind, size):
    for secret in MECHANISMS[kind].secrets(size):
        game = facing(door(kind, secret, size=size))
        assert kind not in ("deadbolt", "code") or any(secret)
        assert kind != "levers" or not all(game.view.door.marks)
        for _ in range(game.view.door.par):
            game = game.play(f"try {solve(game.view.door)}") if game.view.door else game
        assert of_type(game, Opened)[0].within_par, secret
