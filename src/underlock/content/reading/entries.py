"""The format of all content that is not a map or a table: `[Name]`, then lines of `key: value`."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from underlock.content.reading.cells import MAX_ROWS
from underlock.content.reading.figures import MOST, read_figure
from underlock.content.reading.source import Source, is_comment
from underlock.text import as_typed, excerpt, listed

MAX_PARTS = 100  # the most parts that a list can have, and the most keys that an entry can have
_FEW_OPTIONS = 20
_WORD = r"([^\W\d])(?!\1)[^\W\d]{2}"  # three letters, unless they are a wall such as XXX
# Keys that people write, each with those that it may mean.
_SYNONYMS = {
    word: keys
    for words, keys in (
        ("health, hit points, life", ("hp",)),
        ("description, desc, flavour, flavor", ("text", "intro")),
        ("cost, price", ("oil", "value")),
        ("cooldown", ("cooling",)),
        ("moves, attacks", ("pattern",)),
        ("pattern, shape, grid, layout", ("map",)),
        ("damage, attack", ("strike", "damage")),
        ("difficulty", ("grade", "grades")),
        ("level, levels, floor, floors", ("depths", "floors")),
        ("boss", ("boss on floor",)),
        ("guards", ("guards take",)),
        ("hearing", ("hears",)),
        ("hears", ("hearing", "map")),
        ("art, image", ("picture",)),
        ("ability, power", ("effect",)),
    )
    for word in words.split(", ")
}

S = TypeVar("S", bound=str)


class Field(Struct):
    source: Source
    line: int
    lines: list[str]
    art: list[str]
    continued: list[int] = []  # the number of each line after the first
    drawn: list[int] = []  # the number of each line of `art`

    @property
    def value(self) -> str:
        return " ".join(self.lines).lstrip()


class Entry:
    """Each getter reports a bad or missing value, and returns something harmless so that reading goes on."""

    def __init__(self, source: Source, line: int, name: str) -> None:
        self.source, self.line, self.name = source, line, name
        self.fields: dict[str, Field] = {}
        self.faulty = False  # some value is a stand-in, so a check that rests on it would report a false error
        self.strays: list[str] = []  # lines that could not be read, and have been reported
        self._asked: set[str] = set()
        self._drawings: set[str] = set()

    def error(self, key: str, message: str) -> None:
        where, self.faulty = self.fields.get(key, self), True
        where.source.error(where.line, message)

    def warn(self, key: str, message: str) -> None:
        where = self.fields.get(key, self)
        where.source.warn(where.line, message)

    def field(self, key: str) -> Field | None:
        self._asked.add(key)
        return self.fields.get(key)

    def text(self, key: str, default: str | None = "") -> str:
        """With a default of None, the key is required."""
        field = self.field(key)
        if field and (value := field.value):
            return value
        if default is None and any(folded(line).startswith(key) for line in self.strays):
            self.faulty = True
        elif default is None:
            self.error(key, self._lack_of(key))
        return default or ""

    def _lack_of(self, key: str) -> str:
        return f'[{self.name}] needs a line "{key}:" with a value.'

    def drawing(self, key: str) -> list[tuple[int, str]]:
        """The rows under a key, each after the number of its line. An indented row may go without its bar."""
        if not (field := self.field(key)):
            return []
        rows = zip((field.line, *field.continued, *field.drawn), (*field.lines, *field.art), strict=True)
        self._drawings.add(key)
        return sorted((number, row) for number, row in rows if row.strip())

    def parts(self, key: str, default: str | None = "", *, thousands: bool = False) -> list[str]:
        """A list, parted by commas. With `thousands`, a comma within a number such as 2,500 does not part it."""
        text = self.text(key, default)
        if "," not in text:
            return [text] if text else []
        pieces = re.findall(r"\s*[-+]?[0-9]+(?:,[0-9]+)+[^,]*|[^,]+", text) if thousands else text.split(",")
        if not thousands and (doubt := re.search(r"(?<![0-9,])[0-9]{1,3},[0-9]{3}(?![0-9]|,[0-9])", text)):
            self.warn(key, f'"{doubt[0]}" is read as two numbers. If it is one, write it with digits alone.')
        parts = [part.strip() for part in pieces if part.strip()]
        if len(parts) > MAX_PARTS:
            self.error(key, f"The list is longer than the limit of {MAX_PARTS}.")
        return parts[:MAX_PARTS]

    def figure(self, key: str, cell: str, low: int = 0, high: int = MOST) -> int:
        """A number that is part of this key's value."""
        try:
            return read_figure(cell, key, low, high, comma_groups=True)
        except ValueError as error:
            self.error(key, str(error))
            return low

    def number(self, key: str, default: int | None = None, low: int = 0, high: int = MOST) -> int:
        cell = self.text(key, None if default is None else "")
        if cell.endswith("%"):
            self.warn(key, f'"{key}" is a plain number and not a share of anything, so the % is passed over.')
        return self.figure(key, cell.removesuffix("%"), low, high) if cell else default or low

    def percent(self, key: str, default: int | None = None, low: int = 0, high: int = MOST) -> int:
        cell = self.text(key, None if default is None else "")
        number = self.figure(key, cell.removesuffix("%"), low, high) if cell else default or low
        if cell and 0 < number < 10 and not cell.endswith("%"):
            self.warn(key, f'Here "{key}" is in per cent, so this is {number}%. If that is meant, write the % sign.')
        return number

    def span(self, key: str, cell: str, low: int = 0, high: int = MOST) -> tuple[int, int]:
        """`3-7`, or one number for both ends."""
        found = re.fullmatch(r"(.*?\S) ?(?:-+|\bto\b|\.\.+) ?(\S.*)", as_typed(cell[:100]).lower())
        try:
            first, last = (
                read_figure(end, key, low, high, comma_groups=True)
                for end in (found.groups() if found else (cell, cell))
            )
        except ValueError as error:
            self.error(key, str(error))
            return low, low
        if first > last:
            self.error(key, f"The range {excerpt(cell)} must begin with its lower end.")
        return min(first, last), max(first, last)

    def among(self, key: str, word: str, options: Collection[S], what: str = "") -> S:
        """A word that is part of this key's value. `what` says what the word is, where the key does not."""
        if (option := _matching(word, options)) is None:
            self.error(key, f"Unknown {what or key} {excerpt(word)}. {_advice(word, options)}")
        return next(iter(options)) if option is None else option

    def named(self, key: str, word: str, names: Collection[S], what: str = "") -> S:
        """Like `among`, for the name of another entry. That may be one which an error has kept from being read."""
        if self.source.report.has_lost_entries and _matching(word, names) is None:
            self.faulty = True
            return next(iter(names))
        return self.among(key, word, names, what)

    def choice(self, key: str, options: Collection[S], default: S) -> S:
        return self.among(key, self.text(key, default), options)

    def flag(self, key: str, default: bool = False) -> bool:
        if not self.field(key):
            return default
        if (word := _matching(self.text(key, "no"), ("yes", "no", "true", "false"))) is None:
            self.error(key, f'"{key}" is yes or no, and not {excerpt(self.text(key))}.')
        return word in ("yes", "true")

    def floors(self, key: str = "floors") -> frozenset[int]:
        """The floors that it belongs to. None listed means all."""
        spans = [self.span(key, part, 1, 99) for part in self.parts(key)]
        return frozenset(floor for low, high in spans for floor in range(low, high + 1))

    def finish(self) -> None:
        """Report the keys that no getter asked for, and lines that have run into the key above them."""
        for key, field in self.fields.items():
            if key not in self._asked:
                meant = [other for other in _SYNONYMS.get(key, ()) if other in self._asked]
                close = meant[0] if meant else _closest(key, self._asked)
                advice = f'Did you mean "{close}"?' if close else f"Use {listed(sorted(self._asked), 'or')}."
                self.source.report.withdraw(self.source.name, self.line, self._lack_of(close))
                self.error(key, f"[{self.name}] cannot have {excerpt(key)}. {advice}")
            if field.art and key not in ("picture", "map"):
                self.warn(
                    key, f'The lines under "{key}:" that begin with | are left out. They belong under "picture:".'
                )
            for number, line in zip(field.continued, field.lines[1:], strict=False):
                if self._stands_alone(line) and (key not in self._drawings or ":" in line):
                    message = f'{excerpt(line)} is indented, so it is read as more of "{key}:".'
                    field.source.warn(number, f"{message} If it is a line of its own, remove the indent.")

    def _stands_alone(self, line: str) -> bool:
        """Whether it has the shape of a heading, or of one of this entry's keys with its value."""
        if ":" in line and line[0] != "[" and (words := folded(line.partition(":")[0]).split()):
            return " ".join(words) in self._asked or (len(words) == 2 and words[0] in self._asked)
        return line[0] == "[" and line[-1] == "]"


def read_entries(source: Source) -> list[Entry]:
    lines = source.lines()
    if lines is None or not any(is_heading(line) or _broken_heading(line) for line in lines):
        source.report.has_lost_entries = True
        if lines is not None:
            _report_no_headings(source, lines)
        return []
    entries: dict[str, Entry] = {}
    entry, field, depth, last_stray = None, None, 0, -1
    for number, line in enumerate(lines, 1):
        text = line.strip()
        if not text:
            continue
        if text[0] == "#" or text[:2] == "//":
            if field and line.index(text[0]) > depth and text[1:2].isalnum():
                source.warn(number, f"{excerpt(text)} begins with #, so it is a comment and is left out.")
            continue
        if field and text[0] == "|":
            field.art.append(text[1:].expandtabs(4))
            field.drawn.append(number)
        elif (indent := line.index(text[0])) > depth and field:
            field.lines.append(text)
            field.continued.append(number)
        elif name := " ".join((text[1:-1] if is_heading(text) else _broken_heading(text)).split()):
            if not is_heading(text):
                source.error(number, f"A heading is a name in square brackets, alone on its line. Write [{name}].")
            entry, field = Entry(source, number, name), None
            if (first := entries.setdefault(folded(entry.name), entry)) is not entry:
                source.error(number, f"[{entry.name}] is already defined, on line {first.line}.")
            if len(entries) > MAX_ROWS:
                source.error(number, f"The file has more entries than the limit of {MAX_ROWS:,}.")
                return []
        elif entry and len(entry.fields) > MAX_PARTS:
            source.error(number, f"[{entry.name}] has more keys than the limit of {MAX_PARTS}.")
            return []
        elif entry and ":" in text:
            key, _, value = text.partition(":")
            key, field, depth = folded(key), Field(source, number, [value.strip()], []), indent
            if (earlier := entry.fields.setdefault(key, field)) is not field:
                message = f"{excerpt(key)} is already given, on line {earlier.line}."
                if not lines[number - 2].strip():
                    message += " If a new entry begins here, it needs a [heading]."
                    entry, source.report.has_lost_entries = Entry(source, number, entry.name), True
                source.error(number, message)
        elif ":" in text and last_stray > 0:
            field = Field(source, number, [], [])  # the keys of an entry that lacks its heading are one mistake
        elif last_stray == number - 1 and not re.search(_WORD, text):
            last_stray = number  # a drawing is one mistake, however many lines it has
        else:
            last_stray = number
            wanted = '"key: value" (indent a line that continues the one above)' if entry else "a [heading]"
            is_row = field and not field.value and not re.search(_WORD, text)
            advice = ' Begin each row of a drawing with "|".' if is_row else ""
            source.error(number, f"Expected {wanted}, but found {excerpt(text)}.{advice}")
            if entry:
                entry.strays.append(text)
            else:
                source.report.has_lost_entries = True
                field = Field(source, number, [], []) if ":" in text else None
    return list(entries.values())


def is_heading(line: str) -> bool:
    return re.fullmatch(r"\[.*\S.*\]", line.strip()) is not None


def _broken_heading(line: str) -> str:
    """The name in a heading that lacks one of its brackets, or that has a remark after it."""
    name = r"([^\W\d]{2}[^\[\]]{0,80})"
    found = re.fullmatch(rf"\[ ?{name}(?:\] *(?:#|//).*)?|(?!.*:){name}\]", line.strip()[:200])
    return found[1] or found[2] if found else ""


def _report_no_headings(source: Source, lines: list[str]) -> None:
    written = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    form = 'This file is a list of entries, each a [heading] and then lines of "key: value".'
    if len(written) > 1 and 2 * sum(not re.search(_WORD, text) for _, text in written) > len(written):
        source.error(written[0][0], f"It looks like a drawing or a grid, which cannot be read here. {form}")
    elif first := next((each for each in written if not is_comment(each[1])), None):
        source.error(first[0], f"Expected a [heading], but found {excerpt(first[1])}, and the file has none. {form}")
    else:
        source.error(None, "The file has no entries. Each begins with a [heading].")


@lru_cache(maxsize=256)
def folded(name: str) -> str:
    """Names match in any letter case and spacing, and with any apostrophe or dash."""
    return " ".join(as_typed(name).casefold().split())


def _unhyphenated(word: str) -> str:
    return folded(word).replace("-", " ").rstrip(".")


def _matching(word: str, options: Collection[S]) -> S | None:
    alike = (option for spelt in (str.lower, _unhyphenated) for option in options if spelt(option) == spelt(word))
    return next(alike, None)


def _closest(word: str, options: Iterable[str]) -> str:
    from difflib import get_close_matches  # only a mistake needs it

    return "".join(get_close_matches(word[:40], sorted(options), n=1))


def nearest(word: str, options: Iterable[str]) -> str:
    """A question that names the option most like this word, if any is like it."""
    return f'Did you mean "{close}"?' if (close := _closest(word, options)) else ""


def _advice(word: str, options: Collection[str]) -> str:
    """A long list of the options is given only if none of them is like the word."""
    close, every = nearest(folded(word), options), f"Use {listed(list(options), 'or')}."
    return close if close and len(options) > _FEW_OPTIONS else f"{close} {every}".lstrip()


def labelled(entries: Iterable[Entry], label: str) -> dict[str, Entry]:
    """The entries headed `[label: name]`, by name."""
    pairs = ((folded(entry.name).partition(":"), entry) for entry in entries)
    return {name.strip(): entry for (head, colon, name), entry in pairs if colon and head.strip() == label}
