"""How a lesson says to do each thing on the full screen."""

from underlock.ui.keys import Bindings


def on_screen_words(keys: Bindings) -> dict[str, str]:
    mark = f"press {keys.key('missile')}, point at"
    return {
        "walk": "with the arrows",
        "mark": f"{mark} it with the arrows, and press its number",
        "mark ROOM": f"{mark} ROOM, and press its threat",
        "mark ROOM THREAT": f"{mark} ROOM with the arrows, and press THREAT",
        "hint": f"press {keys.key('hint')} for a hint",
        "attack": "Choose with the arrows and Enter",
        "plan": f"press {keys.key('loot')}",
        "line up": "Press moves' keys to line them up, and Backspace to take one back. Once it falls, Enter plays them",
        "dials": "press Enter",
        "pins": "Press each pin's first letter in order, and then Enter",
    }
