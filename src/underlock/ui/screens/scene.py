"""What is in front of the hero, and what is selected there."""

from collections.abc import Mapping

from underlock.core.knowledge.forecast import forecast
from underlock.core.model.commands import DRINK, EXIT, GO, HINT, INTERACT, LOOT, Command
from underlock.core.model.events import Called, Entered, Events, Faced, Met, Tumbled
from underlock.core.model.view import View
from underlock.core.space import Pos
from underlock.narration.choices import fight_choices, price
from underlock.narration.describe import pack_name
from underlock.ui.board.overlay import Overlay
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.cells import Row
from underlock.ui.keys import CLUES, Bindings
from underlock.ui.layout import Hints
from underlock.ui.panels.cards import draw_cards
from underlock.ui.panels.fight import draw_fight, preview_of
from underlock.ui.panels.floor_cards import draw_floor_cards
from underlock.ui.panels.roll_call import draw_called, draw_roll_call
from underlock.ui.panels.room import draw_room
from underlock.ui.places import is_scene_alone, lay_out
from underlock.ui.screens.lockpick import Lockpick

EXPLORING: dict[str, Command] = {str(command): command for command in (*GO.values(), LOOT, INTERACT, EXIT, DRINK)}
_NO_OVERLAY = Overlay()


class Scene:
    def __init__(self, view: View, marks: Mapping[Pos, int] | None = None) -> None:
        self.selected = 0
        self.card: int | None = None
        self.lockpick: Lockpick | None = None
        self._left: Lockpick | None = None  # the wards' lock, as the hero stepped back from it
        self.show(view, (), marks)

    def show(self, view: View, events: Events, marks: Mapping[Pos, int] | None = None) -> None:
        self.view = view
        self.called = any(isinstance(event, Called) for event in events)  # the result stays up until a key
        fresh = any(isinstance(event, Entered | Met | Faced) for event in events)
        self.choices = fight_choices(view, view.foe) if view.foe else []
        # After each round the sword is selected again, so that Enter never spends what was not chosen.
        # No card is selected at first, so the key that ended a fight cannot take one.
        # Trying a tumbler spends nothing, and takes several goes, so there the selection stays.
        tumbling = view.foe and view.foe.status.tumblers and any(isinstance(event, Tumbled) for event in events)
        self.selected, self.card = self.selected if tumbling else 0, 0 if view.choice and view.choice.at else None
        if view.door and self.lockpick and not fresh:
            self.lockpick.update(view, view.door)
        else:
            if self.lockpick and self.lockpick.named:
                self._left = self.lockpick
            self.lockpick = Lockpick(view, view.door, marks) if view.door else None
            if self.lockpick and self._left:
                self.lockpick.keep_dials_of(self._left)

    def preview(self) -> Row:
        return preview_of(self.view, self.choices[self.selected]) if self.choices else ()

    def draw(self, canvas: Canvas, rect: Rect, keys: Bindings, overlay: Overlay = _NO_OVERLAY) -> None:
        if self.called:
            draw_called(canvas, rect, self.view)
        elif self.view.choice and self.view.choice.at:
            draw_roll_call(canvas, rect, self.view, overlay, self.card)
        elif self.view.choice and self.view.choice.kind == "floor":
            draw_floor_cards(canvas, self.view, self.view.choice, self.card)
        elif self.view.choice:
            draw_cards(canvas, lay_out(canvas.width, canvas.height, self.view), self.view, self.view.choice, self.card)
        elif self.view.foe:
            draw_fight(canvas, rect, self.view, self.view.foe, self.choices, self.selected, keys)
        elif self.lockpick:
            self.lockpick.draw(canvas, rect, keys)
        else:
            draw_room(canvas, rect, self.view, keys, overlay, alone=is_scene_alone(canvas, self.view))

    def hints(self, keys: Bindings) -> Hints:
        view = self.view
        pack, look = (keys.key("inventory"), pack_name(view).lower()), (keys.key("look"), "look")
        about, hint = (keys.key("about").title(), "ask"), (keys.key("hint"), "hint")
        clues = keys.key(CLUES), "clues"
        if self.called:
            return [("Enter", "go on")]
        if view.choice and view.choice.at:
            return [("↑↓", "choose"), ("Enter", "do it"), (keys.key("missile"), "mark"), clues, look]
        if view.choice:
            gained = view.choice.gained
            arrows = "↑↓" if gained and gained.kind == "relic" else "←→"
            return [(arrows, "choose"), ("Enter", "give it up" if gained else "take it"), about, look]
        if view.foe and view.stats.options.exact_fights:
            return [("↑↓", "choose"), ("Enter", "do it"), about, look, (keys.key("log"), "log")]
        if view.foe:
            return [("↑↓", "choose"), ("Enter", "do it"), pack, look, (keys.key("log"), "log")]
        if self.lockpick:
            helps = HINT in view.commands or self.lockpick.door.advised
            return [*([hint] if helps else []), *self.lockpick.hints(keys)]
        if view.stats.options.has_pencil:
            return [
                ("←↑↓→", "move"),
                ("Enter", "menu"),
                (keys.key("missile"), "mark"),
                clues,
                hint,
                about,
                (keys.key("sword"), "ambush"),
                look,
                (keys.key("travel"), "travel"),
                pack,
            ]
        steps = [price(forecast(view, GO[way.direction]), view.stats.options) for way in view.room.ways if not way.door]
        cost = f" ({max(steps)})" if any(steps) else ""
        now = [(keys.key(name), name) for name in ("up", "down", "drink") if EXPLORING[name] in view.commands]
        rest = [pack, (keys.key("travel"), "travel"), look, (keys.key("log"), "log")]
        return [(f"←↑↓→ {keys.movement()}", f"move{cost}"), ("Enter", "menu"), *now, *rest]
