"""Maps of letters."""

import re
from string import ascii_lowercase

from underlock.content.reading.source import Source, is_comment
from underlock.text import excerpt, listed

MAX_SIDE = 100

_LETTERS = {"s": "s", "f": "f", "m": "m", "e": "m", "i": "i", "n": "n"}
_WORDS = {
    "start": "s",
    "finish": "f",
    "monster": "m",
    "enemy": "m",
    "item": "i",
    "nothing": "n",
    "empty": "n",
}
_FEW = 2  # a file with more rows than this in other signs has one fault, and not one for each row
_FORM = "A map is a rectangle of the letters s, f, m, i and n, and has no walls."
_EDGES = " \t,;|"


def resembles_grid(text: str) -> bool:
    return any(len(row := _cells(line)) > 1 and set(row) <= set(_LETTERS) for line in text.splitlines()[:50])


def read_grid(source: Source) -> tuple[str, ...] | None:
    """The rows in the five clean letters, or None after reporting every fault."""
    lines = source.lines()
    if lines is None:
        return None
    written = [(number, line) for number, line in enumerate(lines[: 2 * MAX_SIDE], 1) if _tokens(line)]
    if len(written) > _FEW and not any(cell in _LETTERS for _, line in written for cell in _cells(line)):
        source.error(written[0][0], f"It is drawn in other signs, as in {excerpt(written[0][1].strip())}. {_FORM}")
        return None
    faults = len(source.report.errors)
    numbered = _body(source, lines)
    if not numbered:
        source.error(None, "The file holds no rows of a map.")
        return None
    if len(numbered) > MAX_SIDE:
        source.error(numbered[MAX_SIDE][0], f"The map has more rows than the limit of {MAX_SIDE}.")
        return None
    odd = {number: [c for c in _cells(line[: 20 * MAX_SIDE]) if c not in _LETTERS] for number, line in numbered}
    if len(spoilt := [number for number in odd if odd[number]]) > max(_FEW, len(odd) // 2):
        signs = [excerpt(cell) for cell in dict.fromkeys(cell for cells in odd.values() for cell in cells)]
        source.error(spoilt[0], f"Unknown letter {listed(signs[:8])}, in {len(spoilt)} rows. {_FORM}")
        return None
    rows = {}
    for number, line in numbered:
        cells = _cells(line)
        if len(cells) > MAX_SIDE:
            source.error(number, f"The row has more rooms than the limit of {MAX_SIDE}.")
            return None
        if unknown := [excerpt(cell) for cell in dict.fromkeys(odd[number])]:
            source.error(number, f"Unknown letter {listed(unknown)}. A map holds s, f, m, i and n.")
        if re.search(r"[,;|] *[,;|]", line.replace('"', "").strip(_EDGES)):
            source.error(number, "The row has an empty cell. Write n for a room with nothing in it.")
        rows[number] = "".join(_LETTERS.get(cell, "?") for cell in cells)
    _check_shape(source, rows)
    return tuple(rows.values()) if len(source.report.errors) == faults else None


def _tokens(line: str) -> list[str]:
    return re.findall(r"""[^\s,;|"']+""", line.lower())


def _cells(line: str) -> list[str]:
    return [cell for token in _tokens(line) for cell in _WORDS.get(token, token)]


def _body(source: Source, lines: list[str]) -> list[tuple[int, str]]:
    """The lines that are rows: no blanks, comments, titles or column headings."""
    body = []
    for number, line in enumerate(lines, 1):
        if line.strip(_EDGES + '"') and not is_comment(line.lstrip('"')) and not line.lower().startswith("sep="):
            body.append((number, _uncommented(line)))
            if len(body) > 2 * MAX_SIDE:
                break
    titles = 0
    while titles < min(5, len(body) - 1) and _is_title(body[titles][1], body[-1][1]):
        source.warn(body[titles][0], f"Read as a title, not as a row: {excerpt(body[titles][1].strip())}.")
        titles += 1
    _doubt_comments(source, lines, len(_cells(body[-1][1])) if body else 0)
    return body[titles:]


def _doubt_comments(source: Source, lines: list[str], width: int) -> None:
    """A # at the start of a row may have been meant as a wall."""
    for number, line in enumerate(lines[: 10 * MAX_SIDE], 1):
        cells = _cells(line[: 20 * MAX_SIDE]) if line.lstrip(' \t"').startswith(("#", "//")) else []
        letters = [cell for cell in cells if cell not in "#/"]
        if letters and set(letters) <= set(_LETTERS) and width in (len(cells), len(letters)):
            message = f"{excerpt(line.strip())} has the shape of a row, but it is a comment and is left out."
            source.warn(number, f"{message} A map has no walls: write n for an empty room.")


def same_grid(text: str, other: str) -> bool:
    """Whether two files hold the same rows, however those are spaced."""
    first, second = (
        [_cells(line) for line in each.splitlines() if _tokens(line) and not is_comment(line)] for each in (text, other)
    )
    return first == second


def _uncommented(line: str) -> str:
    """A comment after a row must hold a word, so that a # meant as a wall is not silently dropped."""
    row, *comment = re.split(r"\s(?:#|//)", line, maxsplit=1)
    return row if comment and re.search(r"[^\W\d]{2}", comment[0]) else line


def _is_title(line: str, row: str) -> bool:
    tokens, cells, width = _tokens(line), _cells(line), len(_cells(row))
    known = sum(cell in _LETTERS for cell in cells)
    if known == len(cells):
        return len(tokens) == 1 and len(_tokens(row)) > 1 and line.strip(_EDGES).istitle()
    if all(token.isdigit() for token in tokens) or tokens == list(ascii_lowercase[: len(tokens)]):
        return True
    if all(len(token) == 1 or token in _WORDS for token in tokens):
        return False
    if len(cells) == width and not any(cell.isalnum() for cell in cells if cell not in _LETTERS):
        return False  # a row with walls drawn in it
    if re.match("map|level|floor|dungeon", tokens[0]):
        return True
    # A line with the shape of a row, and mostly a row's letters, is taken for a row with a typing mistake.
    shaped = abs(len(cells) - width) <= 1 and abs(len(tokens) - len(_tokens(row))) <= 1
    return not (shaped and 2 * known >= len(cells))


def _check_shape(source: Source, rows: dict[int, str]) -> None:
    widths = [len(row) for row in rows.values()]
    width = max(widths, key=widths.count)
    for number, row in rows.items():
        if len(row) != width:
            source.error(number, f"Ragged row: it has {len(row)} rooms, where the others have {width}.")
    starts = [number for number, row in rows.items() for _ in range(row.count("s"))]
    for number in starts[1:]:
        source.error(number, f"A second start (s): there is one on line {starts[0]}, and a map has only one.")
    if not starts:
        source.error(None, "The map has no start (s).")
    if not any("f" in row for row in rows.values()):
        source.error(None, "The map has no finish (f).")
