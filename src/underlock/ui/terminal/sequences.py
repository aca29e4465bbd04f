"""Where an escape sequence ends, and whether what comes after a silence is the rest of one.

A slow line can stall anywhere, for any time, so no sequence is given up for being late. But Alt and a key look like
the start of one, and must not swallow what is typed next. So what comes late is judged by what terminals really send.
Where it could be either, it is the sequence: a lost key can be pressed again, and a move cannot be taken back.
"""

import re

ESC = "\x1b"
PROMPT = 0.03  # seconds: the parts of one key come closer together than this, unless the line stalls
_STALL, _LONG_STALL = 1.0, 3.0

# A terminal in 8-bit mode sends one byte for Escape and a letter. It may or may not be encoded as UTF-8.
EIGHT_BIT = {chr(base + 0x40 + ord(letter)): ESC + letter for letter in "[]OP_^X" for base in (0, 0xDC00)}

_CELL = r"[^\x01-\x1f]"  # one number of an old mouse report
_NUMBERS = r"(?:<[-0-9;]*|[0-?]*)"  # a pointer that is dragged out of the window can be at a negative place
_STRING, _TEXT, _END = r"[]P_^X]", r"[^\x07\x1b\x9c\udc9c]*", r"(?:[\x07\x9c\udc9c]|\x1b\\)"
# ECMA-48's shapes, after three that break them: the old mouse report, the Linux console's F1 to F5, and rxvt's Shift.
WHOLE = re.compile(
    rf"\x1b(?:\[(?:M{_CELL}{{3}}|\[[@-~]|[0-9]+\$|(?![M[]){_NUMBERS}[ -/]*[@-~])"
    rf"|{_STRING}{_TEXT}{_END}|O[0-9;]*[@-~]|N[ -~]|[ -/]+[0-~])"
)
BEGUN = re.compile(rf"\x1b(?:\[(?:M{_CELL}{{0,2}}|\[|{_NUMBERS}[ -/]*)|{_STRING}{_TEXT}(?:\x1b\Z)?|O[0-9;]*|N|[ -/]*)")

# These match a sequence that some terminal sends, or as much of one as has come.
_FIELDS = r"[<=>?]?[0-9]{0,5}(?:[;:]-?[0-9]{0,5})*"
_KEY_OR_REPORT = re.compile(
    rf"\x1b(?:\[(?:M|\[(?:[A-E]|\Z)|[A-Za-d]|(?=[0-?]){_FIELDS}(?:[ -/@-Z^~a-dmnqtuxyz]|\Z)|\Z)"
    r"|O[0-9;]{0,4}(?:[A-Za-dj-y]|\Z))"
)
_REPLY = re.compile(r"\x1b(?:\](?:[0-9]{1,4}(?:;|\Z)|\Z)|P[0-9;]{0,5}(?:[!-/<-?]|\Z)|_(?:G|\Z))")
_ENDED_STRING = re.compile(rf"\x1b{_STRING}{_TEXT}{_END}")


def goes_on(begun: str, text: str, silence: float) -> bool:
    """Whether text that comes after a silence belongs to the sequence that had begun."""
    joined = begun + text
    if silence <= PROMPT or _ENDED_STRING.match(joined):
        return True
    if _REPLY.match(joined):
        # A reply can hold any text, so only time can show that its end was lost and that this is a key.
        typed = text[0] < " " and text != ESC if len(text) == 1 else text[0] == ESC
        return not typed and (len(text) > 1 or silence < _LONG_STALL)
    if begun.startswith("\x1b[") and len(begun) > 2 and silence < _STALL and not text.isdigit():
        return True
    return _KEY_OR_REPORT.match(joined) is not None
