"""Whether a pack has been edited since a run began with it."""

from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from underlock.content.choices import NoSuchChoice
from underlock.content.games import read_rules
from underlock.content.reading.report import PackError
from underlock.core.model.ruleset import Ruleset
from underlock.play.labels import time_begun
from underlock.play.opening import kind_of
from underlock.storage.files import stamp_of


def has_changed(pack: str, rules: Ruleset, run_id: str) -> bool:
    hero, kind = rules.hero.name if rules.hero else None, kind_of(rules)
    grade, hearing = (kind[1], kind[0].name) if kind else (None, None)
    try:
        now = read_rules(rules.game, pack, hero, rules.sentence, grade, hearing)[0]
    except (PackError, NoSuchChoice):
        return True
    # Rules also differ when a new release reads the same files differently, or has retuned what the pack leaves out.
    return _as_stored(now, rules) != rules and _is_touched_since(Path(pack), time_begun(run_id))


def _as_stored(now: Ruleset, saved: Ruleset) -> Ruleset:
    """Leave out what format 1 lacked and no rule reads: moves, words, and the sentence added to some relics' texts."""
    texts = {relic.name: relic.text for relic in saved.relics}
    relics = tuple(
        replace(relic, text=text) if (text := texts.get(relic.name)) and relic.text.startswith(f"{text} ") else relic
        for relic in now.relics
    )
    return replace(now, relics=relics, moves=saved.moves, options=replace(now.options, words=saved.options.words))


def _is_touched_since(pack: Path, seconds: int) -> bool:
    stamps = map(stamp_of, chain([pack], pack.rglob("*")))
    return any(stamp is None or stamp.time >= seconds * 10**9 for stamp in stamps)
