"""Reading the board off a frame, and playing the puzzle on it by keys, by arrows or by the mouse."""

from support.mouse import Mouser
from support.pilot import ARROWS, dealt, new_app
from underlock.core.observe import reopen, uncover
from underlock.core.puzzle.grid import room_name
from underlock.play.lobby import Lobby, Request
from underlock.play.played_game import PlayedGame
from underlock.storage.snapshot import Notes
from underlock.ui.canvas import STYLES
from underlock.ui.cells import spelt
from underlock.ui.mouse import Target, room_target
from underlock.ui.screens.exits import Exits
from underlock.ui.screens.play import Play
from underlock.ui.screens.title import enter


def begun(request, **settings):
    enter(app := new_app(**settings), Lobby(request))
    return dealt(app)


def open_puzzle(seed=1, hearing="around", grade=2, **settings):
    return begun(Request("puzzle", str(seed), new=True, beside=True, grade=grade, hearing=hearing), **settings)


def on_screen(state, **settings):
    """A drawn scene in the full screen. It is not saved, and has no ending."""
    app = new_app(**settings)
    Play(app, PlayedGame(state, Notes()), Exits(None, None, None)).open()
    return app


def pos(name):
    return ord(name[0].upper()) - ord("A"), int(name[1:]) - 1, 0


def press(app, *keys):
    for key in keys:
        app.press(key)
    return app.frame().text()


def prose(app):
    """The words of the panel beside the board, as one line."""
    return " ".join(" ".join(row.split("│")[-2] for row in press(app).split("\n") if row.endswith("│")).split())


def truth(app):
    """The threat of every room on this floor, which only a test may know."""
    state = app.session._state
    return {room.at: room.foe.threat if room.foe else room.slain for room in uncover(reopen(state.rules, state.world))}


def visited(app):
    return {room.at for room in app.session.view.rooms if room.visited}


def ahead(app):
    """The unvisited rooms that a visited one opens into."""
    ways = [way for room in app.session.view.rooms if room.visited for way in room.ways if not way.door]
    return sorted({way.to for way in ways} - visited(app))


def stair(app):
    return next(room.at for room in app.session.view.rooms if room.place in ("stair", "exit"))


def places(canvas):
    """Where each room is drawn. A panel may link to a room too, but the board is drawn first."""
    return {target.at: rect for rect, target in reversed(canvas.targets) if target.kind == "room"}


def tiles(app):
    """For each room, its rows of text and all the words of its styles."""
    canvas = app.frame()

    def cut(rows, rect):
        return [row[rect.x : rect.x + rect.w] for row in rows[rect.y : rect.y + rect.h]]

    return {
        at: (
            [spelt(row) for row in cut(canvas.chars, rect)],
            {word for code in set("".join(cut(canvas.styles, rect))) for word in STYLES[code].split()},
        )
        for at, rect in places(canvas).items()
    }


def shown(app, name):
    return " ".join(tiles(app)[pos(name)][0])


class Typist:
    """Goes to a room by its name."""

    def __init__(self, app):
        self.app, self.keys = app, []

    def press(self, *keys):
        self.keys += keys
        for key in keys:
            self.app.press(key)

    def point(self, at):
        self.press(*room_name(at).lower())

    def mark(self, at, threat):
        self.point(at)
        self.press(str(threat))

    def open(self, at):
        self.point(at)
        self.press("enter")

    def try_dials(self):
        self.press("enter")


class Arrows(Typist):
    """Has only the arrows, Enter and Esc."""

    def point(self, at):
        x, y, _ = self.app.screens[0].solving.pointer.at
        ways = {"east": at[0] - x, "west": x - at[0], "south": at[1] - y, "north": y - at[1]}
        self.press(*[ARROWS[way] for way, steps in ways.items() for _ in range(steps)])

    def mark(self, at, threat):
        self.point(at)
        self.press("escape")
        labels = [option.label for option in self.app.screens[-1].options()]
        wanted = f"Mark {room_name(at)} " + (f"a {threat}" if threat else "clear")
        self.press(*["down"] * labels.index(wanted), "enter")


class Clicker(Mouser):
    def open(self, at):
        self.at(room_target(at))

    def try_dials(self):
        self.at(next(target for _, target in self.app.frame().targets if target.kind == "pick"))

    def turn(self, dial, kind="click"):
        return self.at(Target("part", str(dial)), kind)


def to_the_lock(hand):
    """Open every room that can be opened, mark the wards, and walk up to the stair's lock."""
    app, threats = hand.app, truth(hand.app)
    while rooms := [at for at in ahead(app) if threats[at] < 3]:
        if rooms[0] not in app.session.view.known and threats[rooms[0]]:
            hand.mark(rooms[0], threats[rooms[0]])
        hand.open(rooms[0])
        assert rooms[0] in visited(app)
    for at in app.session.view.wards:
        if at not in app.session.view.known:
            hand.mark(at, threats[at])
    hand.open(stair(app))
    assert app.session.view.door.kind == "wards"
    return hand


def to_the_roll_call(hand):
    """Through the lock, with every room that is left marked."""
    app, threats = hand.app, truth(hand.app)
    to_the_lock(hand).try_dials()
    assert not app.session.view.door
    for at in threats.keys() - app.session.view.known.keys() - app.session.marks.keys():
        hand.mark(at, threats[at])
    if stair(app) not in visited(app):
        hand.open(stair(app))
    return hand
