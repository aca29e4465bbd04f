"""From bytes to keys: sequences however they arrive, the mouse in every form, and pastes."""

import pytest
from support.command_line import write_pack
from support.pilot import keyboard_of, open_app

from underlock.ui.mouse import Mouse

CLICK = Mouse("click", 68, 12)  # in the oldest form, its column is the letter e
SEQUENCES = {
    b"\x1b[A": ["up"], b"\x1bOC": ["right"], b"\x1bOx": ["up"], b"\x1b[1;5C": ["unknown"], b"\x1b[15;2~": ["unknown"],
    b"\x1b[a": ["unknown"], b"\x1b[d": ["unknown"], b"\x1bOa": ["unknown"], b"\x1b[2$": ["unknown"],
    b"\x1b[3^": ["unknown"], b"\x1b[3@": ["unknown"], b"\x1b\x1b[A": ["unknown"], b"\x1b[[E": ["unknown"],
    b"\x1bO2P": ["unknown"], b"\x1b[101;5u": ["unknown"], b"\x1b[I": [], b"\x1b[12;40R": [], b"\x1b[?62;4c": [],
    b"\x1b[?2026;2$y": [], b"\x1b[8;24;80t": [], b"\x1b]11;rgb:eeee/eeee/eeee\x1b\\": [], b"\x1b]52;c;sews\x07": [],
    b"\x1bP>|XTerm(see)\x1b\\": [], b"\x1bP1+r544e=ee\x1b\\": [], b"\x1b_Gi=1;OK\x1b\\": [],
    b"\x1b[<0;69;13M": [CLICK], b"\x1b[32;69;13M": [CLICK], b"\x1b[M e-": [CLICK], b"\x1b[<0;69;13m": [],
    b"\x1b[35;69;13M": [], b"\x1b[M#e-": [], b"\x1b[<32;-2;13M": [], b"\x1b[M \x00-": [],
    b"\x1b[<35;12;13M": [Mouse("hover", 11, 12)], b"\x1b[Mae-": [CLICK._replace(kind="wheel down")],
    b"\x1b[M \x9b-": [Mouse("click", 122, 12)], b"\x1b[M \xe8-": [Mouse("click", 199, 12)],
    b"\x1b[M \xc3\xa8-": [Mouse("click", 199, 12)], b"\x9b1;2A": ["unknown"], b"\xc2\x9bA": ["up"], b"\x8fA": ["up"],
    b"\x9d11;see\x9c": [],
}  # fmt: skip


@pytest.fixture
def app():
    return open_app("dungeon", 1)


def heard(app, parts, gap):
    """What comes of the parts, with the keyboard woken between them as the loop would."""
    keyboard, keys = keyboard_of(app), []
    for step, part in enumerate(parts):
        keys += keyboard.feed(part, step * gap) + keyboard.feed(b"", (step + 0.9) * gap)
    return keys


@pytest.mark.parametrize("gap", [0.001, 0.1, 0.7, 60])
def test_no_part_of_a_sequence_is_a_key_wherever_it_stalls(app, gap):
    for data, keys in SEQUENCES.items():
        splits = [[data[:cut], data[cut:]] for cut in range(1, len(data) + 1)]
        for parts in splits + [[bytes([byte]) for byte in data]] * (gap < 1):
            got = heard(app, [*parts, b"e"], gap)
            # An Escape with silence after it cannot be told from the key, which must work at once.
            escapes = len(data) - len(data.lstrip(b"\x1b"))
            if gap > 0.03 and len(parts[0]) <= escapes:
                got = got[got[:escapes].count("escape") :]
                assert got in ([*keys, "e"], ["up", "e"] if escapes == 2 else None), parts
            else:
                assert got == [*keys, "e"], parts


@pytest.mark.parametrize("gap", [0.1, 0.7, 60])
def test_a_marked_paste_is_nothing_wherever_it_stalls(app, gap):
    data = b"\x1b[200~ee\rss\x1b[C\x1b[201~"
    for cut in range(2, len(data)):
        assert heard(app, [data[:cut], data[cut:], b"e"], gap) == ["e"]


@pytest.mark.parametrize("gap", [0.1, 2])
def test_a_key_with_alt_is_no_move_and_swallows_no_other(app, gap):
    for code in [*range(32, 128), 9, 13]:
        assert [key for key in heard(app, [bytes([27, code]), b"e", b"\x1b[A"], gap) if key != "unknown"] == ["e", "up"]


@pytest.mark.parametrize(
    ("parts", "gap", "keys"),
    [
        ([b"\x1b"], 0.04, ["escape"]),
        ([b"\x1b", b"e", b"\x1b", b"\x1b[A"], 0.04, ["escape", "e", "escape", "up"]),
        ([b"\x1b\x1b", b"e"], 0.04, ["escape", "escape", "e"]),
        ([b"\x1b", b"O"], 2, ["escape", "O"]),
        ([b"\x1b[1;", b"\x1b", b"e"], 0.1, ["escape", "e"]),
        ([b"\x1b[1;", b"\r"], 0.1, ["enter"]),
        ([b"\x1b[1;", b"e"], 2, ["e"]),
        ([b"\x1b]11;rgb", b"\x1b[A"], 0.1, ["up"]),
        ([b"\x1b]11;rgb", b"e"], 4, ["e"]),
        ([b"\x1b[200~lost", b"e"], 4, ["e"]),
        ([b"\x1b[M \xc3\xa8", b"e"], 0.1, [Mouse("click", 162, 135), "e"]),
        ([b"\x1b[M \xc3\xa8\x1b[M#\xc3\xa8", b"e"], 0.1, [Mouse("click", 162, 135), "e"]),
        ([b"\x1b[<35;1;1M\x1b", b"[<35;2;1M"], 0.7, [Mouse("hover", 0, 0), Mouse("hover", 1, 0)]),
    ],
)
def test_escape_is_prompt_and_a_sequence_that_was_cut_short_ends(app, parts, gap, keys):
    assert heard(app, parts, gap) == keys


PASTES = (
    "exit\r", "exit", "quit\n", "ls\r", "clear\r", "help", "north\r", "east", "hello", "banana", "critic3", "abc123",
    "318", "20261229", "4815162342", "2026-12-29", "a3f9c2e1",
    "daily-2026-12-29", "dark", "sell all", "cd ..\r", "master\r", "Poacher", "sample",
    "https://example.com",
)  # fmt: skip
TYPED = ("ee", "ees#nw", "nesw", "eeaaaa", "ea\r", "eslq", "amf", "eeeaaamsslix", "6622", "e12", "oee", "\r\r\r", "v\r")


def test_an_unmarked_paste_is_nothing_and_keys_sent_at_once_are_played(app):
    assert [text for text in PASTES if heard(app, [text.encode()], 1)] == []
    assert [text for text in TYPED if len(heard(app, [text.encode()], 1)) != len(text)] == []
    assert heard(app, [b"exit", b"e"], 0.01) == []
    assert heard(app, [b"exit", b"e"], 0.1) == ["e"]


def test_a_threat_and_a_tool_sent_at_once_are_no_paste():
    app = open_app("descent", 17)
    assert (heard(app, [b"21"], 1), heard(app, [b"a\x1b[B21"], 1)) == ([], ["a", "down", "2", "1"])
    app.press("a")
    assert heard(app, [b"21"], 1) == ["2", "1"]


def test_a_lock_s_own_letters_and_digits_are_no_paste(tmp_path):
    app = open_app("escape", 1, write_pack(tmp_path / "p", Escape="[A]\ndoor: pins 2\n[B]"))
    assert heard(app, [b"ibtrg\r"], 1) == [*"ibtrg", "enter"]
    assert heard(app, [b"20261229"], 1) == []
