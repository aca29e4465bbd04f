"""A run holds its floors, so it ends as it did whatever becomes of the generator."""

import json
import shutil
import zlib
from pathlib import Path

import pytest
from msgspec.structs import replace
from support.command_line import underlock, write_pack

from underlock import dump_state, load_rules, load_state, make_bot, new_game, observe, read_run, simulate, step
from underlock.cli.crash import CrashedInPlay, report_crash
from underlock.core import floors
from underlock.core.floors import fair
from underlock.core.floors.fair_furnish import UNFAIR
from underlock.play.lobby import Lobby, Request
from underlock.play.playback import open_run
from underlock.play.review import Review
from underlock.play.simulation import BotError
from underlock.storage.replays import encode_replay, replay_of, with_rules_embedded
from underlock.storage.rulesets import fingerprint
from underlock.storage.saved_runs import saved_runs
from underlock.storage.snapshot import Unreadable, decode, salvage

STORED = Path(__file__).parent / "stored"
UNFAIR_RUN = STORED / "format-2" / "runs" / "descent-unfair"
WARDS_RUN = STORED / "format-3" / "runs" / "descent-wards"
PUZZLE_RUN = STORED / "format-3" / "runs" / "puzzle"


@pytest.fixture
def pack(tmp_path):
    """Three small floors."""
    write_pack(
        tmp_path / "p" / "descent", Floors="[Hall]\ndepths: 1-3\nsize: 5x5\nmonsters: 3, 2, 0\noil: 90\nforce: 1"
    )
    return str(tmp_path / "p")


@pytest.fixture
def change_generator(monkeypatch, fresh_floors):
    def change():
        rules, stream = load_rules("descent"), fair.stream
        before = new_game(rules, 1)[0]
        monkeypatch.setattr(fair, "stream", lambda seed, *more: stream(f"other {seed}", *more))
        assert new_game(rules, 1)[0].world.rooms != before.world.rooms

    return change


@pytest.fixture
def stop_dealing(monkeypatch):
    return lambda: monkeypatch.setattr(floors, "build_fair_floor", lambda *_: pytest.fail("A floor was dealt."))


@pytest.fixture
def lobby(pack):
    lobby = Lobby(Request("descent", "1", pack=pack))
    yield lobby
    lobby.close()


def played(session, level=99):
    """Play until the hero arrives at this level, or the run ends."""
    bot = make_bot("careful", 1)
    while not session.view.over and session.view.hero.level < level:
        session.play(bot(session.view))
    assert session.view.hero.level == min(level, 3)
    return session


def last_world(path):
    """As the manual has it."""
    run = read_run(path)
    state = new_game(run.rules, run.seed)[0]
    for command in run.commands:
        state = step(state, command)[0]
    return state.world


def depths(path):
    return [floor["depth"] for floor in json.loads(path.read_bytes())["floors"]]


@pytest.mark.parametrize("ending", ["killed", "closed", "copied", "abandoned", "crashed"])
def test_a_run_in_progress_outlives_the_generator(lobby, home, ending, change_generator, stop_dealing):
    session, path = played(lobby.enter(), 3), home / "saves" / "descent.json"
    world = session.run().world
    if ending == "killed":
        assert path.read_bytes().count(b',"floor":{"seed"') == 2
    elif ending == "abandoned":
        session.make_way()
        (path,) = (home / "saves" / "abandoned").iterdir()
    elif ending == "crashed":
        report_crash(CrashedInPlay(session))
        (path,) = (home / "crashes").glob("*.json")
    else:
        session.close()
        path = path.with_suffix(".good" if ending == "copied" else ".json")
    change_generator()
    assert last_world(path) == world
    stop_dealing()
    assert ([saved.state.world for saved in saved_runs()], last_world(path)) == ([world], world)


@pytest.mark.parametrize("game", ["descent", "puzzle"])
def test_a_replay_and_its_export_and_review_outlive_the_generator(game, pack, home, tmp_path, change_generator):
    lobby = Lobby(Request(game, "1", pack=pack))
    session, bot = lobby.enter(), make_bot("careful", 1)
    while not session.view.over:
        session.play(bot(session.view))
    lobby.close()
    (path,) = (home / "replays").iterdir()
    review, shared = Review(open_run(path)).lines(), tmp_path / "shared.json"
    assert underlock("replay", path, "--export", shared).returncode == 0
    change_generator()
    assert last_world(path) == last_world(shared) == session.run().world
    assert Review(open_run(path)).lines() == review
    assert "dealt" not in json.loads(shared.read_bytes())["rules"]


def test_recorded_games_hold_their_floors_and_share_one_ruleset(pack, home, tmp_path, stop_dealing):
    rules, careful = load_rules("descent", pack), make_bot("careful", 3)
    simulate(rules, "careful", games=2, record=tmp_path / "r")
    with pytest.raises(BotError):
        simulate(rules, lambda v: careful(v) if v.hero.level < 2 else "?", games=1, seed=3, record=tmp_path / "r")
    stop_dealing()
    paths = sorted((tmp_path / "r").iterdir())
    assert [last_world(path).depth for path in paths] == [len(depths(path)) for path in paths] == [3, 3, 2]
    assert {fingerprint(read_run(path).rules) for path in paths} == {fingerprint(rules)}
    assert [path.stem for path in (home / "rulesets").iterdir()] == [fingerprint(rules)]


@pytest.mark.parametrize("how", ["same seed", "review"])
def test_a_second_try_has_the_floors_of_the_first_even_after_a_resume(how, lobby, home, change_generator):
    first = played(lobby.enter())
    (path,) = (home / "replays").iterdir()
    change_generator()
    if how == "same seed":
        second = lobby.begin(lobby.following(first, same_seed=True), first)
    else:
        second = lobby.play_on(open_run(path), 3)
    assert [floor.depth for floor in second.replay().floors] == [1]
    lobby.close()
    resumed = Lobby(Request("descent"))
    second = resumed.enter()
    for command in read_run(path).commands[second.view.turn :]:
        second.play(command)
    resumed.close()
    assert second.run().world == first.run().world


def test_a_new_seed_has_none_of_the_last_runs_floors(lobby):
    first = played(lobby.enter(), 2)
    session = lobby.begin(lobby.following(first, same_seed=False), first)
    assert [(floor.seed, floor.depth) for floor in session.rules_with_floors.dealt] == [(session.seed, 1)]


def test_a_dump_keeps_the_floors_that_its_rules_came_with():
    run = read_run(WARDS_RUN / "replay.json")
    state = new_game(run.rules, run.seed)[0]
    dump = json.loads(dump_state(state))
    assert ("dealt" in dump["rules"], len(dump["run"]["floors"])) == (False, 2)
    assert load_state(dump_state(state)) == state


def test_a_drawn_floor_is_part_of_the_rules(tmp_path):
    (floor,) = (dealt := read_run(PUZZLE_RUN / "replay.json").rules).dealt
    rules = replace(dealt, dealt=(replace(floor, seed=None),))
    assert fingerprint(rules) != fingerprint(dealt)
    (path := tmp_path / "r").write_bytes(encode_replay(with_rules_embedded(replay_of(rules, "any", []), rules)))
    assert (read_run(path).rules, open_run(path).replay.floors) == (rules, ())


def test_graded_floors_and_the_pencil_are_opened_with_nothing_dealt(stop_dealing):
    stop_dealing()
    state, _ = decode((WARDS_RUN / "save.json").read_bytes())
    assert (state.world.floor.grade, observe(state).choice.kind, len(state.world.sheet.answers)) == (2, "roll call", 2)
    assert load_state((STORED / "format-3" / "states" / "descent-wards.json").read_text()) == state
    notes = decode((PUZZLE_RUN / "save.json").read_bytes())[1].notes
    assert ([threats for _, threats in notes.doubts], len(notes.supposed), notes.hints) == ([(1, 3), (0, 1)], 1, 1)


def test_a_puzzle_replay_can_be_typed_by_hand(tmp_path):
    (path := tmp_path / "r").write_text('{"game": "puzzle", "seed": 4, "grade": 1, "hearing": "Tally", "commands": []}')
    assert last_world(path) == new_game(load_rules("puzzle", grade=1, hearing="tally"), 4)[0].world
    stored = json.loads((PUZZLE_RUN / "replay.json").read_bytes())
    assert (stored["grade"], stored["hearing"]) == (3, "marble")
    path.write_text(path.read_text().replace("Tally", "Tully"))
    with pytest.raises(ValueError, match="no hearing called"):
        read_run(path)


def test_an_old_run_keeps_the_unfair_floors_that_are_now_repaired(tmp_path):
    run = read_run(UNFAIR_RUN / "replay.json")
    assert [UNFAIR in floor.level.intro for floor in run.rules.dealt] == [True] * 3
    assert UNFAIR not in new_game(replace(run.rules, dealt=()), run.seed)[0].dealt.level.intro
    assert underlock("replay", UNFAIR_RUN / "replay.json", "--export", tmp_path / "new.json").returncode == 0
    assert depths(tmp_path / "new.json") == [1, 2, 3]
    assert last_world(tmp_path / "new.json") == last_world(UNFAIR_RUN / "replay.json")


@pytest.mark.parametrize("path", [UNFAIR_RUN / "save.json", STORED / "format-2/runs/descent/save.json"], ids=str)
def test_an_old_save_that_is_resumed_gains_all_its_floors(path, home, change_generator):
    (home / "saves").mkdir(parents=True)
    save, world = shutil.copy(path, home / "saves" / "descent.json"), last_world(path)
    assert world == decode(path.read_bytes())[1].world
    lobby = Lobby(Request("descent"))
    lobby.enter()
    lobby.close()
    change_generator()
    assert save.read_bytes().startswith(b'{"format":3,')
    assert last_world(save) == world


def lived_in(floor):
    return next(room for room in floor["level"]["rooms"] if "foe" in room)


DAMAGES = {
    "no level": lambda floor: floor.pop("level"),
    "unknown field": lambda floor: floor["level"].update(surprise=1),
    "another seed": lambda floor: floor.update(seed="other"),
    "no seed": lambda floor: floor.update(seed=None),
    "no such stage": lambda floor: floor.update(stage=7),
    "no such start": lambda floor: floor["level"].update(start=-1),
    "a start in a fight": lambda floor: floor["level"].update(start=floor["level"]["rooms"].index(lived_in(floor))),
    "a huge voice": lambda floor: floor["level"]["floor"].update(voices=[0, 10**9, 2, 3]),
    "a room lost": lambda floor: floor["level"]["rooms"].pop(),
    "rooms out of order": lambda floor: floor["level"]["rooms"].reverse(),
    "no doors": lambda floor: floor["level"].pop("doors"),
    "no hearing": lambda floor: floor["level"]["floor"].pop("hears"),
    "too wide": lambda floor: floor["level"]["floor"].update(width=40),
    "a monster lost": lambda floor: lived_in(floor).pop("foe"),
    "no such monster": lambda floor: lived_in(floor)["foe"].update(monster=999),
    "no such room": lambda floor: lived_in(floor).update(kind=999),
    "visited": lambda floor: lived_in(floor).update(visited=True),
    "a ward off the map": lambda floor: floor["level"]["doors"][-1]["lock"]["layout"][0].__setitem__(0, 50),
    "a wrong combination": lambda floor: floor["level"]["doors"][-1]["lock"].update(secret=[3, 3]),
}
every_damage = pytest.mark.parametrize("damage", DAMAGES.values(), ids=DAMAGES)


@every_damage
def test_a_replay_with_a_damaged_floor_is_refused(damage, tmp_path):
    replay = json.loads((WARDS_RUN / "replay.json").read_bytes())
    damage(replay["floors"][1])
    (tmp_path / "r").write_text(json.dumps(replay))
    with pytest.raises(Unreadable, match="floor"):
        open_run(tmp_path / "r")


def resealed(records):
    data, checksum = b"", 0
    for record in records:
        body = json.dumps({key: record[key] for key in record if key != "checksum"}).encode()[:-1]
        checksum = zlib.crc32(body, checksum)
        data += body + b',"checksum":%d}\n' % checksum
    return data


@every_damage
def test_a_save_stops_before_a_damaged_floor(damage, stop_dealing):
    stop_dealing()
    records = [json.loads(line) for line in (WARDS_RUN / "save.json").read_bytes().splitlines()]
    assert salvage(resealed(records))[2]
    (stair,) = [record for record in records if "floor" in record]
    damage(stair["floor"])
    state, _, is_whole = salvage(resealed(records))
    assert (state.world.depth, observe(state).choice.kind, is_whole) == (1, "floor", False)
    del stair["floor"]
    assert salvage(resealed(records))[0] == state
    damage(records[0]["run"]["floors"][0])
    with pytest.raises(Unreadable, match="is damaged"):
        salvage(resealed(records))
