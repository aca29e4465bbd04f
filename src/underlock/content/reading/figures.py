"""Whole numbers, as people and spreadsheets write them."""

import re
import unicodedata

from underlock.text import as_typed, excerpt

MOST = 1_000_000

_SHAPE = r"[-+]?[0-9][0-9.,' ]{0,40}(?:e[-+]?[0-9]{1,3})?"


def _bare(cell: str) -> str:
    """The cell without currency signs, and without the marks with which a spreadsheet forces text."""
    text = unicodedata.normalize("NFKC", as_typed(cell)).lower()
    return text.removeprefix("=").strip("\"' $€£¥")


def is_figure(cell: str) -> bool:
    return cell.isdecimal() or re.fullmatch(_SHAPE, _bare(cell)) is not None


def read_figure(cell: str, what: str, low: int, high: int = MOST, *, comma_groups: bool = False) -> int:
    """Raises ValueError with a sentence. With `comma_groups`, 1,000 is known to be a thousand."""
    if cell.isdecimal() and len(cell) < 9 and low <= int(cell) <= high:
        return int(cell)
    quoted = f"For {what}, {excerpt(cell)}" if what.endswith("s") else f"The {what} {excerpt(cell)}"
    out_of_range = f"{quoted} is out of range: it must be from {low} to {high:,}."
    if cell.isdecimal() and len(cell) > 40:
        raise ValueError(out_of_range)
    text = _bare(cell)
    if not re.fullmatch(_SHAPE, text):
        raise ValueError(f"{quoted} is not a number.")
    if re.fullmatch(r"\+?[1-9][0-9]{0,2}[.,][0-9]{3}", text) and not (comma_groups and "," in text):
        raise ValueError(f"{quoted} could be thousands or decimals. Write it with digits alone.")
    if grouped := re.fullmatch(r"([-+]?[1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\2[0-9]{3})*)((?!\2)[.,][0-9]+)?", text):
        text = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        raise ValueError(f"{quoted} is not a number.") from None
    if not low <= number <= high:
        raise ValueError(out_of_range)
    if abs(number - round(number)) > 1e-9:
        raise ValueError(f"{quoted} is not a whole number.")
    return round(number)
