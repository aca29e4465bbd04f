"""The game itself: exploring, fighting and unlocking."""

from collections.abc import Sequence
from functools import partial

from underlock.core.doors.wards import wards_of
from underlock.core.knowledge.fight_plan import can_plan
from underlock.core.knowledge.forecast import forecast
from underlock.core.model.commands import DRINK, Ambush, Buy, Choose, Command, Go, parse_command
from underlock.core.model.events import AnyEvent, Arrived, Captured, Entered, Events, Listened
from underlock.core.model.view import Card, View
from underlock.core.puzzle.clue import Clue
from underlock.core.puzzle.grid import BOSS
from underlock.core.space import COMPASS
from underlock.narration.advice import NO_SURE_LINE, Adviser
from underlock.narration.choices import step_for
from underlock.narration.things import span
from underlock.play.planning import Planning
from underlock.play.played_game import PlayedGame
from underlock.play.repeating import Repeater
from underlock.ui.animation import Animation, frames_for
from underlock.ui.app import App, Screen
from underlock.ui.board.overlay import Overlay
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row
from underlock.ui.keys import HORIZONTAL, KEYPAD, VERTICAL, action_of
from underlock.ui.layout import Hints, draw_footer, draw_surroundings, pencilled
from underlock.ui.mouse import MouseKind, Target
from underlock.ui.panels.fight import draw_plan_key
from underlock.ui.panels.flashes import draw_flash
from underlock.ui.panels.roll_call import ANSWERS, roll_warning
from underlock.ui.panels.stairway import Below
from underlock.ui.screens.about import explanation
from underlock.ui.screens.actions import Actions
from underlock.ui.screens.dealing import AT_ONCE, Stairway
from underlock.ui.screens.exits import Exits
from underlock.ui.screens.lesson_words import on_screen_words
from underlock.ui.screens.menus import confirm
from underlock.ui.screens.pointer import Pointer
from underlock.ui.screens.scene import EXPLORING, Scene
from underlock.ui.screens.solving import Solving, is_marking

_DIGITS = tuple("0123456789")
# Those of a fight's actions that would do something else outside one.
_FIGHTING = (*_DIGITS, *VERTICAL, "enter", "sword")


class Play(Screen):
    def __init__(self, app: App, session: PlayedGame, exits: Exits) -> None:
        super().__init__(app)
        self.session, self._exits = session, exits
        self.scene = Scene(session.view, session.marks)
        self.animation = Animation(app)
        self.actions = Actions(
            app, session, self.perform, self.show, self.backdrop, exits.again, exits.title, Adviser(), self.animation
        )
        self.repeater, self.planning = Repeater(), Planning(session.view)
        self.asked = Target()  # what the mouse is over
        self.solving: Solving | None = None
        if session.view.stats.options.walks_freely:
            pointer = Pointer(app, session, self.animation, resident=True)
            self.solving = Solving(pointer, self.perform, self.show, self.backdrop)

    def open(self) -> None:
        self.app.session, self.app.screens = self.session, [self]
        if self.solving and not self.session.view.turn:
            self.solving.begin()
            self.show(())

    def backdrop(self, canvas: Canvas, overlay: Overlay, preview: Row = ()) -> Rect:
        session = self.session
        caption = session.coaching(on_screen_words(self.app.bindings))
        overlay = self.animation.over(pencilled(overlay, session))._replace(caption=caption)
        return draw_surroundings(canvas, session.view, session.log, session.warning, overlay, preview)

    def draw(self, canvas: Canvas) -> None:
        session, keys = self.session, self.app.bindings
        told, overlay = explanation(session.view, pencilled(Overlay(), session), self.asked)
        lit = Overlay(clues=(self.actions.lit,) if self.actions.lit else None)
        overlay = overlay if told else lit
        solving = self.solving if session.view.phase == "explore" else None
        if solving and self.asked.kind != "ask":
            told, overlay = (), solving.pointer.overlay()
        elif (lockpick := self.scene.lockpick) and (wards := wards_of(lockpick.door)) and not told:
            overlay = Overlay(clues=(), cursor=wards[lockpick.cursor.pointed])
        # An answer to the mouse leaves the row of tools in place, since that may be what it is pointing at.
        rect = self.backdrop(canvas, overlay._replace(answer=tuple(told)), self.scene.preview())
        self.scene.draw(canvas, rect, keys, pencilled(overlay if solving else lit, session))
        if (flash := self.animation.frame.flash) and not session.view.choice:
            draw_flash(canvas, rect, flash)
        if can_plan(session.view):
            draw_plan_key(canvas, rect, keys.key("loot"))
        draw_footer(canvas, [hint for hint in self.hints() if hint[0]], keys.always())

    def hints(self) -> Hints:
        session, keys = self.session, self.app.bindings
        hints = self.solving.hints() if self.solving and session.view.phase == "explore" else self.scene.hints(keys)
        if can_plan(session.view):
            hints = [(keys.key("loot"), "line up moves"), *hints]
        if self.repeater.sure_line(session.view):
            hints = [(keys.key("finish").title(), "finish it, unhurt"), *hints]
        return hints

    def tick(self) -> None:
        self.animation.tick()

    def rest(self) -> None:
        self.session.deal_ahead()

    def situation(self) -> object:
        """A held key may fight one fight, or walk until there is something to think about."""
        view = self.session.view
        if view.foe:
            return view.at, view.stats.potions
        if self.solving and view.phase == "explore":
            return view.turn
        if view.phase == "explore" and not view.turnkey:
            return (
                view.floor,
                view.stats.potions,
                view.stats.options.has_pencil and sum(room.visited for room in view.rooms),
                view.hero.hp,
            )
        return view.turn

    def subject(self) -> object:
        view = self.session.view
        return view.phase, view.at, view.choice, view.door and view.door.more, view.room.loot, view.room.interact

    def is_spelling(self, keys: Sequence[str]) -> bool:
        view = self.session.view
        if self.scene.lockpick:
            return self.scene.lockpick.is_spelling(keys)
        if self.solving:
            return is_marking(keys)
        return bool(view.foe) and len(keys) <= 2 * len(view.hero.tools) and set(keys) <= set(_tool_digits(view))

    def is_text(self, keys: Sequence[str]) -> bool:
        return bool(self.solving and self.solving.pointer.is_word(keys))

    def act(self, action: str, key: str) -> bool:
        if self.app.typeahead.drops(action):
            self.app.remark = "That key came too soon, so it did nothing. Pause first."
            return True
        self.animation.stop()
        self.asked, view, lockpick = Target(), self.session.view, self.scene.lockpick
        if self.scene.called and action in ("enter", "escape", "finish"):
            self.scene.called = False
            return True
        if self.solving and view.phase == "explore":
            return self._solve(self.solving, action, key)
        if self.actions.marks_again(action, key):
            return True
        if lockpick and lockpick.understands(action, key):
            if command := lockpick.act(action, key):
                self.perform(command)
            return True
        if self.actions.open(action):
            return True
        if view.choice:
            count = len(ANSWERS if view.choice.at else view.choice.options)
            return not self.scene.called and self._choose(action, count)
        return self._fight(action) if view.foe else not lockpick and self._explore(KEYPAD.get(action, action))

    def _solve(self, solving: Solving, action: str, key: str) -> bool:
        if solving.act(action, key):
            return True
        if action == "escape":
            self.actions.with_pencil(solving.options)
            return True
        return action in ("help", "log", "page_up", "hint", "about") and self.actions.open(action)

    def _take_card(self, index: int) -> None:
        choice = self.session.view.choice
        if choice and choice.at and not index:
            self._call_roll()
        elif choice and choice.options[index].kind == "floor":
            self._descend(Choose(index + 1), choice.options[index])
        elif choice:
            self.perform(Choose(len(choice.options) if choice.at else index + 1))

    def _call_roll(self) -> None:
        def call() -> None:
            self.show(self.session.call_roll())

        if warning := roll_warning(self.session.view, pencilled(Overlay(), self.session)):
            confirm(self.app, f"{warning} The roll is called only once.", "Call the roll", call, self.backdrop)
        else:
            call()

    def _descend(self, command: Command, card: Card) -> None:
        """The turn is played and saved once its floor is dealt. Until then the run is still at the choice."""
        session, view, events = self.session, self.session.view, list[AnyEvent]()
        deal = session.deal(command)
        if not deal or (self.app.settings["animation"] == "off" and deal.done.wait(AT_ONCE)):
            self.perform(command)
            return
        below = Below(card.name, view.hero.level + 1, view.floor.last, card.hearing, card.grade, _boss_of(card))
        Stairway(
            self.app, deal, lambda: self.show(tuple(events)), below, lambda: events.extend(session.play(command))
        ).open()

    def _explore(self, action: str) -> bool:
        if action == "enter":
            self.actions.everything()
        elif action == "shop":
            self.perform(Buy(1))  # this is refused, which tells the player that no shop is open
        elif action == "finish" and (clues := self.session.view.room.clues)[1:]:
            self.actions.lit = clues[(clues.index(self.actions.lit or clues[0]) + 1) % len(clues)]
        elif action in COMPASS:
            self.perform(step_for(self.session.view, self.session.marks, action))
        elif action in EXPLORING:
            self.perform(EXPLORING[action])
        else:
            return False
        return True

    def _choose(self, action: str, count: int) -> bool:
        scene, move = self.scene, HORIZONTAL.get(action) or VERTICAL.get(action)
        if move:
            scene.card = (0 if move > 0 else count - 1) if scene.card is None else (scene.card + move) % count
        elif action.isdigit() and 1 <= int(action) <= count:
            scene.card = int(action) - 1
        elif action == "enter" and scene.card is not None:
            self._take_card(scene.card)
        elif action == "enter":
            self.app.remark = "Choose a card first, with the arrows or its number."
        else:
            return False
        return True

    def _fight(self, action: str) -> bool:
        scene, view = self.scene, self.session.view
        named = next((choice for choice in scene.choices if action_of(choice.command) == action), None)
        if choice := (scene.choices[scene.selected] if action == "enter" else named):
            self.perform(choice.command)
        elif move := VERTICAL.get(action if view.hero.tools else KEYPAD.get(action, action)):
            scene.selected = (scene.selected + move) % len(scene.choices)
        elif action == "finish" and view.stats.options.exact_fights:
            line = self.repeater.sure_line(view)
            for command in line:
                self.perform(command)
            if not line:
                self.session.notify(NO_SURE_LINE)
        elif action == "drink":
            self.perform(DRINK)
        elif action == "loot" and can_plan(view):  # there is nothing to loot in a fight
            from underlock.ui.screens.planner import Planner

            self.planning.follow(view, None)
            self.session.has_done("line up")
            self.app.screens.append(Planner(self.actions, self.planning, self.backdrop, self._play))
        else:
            return False
        return True

    def point(self, kind: MouseKind, target: Target) -> None:
        session, scene, clicked = self.session, self.scene, kind == "click"
        self.asked, exploring = target, session.view.phase == "explore"
        if kind != "hover":
            self.animation.stop()
        if target.kind == "room" and self.solving and exploring:
            self.solving.point(kind, target.at)
        elif target.kind == "room" and clicked and exploring:
            self.asked = Target()
            if target.at == session.view.at:
                self.actions.everything()
            else:
                self.actions.travel(target.at)
        elif target.kind == "room" and kind == "right":
            pointer = Pointer(self.app, session, self.animation)
            pointer.move_to(target.at)
            if pointer.can_mark:
                pointer.next_mark()
        elif target.kind == "clue" and clicked and exploring:
            self.asked = Target()
            self.actions.look_at(session.view.clues[int(target.value)])
        elif target.kind == "open" and clicked:
            self.actions.open(target.value)
        elif target.kind == "do" and clicked:
            self.perform(parse_command(target.value))
        elif scene.lockpick:
            if command := scene.lockpick.point(kind, target):
                self.perform(command)
        elif target.kind == "pick" and session.view.foe and kind in ("hover", "click"):
            scene.selected = int(target.value)
            if clicked:
                self.perform(scene.choices[scene.selected].command)
        elif target.kind == "pick" and clicked:
            # It takes a second click, so that the one which ended a fight cannot take a card.
            again, scene.card = scene.card == int(target.value), int(target.value)
            if again:
                self._take_card(scene.card)

    def perform(self, command: Command) -> None:
        view = self.session.view
        if (view.foe or view.turnkey) and (ahead := forecast(view, command)).fatal:
            harm = span((ahead.blow[0] + ahead.hp, ahead.blow[1] + ahead.hp))
            question = f"That is certain to kill you: it will cost {harm} HP, and you have {view.hero.hp}."
            confirm(self.app, question, "Yes, and die", partial(self._play, command), self.backdrop)
        else:
            self._play(command)

    def _play(self, command: Command) -> None:
        before, events = self.session.view, self.session.play(command)
        self.repeater.note(before, command, events)
        self.planning.follow(self.session.view, command)
        typeahead = self.app.typeahead
        typeahead.forget()
        # In a puzzle a late digit falls on the stair, and can do no harm. Nobody types ahead for a fight at a catch.
        if not self.solving and not any(isinstance(event, Captured) for event in events):
            typeahead.distrust(_meant_for_another_phase(before, command, self.session.view, typeahead.key))
        self.show(events)

    def show(self, events: Events) -> None:
        session, app = self.session, self.app
        if session.view.over:
            self._exits.ending()
        else:
            self.actions.lit = _clue_to_light(session.view, events, self.actions.lit)
            self.asked = Target() if self.asked.kind == "clue" else self.asked
            self.scene.show(session.view, events, session.marks)
            if app.screens[-1] is self:
                self.animation.start(frames_for(session.view, events))


def _boss_of(card: Card) -> str:
    return next((line.name for line in card.census if line.threat == BOSS), "")


def _clue_to_light(view: View, events: Events, lit: Clue | None) -> Clue | None:
    """A new answer is lit until the hero moves on, unless it came with a new room, whose noise comes first."""
    kinds, clues = set(map(type, events)), view.room.clues
    answers = [event.source for event in events if isinstance(event, Listened)]
    if answers and not kinds & {Entered, Arrived}:
        return next((clue for clue in reversed(clues) if clue.source == answers[0]), None)
    return lit if lit in clues else None


def _tool_digits(view: View) -> Sequence[str]:
    return _DIGITS[1 : 1 + len(view.hero.tools)]


def _meant_for_another_phase(before: View, command: Command, after: View, key: str) -> Sequence[str]:
    """The actions that may have been typed ahead of this command, and would now play as something else."""
    if isinstance(command, Ambush) and command.threat > before.floor.catches:  # a catch leads to no fight
        # Whoever goes through the menu is reading the screen, and will go on with arrows and Enter.
        return () if after.foe else _DIGITS if after.choice or key in ("enter", "") else _FIGHTING
    if isinstance(command, Go) and key in KEYPAD and (after.foe or after.door):
        return tuple(KEYPAD)  # further steps, which would be tools or tries
    if after.phase == "explore" and before.phase != "explore":  # digits would be steps
        return _tool_digits(before) if before.foe else _DIGITS
    return (key,) if before.door and after.foe and key in _DIGITS else ()
