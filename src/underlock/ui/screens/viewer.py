"""Watching a replay, with pause, speed, and stepping both ways."""

from collections.abc import Sequence

from underlock.core.model.ruleset import Ruleset
from underlock.play.playback import Playback
from underlock.play.played_game import Entry
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas
from underlock.ui.keys import HORIZONTAL, KEYPAD, VERTICAL
from underlock.ui.layout import draw_footer, draw_surroundings
from underlock.ui.screens.scene import Scene

_SPEEDS = (1, 2, 4, 8, 16, 32)  # commands a second


class Viewer(Screen):
    def __init__(self, app: App, playback: Playback) -> None:
        super().__init__(app)
        self.playback, self.last = playback, len(playback.views) - 1
        self.turn, self.speed, self.playing = 0, 1, True
        self._schedule()

    def _schedule(self) -> None:
        self.playing &= self.turn < self.last
        if self.playing:
            self.app.wake_in(1 / _SPEEDS[self.speed])

    def tick(self) -> None:
        self.turn += self.playing
        self._schedule()

    def draw(self, canvas: Canvas) -> None:
        view, keys = self.playback.views[self.turn], self.app.bindings
        scene = Scene(view)
        upcoming = self.playback.replay.commands[self.turn : self.turn + 1]
        scene.selected = next((i for i, choice in enumerate(scene.choices) if [str(choice.command)] == upcoming), 0)
        scene.draw(
            canvas, draw_surroundings(canvas, view, self.playback.log[: self.turn + 1], preview=scene.preview()), keys
        )
        state = f"{_SPEEDS[self.speed]} a second" if self.playing else "end" if self.turn == self.last else "paused"
        hints = [(f"Turn {self.turn} of {self.last},", state), ("Space", "pause" if self.playing else "play")]
        draw_footer(
            canvas,
            [*hints, ("←", "back"), ("→", "on"), ("↑", "faster"), ("↓", "slower"), ("Home End", "jump")],
            [(keys.key("quit"), "quit")],
        )

    def log(self) -> Sequence[Entry]:
        return self.playback.log[: self.turn + 1]

    def rules(self) -> Ruleset:
        return self.playback.rules

    def act(self, action: str, key: str) -> bool:
        action = KEYPAD.get(action, action)
        jumps = {**HORIZONTAL, "page_up": -25, "page_down": 25, "home": -self.last, "end": self.last}
        faster = {"+": 1, "=": 1, "-": -1}.get(key) or -VERTICAL.get(action, 0)
        if key == "space" or action == "enter":
            self.playing = not self.playing
        elif action in jumps:
            self.turn, self.playing = max(0, min(self.last, self.turn + jumps[action])), False
        elif faster:
            self.speed = max(0, min(len(_SPEEDS) - 1, self.speed + faster))
        elif action == "escape":
            self.app.done = True
        else:
            self.playing = self.playing and action not in ("help", "log")
            return False
        self._schedule()
        return True
