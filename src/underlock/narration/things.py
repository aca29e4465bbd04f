"""Items, goods and monsters' moves in words."""

from underlock.core.effects.standing import as_carried
from underlock.core.model.events import Resource
from underlock.core.model.stats import Stats
from underlock.core.model.things import Goods, Item, Move, Tool
from underlock.narration.words import reworded

UNITS: dict[Resource, str] = {"hp": "HP", "max_hp": "max HP", "oil": "oil", "gold": "gold", "points": "points"}


def span(ends: tuple[int, int]) -> str:
    return str(ends[0]) if ends[0] == ends[1] else f"{ends[0]}-{ends[1]}"


def item_label(item: Item) -> str:
    return f"{item.name} +{item.value}" if item.kind in ("armor", "oil") else item.name


def item_text(item: Item, stats: Stats) -> str:
    lamp, item = stats.options.lamp, as_carried(item, stats)
    does = {
        "armor": f"Armor: +{item.value} max HP while carried.",
        "potion": f"Heals {stats.healing}.",
        "treasure": f"Sells for {item.value} gold." if item.value else "",
        "gold": f"{item.value} gold.",
        "oil": f"{item.value} oil, straight into the lamp. It takes no slot.",
        "flask": f"Pours {lamp.flask_oil if lamp else 0} oil when the lamp runs dry.",
        "relic": "Relic:",
        "instrument": f"Instrument ({item.instrument.oil} oil a use):" if item.instrument else "",
        "tool": f"Tool ({tool_terms(item.tool)}):" if item.tool else "",
    }[item.kind]
    return reworded(f"{does} {item.text}".strip(), stats.options) or "A thing that you found."


def is_upgrade(item: Item, stats: Stats) -> bool:
    """A finer tool is an upgrade only to a hero who has the plain one."""
    return any(tool.name == item.replaces for tool in stats.attacks)


def crowding(item: Item, stats: Stats) -> str:
    """The warning for a tool, an instrument or a relic that has no slot to go into."""
    builds, tools = stats.options.builds, len(stats.attacks) - len(stats.options.attacks)
    if builds and item.tool and tools >= builds.tool_slots and not is_upgrade(item, stats):
        return "One of your tools must go."
    if builds and item.instrument and len(stats.instruments) >= builds.instrument_slots:
        return "One of your instruments must go."
    return "One of your relics must go." if item.kind == "relic" and stats.relics_full else ""


def offer_text(item: Item, stats: Stats) -> str:
    """What a thing would push out if it were taken, and what it does."""
    pushes = f"Replaces {item.replaces}." if is_upgrade(item, stats) else crowding(item, stats)
    return f"{pushes} {item_text(item, stats)}".lstrip()


def tool_terms(tool: Tool) -> str:
    parts = [f"{tool.oil} oil" if tool.oil else "no oil", f"cools {tool.cooling}" if tool.cooling else ""]
    return ", ".join(filter(None, parts))


def goods(what: Goods) -> str:
    parts = [f"{amount} {unit}" for resource, unit in UNITS.items() if (amount := getattr(what, resource))]
    parts += [thing.name for thing in what.things] + list(what.draws)
    return ", ".join(parts + (["map"] if what.map else []) + (["door hint"] if what.hint else []))


def move_label(move: Move) -> str:
    return f"{move.name} {span((move.low, move.high))}" if move.high else move.name


def move_notes(moves: tuple[Move, ...]) -> str:
    """What is special about the announced move."""
    move = moves[0]
    notes = [
        "blunts the sword" if move.guards else "",
        "the sword breaks it" if move.fragile else "",
        f"then {move_label(moves[1 % len(moves)])}" if move.readies else "",
        "your hit does double" if move.exposed else "",
        "double against a tool" if move.counters else "",
        "it heals itself" if move.heals else "",
        f"puts out {move.snuffs} oil" if move.snuffs else "",
    ]
    return ", ".join(filter(None, notes))


def pattern(moves: tuple[Move, ...]) -> str:
    """What follows the announced move, once its kind is known."""
    return ", ".join(map(move_label, moves[1:])) if len(moves) > 1 + moves[0].readies else ""
