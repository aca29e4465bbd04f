"""The screens without a terminal, and the keys that give a command there."""

import os
import tempfile
from functools import cache
from unittest import mock

from support.lock_keys import keys_for_other, keys_for_try
from support.runs import commands_of
from underlock import Buy, Drop, Listen, Sell, Try, observe, step
from underlock.core.model.commands import Ambush
from underlock.play.lobby import Lobby, Request
from underlock.storage.settings import load_settings
from underlock.ui.app import App
from underlock.ui.screens.anywhere import PAGES
from underlock.ui.screens.dealing import Dealing
from underlock.ui.screens.menus import Menu
from underlock.ui.screens.title import enter
from underlock.ui.terminal.keyboard import Keyboard
from underlock.ui.terminal.pastes import PasteGuard

ARROWS = {"north": "up", "south": "down", "east": "right", "west": "left"}


def new_app(**settings):
    app = App(load_settings(), settings)
    app.pages = PAGES
    return app


def open_app(game, seed, pack=None, **settings):
    app = new_app(**settings)
    enter(app, Lobby(Request(game, str(seed), pack=pack and str(pack), new=True)))
    return dealt(app)


def dealt(app):
    """Wait for a floor to be dealt, if one is being, and for the stair's animation to end."""
    while isinstance(screen := app.screens[-1], Dealing):
        screen.deal.done.wait()
        screen.tick()
    return app


def keyboard_of(app):
    return Keyboard({}, PasteGuard(app))


class TakesStair(str):
    """A key or a click after which a script must wait for the next floor, whose heading is `awaited`."""

    @classmethod
    def to(cls, text, app):
        key = cls(text)
        key.awaited = rf"\A.* {app.session.view.hero.level}(/| of ){app.session.view.floor.last} .*HP"
        return key


class Player:
    """Gives commands through the screens. The subclasses say with what."""

    def follow(self, commands):
        """Give them all, and yield the turn before each that is given. A roll call is pencilled, and called at once."""
        session = self.app.session
        while (turn := session.view.turn) < len(commands):
            yield turn
            answers = _roll_call(session._state, commands[turn:])
            for at, threat in answers.items():
                if at not in session.view.known and session.marks.get(at) != threat:
                    self.mark(at, threat)
            self.give(commands[turn])
            if answers:
                self.call_the_roll()
                assert dict(session.view.sheet.answers) == answers

    def play(self, commands):
        for _ in self.follow(commands):
            pass
        return self


def _roll_call(state, commands):
    """What is said of each room, if the first of these commands begins a roll call that the next ones answer."""
    if str(commands[0]) not in ("down", "exit") or not observe(state).wards:
        return {}
    state = step(state, commands[0])[0]
    for command in commands[1:]:
        if not ((choice := observe(state).choice) and choice.at):
            break
        state = step(state, command)[0]
        if observe(state).sheet.called:
            return dict(observe(state).sheet.answers)
    return {}


class Pilot(Player):
    """Plays with arrows and Enter alone, and keeps the keys that it pressed."""

    def __init__(self, app):
        self.app, self.keys = app, []
        self.commands = []  # the places of the keys that played a command

    def press(self, *keys):
        for key in keys:
            turn = self.app.session.view.turn
            self.app.press(key)
            if isinstance(self.app.screens[-1], Dealing):
                key = TakesStair.to(key, dealt(self.app))
            self.commands += [len(self.keys)] * (self.app.session.view.turn != turn)
            self.keys.append(key)

    def pick(self, wanted):
        menu = self.app.screens[-1]
        index = next(i for i, option in enumerate(menu.options()) if wanted(option))
        self.press(*["down"] * index, "enter")

    def give(self, command):
        view, turn = self.app.session.view, self.app.session.view.turn
        if view.choice and view.choice.at:
            assert command.number == len(view.choice.options), "only giving up is one command"
            self.press("down", "enter")
        elif view.choice:
            self.press(*["right"] * command.number, "enter")
        elif isinstance(command, Listen):
            self.press("enter")
            self.pick(lambda option: option.label == view.hero.instruments[command.number - 1].name)
            self.press(*([ARROWS[command.direction]] if command.direction else []), "enter")
        elif isinstance(command, Ambush):
            self.press("enter")
            self.pick(lambda option: option.label == "Ambush")
            self.pick(lambda option: getattr(option.run, "args", ()) == (command,))
        elif view.foe:
            self._fight(command)
        elif view.door:
            self._door(view.door, command)
        elif str(command) in ARROWS:
            self.press(ARROWS[str(command)])
        else:
            self._menu(command)
        assert self.app.session.view.turn == turn + 1, command

    def mark(self, at, threat):
        session = self.app.session
        (x, y, _), (to_x, to_y, _) = session.view.at, at
        self.press("enter")
        self.pick(lambda option: option.action == "look")
        self._point(to_x - x, to_y - y)
        for _ in range(threat or 6):
            if session.marks.get(at) != threat:
                self.press("enter")
        self._point(x - to_x, y - to_y)
        self.press("enter")

    def _point(self, east, south):
        self.press(*["right"] * east, *["left"] * -east, *["down"] * south, *["up"] * -south)

    def call_the_roll(self):
        self.press("enter")
        if isinstance(self.app.screens[-1], Menu):  # a pencil that breaks a clue asks first
            self.press("down", "enter")
        if not self.app.session.view.over:
            self.press("enter")  # past the result

    def _fight(self, command):
        scene = self.app.screens[-1].scene
        wanted = [choice.command for choice in scene.choices].index(command)
        self.press(*["down"] * ((wanted - scene.selected) % len(scene.choices)), "enter")
        if isinstance(self.app.screens[-1], Menu):  # certain death asks first
            self.press("down", "enter")

    def _door(self, door, command):
        lockpick = self.app.screens[-1].scene.lockpick
        if not isinstance(command, Try):
            self.press(*keys_for_other(lockpick, command))
            return
        self.press(*keys_for_try(lockpick, command.number))

    def _menu(self, command):
        self.press("enter")
        if isinstance(command, Buy | Sell):
            self.pick(lambda option: option.action == "shop")
        elif isinstance(command, Drop):
            self.pick(lambda option: option.action == "inventory")
            self.press(*["down"] * (command.number - 1), "enter")
        self.pick(lambda option: getattr(option.run, "args", ()) == (command,))
        if isinstance(command, Buy | Sell) and isinstance(self.app.screens[-1], Menu):
            menu = self.app.screens[-1]
            while menu.options()[menu.index].label != "Done":
                self.press("down")
            self.press("enter")


@cache
def piloted(game, seed):
    """A pilot that has played a whole careful game."""
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, UNDERLOCK_HOME=home):
        pilot = Pilot(open_app(game, seed)).play(commands_of(game, seed))
        pilot.app.close()
        return pilot


def keys_for(game, seed):
    """The keys of that game, and its last view."""
    pilot = piloted(game, seed)
    return pilot.keys, pilot.app.session.view
