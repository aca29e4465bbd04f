"""Dealing is most of a game's time, and the rows of a table meet the same floors. This remembers each repair."""

import sqlite3
from ast import literal_eval
from hashlib import sha256

from underlock.core.floors import fair
from underlock.core.floors.fair_layout import Drawing

_repair, _lay_out = fair.repair_floor, fair.lay_out_fair


def _makings(rules, dice, depth, stage, cast, grade):
    """All that a repair depends on."""
    recipe, monsters = rules.stages[stage], rules.monsters
    kinds = [(monsters[d.monster].habit, monsters[d.monster].voice, d.count, d.roams, d.withheld) for d in cast]
    shape = (
        recipe.width,
        recipe.height,
        recipe.loops,
        recipe.landmarks,
        recipe.wards,
        bool(recipe.vault_locks),
        recipe.cornered,
    )
    return sha256(repr((dice.state, depth, grade, kinds, shape, recipe.hearing, rules.options.hearing)).encode())


def remember_floors(path):
    """The floors are the very ones that play deals, since the dice are left just as the repair left them."""
    store = sqlite3.connect(path, timeout=60, isolation_level=None)
    store.executescript("pragma synchronous = off; create table if not exists floors (makings primary key, drawing)")

    def repair(rules, dice, depth, stage, cast, boss, grade):
        key = _makings(rules, dice, depth, stage, cast, grade).hexdigest()
        if row := store.execute("select drawing from floors where makings = ?", (key,)).fetchone():
            dice.state, after, *drawn = literal_eval(row[0])
            plot = _lay_out(rules, dice, depth, stage, cast, boss)
            dice.state = after
            return Drawing(plot, *drawn)
        begun = []

        def lay_out(rules, dice, *more, **options):
            begun.append((dice.state, plot := _lay_out(rules, dice, *more, **options)))
            return plot

        fair.lay_out_fair = lay_out
        made = _repair(rules, dice, depth, stage, cast, boss, grade)
        fair.lay_out_fair = _lay_out
        if made.plot.cast == cast and not rules.stages[stage].piece_chance:
            before = next(state for state, plot in begun if plot is made.plot)
            drawn = before, dice.state, made.placing, made.shown, made.fair, made.grade
            store.execute("insert or ignore into floors values (?, ?)", (key, repr(drawn)))
        return made

    fair.repair_floor = repair
