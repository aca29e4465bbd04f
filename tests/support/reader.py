"""A text agent with no memory. It reads a puzzle's position as a person would, and reasons with the oracle."""

import re
from collections import namedtuple
from types import SimpleNamespace

from support.oracle import Oracle

Clue, Heard = namedtuple("Clue", "rooms totals counts"), namedtuple("Heard", "at weight")
ROOM = "[A-F][1-6]"


def place(name):
    return ord(name[0]) - ord("A"), int(name[1]) - 1, 0


def rooms_after(start, text):
    return [name for line in re.findall(rf"(?m)^{start}(.*)$", text) for name in re.findall(ROOM, line)]


def amounts(words):
    numbers = list(map(int, re.findall(r"-?\d+", words)))
    if "or more" in words or " to " in words:
        return tuple(range(numbers[0], numbers[1] + 1 if numbers[1:] else 100))
    if not numbers:
        return tuple(range("odd" in words, 100, 2))
    return tuple(numbers)


def clues_in(text):
    for rest in re.findall(rf"(?m)^{ROOM}: (.* left.*)\.$", text):
        if found := re.search("so (.*) must make (.*)", rest):
            rooms, totals = found.groups()
        else:
            totals, rooms = rest.split(" left for ")
        weights = {"": 1, "twice ": 2, "- ": -1, "minus ": -1}
        terms = re.findall(rf"(twice |- |minus |)({ROOM})", rooms)
        yield Clue(tuple(Heard(place(name), weights[word]) for word, name in terms), amounts(totals), "head" in rest)


def proved_in(text):
    """The threat of each room that the text shows or proves, by its name."""
    width, height, _ = place(re.search(f"to ({ROOM}) in the south-east", text)[1])
    shown = dict.fromkeys(rooms_after("(?:Visited|Known to be clear):", text), 0)
    shown |= {name: int(threat) for name, threat in re.findall(rf"(?m)^({ROOM}): .*A (\d) is here", text)}
    census = [
        SimpleNamespace(
            threat=int(threat), voice=int(voice or threat), total=int(left) - int(placed or 0), rule=None, is_boss=False
        )
        for threat, voice, left, placed in re.findall(
            r"threat (\d)(?: with a voice of (-?\d+))?, (\d+) left(?: \((\d+))?", text
        )
    ]
    # The clues and the census have had the shown rooms taken away, so those count as empty here.
    rooms = [SimpleNamespace(at=place(name), visited=False, threat=0, place="") for name in shown]
    floor = SimpleNamespace(width=width + 1, height=height + 1)
    oracle = Oracle(SimpleNamespace(floor=floor, rooms=rooms, census=census, clues=list(clues_in(text))))
    for threat in (1, 2, 3):
        only = set(map(place, rooms_after(f"By its habit, an unknown {threat} can only be in", text))) or oracle.left
        never = set(map(place, rooms_after(f"By its habit, there is no {threat} in", text)))
        for at in [at for at in oracle.left if at not in only or at in never]:
            oracle.strike(at, threat)
    sure = {f"{chr(ord('A') + x)}{y + 1}": min(each) for (x, y, _), each in oracle.possible().items() if len(each) == 1}
    return sure | shown, len(oracle.left)


def answer(prompt):
    text = prompt.rpartition("The position\n")[2]
    proved, size = proved_in(text)
    visited, wards = rooms_after("Visited:", text), rooms_after("The wards are", text)
    stair = re.search(rf"(?m)^({ROOM}): (Stair\.|.*\(stair\))", text)[1]
    if stair in visited and len(proved) == size:
        return "call " + ", ".join(f"{name} {threat}" for name, threat in proved.items() if name not in visited)
    reach = rooms_after("Within reach:", text)
    if stair in reach and all(name in proved for name in wards):
        return "dials " + " ".join(str(proved[name]) for name in wards)
    ready = [f"{name} {proved[name]}" for name in reach if name != stair and proved.get(name, 3) < 3]
    return f"These rooms follow from the clues.\n\n**open {', '.join(ready)}**"
