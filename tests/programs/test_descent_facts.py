"""Instruments, hunted bosses and the sentences' hardships reach every kind of program."""

import re
from functools import cache

import gymnasium
import pytest
from support.runs import rules_of
from support.warded import play_through

from underlock import HEARINGS, HEROES, Ambush, Listen, Refused, describe, new_game, observe, play_text, simulate
from underlock.cli.json_view import frame
from underlock.gym import ACTIONS
from underlock.gym.observer import Observer


@cache
def run(hero=HEROES[0], sentence=0):
    """The turns of a game that gets as far as naming a boss."""
    for seed in range(40):
        turns = list(play_through(rules_of("descent", hero=hero, sentence=sentence), seed, most=250))
        if any(isinstance(command, Ambush) and command.threat == 4 for _, command, _, _ in turns):
            return turns
    raise AssertionError


@pytest.mark.parametrize(("hero", "sentence"), [("Locksmith", 0), ("Poacher", 8)])
def test_the_actions_and_the_observation_hold_them(hero, sentence):
    env, turns = gymnasium.make("Underlock/Descent-v0"), run(hero, sentence)
    observer, sections, met = Observer(turns[0][0].rules), env.unwrapped.sections, set()
    for state, *_ in turns:
        view = observe(state)
        seen = observer.array_of(view)
        part = {name: list(seen[place]) for name, place in sections.items()}
        assert seen in env.observation_space
        assert set(view.commands) <= set(ACTIONS)
        assert part["instruments"][1:3] == [view.hero.instruments[0].oil, view.hero.instruments[0].aimed]
        assert part["census"][2::6][:3] == [-1 if line.left is None else line.left for line in view.census[:3]]
        assert (part["floor"][6], part["floor"][-1]) == ((*view.floor.voices, 0)[4], sentence < 8)
        assert sum(map(bool, part["clues"][::43])) == len(view.clues)
        assert (part["ahead"][0] > 0) == bool(view.boss_ahead)
        if view.foe:
            assert part["moves"][:4] == [view.foe.first_round, *(getattr(view.foe.moves[0], n) for n in MOVE)]
            met.add(view.foe.threat)
        if view.choice and view.choice.kind == "floor":
            card = view.choice.options[0]
            assert part["ahead"][1:4] == [card.hearing and 1 + HEARINGS.index(card.hearing.name), card.grade, card.pays]
        if view.clues[-1].source == view.hero.instruments[0].name:
            assert part["clues"][43 * (len(view.clues) - 1)] == part["instruments"][0] > 0
            met.add("asked")
        met |= {"withheld"} if view.census[0].left is None else set()
    assert met >= {4, "asked", *["withheld"] * bool(sentence)}


MOVE = "exposed", "counters", "guard"


def test_json_holds_them():
    frames = [frame(observe(state), ()) for state, *_ in run("Poacher", 8)]
    first = frames[0]
    assert [(each["name"], each["aimed"]) for each in first["hero"]["instruments"]] == [("Door Knocker", True)]
    assert (first["census"][0]["left"], first["census"][0]["total"], first["hero"]["sentence"]) == (None, None, 8)
    ahead = next(each["boss_ahead"] for each in frames if each["boss_ahead"])
    hunt = next(each for each in frames if len(each["floor"]["voices"]) == 5)
    assert [(line["name"], line["threat"]) for line in hunt["census"] if line["is_boss"]] == [(ahead["name"], 4)]
    assert any(move["guard"] for move in ahead["foe"]["moves"])
    listens = [
        cost["oil"] for each in frames for name, cost in each["forecasts"].items() if name.startswith("listen 1 ")
    ]
    assert listens[0] == first["hero"]["instruments"][0]["oil"]


@pytest.mark.parametrize(("hero", "sentence"), [("Locksmith", 0), ("Poacher", 8)])
def test_the_text_holds_them(hero, sentence):
    for state, *_ in run(hero, sentence):
        view = observe(state)
        text = describe(view)
        if view.phase == "explore":
            for command in view.commands:
                assert str(command) in text
                assert not isinstance(command, Listen) or view.hero.instruments[command.number - 1].text in text
            assert re.search(rf"a {view.floor.catches} is caught. A wrong ambush costs \d+ oil", text)
            assert all(line.name in text for line in view.census)
            assert not view.boss_ahead or view.boss_ahead.foe.moves[-1].name in text
            assert not sentence or ("uncounted" in text and "could not have proved" in text)
        for card in view.choice.options if view.choice and view.choice.kind == "floor" else ():
            assert not card.hearing or (card.hearing.text in text and f"grade {card.grade}" in text.lower())
        assert "None" not in text


def test_a_shortcut_names_a_boss_only_where_there_is_one():
    turns = run("Locksmith")
    before, _, after, _ = next(turn for turn in turns if isinstance(turn[1], Ambush) and turn[1].threat == 4)
    x, y, _ = observe(after).at
    assert play_text(before, f"open {'ABCDEF'[x]}{y + 1} 4")[0] == after
    start = new_game(rules_of("descent"), 1)[0]
    way = next(way for way in observe(start).room.ways)
    assert isinstance(play_text(start, f"open {way.direction} 4")[1][-1], Refused)


def test_simulate_counts_the_use_of_instruments():
    usage = simulate(rules_of("descent", hero="Locksmith"), "careful", games=1).usage["Ear Trumpet"]
    assert (usage.used > 0, 1 <= usage.held <= 6) == (True, True)
