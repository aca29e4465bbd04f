"""What can be asked for by name. It is known without reading a table, or loading the code that reads one."""

PUZZLE = "puzzle"
GAMES = ("descent", PUZZLE, "delve", "dungeon", "maze", "escape")
HEROES = ("Lamplighter", "Locksmith", "Bellringer", "Poacher")  # the built-in ones


class NoSuchChoice(ValueError):
    """A hero or a sentence was asked for that the content does not have."""
