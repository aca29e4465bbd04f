"""Which key does what. Arrows, Enter and Esc cannot be rebound, so they can always finish a game."""

from collections.abc import Mapping

from underlock.core.model.commands import Command, Use, attack_commands
from underlock.core.model.ruleset import Options
from underlock.core.space import Direction
from underlock.text import excerpt

_COMPASS = {
    "north": "n", "south": "s", "east": "e", "west": "w", "up": "u", "down": "d",
    "loot": "l", "interact": "i", "exit": "x", "inventory": "v",
    "look": "o", "travel": "g", "shop": "b", "log": "z", "help": "?", "quit": "q",
    "sword": "a", "missile": "m", "fireball": "f", "thunderclap": "t", "drink": "p", "run": "r", "force": "c",
    "new_run": "+", "same_seed": "=", "hint": "h", "about": "tab", "finish": "space",
}  # fmt: skip
SCHEMES = {
    "compass": _COMPASS,
    "vi": _COMPASS | {"north": "k", "south": "j", "east": "l", "west": "h", "loot": "y", "hint": ";"},
    "wasd": _COMPASS | {"north": "w", "west": "a", "east": "d", "down": "j", "sword": "k"},
}
_FIXED = {
    "up": "north", "down": "south", "right": "east", "left": "west", "enter": "enter", "escape": "escape",
    "backspace": "escape", "pgup": "page_up", "pgdown": "page_down", "home": "home", "end": "end", "eof": "quit",
}  # fmt: skip
# These actions are newer than some players' bindings, so they give up their keys instead of clashing.
_YIELDING = ("hint", "about", "finish")
_SPARE = {"<": "up", ">": "down", "$": "shop", "f1": "help"}
_NAMED = ("space", "tab", *(f"f{number}" for number in range(5, 13)))

UNKNOWN_KEY = "unknown"  # any key that has no name here
KEYPAD = {"8": "north", "2": "south", "4": "west", "6": "east"}  # with Num Lock on, it sends plain digits
PENCILS = ("0", "1", "2", "3", "4")  # by threat. Only a floor with a boss to hunt has a use for the last.
# Every letter is taken in one scheme or another, so the map borrows the keys of what is done only in a fight or at a
# door.
LISTENING = ("fireball", "thunderclap")  # by the instruments' slots
CLUES = "force"
HORIZONTAL = {"west": -1, "east": 1}
VERTICAL = {"north": -1, "south": 1}


def action_of(command: Command) -> str:
    """The action whose key gives this command. A tool goes by its number."""
    return str(command.number) if isinstance(command, Use) else str(command).replace("flee", "run")


class Bindings:
    def __init__(self, scheme: str, changes: Mapping[str, str]) -> None:
        self.problems: list[str] = []
        wanted = {}
        for action, key in changes.items():
            if action not in _COMPASS:
                self.problems.append(f"{excerpt(action)} is not an action that can be bound")
            elif key.lower() in _NAMED or (len(key) == 1 and key.isprintable()):
                wanted[action] = "space" if key == " " else key if len(key) == 1 else key.lower()
            else:
                self.problems.append(f"{excerpt(key)}, for {action}, is not one character, space, tab or f5 to f12")
        usual = {a: key for a, key in SCHEMES[scheme].items() if a not in _YIELDING or key not in wanted.values()}
        # Undoing one change can bring back a key that another change took.
        while clash := _clash(usual | wanted, wanted):
            action, rival = clash
            self.problems.append(
                f'{action} and {rival} clash on "{wanted.pop(action)}", so {action} keeps its usual key'
            )
        self._keys = usual | wanted
        self._actions = _SPARE | {key: action for action, key in self._keys.items()} | _FIXED

    def action(self, key: str) -> str:
        """A digit that is bound to nothing stands for itself, and a capital for its letter."""
        return self._actions.get(key) or self._actions.get(key.lower(), key if key in tuple("0123456789") else "")

    def key(self, action: str) -> str:
        return self._keys.get(action, action if action.isdigit() and self.action(action) == action else "")

    def always(self) -> list[tuple[str, str]]:
        """The two keys that a footer never leaves out."""
        return [(self._keys["help"], "help"), (self._keys["quit"], "quit")]

    def movement(self) -> str:
        order: tuple[Direction, ...] = ("north", "south", "east", "west")
        keys = [self._keys[direction] for direction in order]
        return next((name for name in ("hjkl", "wasd") if set(name) == set(keys)), "".join(keys))


def _clash(keys: Mapping[str, str], changed: Mapping[str, str]) -> tuple[str, str] | None:
    pairs = ((action, rival) for action in reversed(list(changed)) for rival in keys if rival != action)
    return next((pair for pair in pairs if keys[pair[0]] == keys[pair[1]]), None)


def attack_keys(keys: Bindings, options: Options) -> list[tuple[str, str]]:
    """The key and the name of each attack that the game's hero always has."""
    pairs = zip(attack_commands(options.attacks), options.attacks, strict=True)
    return [(keys.key(action_of(command)), tool.name.lower().removeprefix("magic ")) for command, tool in pairs]
