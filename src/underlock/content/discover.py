"""Finding the files of a pack by name, among source code, build output and litter."""

import os
import re
from pathlib import Path

from underlock.content.grids import resembles_grid
from underlock.content.reading.report import Report
from underlock.content.reading.source import Source, decode

Role = str  # what a file holds, such as "maps". Those of the descent's own folder begin with "descent ".

PREFIXES: dict[str, Role] = {
    "map": "maps",
    "level": "maps",
    "item": "items",
    "enem": "enemies",
    "chambers": "chambers",
    "maze": "maze",
    "escape": "escape",
    "bestiary": "bestiary",
    "rooms": "rooms",
    "relics": "relics",
    "loot": "loot",
    "floors": "floors",
    "piece": "pieces",
    "pictures": "pictures",
    "numbers": "numbers",
}
DESCENT = "descent"
_DESCENT_ROLES = (
    "bestiary", "rooms", "relics", "floors", "pieces", "pictures", "numbers",
    "tools", "traits", "habits", "heroes", "sentences", "lessons",
)  # fmt: skip
_CLASSIC = ("maps", "items", "enemies")
_SEVERAL = ("maps", "pieces", "descent pieces")
_SUFFIXES = ("", ".txt", ".csv", ".tsv")
_LITTER = ("__macosx", "__pycache__", "node_modules", "venv", "$recycle.bin", "system volume information")
_BUILD = ("bin", "build", "out", "target", "dist", "obj", "classes", "debug", "release")


def role_of(name: str, folders: list[str]) -> Role | None:
    """What a file holds, by its name and by whether any folder that it is in is the descent's."""
    role = next((role for prefix, role in PREFIXES.items() if name.lower().startswith(prefix)), None)
    if DESCENT in map(str.lower, folders):
        own = next((each for each in _DESCENT_ROLES if each == role or name.lower().startswith(each)), None)
        return f"{DESCENT} {own}" if own else role
    return role


def walk(root: Path, report: Report) -> dict[Role, list[Source]]:
    """Every file that is named as a part of a pack, in the order of its numbers."""

    def complain(error: OSError) -> None:
        report.warn(str(error.filename), None, f"The folder cannot be read: {error.strerror}.")

    found: dict[Role, list[Source]] = {}
    for folder, folders, names in os.walk(root, onerror=complain):
        folders[:] = [name for name in folders if not name.startswith(".") and name.lower() not in _LITTER]
        for name in names:
            role = role_of(name, [Path(os.path.abspath(root)).name, *Path(folder).relative_to(root).parts])
            if role and os.path.splitext(name)[1].lower() in _SUFFIXES and not name.endswith("~"):
                path = Path(folder, name)
                # A broken link is kept, to be reported. A pipe or a device could block for ever.
                if os.path.isfile(path) or not os.path.exists(path):
                    found.setdefault(role, []).append(Source(path, path.relative_to(root).as_posix(), report))
    for sources in found.values():
        sources.sort(key=lambda source: (_numbers(source), source.path.stem.lower(), source.name))
    return found


def discover(root: Path, report: Report) -> dict[Role, list[Source]]:
    """The files to read for each role: from a folder, or the one file named."""
    if os.path.isfile(root):
        if role := role_of(root.name, [Path(os.path.abspath(root)).parent.name]):
            return {role: [Source(root, root.name, report)]}
        report.error(root.name, None, f"Its name does not say what it holds. {_naming()}")
        return {}
    if not os.path.isdir(root):
        report.error(str(root), None, "There is no such file or folder.")
        return {}
    found = {role: kept for role, sources in walk(root, report).items() if (kept := _sift(role, sources))}
    if not found:
        report.error(str(root), None, f"The folder holds no pack files. {_naming()}")
    return found


def _naming() -> str:
    return f"A file's name begins with one of: {', '.join(prefix.title() for prefix in PREFIXES)}."


def _numbers(source: Source) -> list[int]:
    return [int(digits) for digits in re.findall("[0-9]+", source.path.stem)]


def _is_built(source: Source) -> bool:
    return any(part in _BUILD or part.startswith("cmake-build") for part in source.name.lower().split("/")[:-1])


def _sift(role: Role, sources: list[Source]) -> list[Source]:
    """Leave out namesakes that are something else, and copies."""
    strays = [source for source in sources if _is_stray(role, source)]
    if len(strays) < len(sources):
        for source in strays:
            source.warn(None, f"Ignored: it is named like the {role}, but holds something else.")
        sources = [source for source in sources if source not in strays]
    rivals: dict[object, list[Source]] = {}
    for source in sources:
        number = tuple(_numbers(source)) if role == "maps" else ()
        rivals.setdefault(number or source.path.stem.lower() if role in _SEVERAL else role, []).append(source)
    chosen = [_choose(group) for group in rivals.values()]
    originals = [source for source in chosen if not _is_built(source)] or chosen
    for source in chosen:
        if source not in originals:
            source.warn(None, "Ignored: it is in a build folder, and the others are not.")
    return originals


def _is_stray(role: Role, source: Source) -> bool:
    if re.search("readme|notes|licen[cs]e", source.path.stem.lower()):
        return True
    numbered = role == "maps" and bool(_numbers(source))
    if numbered or (source.path.suffix and role in ("items", "enemies")):
        return False
    try:
        text = decode(source.bytes())
    except (OSError, ValueError):
        return not source.path.suffix  # most likely a compiled program
    if role == "maps":
        return not resembles_grid(text)
    return text.startswith("#!") or (role not in _CLASSIC and "[" not in text)


def _choose(rivals: list[Source]) -> Source:
    def rank(source: Source) -> tuple[bool, int]:
        return _is_built(source), source.name.count("/")

    best, *others = sorted(rivals, key=lambda source: (rank(source), len(source.name)))
    for other in others:
        if _words(other) == _words(best):
            continue
        if rank(other) == rank(best):
            other.error(None, f"It differs from {best.name}, and only one of the two can be used. Remove one.")
        else:
            other.warn(None, f"Ignored in favour of {best.name}, from which it differs.")
    return best


def _words(source: Source) -> list[str] | None:
    try:
        return decode(source.bytes()).split()
    except (OSError, ValueError):
        return None
