"""The arrows and Enters that make a try at any kind of door, from wherever the selection is."""

from copy import copy

from underlock import Try
from underlock.core.doors.pins import pin_count
from underlock.core.doors.pins_orders import orders
from underlock.core.doors.runes import sequences
from underlock.ui.screens.lockpick import KEY_ROW

ACTIONS = {"up": "north", "down": "south", "left": "west", "right": "east", "enter": "enter"}
ARROWS = ("right", "down", "left", "up")


class _Hand:
    """Works a copy of the lockpick, and keeps the keys that it pressed."""

    def __init__(self, lockpick):
        self.pick, self.keys = copy(lockpick), []

    def press(self, key):
        self.keys.append(key)
        return self.pick.act(ACTIONS[key])

    def reach(self, wanted, keys=ARROWS):
        """Press the fewest of these keys that lead to what is wanted, without making a try."""
        queue, seen = [(self.pick, [])], set()
        for pick, path in queue:
            if wanted(pick):
                self.pick, self.keys = pick, self.keys + path
                return
            for key in keys:
                after = copy(pick)
                if after.act(ACTIONS[key]) is None and (after.row, after.cursor) not in seen:
                    seen.add((after.row, after.cursor))
                    queue.append((after, [*path, key]))
        raise AssertionError("No keys lead there.")

    def point(self, part):
        self.reach(lambda pick: not pick.row and not pick.cursor.above and pick.cursor.pointed == part)

    def let_go(self):
        """Put a gripped tile or bar back as it was."""
        if self.pick.door.kind in ("pipes", "bars") and self.pick.cursor.picked:
            self.reach(lambda pick: not pick.looks.ready(pick.door, pick.cursor))
            self.press("enter")

    def set_pins(self, order):
        def held(pick):
            return dict(zip(pick.cursor.picked[::2], pick.cursor.picked[1::2], strict=True))

        wrong = [(place, None) for place, pin in held(self.pick).items() if order[place] != pin]
        for place, pin in [*wrong, *enumerate(order)]:
            self.point(place)
            while held(self.pick).get(place) != pin:
                self.press("enter")


def keys_for_try(lockpick, option):
    """The lockpick itself is left as it was."""
    hand, door, looks = _Hand(lockpick), lockpick.door, lockpick.looks
    hand.let_go()
    if door.kind in ("pins", "heads"):
        if door.kind == "pins":
            hand.set_pins(orders(pin_count(door.size))[option - 1])
        else:
            hand.point(option - 1)
            hand.press("enter")
        hand.reach(lambda pick: pick.row == KEY_ROW)
    elif door.kind == "wards":
        for dial, face in enumerate(door.options[option - 1].split()):
            hand.reach(lambda pick, dial=dial: not pick.row and pick.cursor.pointed == dial, ["right"])
            while hand.pick.cursor.marks[dial] != int(face):
                hand.press("up")
    elif door.kind in ("pipes", "bars"):
        move = door.puzzle.moves[option - 1]
        part = move.tile if door.kind == "pipes" else move.bar
        hand.reach(
            lambda pick: (
                not pick.row
                and looks.label(door, pick.cursor).replace("the ", "").replace("tile ", "") == f"Grip {part}"
            )
        )
        hand.press("enter")
        hand.reach(lambda pick: looks.ready(door, pick.cursor) == option)
    else:
        *before, last = sequences(door.size)[option - 1] if door.kind == "runes" else [option - 1]
        for part in before[len(lockpick.cursor.picked) :]:
            hand.point(part)
            hand.press("enter")
        hand.point(last)
    assert hand.press("enter") == Try(option)
    return hand.keys


def keys_for_other(lockpick, command):
    """The keys that force the door, or step back from it."""
    hand = _Hand(lockpick)
    hand.let_go()
    hand.reach(lambda pick: pick.row > 0 and pick.others[pick.row - 1].command == command)
    return [*hand.keys, "enter"]
