"""The benchmark's puzzles, how a bot is judged on them, and the figures."""

import random
from collections import Counter

import pytest
from support import reader
from support.benchmark import InProcess
from support.oracle import Oracle
from support.proofs import is_its_grade
from support.sweeps import sized

from underlock import HEARINGS, Ambush, Choose, Go, Try, dump_state, make_bot, new_game, observe, step
from underlock.core.puzzle.solver import Solver
from underlock.play.benchmark.figures import share_of
from underlock.play.benchmark.playing import play_puzzle
from underlock.play.benchmark.puzzles import SEED, read_set

SET = read_set()
PUZZLES = SET.puzzles


def played(number, bot, as_text=False):
    return play_puzzle(PUZZLES[number - 1], InProcess(bot), as_text)


def start(number):
    return new_game(PUZZLES[number - 1].rules(), SEED)[0]


def truth_of(state):
    monsters = state.rules.monsters
    return {room.at: monsters[room.foe.monster].threat if room.foe else 0 for room in state.world.rooms}


def test_the_set_is_fixed_and_spread_over_hearings_and_grades():
    assert (SET.version, SET.fingerprint) == (1, "f1579cc41ec26ab3")
    assert [puzzle.number for puzzle in PUZZLES] == list(range(1, 241))
    assert [puzzle.grade for puzzle in PUZZLES] == [1, 2, 3, 4, 5] * 48
    assert len({puzzle.hearing for puzzle in PUZZLES} & set(HEARINGS)) == 16
    floors = set()
    for puzzle in PUZZLES:
        (dealt,) = puzzle.rules().dealt
        assert (dealt.seed, dealt.level.floor.hearing, dealt.level.floor.grade) == (None, puzzle.hearing, puzzle.grade)
        floors.add(dealt.level.rooms)
    assert len(floors) == 240


def test_no_table_or_generator_is_needed(monkeypatch):
    monkeypatch.setattr("underlock.core.floors.fair.lay_out_fair", None)
    monkeypatch.setattr("underlock.content.pack.Pack.__init__", None)
    assert played(1, make_bot("careful", 1)).solved


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, *sized([], [96, 152, 238])])
def test_the_oracle_proves_a_sample_fair_and_of_its_grade(number):
    assert is_its_grade(start(number))


@pytest.mark.parametrize("number", sized([1, 2, 3, 4, 5, 239], [*range(1, 11), 27, 239]))
def test_reasoning_solves_a_puzzle_from_the_view_or_the_text_and_too_little_reasoning_does_not(number):
    for game in (played(number, make_bot("careful", 1)), played(number, reader.answer, as_text=True)):
        assert (game.solved, game.ending, game.refusals, game.proved) == (True, "called", 0, len(game.steps))
    assert (game.answers < 25, game.proved > 10) == (True, True)
    assert not played(number, make_bot("careful-one-clue", 1)).solved


def test_each_verdict_is_the_oracle_s():
    seen = Counter()
    for number in (1, 2, 3, 4, 7):
        game, state = played(number, make_bot("careful-one-clue" if number < 7 else "random", 1)), start(number)
        truth, views = truth_of(state), []
        for command in game.commands:
            views.append(observe(state))
            state = step(state, command)[0]
        for each in game.steps:
            at = reader.place(each.room)
            others = [threat for threat in range(4) if threat != each.named]
            oracle = Oracle(views[each.turn])
            right = "guessed" if any(oracle.allows({at: threat}) for threat in others) else "proved"
            assert each.verdict == (right if each.named == truth[at] else "wrong") or each.verdict == "aided"
            seen[each.verdict] += 1
    assert min(seen[verdict] for verdict in ("proved", "guessed", "wrong")) >= 3


def name(at):
    return f"{'ABCDEF'[at[0]]}{at[1] + 1}"


def test_knowing_every_answer_is_not_solving():
    """One shortcut opens the rooms in an order in which each could be proved, but by clues that the bot never saw."""
    state, order = start(3), []
    truth = truth_of(state)
    for command in played(3, make_bot("careful", 1)).commands:
        state = step(state, command)[0]
        if (view := observe(state)).door:
            break
        order += [view.at] * (view.at not in order)
    answers = iter([
        "open " + ", ".join(f"{name(at)} {truth[at]}" for at in order),
        "dials " + " ".join(str(truth[at]) for at in view.wards),
        "call " + ", ".join(f"{name(at)} {threat}" for at, threat in truth.items()),
    ])  # fmt: skip
    game = played(3, lambda view: next(answers))
    verdicts = Counter(each.verdict for each in game.steps)
    assert (game.solved, game.ending, verdicts["wrong"], verdicts["guessed"] > 5) == (False, "called", 0, True)


@pytest.mark.parametrize(
    ("fault", "ending", "verdict"),
    [
        (lambda view, right: "hint" if view.door and not view.door.advised else right, "called", "aided"),
        (
            lambda view, right: Try(right.number % 64 + 1) if view.door and not view.door.tries else right,
            "called",
            "wrong",
        ),
        (lambda view, right: Choose(5) if view.choice else right, "gave up", "proved"),
        (
            lambda view, right: Choose(right.number % 4 + 1) if view.choice and view.choice.at in view.wards else right,
            "called",
            "wrong",
        ),
        (
            lambda view, right: Ambush(right.direction, 1) if is_first_clear_room(view, right) else right,
            "called",
            "wrong",
        ),
    ],
)
def test_one_fault_spoils_a_solve(fault, ending, verdict):
    careful = make_bot("careful", 1)
    game = played(2, lambda view: fault(view, careful(view)))
    assert (game.solved, game.ending, verdict in {each.verdict for each in game.steps}) == (False, ending, True)


def is_first_clear_room(view, command):
    return isinstance(command, Go) and not view.sheet.slips and Ambush(command.direction, 1) in view.commands


def test_a_game_that_gets_nowhere_is_stopped():
    game = played(1, lambda view: next(way.direction for way in view.room.ways if view.known.get(way.to) == 0))
    assert (game.ending, game.solved, 60 <= game.answers < 80) == ("too long", False, True)


def test_a_text_agent_is_told_why_an_answer_was_refused_and_has_five_tries():
    prompts = []
    game = played(1, lambda prompt: prompts.append(prompt) or "dials 0", as_text=True)
    assert (game.ending, game.answers, game.refusals, game.commands) == ("illegal", 5, 5, ())
    assert ["The position\nGive a threat from 0 to 3" in prompt for prompt in prompts] == [False, *[True] * 4]
    assert played(1, lambda view: "dials 0").answers == 1


def test_what_a_bot_can_imagine_holds_neither_the_floor_nor_its_answer():
    careful, truth, floors = make_bot("careful", 1), truth_of(start(2)), []

    def prying(view, imagine):
        assert observe(imagine.args[0]) == view
        if view.turn < 3:
            for state in (imagine.args[0], imagine(1)):
                assert (observe(state), state.rules.dealt, state.dealt, SEED in dump_state(state)) == (
                    view,
                    (),
                    None,
                    False,
                )
                floors.append(truth_of(state))
        return careful(view)

    assert played(2, prying).solved
    assert (len(floors), truth in floors) == (6, False)


def test_proving_a_room_does_not_try_every_filling_of_the_rooms_far_from_it(monkeypatch):
    """In this puzzle, a search that forgets its dead ends settles hundreds of thousands of boards for one step."""
    settle, boards = Solver.settle, []

    def counting(*arguments):
        boards.append(None)
        assert len(boards) < 5000
        return settle(*arguments)

    monkeypatch.setattr(Solver, "settle", counting)
    assert played(19, make_bot("careful", 1)).solved


def test_the_share_of_puzzles_has_wilson_s_interval():
    share = share_of([(1, 1)] * 10 + [(0, 1)] * 30)
    assert (share.share, round(share.low, 3), round(share.high, 3)) == (0.25, 0.142, 0.402)
    assert share_of([(0, 0)]).share is None


def test_steps_that_go_alike_within_a_puzzle_count_as_one_trial():
    for wins in (0, 3, 10):
        steps, puzzles = (share_of([(size * (n < wins), size) for n in range(10)]) for size in (20, 1))
        assert (steps.low, steps.high) == (puzzles.low, puzzles.high)


@pytest.mark.parametrize("puzzles", [6, 24, 48])
def test_the_interval_of_the_steps_covers_the_truth_though_they_are_not_independent(puzzles):
    dice, covered, widths = random.Random(1), 0, []
    for _ in range(500):
        skills = [(dice.betavariate(2, 0.5), dice.randint(5, 30)) for _ in range(puzzles)]
        share = share_of([(sum(dice.random() < skill for _ in range(steps)), steps) for skill, steps in skills])
        covered += share.low <= 0.8 <= share.high
        widths.append(share.high - share.low)
    assert covered >= 0.92 * 500
    assert puzzles < 48 or sum(widths) / 500 < 0.19
