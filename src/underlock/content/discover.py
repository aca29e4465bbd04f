"""Finding the files of a pack by name, among source code, build output and litter."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from underlock.content.reading.report import Report
from underlock.content.reading.source import Source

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
DELVE_ROLES: tuple[Role, ...] = ("bestiary", "rooms", "relics", "loot", "floors", "pieces")
DESCENT = "descent"
_DESCENT_ROLES = (
    "bestiary", "rooms", "relics", "floors", "pieces", "pictures", "numbers",
    "tools", "traits", "habits", "heroes", "sentences", "lessons", "hearings", "instruments",
)  # fmt: skip
_MORE = re.compile(r"more[\W_]*")
_NOT_ADDED_TO = ("maps", "items", "enemies", "chambers", "maze", "escape", f"{DESCENT} lessons")
SUFFIXES = ("", ".txt", ".csv", ".tsv")
_LITTER = ("__macosx", "__pycache__", "node_modules", "venv", "$recycle.bin", "system volume information")


def assets() -> Path:
    """The built-in content: inside the package when installed, or else in the checkout."""
    package = Path(__file__).parent.parent
    return package / "_assets" if (package / "_assets").is_dir() else package.parent.parent / "assets"


def role_of(name: str, folders: list[str]) -> Role | None:
    """What a file holds, by its name and by whether any folder that it is in is the descent's."""
    more = _MORE.match(name.lower())
    name = name.lower()[more.end() if more else 0 :]
    role = next((role for prefix, role in PREFIXES.items() if name.startswith(prefix)), None)
    if DESCENT in map(str.lower, folders):
        own = next((each for each in _DESCENT_ROLES if each == role or name.startswith(each)), None)
        role = f"{DESCENT} {own}" if own else role
    return None if more and role in _NOT_ADDED_TO else role


def adds(source: Source) -> bool:
    """Whether it is a file such as "More Heroes", which adds to a table and does not take its place."""
    return _MORE.match(source.path.name.lower()) is not None


def files_in(root: Path, report: Report) -> Iterator[Path]:
    def complain(error: OSError) -> None:
        report.warn(str(error.filename), None, f"The folder cannot be read: {error.strerror}.")

    for folder, folders, names in os.walk(root, onerror=complain):
        folders[:] = [name for name in folders if not name.startswith(".") and name.lower() not in _LITTER]
        yield from (Path(folder, name) for name in names if not name.startswith("."))


def walk(root: Path, report: Report, built_in: bool = False) -> dict[Role, list[Source]]:
    """Every file that is named as a part of a pack, in the order of its numbers."""
    found: dict[Role, list[Source]] = {}
    paths, top = [path.relative_to(root) for path in files_in(root, report)], os.path.basename(os.path.abspath(root))
    misspelt = None if built_in or top.lower() == DESCENT else _misspelt_folder(paths)
    if misspelt:
        report.warn(misspelt, None, f'This folder is read as the descent\'s. Rename it "{DESCENT}".')
    for inside in paths:
        path = root / inside
        role = role_of(path.name, [top, *(DESCENT if part == misspelt else part for part in inside.parts[:-1])])
        named = role and os.path.splitext(path.name)[1].lower() in SUFFIXES and not path.name.endswith("~")
        # A broken link is kept, to be reported. A pipe or a device could block for ever.
        if role and named and (os.path.isfile(path) or not os.path.exists(path)):
            found.setdefault(role, []).append(Source(path, inside.as_posix(), report, built_in))
    for sources in found.values():
        sources.sort(key=lambda source: (numbers_in(source), source.path.stem.lower(), source.name))
    return found


def _misspelt_folder(paths: list[Path]) -> str | None:
    """A folder such as "Decent", with a table that adds or that only the descent has, if there is no true one."""
    if any(DESCENT in map(str.lower, path.parts[:-1]) for path in paths):
        return None
    for path in paths:
        role = role_of(path.name, [DESCENT]) if path.parent.name else None
        if role and role.startswith(DESCENT) and (_MORE.match(path.name.lower()) or not role_of(path.name, [])):
            from difflib import SequenceMatcher  # only a mistake needs it

            if SequenceMatcher(None, path.parent.name.lower(), DESCENT).ratio() > 0.85:
                return path.parent.name
    return None


def discover(root: Path, report: Report) -> dict[Role, list[Source]]:
    """The files that are named for each role: from a folder, or the one file named."""
    if os.path.isfile(root):
        if role := role_of(root.name, [Path(os.path.abspath(root)).parent.name]):
            return {role: [Source(root, root.name, report)]}
        report.error(root.name, None, f"Its name does not say what it holds. {_naming()}")
        return {}
    if not os.path.isdir(root):
        report.error(str(root), None, "There is no such file or folder.")
        return {}
    found = walk(root, report)
    if not found:
        report.error(str(root), None, f"The folder holds no pack files. {_naming()}")
    return found


def _naming() -> str:
    names = ", ".join(prefix.title() for prefix in PREFIXES)
    return f"A file's name begins with one of: {names}. The descent's files go in a folder called descent."


def numbers_in(source: Source) -> list[int]:
    return [int(digits) for digits in re.findall("[0-9]+", source.path.stem)]
