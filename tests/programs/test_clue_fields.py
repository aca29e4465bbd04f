"""Clues, wards, the roll call and the hero's own facts are the same in Python and in JSON."""

import json

import pytest
from support.warded import warded

from underlock import load_rules, new_game
from underlock.cli.json_view import frame
from underlock.testing import Game, door, scene, ward


def as_json(game):
    return json.loads(json.dumps(frame(game.view, game.events)))


def floor(rules):
    return scene("s-1D>\n\na   b", rules, a=ward(2), b=ward(3), D=door("wards"))


def test_the_clues_the_census_and_the_floor():
    game = floor(warded("hush")).play("ambush east 1")
    view, seen = game.view, as_json(game)
    rooms = [{"at": at, "weight": 1} for at in ([1, 0, 0], [0, 1, 0])]
    assert seen["clues"][0] == {"at": [0, 0, 0], "source": "noise", "rooms": rooms, "totals": [-1], "counts": False}
    clue = view.clues[0]
    assert (clue.at, clue.source, clue.totals, clue.counts) == ((0, 0, 0), "noise", (-1,), False)
    assert [{"at": list(room.at), "weight": room.weight} for room in clue.rooms] == rooms
    census = [(1, 1, 0), (-2, 1, 1), (3, 1, 1)]
    assert [(line["voice"], line["total"], line["left"]) for line in seen["census"]] == census
    assert [(line.voice, line.total, line.left) for line in view.census] == census
    for name, value in {"hearing": "hush", "grade": 0, "catches": 1, "hearing_text": view.floor.hears.text}.items():
        assert seen["floor"][name] == getattr(view.floor, name) == value
    assert seen["floor"]["voices"] == list(view.floor.voices) == [0, 1, -2, 3]
    facts = [("start", 0, -2), ("stair", 0, None), ("ward", 0, None), ("ward", 0, None), ("anywhere", 1, 1)]
    assert [(room["place"], room["slain"], room["noise"]) for room in seen["rooms"]] == facts
    assert [(room.place, room.slain, room.noise) for room in view.rooms] == facts
    assert {"type": "captured", "foe": view.census[0].name, "threat": 1} in seen["events"]


def test_weights_tiles_and_counts():
    marble, tally = (as_json(Game(*new_game(load_rules("puzzle", hearing=h, grade=1), 1))) for h in ("marble", "tally"))
    assert marble["floor"]["grade"] == 1
    assert all(room["weight"] == 1 + (room["at"] in marble["floor"]["tiles"]) for room in marble["clues"][0]["rooms"])
    assert tally["clues"][0]["counts"] == (tally["at"] in tally["floor"]["tiles"])
    assert marble["floor"]["tiles"]


def test_the_door_and_the_roll_call():
    game = floor("puzzle").play("ambush east 1 east hint")
    lock = as_json(game)["door"]
    assert (lock["kind"], lock["puzzle"]["wards"], lock["options"][11]) == ("wards", [[0, 1, 0], [2, 1, 0]], "2 3")
    assert lock["advice"] == as_json(game)["events"][-1]["text"]
    assert lock["advice"].endswith("Set the dials to 2 3.")
    calling = as_json(game := game.play("try 12 down choose 3"))
    assert (calling["choice"]["kind"], calling["choice"]["at"]) == ("roll call", [2, 1, 0])
    assert calling["sheet"] == {"slips": [], "guesses": [], "answers": [[[0, 1, 0], 2]], "called": False}
    end = as_json(game.play("choose 4"))
    assert end["events"][0] == {"type": "called", "right": 2, "of": 2, "perfect": True}
    assert (end["phase"], end["hero"]["oil"]) == ("won", None)


def test_the_hero_s_rule_weapon_and_sentence():
    game = scene("s n", "descent", hero="Poacher", sentence=2)
    hero, seen = game.view.hero, as_json(game)["hero"]
    knife = {"name": "Knife", "text": f"Deal {hero.weapon.high}."}
    assert seen["weapon"] == {"name": hero.weapon.name, "text": hero.weapon.text} == knife
    assert seen["rule"] == {"name": "Poacher", "text": hero.rule.text}
    assert "ambush" in hero.rule.text
    assert (seen["sentence"], hero.sentence) == (2, 2)
    assert [each["name"] for each in seen["hardships"]] == ["Short Commons", "Hard Labour"]
    maze = as_json(scene("s n", "maze"))["hero"]
    assert [maze[name] for name in ("rule", "weapon", "sentence", "hardships")] == [None, None, 0, []]


def test_a_scene_hears_as_its_puzzle_does():
    view = scene("s n n\nn n 2", load_rules("puzzle", hearing="knight", grade=1)).view
    assert (view.floor.hearing, [room.at for room in view.clues[0].rooms], view.room.noise) == (
        "knight",
        [(2, 1, 0)],
        2,
    )


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        (lambda: scene("s a", "maze", a=ward()), "has no wards"),
        (lambda: scene("sD>", "descent", D=door("wards")), "needs from 1 to 4 wards"),
        (lambda: door("wards", 3), "takes only force"),
        (lambda: ward(4), "from 0 to 3"),
    ],
)
def test_a_mistake_with_wards_in_a_scene_is_named(mistake, said):
    with pytest.raises(ValueError, match=said):
        mistake()
