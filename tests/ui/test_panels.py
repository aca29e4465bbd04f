"""Each panel as text. After a change that is meant, renew them with SNAPSHOTS=renew and read the difference."""

import os
from functools import cache
from itertools import takewhile
from pathlib import Path

import pytest
from support.board import Typist, begun, on_screen, press, to_the_lock, truth
from support.dealing import descent_with
from support.descent import opening
from support.pilot import open_app
from support.routes import stood_at
from support.runs import commands_of, wander
from support.second_release import write_kept
from support.sweeps import sized
from support.thorough import thorough

from underlock import observe, step
from underlock.core.puzzle.grid import room_name
from underlock.play.lobby import Request
from underlock.testing import Game, door, item, monster, room, scene
from underlock.ui.screens.title import show_title
from underlock.ui.terminal.theme import Theme

FOLDER = Path(__file__).parent / "snapshots"
PACK = [item("Health Potion"), item("Whetstone"), item("Tin Cap")]


def delve(drawing, line="", **options):
    return scene(drawing, "delve", oil=25, pack=PACK, hp=30, **options).play(line)


def at_door(prop, line=""):
    return delve("@Dn", f"east {line}", D=prop).screen()


def explored():
    legend = {
        "a": room("Cloakroom"),
        "t": monster(threat=3),
        "D": door("combo", 3, fuse=2, note="b"),
        "b": room("Desk"),
    }
    return delve("s-n-t n\n| | | |\nn-n-aDn\n|     |\nb-m-n-n", "east south east", **legend)


@cache
def settled_run():
    """The new rules on release 2's tables, whose numbers never change, played by one who is told the truth."""
    rules = descent_with("hearing: around\ngrade: 1\nwards: 3\ncatches: 1")
    return [each.after for each in takewhile(lambda each: each.after.world.depth == 1, thorough(opening(rules)))]


def descent(reached, *keys):
    state = next(state for state in settled_run() if reached(observe(state)))
    return press(on_screen(state, animation="off"), *keys)


def pressed(game, *keys, commands=(), title=False):
    app = open_app(game, 1, animation="off")
    for command in commands:
        app.screens[0].perform(command)
    if title:
        show_title(app)
    for key in keys:
        app.press(key)
    # The end screen names a file where that fits, and the name is the machine's.
    if app.session and app.session.epilogue:
        app.session.epilogue.morgue = None
    return app.frame().text()


def puzzle(*keys, until=None):
    """The puzzle borrows the descent's monsters, so these are release 2's, which never change."""
    pack = write_kept(Path(os.environ["UNDERLOCK_HOME"]).with_name("kept"), "Bestiary", "Habits", "Traits")
    request = Request("puzzle", "2", new=True, beside=True, grade=2, hearing="around", pack=str(pack))
    app = begun(request, animation="off")
    if until:
        until(Typist(app))
    return press(app, *keys)


def roll_call(*keys):
    """With one room marked rightly and the others not at all."""
    state = next(state for state in settled_run() if observe(state).hero.score > 40 and state.world.phase == "explore")
    stair = next(room.at for room in observe(state).rooms if room.place == "stair")
    app = on_screen(step(stood_at(state, stair), "down")[0], animation="off")
    at = next(at for at, threat in truth(app).items() if threat and at not in app.session.view.known)
    return press(app, "m", *room_name(at), str(truth(app)[at]), *keys)


PANELS = {
    "puzzle": lambda: puzzle(*"c11c2-3"),
    "puzzle-comparison": lambda: puzzle(*"b1pb2"),
    "puzzle-hint": lambda: puzzle(*"hhh"),
    "puzzle-ward-lock": lambda: puzzle(until=to_the_lock),
    "roll-call": roll_call,
    "roll-call-result": lambda: roll_call("enter", "down", "enter"),
    "map-and-room": lambda: explored().screen(),
    "large": lambda: explored().screen(140, 45),
    "ascii": lambda: explored().screen(ascii=True),
    "shop": lambda: delve("s n").screen(),
    "fight": lambda: delve("@ m", "east sword", m=monster("Warden", pattern="jab 3, wind up, crush 22")).screen(),
    "classic-fight": lambda: scene("s m\nn f").play("east").screen(),
    "door-basic": lambda: at_door(door("basic", 2), "try 1"),
    "door-locked": lambda: at_door(door("locked", 3, size=5), "try 2"),
    "door-deadbolt": lambda: at_door(door("deadbolt", (0, 1, 1), force=9), "try 1"),
    "door-combo": lambda: at_door(door("combo", 7, fuse=3, force=9), "try 5 try 9"),
    "door-long-combo": lambda: at_door(door("combo", 17, size=30), "try 15 try 23"),
    "door-code": lambda: at_door(door("code", (1, 0, 1, 1)), "try 1 try 2"),
    "door-levers": lambda: at_door(door("levers", (1, 0, 1, 0)), "try 3"),
    "door-runes": lambda: at_door(door("runes", (1, 0, 2), force=9), "try 1 try 5 try 20"),
    "descent": lambda: descent(lambda view: view.hero.score > 40 and view.phase == "explore"),
    "descent-fight": lambda: descent(lambda view: view.foe, "down"),
    "descent-cards": lambda: descent(lambda view: view.choice, "right"),
    "descent-help": lambda: descent(lambda view: True, "?"),
    "title": lambda: pressed("maze", title=True),
    "help": lambda: pressed("delve", "?"),
    "menu": lambda: pressed("maze", "enter"),
    "maze": lambda: pressed("maze", commands=commands_of("maze", 1)[:30]),
    "shop-menu": lambda: pressed("dungeon", "right", "left", "b"),
    "death": lambda: pressed("dungeon", commands=commands_of("dungeon", 1)),
    "victory": lambda: pressed("escape", commands=commands_of("escape", 1)),
}


@pytest.mark.parametrize("name", PANELS)
def test_panel(name):
    path, text = FOLDER / f"{name}.txt", PANELS[name]() + "\n"
    if os.environ.get("SNAPSHOTS") == "renew":
        path.write_text(text, "utf-8")
    assert text == path.read_text("utf-8")


def test_a_frame_does_not_depend_on_the_frames_before_it():
    games = [Game(after) for _, _, after, _ in wander("delve", 1, sized(60, 150), slips=0)]
    forwards = [game.screen() for game in games]
    assert [game.screen() for game in reversed(games)] == forwards[::-1]


def _luminance(colour):
    if isinstance(colour, int):  # of xterm's 256
        steps = (0, 95, 135, 175, 215, 255)
        colour = [8 + 10 * (colour - 232)] * 3 if colour > 231 else [steps[(colour - 16) // n % 6] for n in (36, 6, 1)]
    red, green, blue = (c / 3294 if c < 11 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("colours", [256, 1 << 24])
@pytest.mark.parametrize(
    "ink", ["stone", "bone", "iron", "wood", "moss", "water", "ice", "fire", "gold", "blood", "violet", "rose", "quiet"]
)
def test_every_ink_is_readable_on_its_background(colours, ink):
    def contrasts(background):
        light = _luminance(Theme(colours, background).pen(ink).colour)
        return (light + 0.05) / 0.05, 1.05 / (light + 0.05)

    assert contrasts("dark")[0] >= 4.5
    assert contrasts("light")[1] >= 3.5
    assert min(contrasts("unknown")) >= 3
