"""Reading the built-in tables and dealing their floors are slow, and their results cannot be changed.

So each is done once, for all the tests. A test of dealing itself asks for the `fresh_floors` fixture.
"""

from underlock.content import games
from underlock.core import floors

_assemble, deal_afresh = games.assemble, floors.build_fair_floor
_rules, _floors = {}, {}


def assemble_once(game, pack, *choices):
    if pack.own or pack.report.errors or pack.report.warnings:
        return _assemble(game, pack, *choices)
    if (key := (game, repr(choices))) not in _rules:
        rules = _assemble(game, pack, *choices)
        if pack.report.errors or pack.report.warnings:  # every reader must be told of these
            return rules
        _rules[key] = rules
    return _rules[key]


def deal_once(rules, *which):
    # Hashing a ruleset takes as long as dealing an easy floor, so a built-in one is known by its identity.
    if not any(rules is each for each in list(_rules.values())):
        return deal_afresh(rules, *which)
    if (key := (id(rules), *which)) not in _floors:
        _floors[key] = deal_afresh(rules, *which)
    return _floors[key]
