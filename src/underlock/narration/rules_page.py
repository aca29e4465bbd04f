"""The page of rules for a program that plays by text. It has no pencil, so it names rooms by commands."""

import re

from underlock.core.model.ruleset import FairRecipe, Ruleset
from underlock.narration.help import BLURBS, more_rules, rules_in_brief
from underlock.narration.words import reworded
from underlock.text import harmless

_FLOOR = (
    "",
    "The floor",
    "  It is a grid of rooms. The letter is the column, from A in the west. The number is the row, from 1 in the"
    " north.",
    "  A room is clear (0), or holds one monster, whose threat is a number. Monsters never move. The start, the stair"
    " (which a habit may call the way on) and each landmark are clear.",
    "  Each room that you enter gives a clue: a total over the rooms that it hears. The position says how this floor is"
    ' heard and what each monster adds. In a clue, "twice C2" counts that room double.',
    '  Every clue is true, and is written with the known rooms taken away. "C2: 3 left for D3 and D4" is the clue that'
    " was heard at C2, and says that those two rooms add up to 3. In a clue of heads, each monster adds 1.",
    "  The census has a line for each kind of monster: its threat, how many are left, and its habit, which is always"
    ' true. "Placed" ones are those on the map. Those that you have dealt with are not among those left.',
    "  Wards are bricked-up rooms. They are heard like any other, and can never be entered.",
    "  Walls bar your way. They stop sound only where the hearing says so.",
    "  You never need to guess. If no single clue settles a room, put two or three together: where clues share rooms,"
    " their difference lies in the other rooms. Use the habits and the census too.",
)

_PUZZLE = (
    "",
    "What to do",
    "  1. Enter rooms, naming what is in each, to get more clues. A rightly named 1 or 2 is caught. A 3 can never be"
    " entered, so go round it. Walking is free.",
    "  2. When you know every ward, open the stair's lock with their threats. The stair then gives a clue too.",
    "  3. When you know every room, call the roll at the stair: name each room that you have not entered. That ends"
    " the puzzle.",
    "  A wrong name is a slip. A right name that did not follow from the position in front of you is a guess. The"
    " puzzle is solved only with no slip and no guess, and without the command"
    ' "hint", which is offered only at the lock.',
)

_DESCENT = (
    "",
    "What to do",
    "  Go down every floor alive. A plain step into a monster's room begins a fight. To ambush is to name its threat as"
    " you go in: if you are right it loses its first move, or is caught with no fight where the position says so. If"
    " you are wrong you lose oil.",
    "  The stair's lock opens to the wards' threats. A miss says only no, and each try after the first costs oil and"
    " HP.",
    "  At the stair you may call the roll, naming each room that you have not entered. A call with no mistake, on a"
    " floor with no wrong ambush, is rewarded.",
    "  An instrument burns oil, and gives one more clue from where you stand. No floor needs one, but they save walking"
    " and fighting.",
    "  A boss is in the census as threat 4. Work out its room and ambush it as a 4: nobody leaves while it lives. Its"
    " guards are the monsters in the eight rooms around it, and the wards' lock. Each that you have dealt with by then"
    " may cost it a move.",
    "  Fights have no dice, and each command says exactly what it will do. A vault pays only if it is opened within"
    " par.",
)

_ANSWERING = (
    "",
    "Answering",
    "  Each turn shows the whole position and its legal commands. Only the last line of your answer is read, so put one"
    " command there, alone. One that is not legal changes nothing, and you are told why.",
)

_SHORTCUTS = (
    '  "north" enters the next room as clear, and "ambush north 2" enters it as a 2.',
    "  These shortcuts are commands too. They do the walking for you, so prefer them:",
    "    open C3 0, D4 2   Enter each of these rooms, naming its threat. Each must be within reach, or come within"
    " reach by another. Name only rooms that you can prove now. It stops at a surprise.",
    "    open clear        Enter every room that is known to be clear, and any that this shows to be.",
    "    dials 0 2 3       Go to the stair's lock, and try these threats for the wards, in their order. The room from"
    " which the stair is entered must have been visited.",
    "    call A1 3, B4 0   Once the lock is open, go to the stair and answer the whole roll call. Name every room that"
    " is still unknown.",
)


def describe_rules(rules: Ruleset) -> str:
    """All that a newcomer needs beside `describe`. It is the same for every puzzle."""
    options = rules.options
    lines = [f"You are playing the {rules.game} of Underlock. {BLURBS.get(rules.game, 'Find the way out')}."]
    if not options.has_pencil:
        lines += ["", *rules_in_brief(rules), *_ANSWERING]
    elif options.has_fights:
        # The help's first section is told above, and a program has no pencil to make marks with.
        sections = "\n".join(more_rules(rules)).split("\n\n")[1:]
        fights = [line for section in sections if "marks" not in section for line in ("", *section.split("\n"))]
        lines += [*(reworded(line, options) for line in (*_FLOOR, *_DESCENT)), *fights, *_ANSWERING, *_SHORTCUTS]
        if not any(isinstance(stage, FairRecipe) and stage.wards for stage in rules.stages):
            lines = [line for line in lines if not re.search(r"\b([Ww]ards|roll)\b", line)]
    else:
        lines = ["You are playing a logic puzzle. Work out what is in every room.", *_FLOOR, *_PUZZLE]
        lines += [*_ANSWERING, *_SHORTCUTS]
    return "\n".join(map(harmless, lines))
