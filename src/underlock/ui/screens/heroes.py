"""Choosing who goes down, and under what sentence."""

from collections.abc import Callable

from underlock.content.descent.heroes import roster
from underlock.content.discover import DESCENT
from underlock.core.puzzle.hearing import usual_hearing
from underlock.narration.things import tool_terms
from underlock.play.request import Request
from underlock.storage.scores import sentences_open
from underlock.ui.app import App, Screen
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row, Span, centred, flow, paragraph
from underlock.ui.keys import HORIZONTAL, KEYPAD, VERTICAL
from underlock.ui.layout import draw_footer
from underlock.ui.mouse import MouseKind, Target, linked
from underlock.ui.panels.census import pattern_rows
from underlock.ui.panels.menu import menu_row
from underlock.ui.panels.parts import FLAVOUR, GAP, USEFUL, VITAL, Block, picture_rows, stack
from underlock.ui.screens.pages import Page

_PATTERN = 17  # columns for the picture of a hero's hearing


class Heroes(Screen):
    scrolls = True

    def __init__(self, app: App, begin: Callable[[Request], None]) -> None:
        super().__init__(app)
        self.heroes, sentences = roster()
        self.sentences, self.begin = sentences[: sentences_open(DESCENT)], begin
        self.index = self.sentence = 0

    def draw(self, canvas: Canvas) -> None:
        size, height = min(canvas.width, 96), min(canvas.height - 1, 28)
        frame, hero = (
            Rect((canvas.width - size) // 2, (canvas.height - 1 - height) // 2, size, height),
            self.heroes[self.index],
        )
        inner = canvas.box(frame, "gold dim", [("Who goes down?", "gold bold")])
        names = [
            linked(menu_row("", each.kind.name, "", 16, selected=each is hero), "pick", index)
            for index, each in enumerate(self.heroes)
        ]
        canvas.rows(Rect(inner.x, inner.y + 1, 16, 6), names)
        hearing = hero.hears or usual_hearing(hero.hearing)
        pattern = pattern_rows(hearing)
        side = Rect(inner.x + 17, inner.y, inner.w - 17 - _PATTERN, 6)
        canvas.rows(side, picture_rows(hero.kind.picture, side.w))
        corner = Rect(side.x + side.w, inner.y + (len(pattern) < 5), _PATTERN, 6)
        canvas.rows(corner, [centred(row, _PATTERN) for row in (*pattern, [("first floor", "quiet")])])
        reading = [
            ("First floor", hearing.text, "tip"),
            *((each.name, f"{each.text} ({each.oil} oil)", "water") for each in hero.kind.instruments),
        ]
        fighting = [
            (f"{hero.hp} HP. {hero.weapon.name}", hero.weapon.text, "ice"),
            *((tool.name, f"{tool.text} ({tool_terms(tool)})", "ice") for tool in hero.kind.tools),
            *((relic.name, relic.text, "gold") for relic in hero.kind.relics),
        ]

        def entries(things: list[tuple[str, str, str]]) -> list[Row]:
            return [row for name, text, ink in things for row in flow(((f"{name}:", ink), (text, "")), inner.w)]

        blocks: list[Block] = [
            (paragraph(hero.kind.text, "quiet", inner.w), FLAVOUR),
            GAP,
            (paragraph(hero.rule.text, "note", inner.w), VITAL),
            (entries(reading), VITAL),
            GAP,
            (entries(fighting), USEFUL),
        ]
        below = Rect(inner.x, inner.y + 6, inner.w, inner.h - 6)
        canvas.rows(below, stack(below.h, blocks, flow(self._sentence(), inner.w)))
        hints = [
            ("↑↓", "hero"),
            *([("←", "easier"), ("→", "harder"), ("Tab", "sentences")] if self.sentences else []),
            ("Enter", "go down"),
            ("Esc", "back"),
        ]
        draw_footer(canvas, hints, [(self.app.bindings.key("quit"), "quit")])

    def _sentence(self) -> tuple[Span, ...]:
        if not self.sentence:
            return ("Sentence 0.", "bold"), ("Each win opens a harder one.", "quiet")
        latest = self.sentences[self.sentence - 1]
        earlier = "Each lighter sentence holds too." * (self.sentence > 1)
        return (f"Sentence {self.sentence}, {latest.name}.", "bad bold"), (latest.text, ""), (earlier, "quiet")

    def _sentence_rows(self, most: int) -> list[Row]:
        rows: list[Row] = [
            *paragraph("Each adds its hardship to those above it. A win opens the next.", "quiet", most),
            (),
        ]
        for number, each in enumerate(self.sentences, 1):
            holds = number <= self.sentence
            name = f"{number}. {each.name}{' (in force)' * holds}:", "bad bold" if holds else "bold"
            rows += flow((name, (each.text, "" if holds else "quiet")), most)
        return rows

    def act(self, action: str, key: str) -> bool:
        action = KEYPAD.get(action, action)
        self.index = (self.index + VERTICAL.get(action, 0)) % len(self.heroes)
        self.sentence = max(0, min(len(self.sentences), self.sentence + HORIZONTAL.get(action, 0)))
        if action == "enter":
            self.begin(Request(DESCENT, hero=self.heroes[self.index].kind.name, sentence=self.sentence, afresh=True))
        elif key == "tab" and self.sentences:
            self.app.screens.append(Page(self.app, "Sentences", self._sentence_rows, action=action))
            return True
        elif action == "escape":
            self.app.screens.pop()
        return action in (*VERTICAL, "enter", "escape") or (action in HORIZONTAL and bool(self.sentences))

    def point(self, kind: MouseKind, target: Target) -> None:
        if target.kind == "pick":
            self.index = int(target.value)
            if kind == "click":
                self.act("enter", "")
