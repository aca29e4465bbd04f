"""What a terminal says that is no key: the mouse in each of its forms, and answers to questions."""

import re

from underlock.ui.mouse import Mouse, MouseKind
from underlock.ui.terminal.theme import Background

OLD_MOUSE = "\x1b[M"
_DECIMAL_MOUSE = re.compile(r"\x1b\[(<?)([0-9]{1,4});([0-9]{1,5});([0-9]{1,5})M")
_BUTTONS: dict[int, MouseKind] = {0: "click", 2: "right", 35: "hover", 64: "wheel up", 65: "wheel down"}
_SHIFT_ALT_CTRL = 4 | 8 | 16
_OFFSET = 32  # the older forms add this to a number, to keep it clear of the control characters
_BACKGROUND = re.compile(r"\x1b\]11;rgba?:([0-9a-fA-F]{2})\w*/([0-9a-fA-F]{2})\w*/([0-9a-fA-F]{2})")
_WHEEL_ARROWS = re.compile(r"\x1b\[\?1007;([0-4])\$y")


def mouse_in(sequence: str) -> Mouse | None:
    """Reads SGR (mode 1006), urxvt (1015), UTF-8 (1005) and X10. A release or a drag gives nothing."""
    if report := _DECIMAL_MOUSE.fullmatch(sequence):
        button, x, y = int(report[2]) - (0 if report[1] else _OFFSET), int(report[3]), int(report[4])
    elif sequence.startswith(OLD_MOUSE) and len(numbers := old_numbers(sequence)) == 3:
        button, x, y = numbers
    else:
        return None
    kind = _BUTTONS.get(button & ~_SHIFT_ALT_CTRL)
    return Mouse(kind, x - 1, y - 1) if kind and x > 0 and y > 0 else None


def old_numbers(sequence: str) -> list[int]:
    """X10 sends a byte for each number and mode 1005 a character. Two of X10's bytes may happen to spell one."""
    cells = [cell.encode(errors="surrogateescape") for cell in sequence.removeprefix(OLD_MOUSE)]
    if len(cells) < 3:
        return [byte - _OFFSET for byte in b"".join(cells)]
    return [(cell[0] if len(cell) == 1 else ord(cell.decode())) - _OFFSET for cell in cells]


def background_in(sequence: str) -> Background | None:
    if not (reply := _BACKGROUND.match(sequence)):
        return None
    red, green, blue = (int(part, 16) for part in reply.groups())
    return "light" if 3 * red + 6 * green + blue > 1280 else "dark"


def wheel_arrows_in(sequence: str) -> bool | None:
    """Whether the terminal sends the wheel as arrows, if this is its answer to that."""
    reply = _WHEEL_ARROWS.fullmatch(sequence)
    return reply[1] in "13" if reply else None
