"""Each kind of door drawn as its mechanism, in the state that the tries have left it."""

from typing import assert_never

from underlock.core.doors import runes
from underlock.core.doors.mechanism import flipped
from underlock.core.things import Picture
from underlock.core.view import DoorView

_HIDING_PLACES = (
    ("     ", "     ", "▄▄▄▄▄"),
    (" \\|/ ", " ▀█▀ ", " ▐█▌ "),
    ("     ", " ▄▓▄ ", "▓▓▓▓▓"),
    ("     ", "┌───┐", "└───┘"),
    (" █▌  ", " █▌  ", " ███▄"),
)
_RUNES = ("(O)", "(( ", ">*<", "≈≈≈")
_POINTER = ("gold", "▲▼")


def possible(door: DoorView) -> range:
    """The numbers on a dial that the clues and the note have not ruled out."""
    low, high = door.hint or (1, door.size)
    low = max([low, *(tried.option + 1 for tried in door.tries if tried.clue == "higher")])
    return range(low, min([high, *(tried.option - 1 for tried in door.tries if tried.clue == "lower")]) + 1)


def mechanism(door: DoorView, pointed: int | None, spelled: tuple[int, ...]) -> Picture:
    """`pointed` counts from 0, over the options or, on a rune door, over the runes."""
    match door.kind:
        case "basic":
            return _basic(door, pointed)
        case "locked":
            return _locked(door, pointed)
        case "deadbolt":
            return _deadbolt(door, pointed)
        case "combo":
            return _dial(door, pointed)
        case "code":
            return _keypad(door, pointed)
        case "levers":
            return _levers(door, pointed)
        case "runes":
            return _runes(door, pointed, spelled)
        case _:
            assert_never(door.kind)


def _pointer(count: int, pitch: int, pointed: int | None) -> str:
    return "".join(("▲" if index == pointed else "").center(pitch) for index in range(count))


def _framed(rows: list[str], pointer: str) -> tuple[str, ...]:
    size = len(rows[0])
    return f"╔{'═' * size}╗", *(f"║{row}║" for row in rows), f"╚{'═' * size}╝", f" {pointer}"


def _basic(door: DoorView, pointed: int | None) -> Picture:
    tried = [attempt.option for attempt in door.tries]
    push, pull = (("×" if option in tried else " ") + word for option, word in enumerate(("push", "pull"), 1))
    rows = (
        "         ▄▄█████▄▄",
        "        █║║║║║║║║║█",
        f"{push} → █║║║{'   ' if door.tell == 1 else '║║║'}║║║█ → {pull}",
        f"   {'▲' if pointed == 0 else ' '}    █║║║║║║║O║█      {'▲' if pointed == 1 else ' '}",
        "        █║║║║║║║║║█",
        "     ────" + ("≈≈≈≈≈≈≈≈≈" if door.tell == 2 else "─────────") + "────",
    )
    return Picture(rows, "wood", (("gold", "▲O≈"), ("stone", "█▄─"), ("quiet", "pushl→×")))


def _locked(door: DoorView, pointed: int | None) -> Picture:
    tried = [attempt.option for attempt in door.tries]
    places = []
    for option, art in enumerate(_HIDING_PLACES[: door.size], 1):
        dust = "·" if option == door.tell else " "
        rows = [f" {row} " for row in art[:2]] + [f"{dust}{art[2]}{dust}"]
        places.append([*rows[1:], "   ×   "] if option in tried else rows)  # lifted, with nothing beneath
    size = 7 * door.size
    top = "║║║║║║║o║║".center(size), "╚════════╝".center(size)
    picture = (*top, *map("".join, zip(*places, strict=True)), _pointer(door.size, 7, pointed))
    return Picture(picture, "wood", (("gold", "▲o·"), ("moss", "\\|/"), ("stone", "▓×")))


def _deadbolt(door: DoorView, pointed: int | None) -> Picture:
    turned = flipped(door.size, [attempt.option for attempt in door.tries])
    rows = [
        "".join(("  ▄█▄  ", " ▄▄▄▄▄ ")[turn] for turn in turned),
        "".join(("  ▀█▀  ", " ▀▀▀▀▀ ")[turn] for turn in turned),
        "".join(f"{bolt:^7}" for bolt in range(1, door.size + 1)),
    ]
    return Picture(_framed(rows, _pointer(door.size, 7, pointed)), "iron", (("gold", "▲▄█▀"), ("bone", "12345")))


def _keypad(door: DoorView, pointed: int | None) -> Picture:
    rows = [
        "".join(f" ( {'OX'[mark]} ) " for mark in door.marks),
        "───────" * door.size,
        "".join(f"  [{key}]  " for key in range(1, door.size + 1)),
    ]
    return Picture(
        _framed(rows, _pointer(door.size, 7, pointed)), "iron", (("gold", "▲X"), ("ice", "O"), ("bone", "12345"))
    )


def _levers(door: DoorView, pointed: int | None) -> Picture:
    rows = [
        "".join(("     ", "  ■  ")[up] for up in door.marks),
        "".join(("     ", "  │  ")[up] for up in door.marks),
        "".join(f"═({lever})═" for lever in range(1, door.size + 1)),
        "".join(("  │  ", "     ")[up] for up in door.marks),
        "".join(("  •  ", "     ")[up] for up in door.marks),
        _pointer(door.size, 5, pointed),
    ]
    return Picture(tuple(rows), "iron", (("gold", "▲"), ("moss", "■"), ("blood", "•"), ("bone", "123456")))


def _dial(door: DoorView, pointed: int | None) -> Picture:
    left, now = possible(door), (door.tries[-1].option - 1 if door.tries else 0) if pointed is None else pointed
    a, b, c = ((now + offset) % door.size + 1 for offset in (-1, 0, 1))
    pitch = 3 if door.size <= 12 else 1
    marks = (("×" if n not in left else str(n) if pitch > 1 else "|") for n in range(1, door.size + 1))
    rows = (
        "▄▄▀▀▀▀▀▼▀▀▀▀▀▄▄",
        f"█ {a:>2}  [{b:^3}]  {c:<2} █",
        "▀▀▄▄▄▄▄▄▄▄▄▄▄▀▀",
        "".join(mark.center(pitch) for mark in marks),
        _pointer(door.size, pitch, now),
        f"{left[0]} to {left[-1]}" * (pitch == 1 and len(left) > 1),
    )
    size = max(map(len, rows))
    return Picture(
        tuple(row.center(size) for row in rows if row), "wood", (_POINTER, ("bone", "0123456789|to"), ("quiet", "×"))
    )


def _runes(door: DoorView, pointed: int | None, spelled: tuple[int, ...]) -> Picture:
    slots = [*(runes.NAMES[rune] for rune in spelled), *["····"] * (runes.LENGTH - len(spelled))]
    size = 7 * door.size
    rows = (
        "╔══════════════╗".center(size),
        f"║{' '.join(slot.center(4) for slot in slots)}║".center(size),
        "╚══════════════╝".center(size),
        "".join(_RUNES[rune].center(7) for rune in range(door.size)),
        "".join(name.center(7) for name in runes.NAMES[: door.size]),
        _pointer(door.size, 7, pointed),
    )
    return Picture(rows, "bone", (_POINTER, ("violet", "(O)>*<≈"), ("stone", "╔═╗║╚╝·")))
