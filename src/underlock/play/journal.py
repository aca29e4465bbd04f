"""The journal: what has been met and won, worked out from the runs that are stored."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta

from msgspec.structs import astuple

from underlock.content.choices import HEROES, PUZZLE
from underlock.content.discover import DESCENT
from underlock.content.games import load_rules
from underlock.core.doors.wards import WARDS
from underlock.core.floors.choices import fair_stages
from underlock.core.knowledge.review.namings import Tally, judge_namings, tally
from underlock.core.model.events import Ambushed, Captured, Faced, Met, Opened
from underlock.core.model.ruleset import Ruleset
from underlock.core.model.things import Monster
from underlock.core.puzzle.grid import BOSS
from underlock.core.puzzle.technique import TECHNIQUES, Technique
from underlock.narration.builds import tool_text
from underlock.narration.doors import looks_of
from underlock.narration.techniques import NAMED
from underlock.narration.things import move_label
from underlock.play import results
from underlock.play.next_puzzle import hearings_of
from underlock.play.playback import Playback
from underlock.play.program import program
from underlock.play.review import record_of
from underlock.play.seeds import DAILY, daily_seed
from underlock.play.techniques import Mastery, introduced, mastery
from underlock.storage import journal, scores
from underlock.storage.files import data_home
from underlock.storage.journal import JournalEntry
from underlock.storage.replays import read_replay
from underlock.storage.snapshot import Unreadable
from underlock.text import harmless, listed, plural

SORTS = ("monsters", "habits", "tools", "relics", "locks")
_SEEN_BEFORE = ("retry", "review", "first")
_HISTORY = 10  # how many recent runs are listed; only these are replayed if their entry is missing


def entry_for(playback: Playback, techniques: Mapping[Technique, Tally]) -> JournalEntry:
    met: dict[str, set[str]] = {sort: set() for sort in SORTS}
    slips = [0] * playback.views[-1].hero.level
    for view, events in zip(playback.views, playback.events, strict=True):
        offered = [card.item for card in view.choice.options if card.item] if view.choice else []
        met["tools"].update(tool.name for tool in view.hero.tools)
        met["relics"].update(relic.name for relic in view.hero.relics)
        for item in offered:
            met["tools" if item.tool else "relics"].add(item.name)
        met["habits"].update(line.rule.text for line in view.census if line.rule)
        met["monsters"].update(event.foe for event in events if isinstance(event, Met | Captured))
        met["locks"].update(event.kind for event in events if isinstance(event, Faced))
        named = [event.named == event.threat for event in events if isinstance(event, Ambushed)]
        surprised = not all(named) or (not named and any(isinstance(event, Met) for event in events))
        slips[view.hero.level - 1] += surprised or any(isinstance(e, Opened) and not e.within_par for e in events)
    build = playback.views[-1].hero.build
    steps: dict[str, tuple[int, int, int]] = {name: astuple(each) for name, each in techniques.items()}
    return JournalEntry(journal.FORMAT, build, {sort: sorted(names) for sort, names in met.items()}, slips, steps)


def _worked_out(run: str) -> JournalEntry | None:
    path = data_home() / "replays" / f"{run}.json"
    try:
        playback = Playback(read_replay(path), path=path)
    except Unreadable:
        return None
    record = record_of(playback)
    entry = entry_for(playback, tally(record, judge_namings(record)))
    with suppress(OSError):
        journal.record(run, entry)
    return entry


def _catalogue(rules: Ruleset) -> dict[str, dict[str, str]]:
    """All that can be met, each with what there is to say of it."""
    recipes = fair_stages(rules).values()
    kinds = {lock.kind: lock.size for recipe in recipes for lock in (*recipe.main_locks, *recipe.vault_locks)}
    kinds |= {WARDS: wards} if (wards := max(recipe.wards for recipe in recipes)) else {}
    habits = {monster.habit.text: monster.habit.brief for monster in rules.monsters if monster.habit}
    return {
        "monsters": {monster.name: _about(monster) for monster in rules.monsters},
        "habits": {text: f"The census says: {brief}." for text, brief in habits.items()},
        "tools": {item.name: tool_text(item.tool, rules.options) for item in rules.tools if item.tool},
        "relics": {item.name: item.text for item in rules.relics},
        "locks": {kind: looks_of(kind).examine(size) for kind, size in kinds.items()},
    }


def _about(monster: Monster) -> str:
    """A run's census has the last word, since a floor may waive a habit and make its monsters stronger."""
    habit = [f"Its habit, on floors whose census gives it: {monster.habit.text}."] if monster.habit else []
    moves = ", ".join(map(move_label, monster.pattern))
    traits = [f"{trait.name}: {trait.text}" for trait in monster.traits]
    growth = "" if monster.threat == BOSS else " It grows on deeper and harder floors."
    return " ".join([f"Threat {monster.threat}. Base {monster.hp} HP: {moves}.{growth}", *habit, *traits])


def _streaks(days: set[date], today: date) -> tuple[int, int]:
    """The current streak of days played, and the longest. Not having played yet today does not break the streak."""
    lengths: dict[date, int] = {}
    for day in sorted(days):
        lengths[day] = 1 + lengths.get(day - timedelta(1), 0)
    return lengths.get(today) or lengths.get(today - timedelta(1), 0), max(lengths.values(), default=0)


class Journal:
    def __init__(self) -> None:
        self._scores = scores.by_run()[0]
        self._descents = {run: score for run, score in self._scores.items() if score.game == DESCENT}
        latest = sorted(self._scores, key=lambda run: self._scores[run].ended)[::-1]
        self._recent = latest[:_HISTORY]
        reasoned = [run for run in latest if self._scores[run].game in (DESCENT, PUZZLE)]
        self._entries = {run: entry for run in reasoned if (entry := self._entry(run))}
        self._catalogue = _catalogue(load_rules(DESCENT))

    def _entry(self, run: str) -> JournalEntry | None:
        entry = journal.entry_of(run)
        is_whole = entry is not None and entry.techniques is not None
        return entry if is_whole or run not in self._recent else _worked_out(run) or entry

    def masteries(self) -> dict[Technique, Mastery]:
        """Floors that the player has already seen show no skill, and nor does a puzzle that tells its trick."""
        fresh = [each for run, each in self._entries.items() if self._scores[run].origin not in _SEEN_BEFORE]
        steps = [each.techniques for each in fresh if each.techniques]
        taught = introduced()
        return {
            name: mastery((Tally(*each[name]) for each in steps if name in each), is_introduced=name in taught)
            for name in TECHNIQUES
        }

    def mastered(self) -> str:
        return f"{sum(each.level == 'mastered' for each in self.masteries().values())} of {len(TECHNIQUES)}"

    def techniques(self, command: str = "") -> list[str]:
        return [
            f"Techniques mastered: {self.mastered()}",
            *(
                f"  {NAMED[name].title}: {each.level}." + f" {each.counts}" * bool(each.total.steps)
                for name, each in self.masteries().items()
            ),
            f"  For a worked example, name one: {command or f'{program()} journal'} the difference",
        ]

    def met(self, sort: str) -> list[tuple[str, str]]:
        """The built-in things of this sort that the player has met, each with its description."""
        names = {
            name for run, entry in self._entries.items() if run in self._descents for name in entry.met.get(sort, ())
        }
        return [(name, about) for name, about in sorted(self._catalogue[sort].items()) if name in names]

    def count(self, sort: str) -> str:
        return f"{len(self.met(sort))} of {len(self._catalogue[sort])}"

    def record(self) -> list[str]:
        return ["Wins", *self._wins(), "", "Daily descents", self._streak(DESCENT), "", "Recent runs", *self._history()]

    def puzzles(self) -> list[str]:
        best, order = results.bests(self._scores.values()), {each.name: i for i, each in enumerate(hearings_of())}
        kinds = sorted(best, key=lambda kind: (order.get(kind[0], len(order)), kind))
        lines = [f"  {results.puzzle_name(*kind):<20} {results.brief(best[kind])}" for kind in kinds]
        return ["Best puzzles", *(lines or ["  None solved yet."]), "", "Daily puzzles", self._streak(PUZZLE)]

    def lines(self, command: str = "") -> list[str]:
        """`command` is what opened the journal, if that was not the command line."""
        lines = [*self.record(), "", *self.puzzles(), "", *self.techniques(command)]
        for sort in SORTS:
            lines += [
                "",
                f"{sort.title()} met: {self.count(sort)}",
                *(f"  {n}: {about}" for n, about in self.met(sort)),
            ]
        return lines

    def _wins(self) -> list[str]:
        lines, fair = [], [score for score in self._descents.values() if scores.is_fair(score)]
        for hero in dict.fromkeys([*HEROES, *(score.hero or "" for score in fair)]):
            runs = [score for score in fair if score.hero == hero]
            wins = Counter(score.sentence for score in runs if score.outcome == "won")
            each = ", ".join(f"{count} at sentence {sentence}" for sentence, count in sorted(wins.items()))
            lines.append(f"  {harmless(hero):<13}{wins.total()} of {plural(len(runs), 'run')}{each and ': '}{each}")
        return lines

    def _streak(self, game: str) -> str:
        days = set()
        for score in self._scores.values():
            if score.game == game and scores.board_of(score) == "daily" and score.outcome != "abandoned":
                with suppress(ValueError):
                    days.add(date.fromisoformat(score.seed.removeprefix(DAILY)))
        now, best = _streaks(days - {date.min}, date.fromisoformat(daily_seed().removeprefix(DAILY)))
        return f"  {len(days)} finished. Streak: {plural(now, 'day')}. Longest: {plural(best, 'day')}."

    def _history(self) -> list[str]:
        lines = []
        for run in self._recent:
            score = self._scores[run]
            if puzzle := score.puzzle:
                name = results.puzzle_name(puzzle.hearing, puzzle.grade)
                lines.append(harmless(f"  {score.ended[:10]}  Puzzle: {name}. {results.brief(score)}."))
                continue
            who = f"{score.hero}, sentence {score.sentence}" if score.hero else score.game.title()
            lines.append(harmless(f"  {score.ended[:10]}  {who}. {score.cause or 'Abandoned'}. {score.score} points."))
            if entry := self._entries.get(run):
                lines.append(harmless(f"    With {listed(entry.build)}."))
        return lines or ["  None yet."]
