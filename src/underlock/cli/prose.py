"""A turn of plain mode, as lines: what is here, and a numbered menu."""

from collections.abc import Mapping

from underlock.cli.plain_listening import menu_line
from underlock.cli.stair import ward_lock
from underlock.core.knowledge.fight_plan import can_plan
from underlock.core.knowledge.hints import Doubts
from underlock.core.knowledge.pencil import reckon
from underlock.core.model.commands import Ambush, Buy, Choose, Go, Listen, Numbered, Try, Use
from underlock.core.model.view import View
from underlock.core.space import Pos
from underlock.narration.cards import bosses_in_brief, card_lines, floor_in_brief
from underlock.narration.choices import Choice, all_choices, terms
from underlock.narration.doors import looks_of
from underlock.narration.floor import NO_DOUBTS, way_out
from underlock.narration.obituary import itemised
from underlock.narration.situation import card_words
from underlock.narration.steps import step_words
from underlock.play.epilogue import Epilogue, PuzzleEpilogue
from underlock.ui.keys import Bindings, action_of, attack_keys

# How a lesson says to do each thing.
LESSON_WORDS = {
    "walk": "by typing north, south, east or west",
    "mark": "type mark, then the room's name, then its threat, on one line",
    "mark ROOM": "type mark ROOM and its threat, on one line",
    "mark ROOM THREAT": "type mark ROOM THREAT",
    "hint": "type hint",
    "attack": "Type a number from the menu",
    "plan": "type plan and the moves' numbers, as in: plan 1 2. When one ends well, type play",
    "line up": "Type plan and the moves' numbers",
    "dials": "type try",
    "pins": "Type the pins' first letters in order",
}
_WORDS = "status, map, look, go, log, help, quit"


def numbered_choices(view: View) -> list[Choice]:
    """The rows of the menu. A tool has the number that is its key on the full screen.

    An ambush, an instrument, the wards' lock, the roll call and a game with free steps go by words, so no stray number
    can spoil them.
    """
    options = view.stats.options
    if (
        ward_lock(view)
        or (view.choice and view.choice.kind == "roll call")
        or (options.has_pencil and not options.lamp)
    ):
        return []
    choices = [choice for choice in all_choices(view) if not isinstance(choice.command, Ambush | Listen)]
    return sorted(choices, key=lambda choice: not (options.builds and isinstance(choice.command, Use)))


def menu(
    view: View,
    keys: Bindings,
    marks: Mapping[Pos, int],
    doubts: Doubts = NO_DOUBTS,
    *,
    fights: bool = True,
    brief: bool = False,
) -> list[str]:
    """If it is `brief`, wares are only named and priced."""
    lines, choices = [], numbered_choices(view)
    door = view.door
    folded = door is not None and not looks_of(door.kind).listed
    if door and folded and choices:
        cost = f" ({choices[0].cost})" if choices[0].cost else ""
        numbers = f"1 to {len(door.options)}. " if looks_of(door.kind).numbered else ""
        lines.append(f"{numbers}{looks_of(door.kind).how_to_type(door)}{cost}")
    reckoning = reckon(view, marks) if view.stats.options.has_pencil else None
    for number, choice in enumerate(choices, 1):
        command = choice.command
        if not (folded and isinstance(command, Try)):
            # Here a digit is a row of the menu, so it cannot be a shortcut too.
            key = "" if isinstance(command, Numbered) else keys.key(action_of(command))
            parts = [terms(choice), choice.about if isinstance(command, Buy) and not brief else ""]
            if reckoning and isinstance(command, Go) and view.room.way(command.direction):
                parts = [step_words(view, reckoning, command.direction, doubts, fights=fights), choice.cost]
            more: list[str] = []
            if view.choice and isinstance(command, Choose):
                card = view.choice.options[command.number - 1]
                said = [floor_in_brief(view, card)] if card.kind == "floor" else card_lines(view, card)
                parts[1], *more = said or [""]
            detail = ". ".join(filter(None, parts))
            label = choice.label + (f" [{key}]" if key else "") + (" (not now)" if not choice.legal else "")
            lines.append(f"{number}. {label}" + (f": {detail}" if detail else ""))
            lines += [f"   {line}" for line in more]
    lines += [*card_words(view), *filter(None, [menu_line(view)])]
    if view.choice and view.choice.kind == "floor":
        lines += [*bosses_in_brief(view, view.choice), "For a floor's monsters, type about and its number."]
    if view.foe and can_plan(view) and not view.foe.status.rounds:
        lines.append("To try moves out first, type plan and their numbers.")
    return lines


_PENCIL = (
    "Clues: clues lists the live ones. look c3 says what C3 hears, or which clues hear it. compare b2 c2 says what two"
    " clues share. Also census, marks, rules (in full), and hint, which says more each time.",
    "Pencil: mark c3 2 (0 is clear, and no number rubs it out), mark c3 2 d4 1, mark c3 d4 0, mark c3 1 or 2,"
    " mark c3 not 3, undo. After suppose, marks are tried out until you type keep or drop.",
)
_INSTRUMENTS = (
    "Instruments: listen says what each would hear from here, and is free. listen 1, or listen 2 east, uses one."
    " compare c3 rod b2 compares the clue that the rod gave at C3."
)
_HUNT = (
    "The boss: boss gives its moves and its guards. On its floor, mark c3 4 says what it would lose if it were there."
)
_STAIR = "{}: at its lock, try tries your marks on the wards. Beyond it, call answers the roll call from your marks."


def commands(keys: Bindings, view: View, *, is_saved: bool = True) -> list[str]:
    def named(*actions: str) -> str:
        return ", ".join(f"{keys.key(action)} {action}" for action in actions)

    options = view.stats.options
    attacks = "".join(f"{key} {name}, " for key, name in attack_keys(keys, options))
    if options.has_pencil and not options.lamp:
        lines = [
            "Opening: open c3 walks to a room and enters it as marked, or else as clear. open c3 2 names it first."
            " Also open c3 d4, open stair, and open clear for every clear room within reach.",
            f"Single steps: {named('north', 'south', 'east', 'west')}.",
        ]
    else:
        lines = [
            "Type a number from the menu, a letter or a word, then Enter.",
            f"Moving: {named('north', 'south', 'east', 'west', 'up', 'down')}.",
            f"Rooms: {named('loot', 'interact', 'exit', 'inventory')}.",
            f"Fights: {attacks}{named('drink', 'run')}." if options.has_fights else "",
            "Also: go c3, ambush east 2, use 1, about, and finish, which ends a fight that is sure to cost nothing."
            if options.builds
            else "",
            "Planning a fight: plan 1 3 2 2 says where those moves would lead, and takes no turn. play then makes them."
            if options.exact_fights
            else "",
        ]
    lines += [
        *(_PENCIL if options.has_pencil else ()),
        _INSTRUMENTS if view.hero.instruments else "",
        _HUNT if view.floor.hunts or view.boss_ahead else "",
        _STAIR.format(way_out(view).capitalize()) if view.wards else "",
        f"At any time: journal, {_WORDS}. An empty line repeats the turn."
        + (" The game is saved after every command." if is_saved else " skip goes on to the next lesson."),
    ]
    return list(filter(None, lines))


def chief_commands(view: View, hidden: frozenset[str]) -> list[str]:
    """The few that a game with a pencil needs just now, and how to ask for the rest."""
    if view.foe:
        now = "Type a move's number. plan 1 3 2 tries moves out, and play then makes them."
    elif view.stats.options.lamp:
        now = "Type a number from the menu, a direction, or go c3. mark c3 2 notes a threat, and walking in names it."
    else:
        now = "open c3 enters a room, open c3 2 names it first, and mark c3 2 notes a threat."
    also = "Also: look c3, clues, hint, map, status, " + "skip, " * bool(hidden) + "quit."
    return [now, also, "For more, type help commands, rules, or help and the name of anything."]


def reminder(view: View) -> str:
    if view.choice and view.choice.kind == "roll call":
        return "Type call, give up, or a mark such as: mark c3 2."
    if ward_lock(view):
        return "Type try, the wards' threats in order, or back."
    if not numbered_choices(view):
        return f"Type open c3, mark c3 2, look c3, clues, hint, or one of: {_WORDS}."
    if view.stats.options.has_pencil:
        own = "plan, about" if view.foe else "mark, hint" if view.phase == "explore" else "about"
        return f"Type a number from the menu, its letter, or one of: {own}, {_WORDS}."
    return f"Type a number from the menu, its letter, or one of: {_WORDS}."


def ending(view: View, epilogue: Epilogue, *, stays: bool = False) -> list[str]:
    """If the player `stays`, the proofs and the journal are offered at a prompt, and need no command line."""
    if isinstance(epilogue, PuzzleEpilogue):
        return [*epilogue.result_lines(), *([f"Replay: {epilogue.replay}"] if epilogue.replay else [])]
    sources = ", ".join(f"{source.lower()} {points}" for source, points in itemised(view))
    lines = [
        f"{epilogue.cause}.",
        f"Final score: {view.hero.score}" + (f" ({sources})." if sources else "."),
        f"{epilogue.rank}." if epilogue.rank else "",
        epilogue.share,
        *(epilogue.review.lines() if epilogue.review and epilogue.review.moments else []),
        *(epilogue.review.how_to_retry(epilogue.replay) if epilogue.review and epilogue.replay and not stays else []),
        f"An account of this run (its morgue file): {epilogue.morgue}" if epilogue.morgue else "",
        f"Replay: {epilogue.replay}" if epilogue.replay else "",
    ]
    return list(filter(None, lines))
