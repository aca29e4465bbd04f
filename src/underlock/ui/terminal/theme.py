"""From a style, such as "moss dim" or "gold bold glow2", to colours that suit the terminal."""

from typing import Literal, NamedTuple

Rgb = tuple[int, int, int]
Colour = Rgb | int | None  # true colour, a palette number, or the terminal's own
Background = Literal["dark", "light", "unknown"]


class Pen(NamedTuple):
    colour: Colour = None
    ground: Colour = None
    bold: bool = False
    reverse: bool = False


class _Ink(NamedTuple):
    true: tuple[int, int]  # on dark, on light
    indexed: tuple[int, int, int, int, int]  # of 256: lit and dim on dark, the same on light, and on either
    basic: tuple[int | None, int | None, int | None]  # of 16: on dark, on light, on either


# Yellow and cyan are unreadable on white and blue on black, so the small palettes avoid them there.
_INKS = {
    "stone": _Ink((0xB4B0A8, 0x55524C), (250, 242, 239, 246, 244), (7, None, None)),
    "bone": _Ink((0xF0E6D0, 0x4A3F2A), (230, 144, 236, 101, 101), (15, None, None)),
    "iron": _Ink((0x93A1B3, 0x46566B), (110, 60, 60, 103, 67), (7, None, None)),
    "wood": _Ink((0xD39A5C, 0x86501A), (179, 94, 94, 137, 130), (3, 1, 1)),
    "moss": _Ink((0x8FCB6B, 0x2C6E1C), (113, 65, 22, 65, 28), (10, 2, 2)),
    "water": _Ink((0x5CB3E0, 0x125F94), (74, 24, 25, 67, 32), (6, 4, 12)),
    "ice": _Ink((0xA5E4E6, 0x0F6A72), (123, 66, 23, 66, 30), (14, 4, 12)),
    "fire": _Ink((0xFF8F40, 0xB8420A), (208, 130, 166, 173, 166), (9, 1, 1)),
    "gold": _Ink((0xFFD25E, 0x8A6000), (221, 136, 94, 136, 136), (11, 4, 5)),
    "blood": _Ink((0xFF6262, 0xBD1226), (203, 131, 160, 131, 160), (9, 1, 9)),
    "violet": _Ink((0xC39BF2, 0x6D35AE), (141, 97, 91, 140, 134), (13, 5, 5)),
    "rose": _Ink((0xFF7AD9, 0xB0127E), (212, 132, 162, 175, 163), (13, 5, 5)),
    "quiet": _Ink((0x94918B, 0x66635E), (246, 241, 241, 247, 244), (7, 8, None)),
    "fog": _Ink((0x45434A, 0xC4C1BC), (238, 236, 251, 253, 243), (8, 7, 8)),
}
_ROLES = {"good": "moss", "bad": "blood", "note": "gold", "tip": "ice", "key": "gold"}
# The grounds of a room on the board, the last two in lamplight: true colour and of 256, on dark and on light.
_GLOWS = {
    "tile": ((0x28231D, 0xF6F1E6), (235, 255)),
    "unknown": ((0x34363F, 0xCFD0D6), (238, 251)),
    "special": ((0x565A68, 0xB4B6C0), (241, 249)),
    "clear": ((0x252B27, 0xE4EDE0), (236, 254)),
    "threat1": ((0x1F4420, 0xCDEBC0), (22, 194)),
    "threat2": ((0x54400F, 0xFBE7A8), (94, 229)),
    "threat3": ((0x561B1F, 0xFAD0CE), (52, 224)),
    "threat4": ((0x5E1A4C, 0xFBD0EE), (89, 219)),
    "supposed": ((0x1B1B20, 0xFAFAFA), (233, 231)),
    "heard": ((0x135A63, 0xA9E3EA), (23, 159)),
    "listening": ((0x14808C, 0x6CCBD6), (30, 116)),
    "pinned": ((0x53306F, 0xE0CCF5), (53, 225)),
    "listening2": ((0x7B45A6, 0xC7A5EC), (91, 183)),
    "shared": ((0x2F55A8, 0xAFC6F7), (25, 153)),
    "glow2": ((0x443620, 0xFBEBBB), (237, 230)),
    "glow3": ((0x5E4416, 0xF8DA85), (94, 222)),
}


class Theme(NamedTuple):
    colours: int  # 0, 8, 16, 256 or more
    background: Background

    def pen(self, style: str) -> Pen:
        words = style.split()
        ink = next((_INKS[name] for word in words if (name := _ROLES.get(word, word)) in _INKS), None)
        bold, reverse = "bold" in words or "key" in words, "reverse" in words
        if not self.colours:
            return Pen(None, None, bold, reverse)
        side = ("dark", "light", "unknown").index(self.background)
        if self.colours < 256:
            number = ink.basic[side] if ink else None
            if number is not None and number > 7 and (self.colours < 16 or ("dim" in words and side == 0)):
                number = {8: 4 if side == 0 and ink is _INKS["fog"] else None, 12: None}.get(number, number - 8)
            return Pen(number, None, bold, reverse)
        glow = next((_GLOWS[word] for word in words if word in _GLOWS), None) if side < 2 else None
        if glow and "edge" in words:
            ground = glow[1][side] if self.colours == 256 else _rgb(glow[0][side])
            return Pen(ground, ground)
        if self.colours == 256:
            shade = ink.indexed[4 if side == 2 else 2 * side + ("dim" in words)] if ink else None
            return Pen(shade, glow[1][side] if glow else None, bold, reverse)
        return Pen(
            _true(ink, side, "dim" in words) if ink else None, _rgb(glow[0][side]) if glow else None, bold, reverse
        )


def _rgb(value: int) -> Rgb:
    return value >> 16, value >> 8 & 255, value & 255


def _mix(a: Rgb, b: Rgb, share: float) -> Rgb:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def _true(ink: _Ink, side: int, dim: bool) -> Rgb:
    if side == 2:  # a colour halfway between the two is readable on both dark and light
        return _mix(_mix(_rgb(ink.true[0]), _rgb(ink.true[1]), 0.6), (128, 128, 128), 0.5 * dim)
    return _mix(_rgb(ink.true[side]), (255 * side,) * 3, 0.42 * dim)
