"""The wording of each kind of door: how it looks, what was done, its clues, its hint and its success."""

from typing import assert_never

from underlock.core.doors import MECHANISMS, runes
from underlock.core.ruleset import DoorKind
from underlock.core.view import Clue, DoorView
from underlock.text import listed, plural

NAMES: dict[DoorKind, str] = {
    "basic": "Plain door",
    "locked": "Locked door",
    "deadbolt": "Deadbolt door",
    "combo": "Combination door",
    "code": "Code door",
    "levers": "Lever door",
    "runes": "Rune door",
}
SUCCESS: dict[DoorKind, str] = {
    "basic": "The door swings open, as if it had never been difficult.",
    "locked": "There is the key. It turns, and the door opens.",
    "deadbolt": "The last bolt slides back, and the door opens.",
    "combo": "Something heavy drops into place, and the door opens.",
    "code": "The marks agree with a chime, and the door opens.",
    "levers": "Every lever stands up, and the door opens.",
    "runes": "The runes light one after another, and the door opens.",
}


def examine(kind: DoorKind, size: int) -> str:
    match kind:
        case "basic":
            return "An oak door with no lock. It is to be pushed, or else pulled."
        case "locked":
            return "A locked door. Its key is hidden close by."
        case "deadbolt":
            return f"{size} bolts, each locked or not: you cannot see which. Unlock them all."
        case "combo":
            return f"A brass dial, from 1 to {size}. One number opens it."
        case "code":
            return f"{size} keys each flip a mark, O or X. A count says how many match the code."
        case "levers":
            return "Each lever flips its neighbours too. Get them all up."
        case "runes":
            return "Three different runes, in the right order, open it."
        case _:
            assert_never(kind)


def _option(kind: DoorKind, size: int, option: int) -> str:
    return MECHANISMS[kind].options(size)[option - 1]


def action(kind: DoorKind, size: int, option: int) -> str:
    """An option as an order, which reads as what was done after "You"."""
    verbs: dict[DoorKind, str] = {
        "basic": "{} the door",
        "locked": "look under the {}",
        "deadbolt": "toggle bolt {}",
        "combo": "turn the dial to {}",
        "code": "press key {}",
        "levers": "pull lever {}",
        "runes": "touch {}",
    }
    return verbs[kind].format(_option(kind, size, option))


def clue(kind: DoorKind, answer: Clue) -> str:
    """Short enough for a list of tries."""
    if isinstance(answer, tuple):
        return f"{answer[0]} placed, {answer[1]} misplaced"
    match kind:
        case "basic":
            return "try the other way"
        case "locked":
            return "not there, look somewhere else"
        case "combo":
            return "too low" if answer == "higher" else "too high"
        case "deadbolt":
            return f"{('none', 'one', 'two', 'three', 'four')[int(answer)]} unlocked"
        case "levers":
            return f"{plural(int(answer), 'lever')} up"
    return f"{plural(int(answer), 'mark')} right"


def hint(kind: DoorKind, size: int, known: tuple[int, ...]) -> str:
    match kind:
        case "basic" | "locked":
            return action(kind, size, known[0])
        case "combo":
            return f"it is from {known[0]} to {known[1]}"
        case "code":
            return f"the code begins {' '.join('OX'[mark] for mark in known)}"
        case "deadbolt":
            return f"at first, {', '.join(f'{n} is {_BOLT[bolt]}' for n, bolt in enumerate(known, 1))}"
        case "levers":
            return f"from the start, pull {listed([str(n) for n, pull in enumerate(known, 1) if pull])}"
        case "runes":
            return f"it begins {' '.join(runes.NAMES[rune] for rune in known)}"
        case _:
            assert_never(kind)


_BOLT = ("free", "locked")


def tell(door: DoorView) -> str:
    if door.tell is None:
        return ""
    if door.kind == "basic":
        return ("Hands have worn its middle smooth.", "Scuffs fan out across your side of the floor.")[door.tell - 1]
    return f"The dust is disturbed by the {door.options[door.tell - 1]}."


def marks(door: DoorView) -> str:
    """What the picture of the mechanism shows."""
    if door.kind == "code":
        return f"The marks read {' '.join('OX'[mark] for mark in door.marks)}."
    if door.kind == "levers":
        return f"Levers: {', '.join(f'{n} {_LEVER[up]}' for n, up in enumerate(door.marks, 1))}."
    return ""


_LEVER = ("down", "up")


def stakes(door: DoorView) -> str:
    if door.fuse is None:
        return ""
    if door.fuse == 0:
        return "The vault's prize is gone."
    return f"Vault: {plural(door.fuse, 'more miss', 'more misses')} and its prize is lost."


def title(door: DoorView) -> str:
    """What it is and, where that shows, where it leads."""
    leads = {"passage": "", "stair": " to the stair", "vault": " to a vault", "exit": " to the exit"}
    return NAMES[door.kind].lower() + leads[door.purpose]
