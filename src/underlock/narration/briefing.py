"""`describe`: the whole position as text for a program that remembers nothing, in the words of plain mode."""

from collections import Counter
from itertools import groupby

from underlock.core.doors.wards import wards_of
from underlock.core.effects.triggers import TRIGGERS
from underlock.core.knowledge.hints import advice_for
from underlock.core.knowledge.pencil import homes, reckon
from underlock.core.model.commands import EXIT, GO, HINT, Ambush, Buy, Choose, Command, Drop, Go, Try
from underlock.core.model.events import Entered, Events, Refused
from underlock.core.model.things import Item
from underlock.core.model.view import CensusLine, DoorView, View
from underlock.core.puzzle.grid import BOSS, room_name, shape_of
from underlock.core.space import toward
from underlock.narration import describe as parts
from underlock.narration.choices import Choice, all_choices, terms
from underlock.narration.clues import remainder_sentence
from underlock.narration.doors import looks_of
from underlock.narration.floor import (
    NO_DOUBTS,
    WAYS_ON,
    boss_ahead_sentence,
    clue_sentence,
    floor_lines,
    foe_summary,
    live_clues,
    room_line,
    room_names,
    threats_up_to,
)
from underlock.narration.hunt import prospect
from underlock.narration.roll_call import uncovered
from underlock.narration.situation import situation
from underlock.narration.steps import reach_line, step_words
from underlock.narration.story import narrate
from underlock.narration.words import reworded
from underlock.text import harmless

_MOST_LISTED = 64  # settings of the wards' dials


def describe(view: View, events: Events = ()) -> str:
    """The position and the legal commands. With `events`, it begins with what has just happened."""
    lines = [*happenings(view, events), *_floor(view), *_hero(view), *_here(view), *_commands(view)]
    return "\n".join(map(harmless, filter(None, lines)))


def happenings(view: View, events: Events) -> list[str]:
    """A walk back through known rooms is not told of."""
    told = tuple(event for event in events if not isinstance(event, Entered) or event.first)
    return [" ".join(line.text for line in narrate(told, view.stats.options))] if told else []


def refusal_text(refusal: Refused, view: View) -> str:
    return harmless(" ".join(happenings(view, (refusal,))))


def _in_roll_call(view: View) -> bool:
    return bool(view.choice and view.choice.at)


def _floor(view: View) -> list[str]:
    """The map is left out while nothing can depend on it."""
    at_wards = view.door and wards_of(view.door)
    if view.over:
        return uncovered(view)
    if not (view.phase == "explore" or at_wards or _in_roll_call(view)):
        return []
    if not view.stats.options.has_pencil:
        return parts.known_map(view)
    reckoning, exploring = reckon(view, {}), view.phase == "explore"
    # A room that is done with needs no line of its own, and a clue needs only what is left of it.
    done = [room for room in view.rooms if room.slain and not (room.loot or room.interact or room.items)]
    shorter = {room_line(view, room): "" for room in done} | ({} if exploring else {boss_ahead_sentence(view): ""})
    said: set[str] = set()
    for clue in live_clues(view, reckoning):
        # Where two clues have come to say the same, the first is enough.
        sentence = remainder_sentence(view, reckoning, clue)
        gist = sentence.partition(": ")[2] or sentence
        shorter.setdefault(clue_sentence(view, reckoning, clue), "" if gist in said else sentence)
        said.add(gist)
    lines = [shorter.get(line, line) for line in floor_lines(view, {}, walls=exploring)]
    if done:
        lines.append(f"Dealt with: {', '.join(sorted(f'{room_name(room.at)} {room.slain}' for room in done))}.")
    lines += [_habit(view, line) for line in view.census]
    lock = next((way.door for room in view.rooms for way in room.ways if way.door and wards_of(way.door)), None)
    if exploring and lock and lock.tries:
        lines += looks_of(lock.kind).state(lock)
    if exploring and view.stats.options.has_fights:
        lines.append(_stakes_of_naming(view))
        fought = [line for line in view.census if line.left != 0 and line.threat > view.floor.catches]
        lines += [f"{line.name}, {reworded(foe_summary(line.foe), view.stats.options)}" for line in fought]
    return [*lines, reach_line(view, reckoning, NO_DOUBTS) if exploring else ""]


def _stakes_of_naming(view: View) -> str:
    caught = f"Rightly named, {threats_up_to(view.floor.catches)} is caught. " if view.floor.catches else ""
    return reworded(f"{caught}A wrong ambush costs {view.stats.wrong_ambush_oil} oil.", view.stats.options)


def _habit(view: View, line: CensusLine) -> str:
    """Where a habit allows a kind, which the board would show by lighting the rooms."""
    unknown = set(shape_of(view.floor.width, view.floor.height).at) - set(view.known)
    allowed = unknown & set(homes(view, line))
    if not line.rule or line.left == 0 or allowed == unknown:
        return ""
    if 0 < len(allowed) < len(unknown) / 2:
        return f"By its habit, an unknown {line.threat} can only be in {room_names(allowed)}."
    return f"By its habit, there is no {line.threat} in {room_names(unknown - allowed)}."


def _hero(view: View) -> list[str]:
    """What acts only in a round of a fight is just named, unless there is a fight, a card or a ware to weigh."""
    if view.over or view.door or _in_roll_call(view) or not view.stats.options.has_inventory:
        return []
    build, held = parts.build(view), Counter(parts.inventory(view) if view.hero.pack else [])
    pack = [line if count == 1 else f"{count} of these: {line}" for line, count in held.items()]
    if view.foe or view.choice or view.shop or not build:
        return [*build, *pack]
    names = [tool.name for tool in view.stats.attacks]
    names += [relic.name for relic in view.hero.relics if _acts_only_in_rounds(relic)]
    others = [line for line in build if not line.startswith(tuple(f"{name}: " for name in names))]
    return [f"You fight with: {', '.join(names)}.", *others, *pack]


def _acts_only_in_rounds(relic: Item) -> bool:
    return all("round" in TRIGGERS[effect.when].context for effect in relic.effects)


def _here(view: View) -> list[str]:
    status, options = parts.status(view), view.stats.options
    if view.over:
        return [status, "The game is over: " + ("you are dead." if view.phase == "dead" else "you have come through.")]
    if view.choice and view.choice.at:
        answers = dict(view.sheet.answers)
        said = ", ".join(f"{room_name(at)} {threat}" for at, threat in answers.items())
        return [
            status,
            f"Roll call. You have called: {said}." if said else "Roll call.",
            f"What is in {room_name(view.choice.at)}?",
        ]
    if options.walks_freely and view.phase == "explore":
        return [status]
    lines = situation(view)
    if view.door:
        lines.insert(0, looks_of(view.door.kind).examine(view.door.size))
        lines += advice_for(view, view.door) if view.door.advised else []
    return lines if status in lines else [*lines, status]


def _commands(view: View) -> list[str]:
    if view.over:
        return []
    choices = [choice for choice in all_choices(view) if choice.legal and not _is_common_ambush(choice.command)]
    lines = _tries(view, view.door, choices) if view.door else []
    lines += [_command(view, choice) for choice in choices if not (view.door and isinstance(choice.command, Try))]
    offered = {choice.command for choice in choices}
    rest = [command for command in view.commands if command not in offered]
    return ["Commands:", *lines, *(", ".join(map(str, same)) for _, same in groupby(rest, type)), _next_shortcut(view)]


def _next_shortcut(view: View) -> str:
    """The shortcut for the stair's lock or for the roll call, once the hero has come far enough to use it."""
    if view.phase != "explore" or not view.wards or view.sheet.called:
        return ""
    visited = [room for room in view.rooms if room.visited]
    if any(way.door and wards_of(way.door) for room in visited for way in room.ways):
        places = " ".join(f"<{room_name(at)}>" for at in view.wards)
        return f"dials {places}: A shortcut. Go to the ward lock, and try a threat for each ward"
    if any(room.place in WAYS_ON for room in visited) and (EXIT in view.commands or not view.floor.hunts):
        return "call <room> <threat>, ...: A shortcut. Go to the stair, and name every room that is still unknown"
    return ""


def _is_common_ambush(command: Command) -> bool:
    """These differ only in their numbers, and the page of rules says what one does."""
    return isinstance(command, Ambush) and command.threat != BOSS


def _command(view: View, choice: Choice) -> str:
    command, options = choice.command, view.stats.options
    if isinstance(command, Go) and options.has_pencil and view.room.way(command.direction):
        words = [step_words(view, reckon(view, {}), command.direction, NO_DOUBTS).partition(":")[0], choice.cost]
    elif command == HINT and options.walks_freely:
        words = ["Take a hint. The puzzle then does not count as clean"]
    elif isinstance(command, Ambush):
        words = ["The boss", prospect(view, toward(view.at, command.direction))]
    elif isinstance(command, Drop):
        words = [choice.label + (f", which makes room for {choice.effect}" if choice.effect else ""), choice.cost]
    else:
        label = "" if choice.label.lower() in (str(command), f"go {command}") else choice.label
        about = (
            choice.about
            if (isinstance(command, Buy | Choose) or command in (EXIT, GO["down"])) and not _in_roll_call(view)
            else ""
        )
        words = [label, terms(choice), about]
    detail = ". ".join(word.rstrip(".") for word in words if word)
    return f"{command}: {detail}" if detail else str(command)


def _tries(view: View, door: DoorView, choices: list[Choice]) -> list[str]:
    tries = [choice for choice in choices if isinstance(choice.command, Try)]
    cost = f"Each try costs {tries[0].cost}." if tries and tries[0].cost else ""
    if looks_of(door.kind).listed:
        return [*(f"{choice.command}: {choice.label}" for choice in tries), cost]
    # The list of settings is long, so only a puzzle's text has room for it.
    if (len(door.options) > _MOST_LISTED or view.stats.options.has_fights) and (wards := wards_of(door)):
        places = " + ".join(f"{4**place} times {room_name(at)}" for place, at in enumerate(reversed(wards)))
        return [f"try 1 to try {len(door.options)}: the number is 1 + {places}", cost]
    options = [_shortest(door, number) for number in range(1, len(door.options) + 1)]
    return ["; ".join(f"try {number}: {option}" for number, option in enumerate(options, 1)), cost]


def _shortest(door: DoorView, number: int) -> str:
    """An option by its first letters, at a lock that reads them. There may be over a hundred."""
    option = door.options[number - 1]
    initials = "".join(word[0] for word in option.split())
    return initials if initials.isalpha() and looks_of(door.kind).read(door, initials) == number else option
