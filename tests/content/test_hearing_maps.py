"""The map of a pack's hearing, as people type it."""

import pytest
from support.command_line import write_pack

from underlock import PackError
from underlock.play.next_puzzle import hearings_of


def pattern(folder, drawing):
    write_pack(folder / "descent", Hearings=f"[tilt]\ntext: Tilted.\nmap:{drawing}\ngrades: 1\n")
    return next(each.pattern for each in hearings_of(str(folder)) if each.name == "tilt")


@pytest.mark.parametrize(
    "drawing",
    [
        "\n  |-1 @ 1\n  |. . .\n  |. 2 .",
        "\n  |-1@1\n  |...\n  |.2.",
        "\n  -1 @ 1\n  . . .\n  . 2 .",
        "\n  |-1 @ 1\n  . . .\n  |. 2 .",
        " -1@+1\n  ...\n  020",
        "\n  |\N{EN DASH}1@1\n  |…\n  |.2.",
    ],
)
def test_every_way_of_typing_a_map_gives_the_same_hearing(drawing, tmp_path):
    assert pattern(tmp_path, drawing) == ((-1, 0, -1), (1, 0, 1), (0, 2, 2))


@pytest.mark.parametrize(("row", "mark"), [("1 @. 1", "@."), ("|1 x 1", "x"), ("|1-.", "-"), ("1 4 1", "4")])
def test_a_mark_that_is_no_room_is_refused_at_its_line(row, mark, tmp_path):
    with pytest.raises(PackError) as refused:
        pattern(tmp_path, f"\n  |1 @ 1\n  {row}")
    (problem,) = refused.value.errors
    assert problem.line == 5 and problem.message.startswith(f'"{mark}" is not a room')
