"""The player's settings, in a TOML file that is meant to be edited. A fault in it never stops the game."""

import os
import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from underlock.storage.files import config_home, data_home, keep, reason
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
    for number, line in enumerate(text.splitlines()[:_MOST_LINES], 1):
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
    """Change one line, and leave the player's comments and bindings as they are. Raises OSError."""
    import tomlkit

    path = Path(os.path.realpath(settings_path()))  # it may be a link into a folder of dotfiles
    try:
        old = path.read_text("utf-8-sig") if path.exists() else _TEMPLATE
    except UnicodeDecodeError:
        raise OSError("the file is not UTF-8") from None
    text, faults = _mended(old)
    if faults or len(text.splitlines()) < len(old.splitlines()):  # writing it would lose those lines
        raise OSError("the file has a line that is not valid TOML")
    document = tomlkit.parse(text)
    document[name] = value
    keep(path, tomlkit.dumps(document).encode())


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
