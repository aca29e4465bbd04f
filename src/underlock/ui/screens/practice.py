"""Practising one kind of lock."""

from collections.abc import Sequence
from functools import partial

from underlock.core.doors import DOOR_KINDS, MECHANISMS
from underlock.core.model.commands import HINT, Command
from underlock.narration.advice import Adviser
from underlock.narration.doors import looks_of
from underlock.play.played_game import Entry
from underlock.play.practice import Practice
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas
from underlock.ui.layout import draw_footer
from underlock.ui.mouse import MouseKind, Target
from underlock.ui.panels.log import log_rows
from underlock.ui.places import lay_out
from underlock.ui.screens.menus import Menu, Option, centre
from underlock.ui.screens.scene import Scene

_GRADES = {
    1: "each step follows from the last",
    2: "one step takes thought",
    3: "needs looking ahead",
    4: "the obvious way fails",
    5: "the hardest there is",
}


def show_practice(app: App) -> None:
    def sizes(kind: str) -> None:
        mechanism, looks = MECHANISMS[kind], looks_of(kind)
        word = "Grade" if mechanism.sizes[0] == 1 else "Size"
        options = [
            Option(
                f"{word} {size}",
                partial(begin, kind, size),
                _GRADES.get(size, "") if word == "Grade" else "",
                about=looks.examine(size),
            )
            for size in mechanism.sizes
        ]
        Menu(app, looks.name, lambda: options, centre).open()

    def begin(kind: str, size: int) -> None:
        app.screens.append(_Bench(app, Practice(kind, size)))

    kinds = sorted(
        (kind for kind in DOOR_KINDS if not MECHANISMS[kind].guessed), key=lambda kind: MECHANISMS[kind].sizes[0] > 1
    )
    options = [
        Option(
            looks_of(kind).name, partial(sizes, kind), about=looks_of(kind).examine(MECHANISMS[kind].usual), stays=True
        )
        for kind in kinds
    ]
    Menu(app, "Practise locks", lambda: options, centre).open()


class _Bench(Screen):
    def __init__(self, app: App, practice: Practice) -> None:
        super().__init__(app)
        self.practice, self.scene, self.adviser = practice, Scene(practice.view), Adviser()

    def draw(self, canvas: Canvas) -> None:
        practice, keys, layout = self.practice, self.app.bindings, lay_out(canvas.width, canvas.height)
        canvas.put(1, 0, f"Practice: {practice.opened} opened, {practice.within_par} within par", "bold")
        self.scene.draw(canvas, layout.scene._replace(x=(canvas.width - layout.scene.w) // 2, h=layout.map.h), keys)
        canvas.rows(layout.log, log_rows(practice.log, layout.log.w, layout.log.h))
        escape = "undo" if self.scene.lockpick and self.scene.lockpick.cursor.picked else "leave"
        always = [(keys.key("new_run"), "another"), ("Esc", escape), (keys.key("quit"), "quit")]
        draw_footer(canvas, [hint for hint in self.scene.hints(keys) if hint[0] != "Esc"], always)

    def log(self) -> Sequence[Entry]:
        return self.practice.log

    def situation(self) -> object:
        return self.practice.view

    def act(self, action: str, key: str) -> bool:
        practice, lockpick = self.practice, self.scene.lockpick
        assert lockpick
        if action == "escape" and not lockpick.cursor.picked:
            self.app.screens.pop()
        elif action == "new_run":
            events = practice.next_lock()
            self.scene.show(practice.view, events)
        elif action == "hint":
            if HINT in practice.view.commands:
                practice.play(HINT)
            practice.notify(self.adviser.advice(lockpick.view, lockpick.door))
        elif lockpick.understands(action, key):
            self._play(lockpick.act(action, key))
        else:
            return False
        return True

    def point(self, kind: MouseKind, target: Target) -> None:
        if self.scene.lockpick:
            self._play(self.scene.lockpick.point(kind, target))

    def _play(self, command: Command | None) -> None:
        if command:
            events = self.practice.play(command)
            self.scene.show(self.practice.view, events)
