"""What a newcomer types and reads between the lessons and the second floor."""

import re
from itertools import pairwise

import pytest
from msgspec.structs import replace
from support.descent import descent_rules
from support.hunted import hunted
from support.plain import in_hand, typing
from support.sittings import said, sitting

from underlock import make_bot, new_game, observe, step
from underlock.core.knowledge.pencil import reckon
from underlock.core.model.commands import GO, attack_commands
from underlock.narration.builds import glossary, round_sentence
from underlock.narration.cards import choice_title
from underlock.narration.floor import clue_sentence
from underlock.narration.story import Line
from underlock.narration.tips import OF_THE_SCREEN, TAUGHT_BY_LESSONS
from underlock.play.lessons import Lessons
from underlock.play.played_game import PlayedGame
from underlock.storage.settings import mark_told, tips_told
from underlock.storage.snapshot import Notes
from underlock.ui.panels.log import log_rows


def lesson(number):
    lessons = Lessons()
    lessons.begin(number - 1)
    return lessons


@pytest.mark.parametrize(
    "typed", ["mark c1 1, walk in", "mark c1 1, go in", "catch c1", "mark c1 1, ambush c1", "mark c1 1, walk east"]
)
def test_a_catch_can_be_said_in_several_ways(typed):
    assert "comes quietly" in typing(lesson(1), "east", *typed.split(", "))[-1]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("walk in", "No room next to you is marked"),
        ("ambush c1", "Say what is in C1 first"),
        ("mark c1 3, catch c1", "too strong to catch"),
        ("catch b2", "nothing to catch"),
        ("xyzzy", "mark, hint"),
    ],
)
def test_a_phrase_that_would_be_a_guess_takes_no_turn(typed, answer):
    game = lesson(2)
    assert answer in typing(game, "east", *typed.split(", "))[-1]
    assert game.view.turn == 1


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("thunderclap", "cancel its move"),
        ("the rod", "your whole row"),
        ("boss", "Governor"),
        ("bruise", "added to your next hit"),
        ("suppose", "keep or drop"),
        ("(", "Nothing here is called"),
    ],
)
def test_help_with_a_name_answers_as_about_does(name, answer):
    helped, asked = typing(in_hand(hunted(), 1), f"help {name}", f"about {name}")
    assert answer in helped
    assert helped == asked


def test_help_is_short_and_leads_to_every_command():
    short, whole = typing(in_hand(hunted(), 1), "help", "help commands")
    assert len(short.split()) < 80
    assert "help commands" in short
    assert "compare b2 c2" in whole


@pytest.fixture(scope="module")
def states():
    """A careful run, as far as the third floor."""
    bot, found = make_bot("careful", 1), [new_game(descent_rules(), 1)[0]]
    while (view := observe(found[-1])).hero.level < 3 and not view.over:
        found.append(step(found[-1], bot(view))[0])
    return [(state, observe(state)) for state in found]


def test_a_monster_s_rules_and_the_tools_are_read_once_and_again_on_request(states):
    state, view = next((s, v) for s, v in states if v.foe and v.foe.traits and v.foe.hp > 8 and not v.foe.status.rounds)
    game = PlayedGame(state, Notes())
    first, second, again = typing(game, "", "pole", "")
    assert [view.foe.traits[0].text in each for each in (first, second, again)] == [True, False, True]
    assert view.hero.tools[0].text not in second
    assert "Thunderclap: Deal 1, and cancel its move." in typing(lesson(6), "east", "mark c1 3", "east")[-1]


def test_the_floors_on_offer_are_brief_with_the_boss_once_and_details_on_request(states):
    state, view = [(s, v) for s, v in states if v.choice and v.choice.kind == "floor"][-1]
    offer, first, boss = typing(PlayedGame(state, Notes()), "", "about 1", "help boss")
    *kinds, quarry = view.choice.options[0].census
    assert len(offer.split()) < 150
    assert offer.count(f"{quarry.name}, with") == offer.count(quarry.name) == 1
    assert all(kind.name in first and kind.name not in offer for kind in kinds)
    assert quarry.foe.moves[0].name in boss


def test_a_choice_of_cards_says_what_earned_it_and_explains_its_words_afterwards(states):
    titles = set()
    for (_, before), (state, view) in pairwise(states):
        if view.choice and view.choice.kind == "reward":
            titles.add(title := choice_title(view, view.choice))
            assert ("taking the stair" in title) == (view.hero.level > before.hero.level)
            assert ("roll call" in title) == bool(before.choice and before.choice.at)
            (shown,) = typing(PlayedGame(state, Notes()), "")
            for meaning in glossary([card.text for card in view.choice.options[:-1]], view.stats.options):
                assert shown.index(meaning) > shown.index(view.choice.options[-1].name)
    assert {"Choose one, for taking the stair", "Choose one, for a perfect roll call"} <= titles


@pytest.mark.parametrize(
    ("relic", "meaning"), [("Forged Warrant", "monsters around it"), ("Sucker Punch", "only part")]
)
def test_the_words_of_a_rare_relic_are_explained(relic, meaning):
    rules = descent_rules()
    text = next(each.text for each in rules.relics if each.name == relic)
    assert meaning in " ".join(glossary([text], rules.options))


def test_a_preview_tells_of_a_doubling_and_of_a_fire_that_goes_out():
    game = lesson(6)
    typing(game, "east", "mark c1 3", "east")
    view = game.view
    pole = attack_commands(view.stats.attacks)[0]

    def preview(off_guard=False, **status):
        foe = replace(view.foe, off_guard=off_guard, status=replace(view.foe.status, **status))
        return round_sentence(replace(view, room=replace(view.room, foe=foe)), foe, pole)

    assert preview().startswith("It drops 20 → 17, and you lose nothing. Its")
    assert "20 → 10, and you lose nothing. Bruise: +2 damage. Distracted: the hit does double." in preview(True, mark=2)
    assert ["the fire goes out" in preview(burn=burn) for burn in (1, 2)] == [True, False]


def test_a_clue_that_a_monster_gave_away_is_said_to_be_that(states):
    view = next(view for _, view in states if any(line.foe.traits for line in view.census))
    trait = next(trait for line in view.census for trait in line.foe.traits)
    clue = replace(view.clues[0], source=trait.name)
    view = replace(view, rooms=tuple(replace(room, clues=(clue,) * (room.at == clue.at)) for room in view.rooms))
    assert re.match(rf"The {trait.name} monster at \w\d gave away a total", clue_sentence(view, reckon(view, {}), clue))


def rows_of(log, height):
    return ["".join(text for text, _ in row).strip() for row in log_rows(log, 30, height)]


@pytest.mark.parametrize("height", range(2, 9))
def test_the_log_never_begins_in_the_middle_of_a_sentence(height):
    long = (Line("One thing happens, and it takes a while to tell. Then comes another, just as long."), Line("Last."))
    for log in ([long], [long, (Line("New."),)], [long, long]):
        assert rows_of(log, height)[0].startswith(("One", "Then", "Last"))


def test_a_tip_outstays_older_news_but_not_for_long():
    tip, steps = (
        (Line("Tip: This takes two rows of the log to tell.", "tip"),),
        [(Line(f"Step {n}."),) for n in range(4)],
    )
    assert " ".join(rows_of([steps[0], tip, *steps[1:3]], 3)) == f"{tip[0].text} Step 2."
    assert rows_of([steps[0], tip, *steps[1:]], 3) == ["Step 1.", "Step 2.", "Step 3."]


@pytest.mark.parametrize("held_back", [frozenset(), OF_THE_SCREEN])
def test_floor_1_explains_the_roll_call_first_and_then_its_signs_a_line_at_a_time(held_back):
    for name in TAUGHT_BY_LESSONS:
        mark_told(name)
    lobby, session = sitting("descent", seed="1")
    session.hold_back(held_back)
    assert "to your map" not in said(session)
    there = next(way for way in session.view.room.ways if session.view.known.get(way.to) == 0 and not way.door)
    start = session.view.at
    for _ in range(14):
        way = next(way for way in session.view.room.ways if way.to in (start, there.to))
        session.play(GO[way.direction])
    lobby.close()
    tips = [entry[0].text for entry in session.log if entry[0].text.startswith("Tip:")]
    assert "roll call" in tips[0]
    assert {"landmark", "vault sign"} <= tips_told()
    assert ({"oil needed", "grade"} & tips_told()) == {"oil needed", "grade"} - held_back
