"""The settings menu."""

from functools import partial

from underlock.storage.files import reason
from underlock.storage.settings import CHOICES, settings_path, store_choice
from underlock.ui.app import App
from underlock.ui.screens.menus import Backdrop, Menu, Option

_ABOUT = {
    "theme": "Colours for a dark or a light background, or none. Auto asks the terminal.",
    "glyphs": "Auto uses ASCII only where the terminal needs it.",
    "keys": "Letters for moving: n s e w, h j k l or w a s d. Arrows always work.",
    "mouse": "With the mouse off, the terminal's own selection works as usual.",
    "animation": "Brief flashes for a hit, a find and an opening door.",
}


def show_settings(app: App, backdrop: Backdrop) -> None:
    def change(name: str) -> None:
        values = CHOICES[name]
        value = values[(values.index(app.settings[name]) + 1) % len(values)]
        app.choose(name, value)
        menu.intro = " ".join(f"Settings: {problem}." for problem in app.bindings.problems)
        try:
            store_choice(name, value)
        except OSError as error:
            menu.intro = f"Changed for now, but not saved: {reason(error)}."

    def options() -> list[Option]:
        rows = [
            Option(name.title(), partial(change, name), app.settings[name], _ABOUT[name], stays=True)
            for name in CHOICES
        ]
        return [*rows, Option("Done", about=f"Single keys can be rebound in {settings_path()}")]

    menu = Menu(app, "Settings", options, backdrop)
    menu.open()
