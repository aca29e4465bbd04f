"""The player's settings, in a TOML file that is meant to be edited. A fault in it never stops the game."""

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
}

_TEMPLATE = "".join(f'{name} = "{options[0]}"  # {", ".join(options)}\n' for name, options in CHOICES.items())
_TEMPLATE += '\n[bindings]\n# loot = "z"\n'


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

    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        settings.problems.append(f"it is not valid TOML: {error}")
        return settings
    for name, value in table.items():
        _take(settings, name, value)
    return settings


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
    """Change one line, and leave the player's comments and bindings as they are."""
    path = settings_path()
    data = path.read_bytes() if path.exists() else _TEMPLATE.encode()
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise OSError("the file is not UTF-8") from None
    top, *tables = re.split(r"(?m)^(?=[ \t]*\[)", text, maxsplit=1)
    line = f'{name} = "{value}"'
    top, found = re.subn(rf"""(?m)^[ \t]*{name}[ \t]*=[ \t]*("[^"\n]*"|'[^'\n]*'|[^\s#]*)""", line, top, count=1)
    keep(path, "".join([top if found else f"{line}\n{top}", *tables]).encode())


def tips_told() -> set[str]:
    try:
        return set((data_home() / "tips.txt").read_text("utf-8", "replace").splitlines())
    except OSError:
        return set()


def mark_told(tip: str) -> None:
    with suppress(OSError), (data_home() / "tips.txt").open("a", encoding="utf-8") as file:
        file.write(f"{tip}\n")
