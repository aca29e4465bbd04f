"""Choosing among the files that are named for one role: some are copies, and some are another program's."""

import re
from pathlib import Path

from underlock.content.discover import Role, adds, numbers_in
from underlock.content.grids import resembles_grid, same_grid
from underlock.content.reading.entries import is_heading
from underlock.content.reading.source import Source

_CLASSIC = ("maps", "items", "enemies")
_SEVERAL = ("maps", "pieces", "descent pieces")
_BUILD = ("bin", "build", "out", "target", "dist", "obj", "classes", "debug", "release")


def _is_built(source: Source) -> bool:
    return any(part in _BUILD or part.startswith("cmake-build") for part in source.name.lower().split("/")[:-1])


def sift(role: Role, sources: list[Source]) -> list[Source]:
    """Leave out copies, and files that are named for this role but hold something else."""
    strays = [source for source in sources if is_stray(role, source)]
    if role == "maps":
        # A file that is one of a numbered series with a real map is the author's own, so its faults are reported.
        series = {_series(source) for source in sources if source not in strays and numbers_in(source)}
        strays = [source for source in strays if not numbers_in(source) or _series(source) not in series]
    if len(strays) < len(sources):
        for source in strays:
            source.warn(None, f"Ignored: it is named like the {role}, but holds something else.")
        sources = [source for source in sources if source not in strays]
    rivals: dict[object, list[Source]] = {}
    for source in sources:
        number = tuple(numbers_in(source)) if role == "maps" else ()
        rivals.setdefault(number or source.path.stem.lower() if role in _SEVERAL or adds(source) else role, []).append(
            source
        )
    chosen = [_choose(group) for group in rivals.values()]
    originals = [source for source in chosen if not _is_built(source)] or chosen
    for source in chosen:
        if source not in originals:
            source.warn(None, "Ignored: it is in a build folder, and the others are not.")
    return _without_copies(role, originals) if len(originals) > 1 else originals


def _series(source: Source) -> tuple[Path, str]:
    return source.path.parent, re.sub(r"[\W\d_]", "", source.path.stem.lower())


def _without_copies(role: Role, sources: list[Source]) -> list[Source]:
    """Leave out files that duplicate another.

    A map with one number in its name is kept unless it is named as a copy, since two maps may be alike on purpose.
    """

    def may_be_copy(source: Source) -> bool:
        return role != "maps" or len(numbers_in(source)) != 1 or bool(re.search(r"(?i)copy|\(", source.path.stem))

    kept: dict[Source, str] = {}
    for source in sorted(sources, key=lambda source: (may_be_copy(source), len(source.name))):
        text = _text(source)
        rivals = kept if text and may_be_copy(source) else {}
        alike = same_grid if role == "maps" else lambda ours, theirs: ours.split() == theirs.split()
        if original := next((other for other, its in rivals.items() if alike(text, its)), None):
            source.warn(None, f"Ignored: it is a copy of {original.name}.")
        else:
            kept[source] = text
    return [source for source in sources if source in kept]


def is_stray(role: Role, source: Source) -> bool:
    if re.search("readme|notes|licen[cs]e", source.path.stem.lower()):
        return True
    try:
        text = source.decoded()[0]
    except (OSError, ValueError):
        return not source.path.suffix and not numbers_in(source)  # most likely a compiled program
    if role == "maps":
        return not resembles_grid(text)
    if text.startswith("#!"):
        return True
    if role in _CLASSIC:  # a table has names, and is neither JSON nor XML
        return not re.search(r"[^\W\d]{2}", text) or re.match(r'\s*(\{\s*"|\[\s*[\[{"]|<[?\w])', text) is not None
    return not any(is_heading(line) and re.match(r"\s*\[[^\[{\"]*[^\W\d]", line) for line in text.splitlines())


def _choose(rivals: list[Source]) -> Source:
    def rank(source: Source) -> tuple[bool, int]:
        return _is_built(source), source.name.count("/")

    best, *others = sorted(rivals, key=lambda source: (rank(source), len(source.name)))
    for other in others:
        if _text(other).split() == _text(best).split():
            continue
        if rank(other) == rank(best):
            other.error(None, f"It differs from {best.name}, and only one of the two can be used. Remove one.")
        else:
            other.warn(None, f"Ignored in favour of {best.name}, from which it differs.")
    return best


def _text(source: Source) -> str:
    try:
        return source.decoded()[0]
    except (OSError, ValueError):
        return ""
