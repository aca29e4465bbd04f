"""Ways, exits and offers that need things, and the proof that the maze can still be finished."""

import pytest
from support.command_line import frames, underlock, write_pack
from support.runs import refusal

from underlock import PackError, load_rules, new_game, simulate
from underlock.testing import Game

MAZE = """
[Hall]
east: Gate
east needs: Iron Key
south: Shed
[Shed]
loot gives: Iron Key, Rope
[Gate]
interact needs: Rope, Iron Key
interact gives: Pass
exit: Out.
exit needs: pass, rope
exit hints: The porter wants to see something.
"""


def test_a_key_opens_a_way_and_several_things_the_exit(tmp_path):
    pack = write_pack(tmp_path / "p", Maze=MAZE)
    game = Game(*new_game(load_rules("maze", pack), 1))
    assert (refusal(game, "east"), game.play("east").text) == ("needs", "The way is barred. You need: Iron Key.")
    assert "east (barred)" in game.screen()
    assert "#" in game.screen()
    gate = game.play("south loot north east")
    assert "barred" not in gate.screen()
    assert gate.play("exit").text == "The porter wants to see something."
    assert gate.play("interact exit").view.phase == "won"
    assert frames("maze", [], "--pack", pack)[0]["rooms"][0]["barred"] == ["east"]
    assert "exit needs Pass and Rope" in underlock("check", pack).stdout
    assert simulate(load_rules("maze", pack), "careful", games=1).wins == 1


CHOICE = "either: yes\nloot gives: Red\ninteract gives: Blue\n"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("[A]\neast: B\neast needs: Key\n[B]\nloot gives: Key\nexit: Bye", 3, "cannot be got first"),
        ("[A]\neast: B\n[B]\nwest needs: Key\nloot gives: Key\nexit: Bye", 6, "cannot be finished"),
        ("[A]\nloot gives: Key\nexit: Bye\nexit needs: Key, Cup", 4, "Cup is needed here"),
        ("[A]\nexit: Bye\neast needs: Key\nloot gives: Key", 3, "no way east to bar"),
        ("[A]\neast: B\nexit needs: Key\nloot gives: Key\n[B]\nexit: Bye", 3, "not the exit"),
        (f"[A]\nexit: Bye\nexit needs: Red, Blue\n{CHOICE}", 2, "both sides of a choice"),
        (
            f"[B]\nexit: Bye\nexit needs: Blue\nwest: A\nwest needs: Red\n[maze]\nstart: A\n[A]\n{CHOICE}",
            2,
            "both sides",
        ),
    ],
)
def test_a_maze_that_cannot_be_finished_says_why(tmp_path, text, line, cause):
    with pytest.raises(PackError) as refused:
        load_rules("maze", write_pack(tmp_path / "p", Maze=text))
    assert any(error.line == line and cause in error.message for error in refused.value.errors), refused.value


def test_two_choices_can_give_both_things_with_a_warning(tmp_path):
    pack = write_pack(tmp_path / "p", Maze=f"[A]\neast: B\n{CHOICE}[B]\nexit: Bye\nexit needs: Red, Blue\n{CHOICE}")
    done = underlock("check", pack)
    assert (done.returncode, "the other choice" in done.stdout) == (0, True)
