"""A proof as a small puzzle, on the board and with the pencil."""

from collections.abc import Sequence

from underlock.core.knowledge.hints import Hint
from underlock.core.model.ruleset import Ruleset
from underlock.core.puzzle.grid import room_name
from underlock.play.second_try import SecondTry
from underlock.text import listed
from underlock.ui.animation import Animation
from underlock.ui.app import App, Screen
from underlock.ui.board.board import draw_board
from underlock.ui.board.overlay import Overlay
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import paragraph
from underlock.ui.layout import draw_footer, pencilled
from underlock.ui.mouse import MouseKind, Target
from underlock.ui.panels.reasoning import draw_reasoning
from underlock.ui.places import lay_out
from underlock.ui.screens.hint import HintScreen
from underlock.ui.screens.pointer import Pointer
from underlock.ui.screens.solving import is_marking


class SecondTryScreen(Screen):
    def __init__(self, app: App, puzzle: SecondTry) -> None:
        super().__init__(app)
        self.puzzle, self.verdict, self._animation = puzzle, "", Animation(app)
        self.pointer = Pointer(app, puzzle, self._animation)
        self.pointer.move_to(puzzle.proof.at)

    def rules(self) -> Ruleset:
        return self.puzzle.rules

    def is_spelling(self, keys: Sequence[str]) -> bool:
        return is_marking(keys)

    def tick(self) -> None:
        self._animation.tick()

    def _backdrop(self, canvas: Canvas, overlay: Overlay) -> Rect:
        puzzle, layout = self.puzzle, lay_out(canvas.width, canvas.height)
        picked = f"Picked: {listed(list(map(room_name, puzzle.picked)))}" if puzzle.picked else ""
        canvas.row(1, 0, [(f"Prove {puzzle.name}  ", "gold bold"), (picked, "bold")], canvas.width - 1)
        draw_board(canvas, layout.map, puzzle.view, pencilled(overlay, puzzle))
        top = layout.map.y + layout.map.h
        below = Rect(1, top, canvas.width - 2, canvas.height - 1 - top)
        verdict = paragraph(self.verdict, "good bold" if puzzle.solved else "note", below.w)
        task = puzzle.question + " To pick a room, point at it and press Enter." * bool(puzzle.most)
        canvas.rows(below, [*verdict, *([] if puzzle.solved else paragraph(task, "tip", below.w))])
        return layout.scene._replace(h=layout.map.h)

    def draw(self, canvas: Canvas) -> None:
        puzzle, keys, at = self.puzzle, self.app.bindings, self.pointer.at
        overlay = pencilled(self.pointer.overlay()._replace(lit=tuple(puzzle.picked)), puzzle)
        draw_reasoning(canvas, self._backdrop(canvas, self._animation.over(overlay)), puzzle.view, overlay, alone=True)
        enter = "check" if not puzzle.has_clue(at) else "put back" if at in puzzle.picked else "pick"
        pencil = self.pointer.hints()
        hints = [("←↑↓→", "point"), ("Enter", enter), *pencil[:1], (keys.key("hint"), "hint"), ("Esc", "back")]
        draw_footer(canvas, [("Enter", "back")] if puzzle.solved else [*hints, *pencil[1:]], keys.always()[-1:])

    def act(self, action: str, key: str) -> bool:
        puzzle = self.puzzle
        self._animation.stop()
        if action == "enter" and not puzzle.solved:
            self._enter()
        elif action == "hint":
            self.app.screens.append(HintScreen(self.app, puzzle, self._backdrop, Hint("proof", puzzle.proof)))
        elif self.pointer.act(action, key):
            pass
        elif action in ("escape", "enter"):
            self.app.screens.pop()
        else:
            return False
        return True

    def _enter(self) -> None:
        puzzle, at = self.puzzle, self.pointer.at
        if puzzle.has_clue(at):
            puzzle.toggle(at)
        # The last pick checks the answer too, which saves going back to the room.
        is_whole = len(puzzle.picked) >= puzzle.most and puzzle.proof.at in puzzle.marks | puzzle.doubts
        self.verdict = puzzle.check() if is_whole or not puzzle.has_clue(at) else ""

    def point(self, kind: MouseKind, target: Target) -> None:
        if target.kind != "room" or self.puzzle.solved:
            return
        self.pointer.move_to(target.at)
        if kind == "right" and self.pointer.can_mark:
            self.pointer.next_mark()
        elif kind == "click":
            self._enter()
