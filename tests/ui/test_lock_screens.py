"""The puzzle locks on the screen and in plain mode."""

import io
import random
from itertools import pairwise

import pytest
from msgspec.structs import replace
from support.lock_keys import ACTIONS, keys_for_other, keys_for_try
from support.pilot import open_app
from support.sweeps import sized

from underlock import Try
from underlock.cli.plain import Plain
from underlock.core.doors import DOOR_KINDS, MECHANISMS
from underlock.core.model.commands import FORCE, LEAVE
from underlock.glyphs import to_ascii
from underlock.narration.describe import note_line
from underlock.narration.doors import door_stakes, looks_of
from underlock.play.lobby import Lobby, Request
from underlock.storage.settings import load_settings
from underlock.testing import door, scene
from underlock.ui.app import App
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.keys import Bindings
from underlock.ui.screens.lockpick import Lockpick

KINDS = ("pins", "heads", "pipes", "bars")
EVERY = [(kind, grade) for kind in KINDS for grade in (1, 2, 3, 4, 5)]


def facing(kind, grade=None, seed=0):
    return scene("@Dn", "delve", oil=25, D=door(kind, size=grade, seed=seed, force=9, fuse=2)).play("east")


def lockpick_at(game):
    return Lockpick(game.view, game.view.door)


def commands_from(lockpick, keys):
    return [command for key in keys if (command := lockpick.act(ACTIONS.get(key, key)))]


def panel(lockpick, height=14):
    canvas = Canvas(40, height + 2)
    lockpick.draw(canvas, Rect(0, 0, 40, height + 2), Bindings("compass", {}))
    return "\n".join(row[2:-2] for row in canvas.text().splitlines()[1:-1])


def pack_of(folder, *doors):
    rooms = "".join(f"[Room {number}]\ndoor: {spec}\n\n" for number, spec in enumerate(doors))
    (folder / "pack").mkdir()
    (folder / "pack" / "Escape.txt").write_text(f"{rooms}[Street]\nexit: You are out.\n")
    return folder / "pack"


def test_an_escape_of_every_kind_and_grade_is_won_with_arrows_and_enter(tmp_path):
    app = open_app("escape", 1, pack_of(tmp_path, *(f"{kind} {grade}" for kind, grade in EVERY)), animation="off")
    while shown := app.session.view.door:
        assert len(shown.tries) < shown.par
        for key in keys_for_try(app.screens[-1].scene.lockpick, MECHANISMS[shown.kind].solve(shown)):
            app.press(key)
            app.frame()
    assert app.session.view.phase == "won"
    app.close()


@pytest.mark.parametrize("kind", DOOR_KINDS)
def test_every_option_can_be_reached_from_wherever_the_selection_is(kind):
    dice = random.Random(1)
    for seed in range(3):
        game = facing(kind, seed=seed)
        options = range(1, len(game.view.door.options) + 1)
        for wanted in [*map(Try, dice.sample(options, min(25, len(options)))), FORCE, LEAVE]:
            lockpick = lockpick_at(game)
            commands_from(lockpick, dice.choices(list(ACTIONS), k=12) if kind in KINDS else [])
            keys = (
                keys_for_try(lockpick, wanted.number) if isinstance(wanted, Try) else keys_for_other(lockpick, wanted)
            )
            assert commands_from(lockpick, keys) == [wanted]


@pytest.mark.parametrize("kind", KINDS)
def test_a_held_enter_makes_no_try_and_nor_does_a_digit(kind):
    game = facing(kind)
    lockpick = lockpick_at(game)
    assert not commands_from(lockpick, ["enter"] * 20 + [*"01234567890"])
    # At the heads, a digit puts the key in, and one Enter turns it.
    assert len(commands_from(lockpick, ["enter"] * 20)) == (kind == "heads")
    lockpick = lockpick_at(game)
    miss = 1 if MECHANISMS[kind].solve(game.view.door) != 1 else 2
    assert commands_from(lockpick, keys_for_try(lockpick, miss)) == [Try(miss)]
    after = game.play(f"try {miss}").view
    lockpick.update(after, after.door)
    assert not commands_from(lockpick, ["enter"] * 20)


@pytest.mark.parametrize("kind", KINDS)
def test_an_arrow_too_many_does_not_force_the_door(kind):
    assert commands_from(lockpick_at(facing(kind)), ["down"] * 9 + ["enter"]) == [LEAVE]


@pytest.mark.parametrize("kind", KINDS)
def test_escape_takes_back_what_was_set_up(kind):
    lockpick = lockpick_at(facing(kind))
    commands_from(lockpick, keys_for_try(lockpick, 1)[:-1])
    assert lockpick.looks.ready(lockpick.door, lockpick.cursor) == 1
    assert not commands_from(lockpick, ["escape", "enter"])


@pytest.mark.parametrize(("kind", "grade"), EVERY)
def test_nothing_is_cut_even_with_stakes_and_a_note(kind, grade):
    dice = random.Random(grade)
    for seed in range(sized(3, 8)):
        game = facing(kind, grade, seed)
        shown = replace(game.view.door, hint=MECHANISMS[kind].hint(game.state.world.doors[0].lock))
        lockpick = Lockpick(game.view, shown)
        for height in (14, 15, 19):
            commands_from(lockpick, dice.choices(list(ACTIONS), k=4))
            text = panel(lockpick, height)
            needed = [door_stakes(shown, game.view.stats), note_line(game.view, shown), "Step back", "Force it", "9 HP"]
            needed += [said.text for said in getattr(shown.puzzle, "statements", getattr(shown.puzzle, "heads", ()))]
            needed += ["One line is false."] * getattr(shown.puzzle, "false_lines", 0)
            assert all(words in " ".join(text.split()) for words in needed), text
            assert "…" not in text
            assert to_ascii(text).count("?") == text.count("?")
            for room in range(height):
                rows = lockpick.looks.drawing(shown, lockpick.cursor, True, room)
                assert len(rows) <= max(9, room)
                assert all(sum(len(words) for words, _ in row) <= 36 for row in rows)


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_explained_in_two_lines(kind):
    rows = panel(lockpick_at(facing(kind, 1)), 15).splitlines()
    assert any(" ".join(f"{a} {b}".split()) == looks_of(kind).examine(1) for a, b in pairwise(rows))


@pytest.mark.parametrize("grade", [3, 5])
@pytest.mark.parametrize("kind", KINDS)
def test_plain_mode_reads_every_option_in_words(kind, grade):
    shown, looks = facing(kind, grade).view.door, looks_of(kind)
    for option, label in enumerate(shown.options, 1):
        assert looks.read(shown, label.lower()) == option
        if kind == "pins":
            assert looks.read(shown, "".join(name[0] for name in label.split())) == option
        if kind == "pipes":
            move = shown.puzzle.moves[option - 1]
            assert looks.read(shown, f"turn {move.tile} to open {' and '.join(move.opens)}") == option
    assert not any(looks.read(shown, text) for text in ("", "try", "try 1", "leave", "a1", "bar 9 up 9", "tin tin"))


def test_plain_mode_lists_no_orders_and_takes_no_bare_number_for_one(tmp_path, monkeypatch, capsys):
    pack = pack_of(tmp_path, "pins 3")
    app = open_app("escape", 1, pack)
    shown = app.session.view.door
    app.close()
    monkeypatch.setattr("sys.stdin", io.StringIO(f"3\n{shown.options[MECHANISMS['pins'].solve(shown) - 1]}\n"))
    Plain(App(load_settings(), {})).run(Lobby(Request("escape", "1", pack=str(pack))))
    said = capsys.readouterr().out
    assert all(statement.text in said for statement in shown.puzzle.statements)
    assert "is not a choice here" in said
    assert "Within par" in said
    assert len(said.splitlines()) < 40
