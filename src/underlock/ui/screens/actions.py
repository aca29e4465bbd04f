"""The menus that open over a game: all that can be done, the shop, the pack and travel."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from underlock.core.doors.wards import wards_of
from underlock.core.knowledge.hints import combination
from underlock.core.knowledge.would_hear import would_hear
from underlock.core.model.commands import HINT, Ambush, Buy, Command, Drop, Go, Sell
from underlock.core.model.events import Events
from underlock.core.puzzle.clue import Clue
from underlock.core.space import COMPASS, Pos
from underlock.narration import choices, describe
from underlock.narration.advice import NO_HINT, Adviser
from underlock.narration.choices import Choice
from underlock.narration.things import item_label, item_text
from underlock.play.played_game import PlayedGame
from underlock.play.travel import destinations, plan_trip, walk
from underlock.ui.animation import Animation
from underlock.ui.app import App
from underlock.ui.board.overlay import Overlay
from underlock.ui.keys import CLUES, LISTENING
from underlock.ui.panels.instruments import oil_words
from underlock.ui.panels.menu import detail
from underlock.ui.per_view import per_view
from underlock.ui.screens.about import about_options
from underlock.ui.screens.look import Look, Pencil
from underlock.ui.screens.menus import Backdrop, Menu, Option, confirm
from underlock.ui.screens.pages import show_log
from underlock.ui.screens.pointer import Pointer
from underlock.ui.screens.preferences import show_settings


class Actions(Struct):
    app: App
    session: PlayedGame
    perform: Callable[[Command], None]
    show: Callable[[Events], None]
    backdrop: Backdrop
    again: Callable[[bool], None]
    title: Callable[[], None]
    adviser: Adviser
    animation: Animation
    lit: Clue | None = None  # the clue of the hero's room that is lit in place of its noise
    _pencil: Pencil | None = None  # the one that was open until the last key

    def _pointer(self) -> Pointer:
        pointer = Pointer(self.app, self.session, self.animation)
        if self.lit:
            pointer.light(self.lit)
        return pointer

    def look_at(self, clue: Clue, pinned: Clue | None = None) -> None:
        pointer = self._pointer()
        pointer.move_to(clue.at)
        pointer.light(clue)
        pointer.pinned = pinned
        self.app.screens.append(Look(pointer, self.backdrop, self.travel))

    def open(self, action: str) -> bool:
        """Open what this action names, if it names anything."""
        app, session = self.app, self.session
        if action == "help":
            from underlock.ui.screens.help import show_help

            show_help(app, session.rules)
        elif action in ("log", "page_up"):
            show_log(app, session.log)
        elif action == "inventory":
            self._menu(describe.pack_name(session.view), self._pack)
        elif action == "about" and session.view.stats.options.has_pencil:
            self._menu("Ask about", partial(about_options, session.view))
        elif action == "hint":
            self._hint()
        elif action == "look":
            app.screens.append(Look(self._pointer(), self.backdrop, self.travel))
        elif action in ("missile", "sword") and self._can_mark(walking_in=action == "sword"):
            self._pencil = Pencil(self._pointer(), self.backdrop, self.travel, ambush=action == "sword")
            app.screens.append(self._pencil)
        elif action in LISTENING[: len(session.view.hero.instruments)] and session.view.phase == "explore":
            from underlock.ui.screens.listening import Listening

            app.screens.append(Listening(app, session, LISTENING.index(action), self.backdrop, self.perform))
        elif action == CLUES and self._can_mark(walking_in=False):
            from underlock.ui.screens.clue_list import ClueList

            app.screens.append(ClueList(app, session, self.backdrop, self.look_at))
        elif action == "travel" and session.view.phase == "explore":
            self._menu("Travel", self._destinations)
        elif action == "shop" and session.view.shop:
            self._menu("Shop", self._shop)
        elif action == "escape" and session.view.room.faces_door and session.view.door:
            self.more()  # an escape has no map on which to press Enter
        else:
            return False
        return True

    def marks_again(self, action: str, key: str) -> bool:
        """Straight after a mark, a column's capital begins the next room's name, and is no ambush or step."""
        last, self._pencil = self._pencil, None
        if not (last and last.marked_by_name and key.isupper() and last.pointer.is_column(action, key)):
            return False
        return self.open("missile") and self.app.screens[-1].act(action, key)

    def _can_mark(self, *, walking_in: bool) -> bool:
        view = self.session.view
        calling = bool(view.choice and view.choice.at) and not walking_in
        return view.stats.options.has_pencil and (view.phase == "explore" or calling)

    def _hint(self) -> None:
        view = self.session.view
        if view.stats.options.has_pencil and view.phase == "explore":
            from underlock.ui.screens.hint import HintScreen

            self.app.screens.append(HintScreen(self.app, self.session, self.backdrop))
        elif view.door and view.door.advised:
            self._advise()
        elif view.door and HINT in view.commands:
            loses = "par, and with it the vault's prize" if view.door.fuse else "par at this lock"
            if view.stats.options.walks_freely:  # par is worth nothing there that a counted hint does not cost
                self._advise()
                return
            confirm(self.app, f"A hint gives up {loses}.", "Yes, give me a hint", self._advise, self.backdrop)
        else:
            self.session.notify(NO_HINT)

    def _advise(self) -> None:
        """A lock's hint is counted once, and not at all while it has nothing to prove."""
        session, door = self.session, self.session.view.door
        if door and HINT in session.view.commands and (not wards_of(door) or combination(session.view, door)):
            self.perform(HINT)
            session.count_hint()
        if door := session.view.door:
            session.notify(self.adviser.advice(session.view, door))

    def everything(self) -> None:
        # A menu asks for its options twice for each key, and these change only with the view and the pencil.
        options = per_view(lambda view, notes: self._everything())
        self._menu("What now?", lambda: options(self.session.view, self.session.notes))

    def more(self) -> None:
        self._menu("Game", self._more)

    def with_pencil(self, pencil: Callable[[], list[Option]]) -> None:
        """The menu of a game that is played with the cursor."""
        links = [self._link("Hint", "hint"), self._link("Ask about", "about")]
        self._menu("What now?", lambda: [*pencil(), *links, *self._more()])

    def _menu(self, title: str, options: Callable[[], list[Option]]) -> None:
        Menu(self.app, title, options, self.backdrop).open()

    def _option(self, choice: Choice, *, stays: bool = False) -> Option:
        name = str(choice.command)
        # In a menu the keys for walking move the selection, so they are no shortcuts there.
        action = name if name in ("loot", "interact", "exit", "drink") else ""
        command, view = choice.command, self.session.view
        if isinstance(command, Go) and isinstance(
            ambush := choices.step_for(view, self.session.marks, command.direction), Ambush
        ):
            choice = next(each for each in choices.ambush_choices(view) if each.command == ambush)
        # A purchase can lead to a choice, which the menu must not cover.
        item = view.shop[command.number - 1].item if isinstance(command, Buy) and view.shop else None
        stays = stays and not (item and (item.tool or item.instrument))
        run = partial(self.perform, choice.command)
        overlay, once = Overlay(), isinstance(command, Sell)
        if item and (instrument := item.instrument):  # the board shows what it would hear from here
            aims = COMPASS if instrument.aimed else (None,)
            clue = max((would_hear(view, instrument, aim) for aim in aims), key=lambda clue: len(clue.rooms))
            overlay = Overlay(clues=(clue,), lit=tuple([room.at for room in clue.rooms]))
        return Option(choice.label, run, detail(choice), choice.about, action, choice.legal, stays, overlay, once)

    def _link(self, label: str, action: str) -> Option:
        return Option(label, partial(self.open, action), action=action, stays=action in ("help", "log"))

    def _everything(self) -> list[Option]:
        view, has_pencil = self.session.view, self.session.rules.options.has_pencil
        return [
            *map(self._option, choices.room_choices(view)),
            *([self._link("Shop: buy and sell", "shop")] if view.shop else []),
            *map(self._option, choices.drink_choices(view) + choices.walk_choices(view)),
            *(
                [Option("Ambush", partial(self._menu, "Ambush", self._ambushes))]
                if choices.ambush_choices(view)
                else []
            ),
            *(
                Option(each.name, partial(self.open, action), oil_words(view, each.oil), each.text, action)
                for action, each in zip(LISTENING, view.hero.instruments, strict=False)
            ),
            *(
                [self._link("Live clues", CLUES), self._link("Hint", "hint"), self._link("Ask about", "about")]
                * has_pencil
            ),
            self._link(describe.pack_name(view), "inventory"),
            self._link("Travel", "travel"),
            self._link("Look and pencil" if has_pencil else "Look", "look"),
            Option("More", self.more, "help, settings"),
        ]

    def _ambushes(self) -> list[Option]:
        return [*map(self._option, choices.ambush_choices(self.session.view)), Option("Not now")]

    def _more(self) -> list[Option]:
        app = self.app
        if self.session.is_lesson:
            skip = Option("Skip this lesson", lambda: self.show(self.session.skip()))
            return [skip, self._link("Help", "help"), Option("Leave the lessons", self.title)]
        question = "This run will be abandoned. Saved runs, on the title menu, can bring it back."
        return [
            self._link("Help", "help"),
            self._link("Log", "log"),
            Option("Settings", partial(show_settings, app, self.backdrop)),
            Option(
                "New run", partial(confirm, app, question, "Yes, begin anew", partial(self.again, False), self.backdrop)
            ),
            Option("Title menu", self.title, about=f"This run is saved. Its seed is {self.session.seed}."),
            Option("Save and quit", partial(setattr, app, "done", True), action="quit"),
        ]

    def _shop(self) -> list[Option]:
        view = self.session.view
        trades = choices.buy_choices(view) + choices.sell_choices(view) + choices.drink_choices(view)
        return [*(self._option(choice, stays=True) for choice in trades), Option("Done")]

    def _pack(self) -> list[Option]:
        view = self.session.view
        if not view.hero.pack:
            return [Option(describe.inventory(view)[0])]
        options = [
            Option(item_label(item), partial(self._handle, slot), about=item_text(item, view.stats))
            for slot, item in enumerate(view.hero.pack, 1)
        ]
        lying = [
            Option(item_label(item), None, "lying here", item_text(item, view.stats), enabled=False)
            for item in view.room.items
        ]
        return [*options, *lying, Option("Done")]

    def _handle(self, slot: int) -> None:
        view = self.session.view
        item = view.hero.pack[slot - 1]
        uses = choices.drink_choices(view) if item.kind == "potion" and not view.foe else []
        uses += [choice for choice in choices.drop_choices(view) if choice.command == Drop(slot)]
        if uses:
            self._menu(item_label(item), lambda: [*map(self._option, uses), Option("Keep it")])

    def _destinations(self) -> list[Option]:
        options = [
            Option(
                describe.destination(self.session.view, name, at, on_board=True),
                partial(self.travel, at),
                trip.cost,
                overlay=Overlay(cursor=at),
            )
            for name, at, trip in destinations(self.session.view)
        ]
        return options or [
            Option("Not while you are hunted" if self.session.view.turnkey else "Nowhere to travel to yet")
        ]

    def travel(self, at: Pos) -> None:
        """Go to a room, or up to its door."""
        session, view = self.session, self.session.view
        if way := next((way for way in view.room.ways if way.to == at), None):
            self.perform(choices.step_for(view, session.marks, way.direction))
        elif trip := plan_trip(view, at):
            self.show(walk(session, trip))
        else:
            session.notify("Not while you are hunted." if view.turnkey else "You know no clear way there.")
