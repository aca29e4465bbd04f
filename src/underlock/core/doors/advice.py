"""The reasoning that opens a lock, in sentences, from what is shown of it."""

from underlock.core.doors import MECHANISMS, bars, heads, pins, pipes
from underlock.core.doors.bars import WAYS, bar_in_words
from underlock.core.doors.generated import members
from underlock.core.doors.heads import HEAD_NAMES, HeadsPuzzle, keyhole_words, liars_in_words
from underlock.core.doors.heads_reasoning import Facts
from underlock.core.doors.heads_reasoning import Step as HeadsStep
from underlock.core.doors.pins import PIN_NAMES, PLACES, pin_count
from underlock.core.doors.pins_false import false_line, telling_clashes
from underlock.core.doors.pins_reasoning import Step as PinsStep
from underlock.core.doors.pipes import TURNS, plan
from underlock.core.doors.pipes_routes import turned
from underlock.core.model.view import DoorView
from underlock.text import listed, plural, sentence

_LONGEST = 110  # characters of one hint


def advice_at(door: DoorView) -> list[str]:
    """One sentence for each step. The last gives the option to try."""
    match door.kind:
        case "pins":
            return _at_pins(door)
        case "heads":
            return [text for step in heads.steps(door) for text in _heads_steps(step, heads.shown(door))]
        case "pipes":
            return _at_pipes(door)
    mechanism = MECHANISMS[door.kind]
    action = mechanism.action(door.options[mechanism.solve(door) - 1])
    return [sentence(f"{action}: {_why_slide(door)}" if door.kind == "bars" else action)]


def _at_pins(door: DoorView) -> list[str]:
    chain = pins.steps(door)
    order = sorted((places, pin) for step in chain for pin, places in step.found if places.bit_count() == 1)
    told = [_pins_step(step, door) for step in (chain[:-1] if chain[-1].why == "last" else chain)]
    return [
        *_finding_the_false_line(door),
        *told,
        f"That leaves one order: {', '.join(PIN_NAMES[pin] for _, pin in order)}.",
    ]


def _finding_the_false_line(door: DoorView) -> list[str]:
    lines, count = pins.lines_shown(door), pin_count(door.size)
    clashes, false = telling_clashes(lines, count), false_line(lines, count)
    if not clashes or false is None:
        return []
    first, second = (listed([str(line + 1) for line in clash]) for clash in clashes)
    return [
        f"Lines {first} cannot {'all' if clashes[0][2:] else 'both'} hold, so the false line is one of them.",
        f"Lines {second} clash too. Only line {false + 1} is in both clashes, so it is false and the rest are true.",
    ]


def _where(places: int, count: int) -> str:
    if places.bit_count() == count - 1:
        return f"not {PLACES[members(~places & (1 << count) - 1)[0]]}"
    return listed([PLACES[place] for place in members(places)], "or")


def _pins_step(step: PinsStep, door: DoorView) -> str:
    count, (pin, places) = pin_count(door.size), step.found[0]
    found = " and ".join(f"{PIN_NAMES[pin]} is {_where(places, count)}" for pin, places in step.found)
    if step.why == "note":
        return f"The note says that {found}."
    if step.why == "last":
        return f"The other places open to {PIN_NAMES[pin]} are taken, so {found}."
    if step.why == "only":
        return f"No other pin can be {_where(places, count)}, so {found}."
    if step.why == "line":
        return f"{pins.shown(door).statements[step.line].text} (line {step.line + 1}), so {found}."
    then = ""
    if step.through:
        line, other, forced = step.through
        then = f"line {line + 1} would leave {PIN_NAMES[other]} {_where(forced, count)} and "
    return f"Were {PIN_NAMES[pin]} {PLACES[step.supposed]}, {then}line {step.line + 1} would fail. So {found}."


def _phrases(facts: Facts, puzzle: HeadsPuzzle) -> list[str]:
    phrases = []
    for which, one, many in ((facts.lying, "lies", "lie"), (facts.honest, "is honest", "are honest")):
        if names := [HEAD_NAMES[head] for head in members(which)]:
            phrases.append(f"{listed(names)} {many if names[1:] else one}")
    if 0 < facts.holes.bit_count() < puzzle.keyholes:
        phrases.append(f"it is {keyhole_words([hole + 1 for hole in members(facts.holes)], puzzle.keyholes)}")
    return phrases


def _heads_steps(step: HeadsStep, puzzle: HeadsPuzzle) -> list[str]:
    """A supposition that is too long for one hint is told in two."""
    if step.why != "suppose":
        return [_heads_step(step, puzzle)]
    found, supposed = listed(_phrases(step.after.beyond(step.before), puzzle)), _phrases(step.supposed, puzzle)[0]
    then = [phrase for facts in step.then for phrase in _phrases(facts, puzzle)]
    liars = sum(facts.lying for facts in (step.before, step.supposed, *step.then)).bit_count()
    many = "too many lie" if liars > puzzle.liars else "too few lie"
    trouble = many if step.rule == len(puzzle.heads) else f"{HEAD_NAMES[step.rule]} is caught out"
    whole = f"If {supposed}, then {', '.join(then)}: {trouble}. So {found}."
    if len(whole) <= _LONGEST:
        return [whole]
    return [f"Suppose that {supposed}. Then {'; '.join(then)}.", f"But then {trouble}. So {found}."]


def _heads_step(step: HeadsStep, puzzle: HeadsPuzzle) -> str:
    found, counting = listed(_phrases(step.after.beyond(step.before), puzzle)), step.rule == len(puzzle.heads)
    if step.why == "note":
        return f"The note says that {found}."
    if counting:
        all_found = step.before.lying.bit_count() == puzzle.liars
        known = Facts(lying=step.before.lying) if all_found else Facts(honest=step.before.honest)
        return sentence(f"{liars_in_words(puzzle)}, and {_phrases(known, puzzle)[0]}, so {found}")
    head = puzzle.heads[step.rule]
    concerned = sum({1 << HEAD_NAMES.index(name) for name in (head.name, *(head.about or ()))})
    holes = step.before.holes if head.keyhole_among else 0
    given = listed(_phrases(Facts(holes, step.before.honest & concerned, step.before.lying & concerned), puzzle))
    if given:
        return sentence(f'{given}, and {head.name} says "{head.text}", so {found}')
    return f'{head.name} could say "{head.text}" only if {found}.'


def _at_pipes(door: DoorView) -> list[str]:
    move, *rest = plan(door)
    why = f"run on to {rest[0].tile}, to turn next" if rest else "reach every bolt"
    if rest and not _leads_on(door):
        why = f"go cheapest; {rest[0].tile} is next"
    return [f"Turn tile {move.tile} {TURNS[move.quarters]}, to open {listed(move.opens)}: that lets oil {why}."]


def _leads_on(door: DoorView) -> bool:
    """Whether the first turn of the plan brings oil to the tile of the second, which was dry."""
    (plumbing, tiles), (move, following, *_) = pipes.position(door), plan(door)
    names, after = [tile.name for tile in pipes.shown(door).tiles], list(tiles)
    first, second = names.index(move.tile), names.index(following.tile)
    after[second] = 15
    before = plumbing.oiled(tuple(after))
    after[first] = turned(tiles[first], move.quarters)
    return second in plumbing.oiled(tuple(after)) and second not in before


def _why_slide(door: DoorView) -> str:
    """What the first slide of a shortest way is for."""
    frame, now = bars.position(door)
    way = frame.shortest_way(now)
    first, _, after = way[0]
    if len(way) == 1:
        return "nothing else is in the bolt's way" if first else "that takes it past all that is in its way"
    starts = frame.offsets(now)
    vacated = frame.cells[first][starts[first]] & ~frame.cells[first][frame.offsets(after)[first]]
    for bar, shift, then in way[1:]:
        end = frame.offsets(then)[bar]
        swept = frame.cells[bar][min(end, end - shift) : max(end, end - shift) + 1]
        if bar != first and any(own & vacated for own in swept):
            return f"that makes room for {bar_in_words(bar)} to go {WAYS[frame.bars[bar].upright][shift > 0]}"
    if first in frame.in_the_way(now) and first not in frame.in_the_way(after):
        return "that takes it out of the bolt's way"
    return f"from there {plural(len(way) - 1, 'slide')} will do, and nothing is quicker"
