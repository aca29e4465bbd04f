"""Reasoning out a floor in plain mode."""

import re
from functools import cache

import pytest
from support.command_line import lines, underlock, write_pack
from support.dealing import UNALIKE
from support.plain import converse, in_hand, truth_of, typing
from support.sweeps import sized

from underlock import HEARINGS, load_rules
from underlock.core.puzzle.grid import room_name
from underlock.narration.help import more_rules, rules_in_brief
from underlock.narration.tips import next_tip
from underlock.play.played_game import PlayedGame
from underlock.storage.snapshot import Notes
from underlock.testing import door, scene

ROOM = "[A-Z][0-9]"
SCREEN = r"\b(panels?|screen|footer|click|below|top of the map)\b|\([~>]\)"


@cache
def puzzle_rules(hearing="around"):
    return load_rules("puzzle", hearing=hearing)


def drawn(drawing, **more):
    return PlayedGame(scene(drawing.replace(".", "n"), "descent", **more).state, Notes())


def at_the_sum():
    """B1 hears 3 from C1 and C2, and B2 hears those and C3, where the census has a 1 and two 2s."""
    game = drawn("@-.-1-.\n  | | |\n.-.-2-.\n  | | |\n.-.-2->")
    typing(game, "east", "south")
    return game


def follow_hints(game, told, until=lambda view: False):
    """Play by the words of the hints alone. `told` gathers the steps of each."""
    while not until(game.view) and not game.view.over:
        steps = [(yield "hint")]
        while (count := re.match(r"Hint (\d) of (\d)", steps[-1])) and count[1] != count[2]:
            steps.append((yield "hint"))
        told.append(steps)
        if known := re.match(rf"Hint: ({ROOM}) is known", steps[-1]):
            yield f"open {known[1]}"
        elif proved := re.match(rf"Hint 4 of 4: ({ROOM}) is (clear|a \d)\.", steps[-1]):
            yield f"mark {proved[1]} {proved[2]}"
        else:
            assert re.search("(Go to|Take) the (stair|exit)", steps[-1])
            yield "open stair"
            if until(game.view):
                return
            yield "try"
            if not until(game.view):
                yield "call"


def brought_to(until, rules=None, seed=1):
    game = in_hand(rules or puzzle_rules(), seed)
    converse(game, follow_hints(game, [], until))
    return game


def made_by(terms, adds):
    """What some rooms add up to, read as they are printed."""
    found = re.findall(rf"(minus )?(twice |(\d+) times )?({ROOM})", terms)
    return sum((-1 if less else 1) * int(n or (2 if times else 1)) * adds[name] for less, times, n, name in found)


def allows(amount, total):
    figures = [int(each) for each in re.findall(r"-?\d+", amount)]
    if amount.endswith("or more"):
        return total >= figures[0]
    if amount.endswith("number"):
        return total % 2 == ("odd" in amount)
    return figures[0] <= total <= figures[1] if " to " in amount else total in figures


@pytest.mark.parametrize("hearing", sized(UNALIKE, HEARINGS))
def test_every_hearing_is_solved_by_words_and_every_printed_sum_is_true(hearing):
    game, told = in_hand(puzzle_rules(hearing), 1), []
    truth, voices = truth_of(game), game.view.floor.voices
    answers = converse(game, follow_hints(game, told))
    assert (game.view.phase, game.view.sheet.slips, game.view.sheet.guesses) == ("won", (), ())
    sums = 0
    for line in (line for answer in answers if not answer.startswith("Hint") for line in answer.splitlines()):
        adds = {room_name(at): bool(threat) if " head" in line else voices[threat] for at, threat in truth.items()}
        if found := (
            re.fullmatch(rf"{ROOM}\b.*, so (?P<terms>.*) must make (?P<amount>.*)\.", line)
            or re.fullmatch(rf"{ROOM}\b[^:]*: (?P<amount>.*?)( heads?)? left for (?P<terms>.*)\.", line)
            or re.fullmatch(rf"{ROOM} (hears|counts) (?P<amount>.*?)( heads?)?, from (?P<terms>.*)\.", line)
        ):
            assert allows(found["amount"], made_by(found["terms"], adds)), line
            sums += 1
    assert sums > 10
    assert not re.search(SCREEN + r"|\b(oil|HP|shop|ambush)\b", "".join(answers))

    # Many hints in a row are whole sentences, none says a thing twice, and none is given twice.
    for steps in told:
        said = [line for step in steps for line in re.sub(r"^Hint[^:]*: ", "", step).splitlines()]
        assert len(set(said)) == len(said)
        assert all(re.fullmatch(r"[A-Z].*[.?]", line) and not re.search(r" [,.]|  ", line) for line in said), said
    assert len({steps[-1] for steps in told}) == len(told)
    assert game.notes.hints == sum(len(steps) > 1 for steps in told)


def test_a_hint_goes_one_step_at_a_time_and_is_counted_once():
    game = at_the_sum()
    said = typing(game, *["hint"] * 5)
    assert [each[:11] for each in said] == [f"Hint {n} of 4" for n in (1, 2, 3, 4, 4)]
    assert [bool(re.search(rf"{ROOM} is (a \d|clear)\.$", each)) for each in said] == [False] * 3 + [True] * 2
    assert game.notes.hints == 1


def test_a_hint_with_nothing_to_prove_is_not_counted():
    game = drawn("@-.->")
    assert "known to be clear" in typing(game, "hint")[0]
    assert game.notes.hints == 0


def test_a_pencil_mark_never_makes_a_hint_send_the_player_in():
    game = in_hand(load_rules("descent"), 7)
    said = typing(game, "north", "mark a1 0", *["hint"] * 5)[2:]
    assert not re.search(r"A1 is (known|clear)|into A1", "".join(said))
    assert re.search("Nothing proves your mark on A1|Your mark on A1 cannot be right", said[0])


def test_the_hint_says_when_the_only_sure_way_is_through_the_vault():
    game = drawn("@-.-3->\n  V   |\n. .-.-.", V=door("pins", fuse=2))
    *_, said = typing(game, "east", "mark c1 3 c2 d2 0", "hint")
    assert "The only sure way on is through the pin door to a vault." in said


def test_a_mark_says_the_new_remainders_the_census_and_what_the_step_now_is():
    game = at_the_sum()
    marked, turn = typing(game, "mark c2 2", "")
    assert marked.splitlines()[:3] == [
        "C2 is marked 2. Going east is now an ambush.",
        "B1: 1 left for C1.",
        "B2: 3 left for A3, B3, C1 and C3.",
    ]
    assert "threat 2, 2 left (1 placed, 1 to find)." in marked
    assert "Go east [e]: C2, marked 2: this is an ambush" in turn


def test_a_turn_says_only_what_changed():
    there, back = typing(at_the_sum(), "north", "south")
    assert not re.search("hears|left for|threat", there + back)


@pytest.mark.parametrize(
    ("text", "marks", "doubts"),
    [
        ("mark C1 1, c2 2 c3 clear", {"C1": 1, "C2": 2, "C3": 0}, {}),
        ("mark a3 b3 0", {"A3": 0, "B3": 0}, {}),
        ("mark c1 1 or 2 c2 not 3", {}, {"C1": (1, 2), "C2": (0, 1, 2)}),
        ("mark c1 not 3;mark c1 not clear", {}, {"C1": (1, 2)}),
        ("mark c1 1 or 2;mark c1 not 2", {"C1": 1}, {}),
        ("c1 is a 1;mark c2 2;mark c1", {"C2": 2}, {}),
        ("mark c3 2;mark c1 1 c2 2;undo", {"C3": 2}, {}),
        ("mark c1 2;suppose;mark c1 1 c2 2;drop", {"C1": 2}, {}),
        ("suppose c1 1;keep;drop", {"C1": 1}, {}),
        ("suppose c1 1;drop 1", {"C1": 1}, {}),
        ("mark c1 1 c2;mark c1 1 z9 2;mark c1 4;mark c1 1 2;mark c1 or;mark;unmark c1 2;mark b1 2", {}, {}),
    ],
)
def test_the_pencil(text, marks, doubts):
    game = at_the_sum()
    assert all(typing(game, *text.split(";")))
    assert {room_name(at): mark for at, mark in game.marks.items()} == marks
    assert {room_name(at): doubt for at, doubt in game.doubts.items()} == doubts


def test_look_and_compare():
    heard, hearer, both, unheard = typing(at_the_sum(), "look c1", "look b1", "compare b1 b2", "compare b1 c1")
    assert "It is heard by B1 and B2." in heard
    assert "B1 listens to A1, A2, B2, C1 and C2." in hearer
    assert both.splitlines()[2:] == ["Both hear C1 and C2.", "B1 hears nothing else.", "Only B2 hears A3, B3 and C3."]
    assert unheard == "You have not listened from C1.\n"


def test_travel_names_rooms_by_their_coordinates():
    game = at_the_sum()
    assert re.search(r"\d\. B1 .*: 1 oil", typing(game, "go", "b1")[0])
    assert room_name(game.view.at) == "B1"


def test_a_tool_has_the_number_that_it_has_on_the_full_screen():
    game = drawn("@-3->")
    tool = game.view.hero.tools[0].name
    assert f"\n1. {tool}" in typing(game, "east", "1")[0]
    assert str(game.last_command) == "use 1"


def beside_an_unknown_monster():
    def ahead(view):
        rooms = {way.to for room in view.rooms if room.visited for way in room.ways} - set(view.known)
        return sorted(at for at in rooms if truth[at] in (1, 2))

    truth = truth_of(in_hand(puzzle_rules(), 1))
    game = brought_to(ahead)
    at = ahead(game.view)[0]
    return game, at, truth[at]


def test_open_walks_to_a_room_and_catches_what_is_named():
    game, at, threat = beside_an_unknown_monster()
    assert "comes quietly" in typing(game, f"open {room_name(at)} {threat}")[0]
    assert (game.view.at, game.view.sheet.slips) == (at, ())


@pytest.mark.parametrize("mark", ["mark {} 3", "mark {} 1 or 2", "suppose {} 1"])
def test_a_room_that_is_a_3_in_doubt_or_supposed_is_not_entered(mark):
    game, at, _ = beside_an_unknown_monster()
    name = room_name(at)
    beside, way = next((r.at, w) for r in game.view.rooms if r.visited for w in r.ways if w.to == at)
    typing(game, f"go {room_name(beside)}", mark.format(name))
    turn = game.view.turn
    assert all(name in each for each in typing(game, f"open {name}", f"go {name}", way.direction))
    assert (game.view.turn, game.view.sheet.slips) == (turn, ())


def test_no_stray_number_tries_the_wards_and_a_miss_is_not_tried_twice():
    game = brought_to(lambda view: view.door)
    right = [truth_of(game)[at] for at in game.view.wards]
    wrong = f"{(right[0] + 1) % 4}{right[1]}{right[2]}"
    said = typing(game, "", "1", "23", "64", "65", "0 2", "4 4 4", "1230")
    assert ", ".join(f"{room_name(at)} {n}" for at, n in zip(game.view.wards, right, strict=True)) in said[0]
    assert game.view.door.tries == ()
    typing(game, wrong, " ".join(wrong), f"try {wrong}")
    assert len(game.view.door.tries) == 1
    typing(game, " ".join(map(str, right)))
    assert game.view.room.place == "stair"


def test_the_roll_call_warns_of_unmarked_rooms_and_is_uncovered_beside_the_answers():
    games = (brought_to(lambda view: view.room.place == "stair", seed=seed) for seed in range(2, 20))
    game, at, threat = next(
        (g, at, mark) for g in games for at, mark in g.marks.items() if mark and at not in g.view.known
    )
    name = room_name(at)
    _, asked, stray, called = typing(game, f"unmark {name}", "down", "2", "call")
    assert re.search(f"called clear: .*{name}", asked)
    assert "is not a choice here" in stray
    assert f"Wrong: {name} is a {threat}, and you called it clear." in called
    assert (called.count("Wrong"), called.count("Roll call")) == (1, 1)


def test_the_roll_call_takes_single_answers_quietly_and_can_be_given_up():
    game = brought_to(lambda view: view.room.place == "stair")
    _, first, _ = typing(game, "down", "choose 1", "give up")
    assert (first, game.view.over, game.view.sheet.answers) == ("", True, ())


def test_a_descent_s_floor_with_wards_is_played_by_the_same_words(tmp_path):
    floor = "[Pit]\nsize: 5x5\nmonsters: 3, 2, 1\noil: 99\nforce: 5\nhearing: marble\ngrade: 1\nwards: 3\ncatches: 2"
    game = in_hand(load_rules("descent", write_pack(tmp_path / "p" / "descent", Floors=floor).parent), 1)
    answers = converse(game, follow_hints(game, [], lambda view: view.sheet.called))
    assert "marble rooms are" in answers[0]
    assert re.search(r"\b(\d+) of \1 right\. Perfect!", answers[-1])
    assert "Wards are heard" in " ".join(rules_in_brief(game.rules, game.view))


@pytest.mark.parametrize("hearing", ["knight", "hush"])
def test_the_help_and_the_tips_are_true_of_the_puzzle_and_its_hearing(hearing):
    rules = puzzle_rules(hearing)
    view, tips = brought_to(lambda view: len(view.clues) > 8, rules).view, {}
    while tip := next_tip(view, tips):
        tips[tip[0]] = tip[1]
    said = " ".join([*rules_in_brief(rules), *more_rules(rules), *tips.values()])
    assert view.floor.hearing_text in said
    assert view.floor.hears.trick in " ".join(tips.values())
    assert ("eight" in said, "a 2 adds -2" in said) == (hearing == "hush",) * 2
    assert not re.search(SCREEN + r"|\b(oil|HP|shop|ambush|[Ff]ights?|vault|slain)\b", said)


def test_a_puzzle_s_marks_and_doubts_are_there_when_it_is_resumed():
    game = in_hand(puzzle_rules(), 1)
    first, second = (room_name(at) for at in game.view.wards[:2])
    underlock("puzzle", "--seed", 1, "--hearing", "around", typed=lines([f"mark {first} 1 or 2 {second} not 3"]))
    said = underlock("puzzle", typed="").stdout
    assert f"{first} 1 or 2" in said
    assert f"{second} not 3" in said
