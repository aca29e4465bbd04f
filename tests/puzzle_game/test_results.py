"""A puzzle's result: its time, its counts, its review, its records and passing it on."""

import json
import shlex

import pytest
from support.command_line import frames, lines, underlock
from support.puzzles import give_up, naming, next_door, opening, solution, solve, store, truth_of
from support.sittings import parked, sitting
from support.warded import write_warded

from underlock import Choose, Try, deduce, make_bot
from underlock.core.knowledge.position import Position
from underlock.core.puzzle.grid import room_name
from underlock.play.playback import open_run
from underlock.play.review import Review
from underlock.storage.scores import history


def begun(seed=1, **request):
    return sitting("puzzle", seed=str(seed), new=True, **request)[1]


def moments_of(session):
    review = Review(open_run(solve(session).epilogue.replay))
    return [
        (moment.kind, moment.at, " ".join(told.lines))
        for moment, told in zip(review.moments, review.tellings, strict=True)
    ]


def beside(wanted):
    """A run, a room beside its hero of which `wanted` holds, the way to it, and its threat."""
    for seed in range(20):
        session, bot, truth = begun(seed), make_bot("careful", 1), truth_of(opening(seed))
        while not session.view.over:
            for at, direction in next_door(session.view).items():
                if session.view.phase == "explore" and wanted(session.view, at, truth[at]):
                    return session, at, direction, truth[at]
            session.play(bot(session.view))
    raise AssertionError


def is_unprovable(view, at, threat):
    return threat in (1, 2) and not Position(view).is_certain(at, threat)


def test_time_is_what_was_spent_playing_across_resumes(monkeypatch):
    now = [0]
    monkeypatch.setattr("underlock.play.session.monotonic", lambda: now[0])
    lobby, session = sitting("puzzle", seed="1")
    now[0] += 40
    session.pencil((0, 0, 0), 1)
    lobby.close()  # with no last save, as after a kill
    now[0] += 5000
    lobby, session = sitting("puzzle")
    now[0] += 25
    session.close(), lobby.close()
    lobby, session = sitting("puzzle")
    now[0] += 9999  # a walk away from the desk counts as ten minutes
    solve(session)
    now[0] += 30
    session.close()
    assert [score.puzzle.seconds for score in history()[0]] == [40 + 25 + 600]
    assert "in 11:05, with 0 slips, 0 guesses and 0 hints" in session.epilogue.result_lines()[0]


def test_a_call_that_is_given_up_or_wrong_is_no_solve():
    assert give_up(begun()).epilogue.result_lines()[0].startswith("Given up")
    session = solve(begun(2), lambda view: view.choice)
    at = session.view.choice.at
    session.play(Choose(make_bot("careful", 1)(session.view).number % 4 + 1))
    kinds = [(kind, room) for kind, room, _ in moments_of(session)]
    assert session.epilogue.result_lines()[0].startswith("Not solved")
    assert f"Wrong in the roll call: {room_name(at)}." in session.epilogue.result_lines()
    assert kinds[0] == ("slip", at)
    review = Review(open_run(session.epilogue.replay))
    assert review.playback.views[review.moments[0].turn].phase == "explore"  # so playing on can change any answer


def test_a_guess_is_named_at_the_end_and_had_no_proof():
    session, at, direction, threat = beside(is_unprovable)
    session.play(naming(direction, threat))
    (kind, room, text), *_ = moments_of(session)
    assert (kind, room, "no proof yet" in text) == ("guess", at, True)
    assert f"Guessed, with no proof yet: {room_name(at)}." in session.epilogue.result_lines()
    *during, last = frames("puzzle", session.replay().commands, "--seed", session.seed)
    assert (last["sheet"]["guesses"], any(frame["sheet"]["guesses"] for frame in during)) == ([list(at)], False)


def test_a_slip_is_reviewed_with_the_proof_that_there_was():
    def is_proved(view, at, threat):
        return threat and any(each.at == at and each.threats == (threat,) and each.clues for each in deduce(view))

    session, at, direction, threat = beside(is_proved)
    session.play(naming(direction, 0))
    (kind, room, text), *_ = moments_of(session)
    assert (kind, room) == ("slip", at)
    assert text.startswith(f"You named it clear. It could be proved a {threat}, by ")


def test_a_slip_with_no_proof_to_be_had_says_so():
    def may_be_either(view, at, threat):
        return is_unprovable(view, at, threat) and 3 - threat in Position(view).threats(Position(view).solved, at)

    session, at, direction, threat = beside(may_be_either)
    session.play(naming(direction, 3 - threat))
    (kind, room, text), *_ = moments_of(session)
    assert (kind, room, "There was no proof yet" in text) == ("slip", at, True)


def test_wrong_dials_are_a_slip():
    session = solve(begun(), lambda view: view.door)
    session.play(Try(make_bot("careful", 1)(session.view).number % 64 + 1))
    (kind, _, text), *_ = moments_of(session)
    assert (kind, "could be proved" in text, session.epilogue.score.puzzle.slips) == ("dials", True, 1)


@pytest.mark.parametrize("game", ["puzzle", "descent"])
def test_the_review_never_praises_what_a_hint_gave(game, tmp_path):
    run = {"seed": "1", "pack": str(write_warded(tmp_path / "p")) if game == "descent" else None}

    def praised(session):
        return [(m.turn, m.at) for m in Review(open_run(session.epilogue.replay)).moments if m.kind == "deduction"]

    ((turn, at),) = praised(solve(sitting(game, **run)[1]))
    lobby, session = sitting(game, new=True, **run)
    solve(session, lambda view: view.turn == turn).count_hint(at)
    session.close(), lobby.close()
    session = solve(sitting(game, **run)[1])
    assert session.epilogue.score.hints == 1
    assert (turn, at) not in praised(session)


def test_the_journal_and_the_scores_go_by_grade_then_faults_then_time():
    store("around", 1, seconds=50)
    store("around", 2, seconds=70, hints=1)
    store("around", 2, seconds=200)
    store("around", 2, seconds=3700)
    store("around", 2, seconds=5, origin="chosen")
    store("around", 3, seconds=9, call="none")
    store("around", 3, seconds=8, call="wrong", slips=1)
    journal = underlock("journal").stdout.partition("Best puzzles\n")[2].partition("\n\n")[0].splitlines()
    assert [line.split() for line in journal] == [
        ["around,", "grade", g, t, "clean"] for g, t in (("1", "0:50,"), ("2", "3:20,"))
    ]
    board = [line.split(maxsplit=4)[4] for line in underlock("scores").stdout.splitlines()[1:13:2]]
    assert board == [
        "3:20, clean",
        "1:01:40, clean",
        "1:10, 1 hint",
        "0:50, clean",
        "0:08, not solved, 1 slip",
        "0:09, given up",
    ]
    assert json.loads(underlock("scores", "--json").stdout)["boards"]["puzzle"]["chosen"][0]["puzzle"]["seconds"] == 5


def test_plain_mode_gives_the_result_and_goes_on_to_the_next(tmp_path, monkeypatch, home):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "puzzle.txt").write_text("mine")
    commands = solution(opening("-it's", grade=1))
    typed = lines([*commands, "review", "write", "next"])
    said = underlock("puzzle", "--seed=-it's", "--grade", 1, typed=typed).stdout
    assert "Clean solve: around, grade 1, in 0:0" in said
    assert "1. Next: around, grade 2" in said
    assert parked("puzzle").view.floor.grade == 2

    sent = shlex.split(said.partition("To send this puzzle: underlock puzzle ")[2].splitlines()[0])
    (replay,) = (home / "replays").glob("*.json")
    assert underlock("replay", replay, "--draw", "puzzle.txt").returncode == 1
    assert underlock("replay", replay, "--draw", "drawn.txt").returncode == 0
    assert (tmp_path / "puzzle.txt").read_text() == "mine"
    assert (tmp_path / "drawn.txt").read_text() == (tmp_path / "puzzle-2.txt").read_text()
    same, drawn = (frames("puzzle", commands, *arguments)[-1] for arguments in (sent, ["drawn.txt"]))
    assert (same["phase"], drawn["phase"], drawn["clues"]) == ("won", "won", same["clues"])
    assert underlock("replay", home / "saves" / "puzzle.json", "--draw", "early.txt").returncode == 1


def test_a_drawn_puzzle_resumes_until_its_file_changes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for seed in (1, 2):
        lobby, session = sitting("puzzle", seed=str(seed))
        solve(session).epilogue.write_puzzle()
        lobby.close()
    first = parked("puzzle", 2, file="puzzle.txt")
    assert parked("puzzle", file="puzzle.txt").ticket == first.ticket
    (tmp_path / "puzzle-2.txt").replace(tmp_path / "puzzle.txt")
    assert "Another run is in progress" in underlock("puzzle", "puzzle.txt").stdout
    (tmp_path / "puzzle.txt").unlink()
    assert underlock("puzzle", "puzzle.txt").returncode == 1
    lobby, session = sitting("puzzle")
    assert solve(session).epilogue.command == "underlock puzzle puzzle.txt"
    assert open_run(session.epilogue.replay).views[-1] == session.view
    assert lobby.following(session, same_seed=False).pack is None
