"""The rulesets that replays were played under. Each is stored once, named for its fingerprint."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from underlock.core.model.ruleset import Ruleset
from underlock.core.stored import Stored
from underlock.core.validation import check_rules
from underlock.storage.files import data_home, keep
from underlock.storage.floors import without_floors
from underlock.storage.migrations import current_format, migrated
from underlock.storage.snapshot import FAULTS, Unreadable


class KeptRules(Stored, frozen=True):
    format: int
    rules: Ruleset


def canonical(value: Any) -> Any:
    """A record as JSON values, without the fields that equal their defaults.

    The encoder leaves out only a default that is the very same object, so its bytes can differ for equal records.
    """
    if isinstance(value, tuple):
        return [canonical(part) for part in value]
    if not isinstance(value, Struct):
        return value
    if value.__struct_config__.array_like:
        return canonical(msgspec.structs.astuple(value))
    names, defaults, config = value.__struct_fields__, value.__struct_defaults__, value.__struct_config__
    usual = dict(zip(names[::-1], defaults[::-1], strict=False))
    given = {n: canonical(part) for n in names if (part := getattr(value, n)) != usual.get(n, msgspec.NODEFAULT)}
    return {config.tag_field: config.tag, **given} if config.tag_field else given


def _digest(rules: Any) -> str:
    return hashlib.sha256(msgspec.json.encode(rules, order="sorted")).hexdigest()[:16]


def fingerprint(rules: Ruleset) -> str:
    """A run's floors are no part of it."""
    return _digest(canonical(without_floors(rules)))


def keep_rules(rules: Ruleset) -> str:
    """Store a ruleset unless it is there already, and return its fingerprint. Raises OSError."""
    values = canonical(without_floors(rules))
    name, data = _digest(values), msgspec.json.encode({"format": current_format(), "rules": values})
    path = data_home() / "rulesets" / f"{name}.json"
    if not path.is_file() or path.read_bytes() != data:
        keep(path, data)
    return name


def opened(values: Any, stored_format: int, name: str | None) -> Ruleset:
    """The ruleset in these JSON values.

    Raises `Unreadable` if it is invalid, or if `name` is given and is not its fingerprint.
    """
    try:
        if name not in (None, _digest(values)):
            raise ValueError("the rules have been changed")
        data = migrated(msgspec.json.encode({"format": stored_format, "rules": values}), max(2, stored_format))
        rules = msgspec.json.decode(data, type=KeptRules).rules
        check_rules(rules)
    except FAULTS as error:
        raise Unreadable("has damaged rules") from error
    return rules


def find_rules(name: str, replay: Path | None) -> Ruleset | None:
    """Look in this player's folder, and in the one that the replay may have been copied with."""
    if re.fullmatch("[0-9a-f]{16}", name):
        for home in (data_home(), *([replay.absolute().parent.parent] if replay else [])):
            with suppress(OSError, Unreadable, *FAULTS):
                kept = msgspec.json.decode((home / "rulesets" / f"{name}.json").read_bytes())
                return opened(kept["rules"], kept["format"], name)
    return None
