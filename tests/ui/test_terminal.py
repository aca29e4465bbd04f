"""The program on a real pseudo-terminal: whole games, signals, odd input and odd terminals."""

import re
import signal
import sys
import time
from itertools import cycle, product

import pytest
from support.command_line import PROGRAM, saved_run, saved_turn, underlock, write_pack
from support.pilot import keys_for, open_app
from support.runs import GAMES, winning_seed
from support.second_release import write_kept
from support.sweeps import sized
from support.terminal import KEYS, Terminal

COLOUR = re.compile(rb"\x1b\[(?:[0-9]*;)*(?:[349][0-8]|10[0-7])[;m]")


def dungeon(*arguments, **options):
    return Terminal("dungeon", "--seed", 1, *arguments, **options)


@pytest.mark.parametrize(
    ("game", "colour"), sized(list(zip(GAMES, cycle([True, False]))), list(product(GAMES, [True, False])))
)
def test_each_game_is_played_to_its_end_by_arrows_and_enter(game, colour):
    env = {} if colour else {"NO_COLOR": "1"}
    seed = 1 if game == "dungeon" else winning_seed(game)
    keys, view = keys_for(game, seed)
    assert set(keys) <= {"up", "down", "left", "right", "enter"}
    with Terminal(game, "--seed", seed, env=env) as terminal:
        terminal.ready().type(keys).see("You died" if game == "dungeon" else "You escaped")
        terminal.see(rf"Final score +{view.hero.score}\b").press("q")
        assert (terminal.ended(), terminal.restored()) == (0, True)
    assert bool(COLOUR.search(terminal.raw)) != bool(env)


def test_one_key_leads_from_launch_to_the_first_move():
    with Terminal() as terminal:
        terminal.see("New here").press("q").ended()
    with Terminal() as terminal:
        terminal.see("> New descent").press("enter").see("Floor 1 of 6").see("You are the Lamplighter")


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGINT", "SIGQUIT"])
def test_a_signal_ends_the_program_and_gives_the_terminal_back(home, name):
    with dungeon() as terminal:
        number = getattr(signal, name)
        terminal.ready().press("right").see("You go east").child.kill(number)
        assert (terminal.ended(), terminal.restored()) == (128 + number, True)
    assert saved_turn(home, "dungeon") == 1


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 0), ("q", 0)])
def test_ctrl_c_the_end_of_input_and_q_do_the_same(key, status):
    with dungeon() as terminal:
        assert (terminal.ready().send(key).ended(), terminal.restored()) == (status, True)


@pytest.mark.parametrize("mode", [(), ("--plain",)])
@pytest.mark.parametrize("shield", ["", "trap '' HUP;"], ids=["hup", "nohup"])
def test_a_closed_terminal_ends_the_program(mode, shield):
    with dungeon(*mode, program=["sh", "-c", f'{shield} exec "$@"', "sh", *PROGRAM]) as terminal:
        terminal.see("Ways out").child.ptyproc.fileobj.close()
        terminal.read = lambda seconds: False
        terminal.until(lambda: not terminal.child.isalive())
        assert terminal.child.exitstatus in (0, 128 + signal.SIGHUP) or terminal.child.signalstatus == signal.SIGHUP


def test_a_signal_ends_the_program_even_when_the_terminal_has_stopped_reading():
    with dungeon() as terminal:
        terminal.ready().send("?\r" * 1500)
        terminal.read = lambda seconds: False
        terminal.child.kill(signal.SIGTERM)
        assert terminal.ended() == 128 + signal.SIGTERM


def test_a_kill_in_a_fight_loses_nothing_not_even_the_log(tmp_path):
    pack = write_pack(tmp_path / "p", Map1="s m f", Enemies="Ogre,Hm.,90,p")
    with dungeon("--pack", pack) as terminal:
        shown = terminal.ready().press("right", "a").see("Your sword hits").settle().settle().text
    with Terminal() as terminal:
        terminal.until(lambda: terminal.text == shown)


def test_a_kill_on_the_death_screen_neither_revives_nor_scores_twice(home):
    with dungeon() as terminal:
        terminal.ready().type(keys_for("dungeon", 1)[0]).see("You died")
    with Terminal() as terminal:
        terminal.see("> New descent").press(*["up"] * 3, "enter", "down", "down", "enter").see("1. .* died on level")
    assert len(list((home / "scores").iterdir())) == 1


@pytest.mark.parametrize("between", ["", "bg; wait\n"], ids=["fg", "bg-fg"])
@pytest.mark.parametrize("wrapper", ["", """sh -c '"$@"; true' sh"""], ids=["alone", "wrapped"])
def test_ctrl_z_and_fg(between, wrapper):
    with Terminal(program=["bash", "--norc", "--noediting", "-i"], env={"PS1": "shell$ "}) as terminal:
        terminal.see(r"shell\$").send(f"{wrapper} {' '.join(PROGRAM)} dungeon --seed 1\n").ready()
        for _ in range(4):  # the wrapper and the game race to stop
            terminal.raw = b""
            terminal.send("\x1a").until(lambda: b"Stopped" in terminal.raw and terminal.restored())
            terminal.screen.reset()
            terminal.send(f"{between}fg\n").ready()
        terminal.press("right").see("You go east")


def test_a_resize_is_redrawn_through_any_size(home):
    with dungeon() as terminal:
        first = terminal.ready().settle().text
        terminal.resize(20, 5).see("Needs 80x24").press("right")
        for size in ((1, 1), (2, 50), (200, 2), (79, 23)):
            terminal.resize(*size).settle()
        terminal.resize(80, 23).ready()  # what tmux leaves of 80x24
        terminal.resize(140, 45).see("0 of 5").resize(80, 24).until(lambda: terminal.text == first)
    assert saved_turn(home, "dungeon") == 0


NOT_KEYS = [
    b"\xff\xfe\xc3", b"\x1b[99~", b"\x1b[1;5e", b"\x1b[12;40R", b"\x1b[?62;4s", b"\x1bP>|XTerm(see)\x1b\\",
    b"\x1b]52;c;sews\x07", b"\x1b[200~eess\rq\x1b[C\x1b[201~", b"\x1be", b"\x1bOs", b"\x1b[Mese", b"\x1b[<0;3;4m",
    b"\x9b1;2e", b"see the east wing, quick", b"\x1b(s", b"Y\x00\x13", b"\x1b[a", b"\x1b\x1b[C", b"exit\r",
]  # fmt: skip


def test_what_is_no_key_fires_no_command(home):
    with dungeon() as terminal:
        first = terminal.ready().settle().text
        for data in NOT_KEYS:
            terminal.send(data).settle()
        for part in (b"\x1b", b"[200~ee", b"ss\x1b[2", b"01~", b"\x1b[1", b";5s"):
            terminal.send(part).read(0.06)
        assert terminal.settle().text.splitlines()[:-1] == first.splitlines()[:-1]  # the footer may give a hint
        terminal.press("right").see("You go east")
    assert saved_turn(home, "dungeon") == 1


def test_a_reply_that_stalls_fires_nothing_and_alt_keys_swallow_nothing(home):
    with dungeon() as terminal:
        terminal.ready().send(b"\x1b]11;rgb:eeee/").read(0.8)
        terminal.send(b"eeee/eeee\x1b\\").settle().send(b"\x1bP").settle()
        terminal.send("s").see("You go south")
    assert saved_turn(home, "dungeon") == 1


def test_a_mouse_report_that_stalls_uses_no_tool(home, tmp_path):
    with Terminal("descent", "--seed", 17, "--pack", write_kept(tmp_path / "kept")) as terminal:
        terminal.ready().press("left", "left", "a", "down", "2").see("Enter do it").settle()
        terminal.send("\x1b[<35;1").read(0.7)
        terminal.send("2;13M").settle().press("q").ended()
    assert saved_turn(home, "descent") == 3


def test_a_terminal_that_was_left_non_blocking_is_waited_for():
    code = "import os, sys; os.set_blocking(1, False); from underlock.cli.main import main; sys.exit(main())"
    with dungeon(program=[sys.executable, "-c", code], size=(200, 60)) as terminal:
        terminal.ready()
        for _ in range(12):
            terminal.send("\x0c")
            time.sleep(0.02)
        assert terminal.press("right").see("You go east").press("q").ended() == 0


def test_nothing_is_waited_for_and_a_late_answer_picks_the_palette():
    with dungeon() as terminal:
        terminal.ready().settle()
        assert b"\x1b[6n" not in terminal.raw
        frames = []
        for shade in (b"0000", b"ffff"):
            terminal.raw = b""
            terminal.send(b"\x1b]11;rgb:%b/%b/%b\x1b\\" % (shade, shade, shade)).until(lambda: b"quit" in terminal.raw)
            frames.append(terminal.settle().raw)
    assert (b"38;5;221" in frames[0], b"38;5;221" in frames[1]) == (True, False)


def looks(screen):
    """Each cell as it shows: the ink of a space does not, unless it is reversed."""
    cells = (screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns))
    return [(c.bg,) if c.data == " " and not c.reverse else (c.data, c.fg, c.bg, c.bold, c.reverse) for c in cells]


@pytest.mark.parametrize(
    ("size", "env"),
    [((80, 24), {"COLORFGBG": "15;0"}), ((140, 45), {"COLORTERM": "truecolor"}), ((80, 24), {"TERM": "linux"})],
)
def test_many_differences_add_up_to_the_same_screen_as_a_whole_frame(tmp_path, size, env):
    (tmp_path / "settings.toml").write_text('animation = "off"')
    twin = open_app("delve", 1, animation="off")
    twin.size = size
    with Terminal("delve", "--seed", 1, size=size, env=env | {"UNDERLOCK_HOME": str(tmp_path)}) as terminal:
        terminal.ready()
        for number, key in enumerate(keys_for("delve", 1)[0][: sized(40, 120)], 1):
            twin.press(key)
            terminal.press(key).until(lambda: terminal.text == twin.frame().text())
            if number % 20 == 0:
                painted = looks(terminal.settle().screen)
                terminal.screen.reset()
                terminal.send("\x0c").until(lambda painted=painted: looks(terminal.screen) == painted)
    twin.close()


def test_only_the_difference_is_sent():
    with dungeon() as terminal:
        terminal.ready().settle().raw = b""
        terminal.press("right").see("You go east").settle()
        assert len(terminal.raw) < 1500
        assert b"\x1b[2J" not in terminal.raw
        terminal.press("Y").see("does nothing here").settle().raw = b""
        assert terminal.press("Y").settle().raw == b""


@pytest.mark.parametrize(
    ("env", "has", "lacks"),
    [
        ({"COLORTERM": "truecolor"}, rb"38;2;", rb"38;5;"),
        ({"TERM": "tmux-256color"}, rb"38;5;", rb"38;2;"),
        ({"TERM": "xterm-16color", "COLORFGBG": "15;0"}, rb"[\[;]9[0-7][;m]", rb"38;"),
        ({"TERM": "xterm-16color", "COLORFGBG": "0;15"}, rb"[\[;]32[;m]", rb"38;"),
        ({"TERM": "linux"}, rb"[\[;]3[1-7][;m]", rb"38;|[\[;]9[0-7][;m]|\x1b\]"),
        ({"TERM": "vt100"}, rb"[\[;]1m", COLOUR.pattern + rb"|[\x80-\xff]|\$<"),
        ({"TERM": "vte-256color"}, rb"38;5;.*\xe2\x94", rb"\+--"),
        ({"TERM": "screen-256color", "STY": "1.pts", "COLORTERM": "truecolor"}, rb"38;5;", rb"38;2;"),
        ({"AMBIGUOUS_WIDE": "2"}, rb"\+--", rb"[\x80-\xff]"),
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8", "PYTHONUTF8": "1"}, rb"\xe2\x94", rb"\+--"),
        ({"LANG": "C"}, rb"\+--", rb"[\x80-\xff]"),
        ({"LC_ALL": "en_GB.ISO-8859-1", "PYTHONUTF8": "1"}, rb"\+--", rb"[\x80-\xff]"),
        ({"LC_ALL": "xx_XX.UTF-8"}, rb"\xe2\x94", rb"\+--"),
        ({"LC_ALL": "C"}, rb"\+--", rb"[\x80-\xff]"),
        ({"PYTHONIOENCODING": "latin-1"}, rb"\+--", rb"[\x80-\xff]"),
    ],
)
def test_each_kind_of_terminal_gets_only_what_it_has(env, has, lacks):
    with dungeon(env=env) as terminal:
        terminal.ready().press("\x1bOC").see("You go east").see("@").press("q")
        assert terminal.ended() == 0
    assert re.search(has, terminal.raw)
    assert not re.search(lacks, terminal.raw)


def test_text_from_a_pack_stays_text_and_in_its_panel(tmp_path):
    pack = write_pack(tmp_path / "p", Map1="s m f", Enemies="\x1b]0;x\x07" + "怪物" * 40 + ",\x9b31m\x1b[5m,90,p")
    for arguments in ((), ("--ascii",)):
        with dungeon("--pack", pack, "--new", *arguments) as terminal:
            terminal.ready().press("right").see("90/90").settle()
            assert {terminal.screen.buffer[y][79].data for y in range(1, 18)} <= set("╮│╯+|")
        assert not re.search(rb"\x07|\x1b\[5m|\xc2\x9b|\x1b\]0", terminal.raw)
        assert terminal.raw.isascii() == bool(arguments)


def test_a_bad_option_or_pack_is_one_sentence_before_the_screen_is_taken(tmp_path):
    pack = write_pack(tmp_path / "p", Map1="s f\nn x")
    for arguments, status, said in ((("--keys", "emacs"), 2, b"emacs"), (("--pack", pack), 1, b"Map1.txt, line 2")):
        with dungeon(*arguments) as terminal:
            assert terminal.ended() == status
        assert (terminal.raw.count(b"\n"), said in terminal.raw, b"\x1b" in terminal.raw) == (1, True, False)


def test_a_bug_restores_the_terminal_keeps_the_game_and_names_a_report(home):
    code = "import underlock.core.rules.fight as f, sys; f.play = None; from underlock.cli.main import main"
    keys = keys_for("dungeon", 1)[0]
    with dungeon(program=[sys.executable, "-c", f"{code}; sys.exit(main())"]) as terminal:
        terminal.ready().send("".join(KEYS[key] for key in keys[:40]))
        assert (terminal.ended(), terminal.restored()) == (70, True)
    (report,) = (home / "crashes").glob("*.txt")
    assert str(report).encode() in terminal.raw
    assert "Traceback" in report.read_text()
    assert f"\n{saved_turn(home, 'dungeon')}. " in underlock("replay", report.with_suffix(".json")).stdout


def test_the_way_through_for_windows_needs_no_posix_module(home):
    code = (
        "import sys; from underlock.ui.terminal import loop;"
        "loop._input = loop.PolledInput;"
        "from underlock.cli.main import main; status = main();"
        "sys.exit(status or 'underlock.ui.terminal.posix' in sys.modules)"
    )
    with dungeon(program=[sys.executable, "-c", code]) as terminal:
        terminal.ready().send("see the east wing, quick").settle()
        assert terminal.press("right").see("You go east").press("q").ended() == 0
    assert saved_turn(home, "dungeon") == 1


def test_a_held_enter_ends_with_its_fight(home, tmp_path):
    pack = write_pack(tmp_path / "p", Map1="s m m m f", Enemies="Moth,Hm.,80,p", Numbers="[dungeon]\nhp: 99")
    with dungeon("--pack", pack) as terminal:
        terminal.ready().press("right").see("Moth").send("\r" * 60).see("is slain").settle()
    assert set(saved_run(home, "dungeon").commands.split(",")[1:-1]) == {"sword"}


def test_a_sign_that_a_terminal_finds_narrow_leaves_no_stale_letter(tmp_path):
    pack = write_pack(tmp_path / "p", Maze="[Abcdef]\neast: \U0001f6e1\ufe0f Hall\n[\U0001f6e1\ufe0f Hall]\nexit: Bye.")
    with Terminal("maze", "--pack", pack) as terminal:
        terminal.ready().press("right").see("You go east").settle()
        assert "b" not in terminal.text.splitlines()[1][40:]
