"""For tests and bots: draw a scene as a small map, play commands, and look at what came of them."""

from underlock.testing.doors import door
from underlock.testing.game import Game
from underlock.testing.props import hearing, instrument, item, monster, relic, room, tile, tool, ward
from underlock.testing.scenes import scene

__all__ = ["Game", "door", "hearing", "instrument", "item", "monster", "relic", "room", "scene", "tile", "tool", "ward"]
