"""The names, flags and fields that the docs show are pinned.

A program that follows the docs depends on each line of pinned.txt. Removing one needs an entry in CHANGELOG.md.
"""

import inspect
import json
import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import msgspec
import pytest
from support.command_line import frames, lines, write_pack
from support.command_line import underlock as run
from support.manual import page
from support.runs import GAMES, commands_of, mixed
from support.sweeps import sized
from support.thorough import whole_run
from support.warded import play_through, warded

import underlock
import underlock.gym
import underlock.testing
from underlock.cli.json_view import frame
from underlock.core.effects.actions import ACTIONS
from underlock.core.effects.conditions import CONDITIONS, QUANTITIES
from underlock.core.effects.triggers import TRIGGERS

ROOT = Path(__file__).parent.parent
PINNED = Path(__file__).with_name("pinned.txt").read_text().splitlines()
# Of these, only the fields that they have in JSON are promised.
OPAQUE = {"State", "Ruleset", "Stats", "Game"} | {
    name
    for name in underlock.__all__
    if re.search(r"model\.(view|things|facts|ruleset|effect)", str(getattr(underlock, name)))
}
TABLES = {"forecasts", "doors", "rounds", "deaths_by_floor", "games", "usage"}  # whose keys are data


def fields(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            tabled = path.rpartition(".")[2] in TABLES and not path.endswith("tally.doors")
            yield from fields(inner, f"{path}.{'*' if tabled else key}")
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from fields(inner, path)
    if not path.endswith("*"):
        yield path


def python_names():
    for module in (underlock, underlock.testing, underlock.gym):
        for name in module.__all__:
            value, full = getattr(module, name), f"python {module.__name__}.{name}"
            yield full
            if inspect.isfunction(value):
                for at, arg in enumerate(inspect.signature(value).parameters.values()):
                    place = {arg.VAR_KEYWORD: "**", arg.KEYWORD_ONLY: "*"}.get(arg.kind, at)
                    yield f"{full}({place} {arg.name})"
            elif name not in OPAQUE and hasattr(value, "__struct_fields__"):
                yield from (f"{full}.{field}" for field in value.__struct_fields__)
                yield from [f"{full} is {value.__struct_config__.tag}"] * issubclass(value, underlock.Event)
    sections = underlock.gym.UnderlockEnv("maze").sections
    yield from (f"gym section {name} is {part.start} to {part.stop}" for name, part in sections.items())
    yield from (f"python Game.{name}" for name in dir(underlock.testing.scene("s n")) if name[0] != "_")


def flags():
    for command in (
        "",
        "descent",
        "puzzle",
        *GAMES,
        "check",
        "new-pack",
        "scores",
        "replay",
        "simulate",
        "benchmark",
        "learn",
        "review",
        "journal",
        "resume",
    ):
        usage = run(*command.split(), "--help").stdout
        # Every game's parser lists the descent's options, but the other games refuse them.
        unpromised = {"--help", "--version", *(("--hero", "--sentence") if command in ("puzzle", *GAMES) else ())}
        unpromised |= {"--grade", "--hearing"} if command in ("descent", *GAMES) else set()
        yield from (f"flag {command or 'underlock'} {flag}" for flag in {*re.findall("--[a-z]+", usage)} - unpromised)


def situation(state, events):
    """Turns that are alike in all of this have the same fields, so one of them stands for the rest."""
    view = underlock.observe(state)
    door, foe = view.door and (view.door.kind, bool(view.door.hint)), view.foe and bool(view.foe.phases)
    choice = view.choice and (view.choice.kind, *(card.kind for card in view.choice.options))
    room = view.room.place, bool(view.room.loot), bool(view.room.interact), bool(view.room.items)
    return state.rules.game, view.phase, frozenset(map(type, events)), door, foe, choice, room


@cache
def played():
    turns = [turn for game in GAMES for turn in mixed(game, range(3))]
    turns += [
        *whole_run(underlock.HEROES[0], 0),
        *mixed("descent", sized([1], range(3))),
        *play_through(warded("marble"), 1),
    ]
    turns = sized({situation(after, events): (after, events) for *_, after, events in turns}.values(), turns)
    locks = [underlock.testing.door(kind, size=3) for kind in ("pins", "heads", "pipes", "bars")]
    scenes = [underlock.testing.scene("@Dn", "maze", D=lock).play("east") for lock in locks]
    return [(underlock.observe(after), events) for *_, after, events in turns] + [(s.view, s.events) for s in scenes]


def with_foes_as_one(paths):
    """A foe has the same fields wherever it is, and no sample is sure to meet a boss in each place."""
    return {
        re.sub(r"^json\.(.*(census|boss_ahead)\.foe\.|rooms\.foe\.(?=phases\.))", "json.foe.", path) for path in paths
    }


def json_fields(tmp_path):
    yield from fields(frames("delve", [])[0], "json")
    for view, events in played():
        yield from with_foes_as_one({*fields(frame(view, events) | {"events": []}, "json")})
    yield from fields(frames("puzzle", [], "--brief", "--seed", 1)[0] | {"events": []}, "brief")
    pack = write_pack(tmp_path / "p", Map1="sf", Items="Cap", Enemies="Eel,Boo,1,p", Map2="x")
    yield from fields(json.loads(run("check", pack, "--json").stdout), "check")
    summary = json.loads(run("simulate", "escape", "--games", 1, "--json", "--record", tmp_path / "r").stdout)
    yield from fields(summary, "simulate")
    yield from fields(json.loads(next((tmp_path / "r").iterdir()).read_text()), "replay")
    stored = ROOT / "tests" / "storage" / "stored" / "format-3" / "runs" / "descent-wards" / "replay.json"
    yield from fields(json.loads(run("review", stored, "--json").stdout), "review")
    run("escape", "--seed", 1, typed=lines(commands_of("escape", 1)))
    scores = json.loads(run("scores", "--json").stdout)
    yield from fields(scores | {"boards": scores["boards"]["escape"]["chosen"]}, "scores")


def test_what_is_public_is_exactly_what_is_pinned(tmp_path):
    public = {*python_names(), *flags(), *json_fields(tmp_path)}
    if os.environ.get("SNAPSHOTS") == "renew":  # it only ever adds
        Path(__file__).with_name("pinned.txt").write_text("\n".join(sorted({*PINNED, *public})) + "\n")
    assert sorted(set(PINNED) - public) == [], "Dropped, which breaks programs"
    assert sorted(public - set(PINNED)) == [], "New: add these to pinned.txt and the docs"


def attributes(value, path):
    yield path
    if isinstance(value, msgspec.Struct):
        derived = [name for name in ("clues", "hearing", "hearing_text") if hasattr(type(value), name)]
        for name in {*value.__struct_fields__, *derived}:
            yield from attributes(getattr(value, name), f"{path}.{name}")
    elif isinstance(value, tuple):
        for inner in value:
            yield from attributes(inner, path)


def test_the_view_has_the_fields_of_the_json_but_for_the_differences_in_the_docs():
    differences = (
        r"json\.(game|seed|deduced|events|text|forecasts|shop)\b"
        r"|tools\.wait|rooms\.(doors|barred)|\.damage|(costs|gives)\.items|\.advice|\.settings_left|\.oil_at_par"
    )
    wanted = {path for path in PINNED if path.startswith("json") and not re.search(differences, path)}
    wanted |= {"json.room.ways.to", "json.room.ways.door", "json.foe.moves.low", "json.shop.item", "json.shop.price"}
    assert wanted - with_foes_as_one({path for view, _ in played() for path in attributes(view, "json")}) == set()


def test_the_docs_name_everything_that_is_pinned():
    pages = "headless", "playing", "packs", "saves", "locks", "testing", "json", "bots", "gym", "puzzle"
    text = " ".join(map(page, pages))
    words = {re.findall(r"[\w-]+", line)[-1] for line in PINNED if " is " not in line}
    shown = re.findall(r"[\w-]+", " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL)))
    assert sorted(words - set(shown)) == []


def test_importing_underlock_does_not_import_blessed():
    code = "import sys, underlock.testing; from underlock import *; sys.exit('blessed' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_no_game_s_name_is_in_the_core():
    for path in (ROOT / "src" / "underlock" / "core").rglob("*.py"):
        assert not re.search(r"""(?i)\b(delve|dungeon|maze)\b|\.game\b""", path.read_text("utf-8")), path


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: underlock.testing.scene("s z"),
        lambda: underlock.testing.scene("n n"),
        lambda: underlock.testing.scene("s n").play("dance"),
        lambda: underlock.testing.door("combo", 11),
        lambda: underlock.testing.scene("s m", m=underlock.testing.monster(pattern="tickle 3")),
        lambda: underlock.load_rules("chess"),
    ],
)
def test_a_mistake_in_a_test_is_named(mistake):
    with pytest.raises(ValueError, match=r"'z'|'s'|'dance'|11|'tickle 3'|'chess'"):
        mistake()


def test_the_docs_give_every_phrase_of_an_effect():
    tables = TRIGGERS, CONDITIONS, ACTIONS, QUANTITIES
    phrases = [each.phrase.format(n="N", word="NAME", unit="UNIT") for table in tables for each in table.values()]
    assert [phrase for phrase in phrases if f"{phrase}`" not in page("effects")] == []
