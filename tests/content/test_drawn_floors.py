"""A drawn floor as a part of a run."""

import pytest
from msgspec.structs import replace
from support.command_line import underlock, write_pack
from support.descent import as_a_giant, no_false_proof, no_forced_guess, threats_of
from support.kitchen import write_kitchen

from underlock import PackError, deduce, dump_state, imagine, load_rules, load_state, new_game, observe, read_run, step
from underlock.content.descent.heroes import roster
from underlock.core.validation import check_rules
from underlock.play.simulation import play_game
from underlock.storage.files import data_home
from underlock.testing import Game

MAP = "map:\n |@  .  1    .  >\n |.  . [3]   .  2\n |._ ~  .  | 1 [1]\n |.  2! .    .  .\n"
LARDER = f"[Larder]\noil: 40\nforce: 6\n{MAP}"
THREATS = [0, 0, 1, 0, 0, 0, 0, 3, 0, 2, 0, 0, 0, 1, 1, 0, 2, 0, 0, 0]


def pack_of(tmp_path, **files):
    return write_pack(tmp_path / "p" / "descent", **files).parent


def test_it_is_as_drawn_for_every_seed_hero_and_sentence(tmp_path):
    pack, (heroes, sentences) = pack_of(tmp_path, MoreFloors=f"{LARDER}depths: 1\nalways offered: yes"), roster()
    for seed, hero in enumerate(heroes):
        state = new_game(load_rules("descent", pack, hero=hero.kind.name, sentence=seed % 2 * len(sentences)), seed)[0]
        view = observe(state)
        assert list(threats_of(state).values()) == THREATS
        assert (view.floor.hearing, len(view.wards), [line.total for line in view.census]) == ("around", 2, [3, 2, 1])
        assert (load_state(dump_state(state)), observe(imagine(state, seed))) == (state, view)


def test_a_run_of_one_drawn_floor_is_won_with_no_guess(tmp_path):
    rules = as_a_giant(load_rules("descent", pack_of(tmp_path, Floors=f"{LARDER}habit 3: indoor\nfinds: 2")))
    result = play_game(rules, "careful", "1")
    game = Game(*new_game(rules, "1")).play(result.commands)
    assert (game.view.phase, game.states[0].census[2].rule.target) == ("won", "outer wall")
    for state in game.states:
        view = observe(state)
        no_false_proof(state, view, deduce(view))
        no_forced_guess(view, deduce(view))


def test_the_stair_s_card_tells_the_truth_of_it_and_a_run_goes_through(tmp_path):
    rules = as_a_giant(load_rules("descent", write_kitchen(tmp_path)))
    commands, state = iter(play_game(rules, "careful", "1").commands), new_game(rules, "1")[0]
    while not (state.world.depth == 3 and state.choice and state.choice.kind == "floor"):
        state = step(state, next(commands))[0]
    number, card = next((n, card) for n, card in enumerate(state.choice.options, 1) if card.name == "The Larder")
    for before in (state, imagine(state, 1)):
        after = step(before, f"choose {number}")[0]
        assert (list(threats_of(after).values()), after.world.floor.grade) == (THREATS, card.grade)
        assert [(line.name, line.total) for line in after.census] == [(line.name, line.total) for line in card.census]
    assert card.census[0].name == "Sourdough"


def test_a_save_of_it_goes_on_without_its_pack(tmp_path):
    pack = pack_of(tmp_path, Floors=LARDER)
    underlock("descent", "--plain", "--pack", pack, "--seed", 1, typed="east\n")
    (pack / "descent" / "Floors.txt").unlink()
    (save,) = data_home().glob("saves/descent*.json")
    run = read_run(save)
    state = Game(*new_game(run.rules, run.seed)).play(run.commands).state
    assert (list(threats_of(state).values()), observe(state).room.at) == (THREATS, (1, 0, 0))


@pytest.mark.parametrize("damage", [{"stair": 20}, {"threats": (1,)}, {"passages": ((0, 7),)}, {"start": 2}])
def test_a_stored_drawing_that_is_damaged_is_refused(tmp_path, damage):
    rules = load_rules("descent", pack_of(tmp_path, Floors=LARDER))
    (stage,) = rules.stages
    with pytest.raises(ValueError, match="do not make a game"):
        check_rules(replace(rules, stages=(replace(stage, sketch=replace(stage.sketch, **damage)),)))


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        (f"{LARDER}depths: 3", 9, "no room for a boss"),
        (f"{LARDER}depths: 2\nmonsters: 3, 2, 1", 10, "as its map shows"),
        (f"{LARDER}depths: 2\nvault door: pins 3", 10, "no vault"),
        (f"{LARDER}depths: 2\nname 1: Nobody", 10, "Unknown monster of threat 1"),
        (f"{LARDER}depths: 2\nname 1: Flour Weevil\nhabit 1: indoor", 11, "does not have this habit"),
        (f"{LARDER}depths: 2\nhabit 3: wall hugger", 6, "breaks its habit"),
        (f"{LARDER}depths: 2\nhearing: nite", 10, "Unknown hearing"),
        (f"{LARDER}depths: 2".replace("2!", "x"), 8, "not a room"),
        ("[Trap]\noil: 9\nforce: 6\ndepths: 2\nmap:\n |@ . [1]\n |1 2 .\n |. . >", 6, "stalls"),
    ],
)
def test_a_drawing_that_cannot_be_played_gets_one_error(tmp_path, text, line, said):
    with pytest.raises(PackError) as refusal:
        load_rules("descent", pack_of(tmp_path, MoreFloors=text))
    (error,) = refusal.value.errors
    assert (error.line, said in error.message) == (line, True), error
