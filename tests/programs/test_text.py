"""Playing by text: commands, `describe`, the page of rules and the shortcuts."""

import re
import statistics

import pytest
from support import reader
from support.command_line import frames, underlock
from support.runs import GAMES, commands_of, rules_of, wander

from underlock import (
    HEARINGS,
    Called,
    Forecast,
    Refused,
    Unknown,
    describe,
    describe_rules,
    forecast,
    imagine,
    new_game,
    observe,
    parse_command,
    play_text,
    step,
)
from underlock.content.drawn_puzzle import read_puzzle
from underlock.core.knowledge.pencil import reckon
from underlock.testing import door, instrument, scene


@pytest.mark.parametrize("game", ["descent", *GAMES])
def test_step_and_forecast_take_text(game):
    state, _ = new_game(rules_of(game), 1)
    for command in commands_of(game, 1)[:40]:
        typed = f" {str(command).upper()}\n"
        assert forecast(observe(state), typed) == forecast(observe(state), command)
        assert step(state, typed) == step(state, command)
        assert (step(state, "dance"), forecast(observe(state), "dance")) == ((state, (Refused("unknown"),)), Forecast())
        state, _ = step(state, command)


@pytest.mark.parametrize("hearing", HEARINGS)
def test_the_text_alone_solves_a_puzzle_in_few_answers_with_no_memory(hearing):
    state = new_game(rules_of("puzzle", hearing=hearing), 1)[0]
    for _ in range(25):
        if (view := observe(state)).over:
            break
        text = describe(view)
        assert len(text) < 3000
        state, events = play_text(state, reader.answer(text))
        assert not isinstance(events[-1], Refused), (text, events)
    assert (view.phase, view.sheet.called, view.sheet.slips, view.sheet.guesses) == ("won", True, (), ())


@pytest.mark.parametrize("game", ["descent", "puzzle", *GAMES])
def test_describe_offers_exactly_the_legal_commands_in_about_two_kilobytes(game):
    sizes = []
    for _, _, state, events in wander(game, 2, 250, slips=0.1):
        view = observe(state)
        text = describe(view)
        offered = [
            part.partition(":")[0] for line in text.partition("\nCommands:\n")[2].splitlines() for part in split(line)
        ]
        if found := re.search(r"(?m)^try 1 to try (\d+):", text):
            offered += [f"try {number + 1}" for number in range(int(found[1]))]
        assert sorted(each for each in offered if not isinstance(parse_command(each), Unknown)) == sorted(
            map(str, view.commands)
        )
        assert describe(view, events).endswith(text)
        sizes.append(len(text.encode()))
    assert statistics.median(sizes) < (3000 if game == "descent" else 2000)
    assert max(sizes) < 5500
    assert "Only the last line" in describe_rules(state.rules)


def split(line):
    return line.split("; ") if line.startswith("try") else [line] if ":" in line else line.split(", ")


def test_describe_tells_nothing_hidden():
    for number, (state, *_) in enumerate(wander("puzzle", "a secret seed", slips=0)):
        if number % 12 == 0:
            assert describe(observe(state)) == describe(observe(imagine(state, 1)))
            assert "secret" not in describe(observe(state)) + describe_rules(state.rules)


def test_the_dials_and_the_roll_call_can_be_answered_by_plain_commands_from_the_text():
    phases = set()
    for state, command, _, _ in wander("puzzle", 1, slips=0):
        view = observe(state)
        text = describe(view)
        if view.door or view.choice:
            proved = reader.proved_in(text)[0]
            if view.door:
                dials = " ".join(str(proved[name]) for name in reader.rooms_after("The dials are for", text))
                assert f"{command}: {dials}" in text
            else:
                assert str(command) == f"choose {1 + proved[re.search(r'What is in (..)', text)[1]]}"
            phases.add(view.phase)
    assert phases == {"door", "choice"}


PANTRY = """[The pantry]
habit 3: indoor
map:
  |@  .  1    .  >
  |.  . [3]   .  2
  |._ ~  .  | 1 [1]
  |.  2! .    .  .
"""


@pytest.fixture
def pantry(tmp_path):
    (tmp_path / "pantry.txt").write_text(PANTRY)
    return new_game(read_puzzle(tmp_path / "pantry.txt"), 1)[0]


def after(state, *answers):
    for answer in answers:
        state, events = play_text(state, answer)
        assert not isinstance(events[-1], Refused), events
    return state


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("open", "Name rooms"),
        ("open z9 1", '"z9" is not understood'),
        ("open c1", "Give a threat for C1"),
        ("open c1 1 c1 2", "C1 is named twice"),
        ("open c2 0", "C2 is a ward"),
        ("open c1 3", "too strong"),
        ("open b4 1", "shows that B4 is a 2"),
        ("open d4 0", "no way to D4"),
        ("open a1", "You are at A1"),
        ("dials 3", "each of C2 and E3"),
        ("dials 3 1", "reached from D1"),
        ("call", "once its lock is open"),
        ("north", "no way north"),
        ("", "not a command"),
        ("hint", "only at a lock"),
        ("open \x1b[2J", "not understood"),
    ],
)
def test_what_cannot_be_played_gets_its_reason_and_changes_nothing(pantry, answer, reason):
    state, events = play_text(pantry, answer)
    text = describe(observe(state), events)
    assert (state is pantry, type(events[-1]), reason in text.splitlines()[0], "\x1b" in text) == (
        True,
        Refused,
        True,
        False,
    )


def test_shortcuts_walk_name_dial_and_call(pantry):
    state = after(pantry, "open clear", "I think so.\n`Open D1: 0, C1 = 1.`\n```\n")
    assert observe(state).at == (3, 0, 0)
    missed = after(state, "open a1", "dials 1 3")
    assert (len(observe(missed).sheet.slips), observe(after(missed, "open a3")).at) == (1, (0, 2, 0))
    assert "It is not 1 3." in describe(observe(after(missed, "open a1")))
    state = after(missed, "try 3 1")
    refused, events = play_text(state, "call E2 2")
    assert (refused is state, "Nothing was called" in events[0].detail) == (True, True)
    _, events = play_text(after(state, "open a1"), "call E2 2, D2 0, C3 0, D3 1, A4 0, C4 0, D4 0, E4 0, B3, A3 0")
    assert [(each.right == each.of) for each in events if isinstance(each, Called)] == [True]


@pytest.mark.parametrize(
    "answer",
    [
        "So:\n**Final answer:** `east`",
        "<answer>\nEast\n</answer>",
        "- east: B1, clear.",
        "Go east!",
        "The answer is $\\boxed{\\text{east}}$",
        "\\[\n\\boxed{east}\n\\]",
        '{"command": "east"}',
        "B1 is clear.\neast\nHope this helps!",
        "south\neast",
    ],
)
def test_an_answer_may_be_dressed_as_models_dress_them(pantry, answer):
    assert play_text(pantry, answer) == step(pantry, "east")


@pytest.mark.parametrize(
    ("answer", "read"),
    [
        ("east\nWait, that is unsafe.", '"wait, that is unsafe"'),
        ("east\nI don't trust it.", '"i don t trust it"'),
        ("east\nopne B1 0", '"opne b1 0"'),
        ("east\nsouth\nEither will do.", '"either will do"'),
        ("\x1bc" + "la" * 500, f'"c{"la" * 29}..."'),
    ],
)
def test_a_doubtful_answer_is_not_played_and_the_line_that_was_read_is_quoted(pantry, answer, read):
    state, events = play_text(pantry, answer)
    said = describe(observe(state), events).splitlines()[0]
    assert (state is pantry, said) == (True, f"That is not a command. The line that was read is {read}.")


def test_the_text_says_how_to_pass_the_stair_s_lock_and_how_to_call(pantry):
    assert "dials" not in describe(observe(pantry))
    state = after(pantry, "open clear", "open D1 0, C1 1")
    text = describe(observe(state))
    assert "E1 (stair, locked)" in text
    assert text.splitlines()[-1].startswith("dials <C2> <E3>: ")
    for answer in ("open E1 0", "open clear"):
        assert "each of C2 and E3, in that order, as in: dials 0 2" in play_text(state, answer)[1][-1].detail
    assert describe(observe(after(state, "dials 3 1"))).splitlines()[-1].startswith("call <room> <threat>")


def test_clues_that_say_the_same_are_given_once():
    repeats = 0
    for state, *_ in wander("puzzle", 1, slips=0):
        if (view := observe(state)).phase == "explore":
            said = re.findall(r"(?m)^[A-F][0-9]: (.* left for .*)$", describe(view))
            live = [(left.rooms, left.totals) for left in reckon(view, {}).left.values() if left.rooms]
            assert len(said) == len(set(said)) == len(set(live))
            repeats += len(live) - len(said)
    assert repeats


def test_the_log_gives_the_weights_of_an_instrument():
    rope = instrument("Rope", text="Tug.", oil=1, map=["-1 @ 1"])
    game = scene("2 @ 1", "descent", instruments=rope).play("listen 1")
    assert describe(game.view, game.events).startswith("Rope: a total of -1 from C1 - A1.")


def test_opening_stops_at_a_slip(pantry):
    view = observe(after(pantry, "open b1, c1 2, a2"))
    assert (view.at, view.sheet.slips) == ((1, 0, 0), ((2, 0, 0),))


def test_three_digits_at_the_wards_are_the_dials_and_not_an_option():
    state = next(state for state, *_ in wander("puzzle", 1, slips=0) if observe(state).door)
    tried = [play_text(state, text)[1][0].label for text in ("try 023", "try 0 2 3", "dials 023", "try 12", "0 2 3")]
    assert tried == ["0 2 3"] * 5


def test_a_lock_takes_an_option_in_words():
    state = scene("@Dn", "maze", D=door("pins", seed=1)).play("east").state
    option = observe(state).door.options[3]
    assert play_text(state, f"try {option}") == step(state, "try 4")


def test_brief_json_lines_give_the_text_and_take_shortcuts():
    first, second, third = frames("puzzle", ["open clear", "dance"], "--brief", "--seed", 1)
    state = new_game(rules_of("puzzle"), 1)[0]
    assert (first["rules"], "seed" in first, "rules" in second) == (describe_rules(state.rules), False, False)
    state, events = play_text(state, "open clear")
    assert (second["position"], second["turn"] > 1) == (describe(observe(state), events), True)
    assert third["position"].startswith("That is not a command.")
    assert underlock("puzzle", "--brief").returncode == 2
