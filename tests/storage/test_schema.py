"""The stored schema cannot drift: every field is pinned with its type and its default, and no other is accepted.

A line of schema.txt may be added, if the field has a default. Changing or removing one needs a migration.
"""

import json
import os
import zlib
from pathlib import Path

import msgspec
import pytest
from msgspec import inspect
from support.sweeps import sized

from underlock.core.doors import MECHANISMS
from underlock.core.effects.actions import ACTIONS
from underlock.core.effects.conditions import CONDITIONS, QUANTITIES
from underlock.core.effects.triggers import TRIGGERS
from underlock.storage.dumps import Dump
from underlock.storage.journal import JournalEntry
from underlock.storage.rulesets import KeptRules
from underlock.storage.scores import Score
from underlock.storage.sightings import Sighting
from underlock.storage.snapshot import JournalLine, Save, Unreadable, decode

PINNED = Path(__file__).with_name("schema.txt")


def spelt(kind, lines):
    """A type in words. The fields of any record in it are added to the lines."""
    match kind:
        case inspect.StructType():
            name = kind.cls.__name__
            if name not in lines:
                lines[name] = [f"{name}: tag {kind.tag}, as a list {kind.array_like}"]
                for place, field in enumerate(kind.fields):
                    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
                    usual = "" if field.required else f" = {json.dumps(msgspec.to_builtins(default), sort_keys=True)}"
                    key = place if kind.array_like else field.encode_name
                    lines[name].append(f"{name}.{key}: {spelt(field.type, lines)}{usual}")
            return name
        case inspect.UnionType():
            return " or ".join(sorted(spelt(each, lines) for each in kind.types))
        case inspect.LiteralType():
            return "/".join(sorted(kind.values))
        case inspect.TupleType():
            return f"({', '.join(spelt(each, lines) for each in kind.item_types)})"
        case inspect.DictType():
            return f"{{{spelt(kind.value_type, lines)}}}"
        case inspect.VarTupleType() | inspect.ListType():
            return f"[{spelt(kind.item_type, lines)}]"
    return type(kind).__name__.removesuffix("Type").lower()


def test_the_stored_schema_is_what_is_pinned():
    lines = {}
    for record in (Save, JournalLine, KeptRules, Score, Dump, JournalEntry, Sighting):
        spelt(inspect.type_info(record), lines)
    names = {
        "trigger": TRIGGERS,
        "condition": CONDITIONS,
        "quantity": QUANTITIES,
        "action": ACTIONS,
        "door": MECHANISMS,
    }
    schema = [line for name in sorted(lines) for line in lines[name]]
    schema += [f"{what} {name}" for what, table in names.items() for name in sorted(table)]
    if os.environ.get("SNAPSHOTS") == "renew":
        PINNED.write_text("\n".join(schema) + "\n")
    assert schema == PINNED.read_text().splitlines()


def records(value):
    if isinstance(value, dict):
        yield value
    for part in value.values() if isinstance(value, dict) else value[:2] if isinstance(value, list) else ():
        yield from records(part)


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("stored/*/saves/delve-door.json")), ids=str)
def test_an_unknown_field_anywhere_in_a_save_is_an_error(path):
    def sealed(save):
        body = json.dumps(save, separators=(",", ":")).encode()[:-1]
        return body + b',"checksum":%d}' % zlib.crc32(body)

    save = json.loads(path.read_bytes())
    del save["checksum"]
    assert decode(sealed(save))[0].world.phase == "door"
    every = list(records(save))
    assert len(every) > 30
    # Records with the same fields are of one type.
    for record in sized({tuple(record): record for record in every}.values(), every):
        record["surprise"] = 1
        with pytest.raises(Unreadable):
            decode(sealed(save))
        del record["surprise"]
