"""What is in front of the hero, and what is selected there."""

from underlock.core.knowledge.forecast import forecast
from underlock.core.model.commands import DRINK, EXIT, GO, INTERACT, LOOT, Command
from underlock.core.model.events import Entered, Events, Faced, Met
from underlock.core.model.view import View
from underlock.narration.choices import fight_choices, price
from underlock.narration.describe import pack_name
from underlock.ui.canvas import Canvas, Rect
from underlock.ui.keys import Bindings
from underlock.ui.layout import Hints
from underlock.ui.panels.fight import draw_fight
from underlock.ui.panels.room import draw_room
from underlock.ui.screens.lockpick import Lockpick

EXPLORING: dict[str, Command] = {str(command): command for command in (*GO.values(), LOOT, INTERACT, EXIT, DRINK)}


class Scene:
    def __init__(self, view: View) -> None:
        self.selected = 0
        self.lockpick: Lockpick | None = None
        self.show(view, ())

    def show(self, view: View, events: Events) -> None:
        self.view = view
        fresh = any(isinstance(event, Entered | Met | Faced) for event in events)
        self.choices = fight_choices(view, view.foe) if view.foe else []
        # After each round the sword is selected again, so that Enter never spends what was not chosen.
        self.selected = 0
        if view.door and self.lockpick and not fresh:
            self.lockpick.update(view, view.door)
        else:
            self.lockpick = Lockpick(view, view.door) if view.door else None

    def draw(self, canvas: Canvas, rect: Rect, keys: Bindings) -> None:
        if self.view.foe:
            draw_fight(canvas, rect, self.view, self.view.foe, self.choices, self.selected, keys)
        elif self.lockpick:
            self.lockpick.draw(canvas, rect, keys)
        else:
            draw_room(canvas, rect, self.view, keys)

    def hints(self, keys: Bindings) -> Hints:
        view = self.view
        pack, look = (keys.key("inventory"), pack_name(view).lower()), (keys.key("look"), "look")
        if view.foe:
            return [("↑↓", "choose"), ("Enter", "do it"), pack, look, (keys.key("log"), "log")]
        if self.lockpick:
            return self.lockpick.hints(keys)
        steps = [price(forecast(view, GO[way.direction])) for way in view.room.ways if not way.door]
        cost = f" ({max(steps)})" if any(steps) else ""
        now = [(keys.key(name), name) for name in ("up", "down", "drink") if EXPLORING[name] in view.commands]
        rest = [pack, (keys.key("travel"), "travel"), look, (keys.key("log"), "log")]
        return [(f"←↑↓→ {keys.movement()}", f"move{cost}"), ("Enter", "menu"), *now, *rest]
