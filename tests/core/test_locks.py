"""The four puzzle locks, against brute force that reads only their public JSON and shares no code with them."""

import random
import re
from itertools import combinations, permutations, product

import msgspec
import pytest
from msgspec.structs import replace
from support.sweeps import sized

from underlock import Opened
from underlock.core.dice import Dice
from underlock.core.doors import MECHANISMS
from underlock.narration.doors import looks_of
from underlock.testing import door, scene

KINDS = ("pins", "heads", "pipes", "bars")
EVERY = [(kind, grade) for kind in KINDS for grade in (1, 2, 3, 4, 5)]
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
BACK = {"north": "south", "east": "west", "south": "north", "west": "east"}


def facing(kind, grade, seed):
    return scene("@Dn", "maze", D=door(kind, size=grade, seed=seed)).play("east")


def public(game):
    return msgspec.json.decode(msgspec.json.encode(game.view.door.puzzle))


def pin_orders(puzzle, statements, false_lines=0):
    def holds(said, order):
        a = order.index(said["pin"]) + 1
        b = order.index(said["other"]) + 1 if said["other"] else said["place"] or 0
        rule = said["rule"].removeprefix("not_")
        truths = {"at": a == b, "at_end": a in (1, len(order)), "left_of": a < b, "just_left_of": b - a == 1}
        return (truths | {"next_to": abs(a - b) == 1, "two_from": abs(a - b) == 2})[rule] == (rule == said["rule"])

    orders = permutations(puzzle["pins"])
    return [order for order in orders if sum(not holds(said, order) for said in statements) == false_lines]


def head_cases(puzzle, speaking):
    def is_true(head, hole, liars):
        if head["keyhole_among"]:
            return hole in head["keyhole_among"]
        return len(set(head["about"]) & set(liars)) == head["liars_among"]

    names = [head["name"] for head in puzzle["heads"]]
    return [
        (hole, liars)
        for hole, liars in product(range(1, puzzle["keyholes"] + 1), combinations(names, puzzle["liars"]))
        if all(is_true(head, hole, liars) != (head["name"] in liars) for head in speaking)
    ]


def fewest_turns(puzzle):
    """Let the oil run, and try every way of lying for each tile that it comes to."""
    at = {tile["name"]: (tile["column"], tile["row"]) for tile in puzzle["tiles"]}
    start = {at[tile["name"]]: tile["opens"] for tile in puzzle["tiles"]}
    turns = {place: [m["opens"] for m in puzzle["moves"] if at[m["tile"]] == place] for place in start}

    def opens(oiled, arriving, spare):
        if all(bolt["side"] in oiled.get(at[bolt["tile"]], ()) for bolt in puzzle["bolts"]):
            return True
        if not arriving:
            return False
        (place, side), *rest = arriving
        for sides, cost in [(start[place], 0), *((way, 1) for way in turns[place] if spare)]:
            if side in sides:
                onward = [((place[0] + STEPS[out][0], place[1] + STEPS[out][1]), BACK[out]) for out in sides]
                dry = [pair for pair in rest + onward if pair[0] in start and pair[0] not in (place, *oiled)]
                if opens(oiled | {place: sides}, dry, spare - cost):
                    return True
        # Or the tile is passed by, perhaps to be turned towards oil that comes another way.
        return bool(spare or side not in start[place]) and opens(oiled, rest, spare)

    funnel = at[puzzle["funnel"]["tile"]], puzzle["funnel"]["side"]
    return next(spare for spare in range(len(start) + 1) if opens({}, [funnel], spare))


def fewest_slides(puzzle, most_setbacks=None):
    """None if it cannot be done with so few slides that put more bars in the bolt's way."""
    steps = [(0, 1) if bar["upright"] else (1, 0) for bar in puzzle["bars"]]
    frame = set(product(range(1, puzzle["columns"] + 1), range(1, puzzle["rows"] + 1)))
    frame -= {(stud["column"], stud["row"]) for stud in puzzle["studs"]}
    start = tuple(
        tuple((bar["column"] + dx * n, bar["row"] + dy * n) for n in range(bar["length"]))
        for bar, (dx, dy) in zip(puzzle["bars"], steps, strict=True)
    )

    def in_the_way(bars):
        tip, row = bars[0][-1]
        return sum(any(x > tip and y == row for x, y in bar) for bar in bars)

    queue, seen = [(start, 0, 0)], {(start, 0)}
    for bars, setbacks, count in queue:
        empty, blocking = frame.difference(*bars), in_the_way(bars)
        if not blocking:
            return count
        for (index, bar), sign in product(enumerate(bars), (-1, 1)):
            (dx, dy), room, moved = steps[index], empty.union(bar), bar
            while room.issuperset(moved := tuple((x + dx * sign, y + dy * sign) for x, y in moved)):
                after = (*bars[:index], moved, *bars[index + 1 :])
                then = 0 if most_setbacks is None else setbacks + (in_the_way(after) > blocking)
                if then <= (most_setbacks or 0) and (after, then) not in seen:
                    seen.add((after, then))
                    queue.append((after, then, count + 1))
    return None


FEWEST = {"pipes": fewest_turns, "bars": fewest_slides}


def without_each(things):
    return [things[:index] + things[index + 1 :] for index in range(len(things))]


def solved(game):
    """How many tries the solver takes from here, and the event of opening."""
    count = 0
    while shown := game.view.door:
        game, count = game.play(f"try {MECHANISMS[shown.kind].solve(shown)}"), count + 1
        assert count < 30
    return count, next(event for event in game.events if isinstance(event, Opened))


def check_pins(shown, puzzle, note, advice):
    lines = puzzle["statements"]
    (order,) = pin_orders(puzzle, lines, puzzle["false_lines"])
    assert puzzle["false_lines"] == (shown.size > 3)
    if puzzle["false_lines"]:
        first, second, *advice = advice
        clashes = [{int(n) - 1 for n in re.findall(r"\d", text.split(".")[0])} for text in (first, second)]
        assert not any(pin_orders(puzzle, [lines[n] for n in clash]) for clash in clashes)
        (false,) = clashes[0] & clashes[1]
        assert f"Only line {false + 1} " in second
        assert not any(f"line {false + 1}" in text for text in advice)
        assert pin_orders(puzzle, without_each(lines)[false]) == [order]
    assert all(pin_orders(puzzle, rest, puzzle["false_lines"]) != [order] for rest in without_each(lines))
    assert shown.options[MECHANISMS["pins"].solve(shown) - 1] == " ".join(order)
    assert advice[-1].endswith(f"{', '.join(order)}.")
    for text in [note, *(re.split(r"\b[Ss]o |says that ", line)[-1] for line in advice[:-1])]:
        claims = re.findall(r"(\w+) is (not )?((?:\d\w\w(?:, | or )?)+)", text)
        assert claims
        assert all((str(order.index(pin) + 1) in places) != bool(denied) for pin, denied, places in claims)


def check_heads(shown, puzzle, note, advice):
    ((hole, liars),) = head_cases(puzzle, puzzle["heads"])
    assert all(len({hole for hole, _ in head_cases(puzzle, rest)}) > 1 for rest in without_each(puzzle["heads"]))
    assert MECHANISMS["heads"].solve(shown) == hole
    assert advice[-1].endswith(f"it is {hole}.")
    found = [line for line in advice if not line.startswith("Suppose")]
    for text in [note, *(re.split(r"\b[Ss]o |only if |says that ", line)[-1] for line in found)]:
        for names, verb in re.findall(r"((?:[A-Z]\w\w(?:, | and )?)+) (lie|is honest|are honest)", text):
            assert all((name in liars) == (verb == "lie") for name in re.findall(r"[A-Z]\w\w", names))
        for denied, holes in re.findall(r"it is (not|neither)?(.*)", text):
            assert (str(hole) in holes) != bool(denied)


def check_lock(kind, grade, seed):
    """Every promise about one lock. Returns its puzzle."""
    game, mechanism, looks = facing(kind, grade, seed), MECHANISMS[kind], looks_of(kind)
    shown, puzzle, lock = game.view.door, public(game), game.state.world.doors[0].lock
    assert mechanism.is_sound(lock)
    count, opened = solved(game)
    assert opened.within_par
    assert count == shown.par == (FEWEST[kind](puzzle) if kind in FEWEST else 1)
    hint = mechanism.hint(lock)
    note = looks.hint(grade, hint)
    for advice in (looks.advice(shown), looks.advice(replace(shown, hint=hint))):
        assert all(len(line) <= 110 for line in advice), advice
        if kind not in FEWEST:
            (check_pins if kind == "pins" else check_heads)(shown, puzzle, note, advice)
    if kind in FEWEST:
        part = note.split(" ", 3)[-1].removeprefix("with ").removeprefix("the ").removeprefix("tile ")
        after = (game.play(f"try {n}") for n, label in enumerate(shown.options, 1) if label.startswith(part))
        assert any(solved(then)[0] == shown.par - 1 for then in after)
    return shown.puzzle


@pytest.mark.parametrize(("kind", "grade"), EVERY)
def test_a_lock_has_one_answer_or_a_least_par_and_its_note_and_advice_are_true(kind, grade):
    seeds = sized(3, 3 if grade > 3 else 8)  # their brute force is slow, and the soak tries many more
    assert len({check_lock(kind, grade, seed) for seed in range(seeds)}) >= seeds - 1


def test_the_hardest_pins_never_come_as_a_block_that_is_seen_at_a_glance():
    for seed in range(40):
        rules = [line.rule for line in facing("pins", 3, seed).view.door.puzzle.statements]
        assert rules.count("just_left_of") + rules.count("next_to") <= 1


@pytest.mark.parametrize(
    ("kind", "grade"), [pair for pair in EVERY if pair[0] in FEWEST and sized(pair != ("pipes", 5), True)]
)
def test_after_any_moves_the_solver_takes_the_fewest_that_are_left(kind, grade):
    dice = random.Random(grade)
    for seed in range(sized(1, 2 if grade > 3 else 4)):
        game = facing(kind, grade, seed)
        for _ in range(8):
            after = game.play(f"try {dice.randint(1, len(game.view.door.options))}")
            game = after if after.view.door else game
            assert len(looks_of(kind).advice(game.view.door)[0]) <= 110
        assert solved(game)[0] == FEWEST[kind](public(game))


@pytest.mark.parametrize(("kind", "grade"), EVERY)
def test_guessing_opens_it_in_the_end_but_seldom_within_par(kind, grade):
    dice, lucky, seeds = Dice(1), 0, sized(12 if grade < 3 else 4, 12)
    for seed in range(seeds):
        game = facing(kind, grade, seed)
        while shown := game.view.door:
            assert len(shown.tries) < max(60, 7 * shown.par)
            game = game.play(f"try {MECHANISMS[kind].guess(shown, dice)}")
        lucky += any(isinstance(event, Opened) and event.within_par for event in game.events)
    assert lucky <= seeds * 7 / 12


@pytest.mark.parametrize(("kind", "grade"), EVERY)
def test_there_is_a_lock_even_when_the_draws_run_out(kind, grade, monkeypatch):
    monkeypatch.setattr(MECHANISMS[kind], "most_draws", (0,) * 5)
    check_lock(kind, grade, 0)


@pytest.mark.parametrize(("kind", "grade"), EVERY)
def test_a_damaged_lock_is_refused_or_else_can_be_played(kind, grade):
    mechanism, dice, prop = MECHANISMS[kind], random.Random(grade), door(kind, size=grade)

    def damaged(numbers):
        at, other = dice.randrange(len(numbers) or 1), dice.choice([-1, 0, 1, 2, 3, 4, 5, 9, 15, 99, 10**30, -(10**30)])
        return dice.choice([(), numbers[1:], numbers * 2, *[(*numbers[:at], other, *numbers[at + 1 :])] * 5])

    for _ in range(150):
        lock = prop.door.lock
        at, rows = dice.randrange(len(lock.layout)), lock.layout
        layouts = [(), rows[1:], rows * 40, *[(*rows[:at], damaged(rows[at]), *rows[at + 1 :])] * 6]
        changes = [{"secret": damaged(lock.secret)}, {"size": dice.randint(-1, 6)}]
        lock = replace(lock, **dice.choice(changes + [{"layout": layout} for layout in layouts]))
        if mechanism.is_sound(lock):
            game = scene("@Dn", "maze", D=replace(prop, door=replace(prop.door, lock=lock))).play("east")
            assert game.screen()
            assert looks_of(kind).advice(replace(game.view.door, hint=mechanism.hint(lock)))
            assert solved(game)[1].within_par


def test_the_test_kit_draws_a_lock_from_a_seed():
    assert door("pins", size=3, seed=5) == door("pins", size=3, seed=5) != door("pins", size=3, seed=6)
    assert (door("bars").door.lock.size, door("combo").door.lock.size) == (2, 10)
    for wrong in ({"secret": 1}, {"size": 6}):
        with pytest.raises(ValueError, match="pins door"):
            door("pins", **wrong)


def test_a_classic_door_advises_its_next_try():
    assert looks_of("combo").advice(scene("@Dn", "maze", D=door("combo", 7)).play("east").view.door) == [
        "Turn the dial to 5."
    ]
