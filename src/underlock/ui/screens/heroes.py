"""Choosing who goes down, and under what sentence."""

from collections.abc import Callable

from underlock.content.descent.heroes import roster
from underlock.content.discover import DESCENT
from underlock.narration.things import tool_terms
from underlock.play.request import Request
from underlock.storage.scores import sentences_open
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Span, flow, paragraph
from underlock.ui.keys import HORIZONTAL, KEYPAD, VERTICAL
from underlock.ui.layout import draw_footer
from underlock.ui.mouse import MouseKind, Target, linked
from underlock.ui.panels.menu import menu_row
from underlock.ui.panels.parts import VITAL, picture_rows, stack


class Heroes(Screen):
    scrolls = True

    def __init__(self, app: App, begin: Callable[[Request], None]) -> None:
        super().__init__(app)
        self.heroes, sentences = roster()
        self.sentences, self.begin = sentences[: sentences_open(DESCENT)], begin
        self.index = self.sentence = 0

    def draw(self, canvas: Canvas) -> None:
        frame, hero = Rect((canvas.width - 78) // 2, (canvas.height - 22) // 2, 78, 21), self.heroes[self.index]
        inner = canvas.box(frame, "gold dim", [("Who goes down?", "gold bold")])
        names = [
            linked(menu_row("", each.kind.name, "", 20, selected=each is hero), "pick", index)
            for index, each in enumerate(self.heroes)
        ]
        canvas.rows(Rect(inner.x, inner.y + 1, 20, 6), names)
        side = Rect(inner.x + 24, inner.y, inner.w - 24, 7)
        canvas.rows(side, [(), *picture_rows(hero.kind.picture, side.w)])
        kit = [
            (f"{hero.hp} HP. {hero.weapon.name}", hero.weapon.text),
            *((tool.name, f"{tool.text} ({tool_terms(tool)})") for tool in hero.kind.tools),
        ]
        rows = [
            *paragraph(hero.kind.text, "quiet", inner.w),
            *paragraph(hero.rule.text, "note", inner.w),
            *(row for name, text in kit for row in flow(((f"{name}:", "ice"), (text, "")), inner.w)),
        ]
        below = Rect(inner.x, inner.y + 8, inner.w, inner.h - 8)
        canvas.rows(below, stack(below.h, [(rows, VITAL)], flow(self._sentence(), inner.w)))
        hints = [
            ("↑↓", "hero"),
            *([("←", "easier"), ("→", "harder")] if self.sentences else []),
            ("Enter", "go down"),
            ("Esc", "back"),
        ]
        draw_footer(canvas, hints, [(self.app.bindings.key("quit"), "quit")])

    def _sentence(self) -> tuple[Span, ...]:
        if not self.sentence:
            return ("Sentence 0.", "bold"), ("Each win opens a harder one.", "quiet")
        latest = self.sentences[self.sentence - 1]
        return (f"Sentence {self.sentence}, {latest.name}.", "bad bold"), (latest.text, "")

    def act(self, action: str, key: str) -> bool:
        action = KEYPAD.get(action, action)
        self.index = (self.index + VERTICAL.get(action, 0)) % len(self.heroes)
        self.sentence = max(0, min(len(self.sentences), self.sentence + HORIZONTAL.get(action, 0)))
        if action == "enter":
            self.begin(Request(DESCENT, hero=self.heroes[self.index].kind.name, sentence=self.sentence, afresh=True))
        elif action == "escape":
            self.app.screens.pop()
        return action in (*VERTICAL, "enter", "escape") or (action in HORIZONTAL and bool(self.sentences))

    def point(self, kind: MouseKind, target: Target) -> None:
        if target.kind == "pick":
            self.index = int(target.value)
            if kind == "click":
                self.act("enter", "")
