"""Reading the built-in tables and dealing floors are slow, and their results cannot be changed.

So each is done once, for all the tests. A test of dealing itself asks for the `fresh_floors` fixture.
"""

import pickle
from functools import partial
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

import msgspec
from msgspec.structs import replace

from underlock.content import games, inspection, puzzle
from underlock.content.descent import lessons, ruleset
from underlock.content.drawn import reader
from underlock.core import floors

_assemble, _descent, deal_afresh = games.assemble, ruleset.descent, floors.build_fair_floor
_rules, _floors = {}, {}


def share_rules():
    games.assemble = _assemble_once
    # Puzzles and lessons are all made from the descent's rules.
    for module in (ruleset, games, inspection, lessons, puzzle, reader):
        module.descent = _descent_once


def share_floors(folder):
    """Through this folder, which is new for each run, one process has the floors that another has dealt."""
    floors.build_fair_floor = partial(_deal_once, folder)


def _assemble_once(game, pack, *choices):
    return _read_once(partial(_assemble, game, pack, *choices), pack, game, choices)


def _descent_once(pack, *choices):
    return _read_once(partial(_descent, pack, *choices), pack, choices)


def _read_once(read, pack, *asked):
    if pack.own or pack.report.errors or pack.report.warnings:
        return read()
    if (key := repr(asked)) not in _rules:
        rules = read()
        if pack.report.errors or pack.report.warnings:  # every reader must be told of these
            return rules
        _rules[key] = rules
    return _rules[key]


def _deal_once(folder, rules, *which):
    # The floors that a run has stored are no part of how another is dealt.
    key = sha256(msgspec.msgpack.encode((replace(rules, dealt=()), ascii(which)))).hexdigest()
    if key not in _floors:
        path = folder / key
        if path.exists():
            _floors[key] = pickle.loads(path.read_bytes())
        else:
            _floors[key] = deal_afresh(rules, *which)
            with NamedTemporaryFile(dir=folder, delete=False) as file:
                pickle.dump(_floors[key], file)
            Path(file.name).replace(path)
    return _floors[key]
