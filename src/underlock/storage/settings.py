"""The player's settings, in a TOML file that is meant to be edited. A fault in it never stops the game."""

import codecs
import os
import re
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path

from msgspec import Struct

from underlock.storage.files import config_home, data_home, reason, write_whole
from underlock.text import excerpt, listed

CHOICES = {
    "theme": ("auto", "dark", "light", "mono"),
    "glyphs": ("auto", "unicode", "ascii"),
    "keys": ("compass", "vi", "wasd"),
    "animation": ("on", "off"),
    "mouse": ("on", "off"),
}

LESSONS_OFFERED = "lessons"  # this flag is stored in tips.txt, with the tips that have been shown
_MOST_LINES = 300  # the most lines of an invalid file that are mended one by one
_TEMPLATE = "".join(f'{name} = "{options[0]}"  # {", ".join(options)}\n' for name, options in CHOICES.items())
_TEMPLATE += '\n[bindings]\n# loot = "y"\n'


class Settings(Struct):
    choices: dict[str, str]
    bindings: dict[str, str]
    problems: list[str]


def settings_path() -> Path:
    return config_home() / "settings.toml"


def load_settings() -> Settings:
    settings = Settings({name: options[0] for name, options in CHOICES.items()}, {}, [])
    try:
        text = settings_path().read_text("utf-8-sig")
    except (FileNotFoundError, NotADirectoryError):
        return settings
    except (OSError, ValueError) as error:
        settings.problems.append(f"it cannot be read: {reason(error) if isinstance(error, OSError) else 'not UTF-8'}")
        return settings
    import tomllib  # slow to import, and most players have no file

    text, faults = _mended(text)
    settings.problems += [f"line {number} is not valid TOML, so it is ignored" for number in faults]
    for name, value in tomllib.loads(text).items():
        _take(settings, name, value)
    return settings


def _is_toml(text: str) -> bool:
    import tomllib

    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _mended(text: str) -> tuple[str, list[int]]:
    """Valid TOML, with bare words put in quotation marks, and the numbers of any lines that had to be left out."""
    if _is_toml(text):
        return text, []
    kept, faults = "", []
    for number, line in enumerate(text.removesuffix("\n").split("\n")[:_MOST_LINES], 1):
        quoted = re.sub(r"""=\s*([^\s"'#\\]+)(\s*#.*|\s*)$""", r'= "\1"\2', line)
        sound = next((each for each in (line, quoted) if _is_toml(f"{kept}{each}\n")), None)
        if sound is None:
            faults.append(number)
        kept += f"{sound or ''}\n"
    return kept, faults


def _take(settings: Settings, name: str, value: object) -> None:
    if name == "bindings" and isinstance(value, dict):
        settings.bindings = {action: str(key) for action, key in value.items()}
    elif name in CHOICES:
        word = ("off", "on")[value] if isinstance(value, bool) else str(value).lower()
        if word in CHOICES[name]:
            settings.choices[name] = word
        else:
            settings.problems.append(f"{name} cannot be {excerpt(word)}: use {listed(CHOICES[name], 'or')}")
    else:
        settings.problems.append(f"{excerpt(name)} is not a setting: use {listed([*CHOICES, '[bindings]'], 'or')}")


def store_choice(name: str, value: str) -> None:
    """Change or add one line, and leave every other byte as the player has it. Raises OSError."""
    path = Path(os.path.realpath(settings_path()))  # it may be a link into a folder of dotfiles
    old = path.read_bytes() if path.exists() else _TEMPLATE.encode()
    mark = codecs.BOM_UTF8 if old.startswith(codecs.BOM_UTF8) else b""
    try:
        lines = [line.decode() for line in old.removeprefix(mark).splitlines(keepends=True)]
    except UnicodeDecodeError:
        raise OSError("the file is not UTF-8") from None
    new = mark + "".join(_with_choice(lines, name, value)).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, new, durable=True, when_ready=partial(_copy_mode, path))


def _copy_mode(path: Path, draft: str) -> None:
    with suppress(OSError):  # there may be no old file, and some file systems have no permissions
        os.chmod(draft, path.stat().st_mode)


def _as_toml(lines: list[str]) -> str:
    """These lines as the game reads them. Raises OSError if any of them is ignored."""
    text, faults = _mended("".join(line.rstrip("\r\n") + "\n" for line in lines))
    if faults or text.count("\n") < len(lines):
        raise OSError("the file has a line that is not valid TOML")
    return text


def _with_choice(lines: list[str], name: str, value: str) -> list[str]:
    """tomlkit is given the one line alone, since it changes the blank lines and line ends of a whole file."""
    import tomllib

    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    def sets_it(at: int) -> bool:
        text = "\n".join(read[: at + 1])
        return name in read[at] and _is_toml(text) and name in tomllib.loads(text)

    text = _as_toml(lines)
    read = text.split("\n")
    at = next(filter(sets_it, range(len(lines))), None)
    unusual = OSError(f"the file sets {name} in a way that has to be changed by hand")
    try:
        document = tomlkit.parse("" if at is None else read[at])
        document[name] = value
        line = tomlkit.dumps(document).rstrip("\n")
    except TOMLKitError as error:
        raise unusual from error
    if at is None:
        changed = _with_added(lines, line)
    else:
        changed = list(lines)
        changed[at] = line + _line_end(lines[at])
    if tomllib.loads(_as_toml(changed)) != tomllib.loads(text) | {name: value}:
        raise unusual
    return changed


def _with_added(lines: list[str], line: str) -> list[str]:
    """The line goes after the last value that comes before any table."""
    head = takewhile(lambda each: not each.lstrip().startswith("["), lines)
    at = max((number for number, each in enumerate(head, 1) if each.partition("#")[0].strip()), default=0)
    end = _line_end("".join(lines[:1])) or "\n"
    if at and not _line_end(lines[at - 1]):
        return [*lines[:-1], lines[-1] + end, line + end]
    return [*lines[:at], line + end, *lines[at:]]


def _line_end(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]


def tips_told() -> set[str]:
    try:
        return set((data_home() / "tips.txt").read_text("utf-8", "replace").splitlines())
    except OSError:
        return set()


def mark_told(tip: str) -> None:
    with suppress(OSError):
        data_home().mkdir(parents=True, exist_ok=True)
        with (data_home() / "tips.txt").open("a", encoding="utf-8") as file:
            file.write(f"{tip}\n")


def is_first_launch() -> bool:
    return not tips_told() and not any(os.path.exists(data_home() / folder) for folder in ("saves", "scores"))
