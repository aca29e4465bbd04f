"""A pack's set pieces name their monsters, items and doors, and the game speaks in the pack's own words."""

import re

import pytest
from msgspec.structs import replace
from support.command_line import lines, underlock, write_pack
from support.descent import no_false_proof, no_forced_guess
from support.pilot import open_app

from underlock import Loot, deduce, forecast, load_rules, make_bot, new_game, observe, simulate, step
from underlock.cli import prose
from underlock.content.games import read_rules
from underlock.narration.situation import situation
from underlock.testing import Game, room, scene

PIECE = """
[Porch]
west: outside
west door: levers
east: Den
east door: pins 1
[Den]
monster: Flour Weevil
loot gives: {item}, 5 gold
"""
FLOOR = "[Attic]\nmonsters: 3, 1, 1\noil: 90\nforce: 5\nset piece: 100\n"


def dens(rules):
    for seed in range(12):
        state = new_game(rules, seed)[0]
        yield from ((state, room) for room in state.world.rooms if rules.kinds[room.kind].name == "Den")


@pytest.mark.parametrize(("game", "folder", "item"), [("delve", "", "Whetstone"), ("descent", "descent", "Grapevine")])
def test_a_set_piece_has_its_own_monster_item_and_doors(tmp_path, game, folder, item):
    write_pack(tmp_path / "p" / folder, Piece=PIECE.format(item=item), Floors=FLOOR, Bestiary="[Flour Weevil]\n[Moth]")
    rules = load_rules(game, tmp_path / "p")
    found = list(dens(rules))
    assert found
    for state, den in found:
        assert rules.monsters[den.foe.monster].name == "Flour Weevil"
        assert [thing.name for thing in rules.kinds[den.kind].loot.gives.things] == [item]
        assert {"levers", "pins"} <= {door.lock.kind for door in state.world.doors if door.purpose == "passage"}
        if game == "descent":
            no_false_proof(state, observe(state), deduce(observe(state)))
            no_forced_guess(observe(state), deduce(observe(state)))
    assert simulate(rules, "careful", games=3).unfinished == 0


WORDS = "oil name: power\ngold name: credits\nlamp name: torch\nturnkey name: Sweeper\n"


def station(tmp_path):
    write_pack(tmp_path / "p" / "descent", Numbers=f"[descent]\n{WORDS}")
    return write_pack(
        tmp_path / "p",
        Numbers=f"[delve]\n{WORDS}sword name: Baton\nthunderclap name: Flashbang\n",
        Floors="".join(FLOOR.replace("Attic", f"Deck {deck}") + "shop: flask\n" for deck in "ABC"),
        Bestiary="[Core]\nboss: yes\n[Drone]\npattern: chant, guard, snuff\n",
    )


def test_the_shop_and_the_help_follow_the_pack(tmp_path):
    pack = station(tmp_path)
    app = open_app("delve", 1, pack)
    app.press("?")
    shown = " ".join(re.findall(r"[^\s│]+", app.frame().text()))
    app.close()
    said = underlock("delve", "--pack", pack, "--new", typed=lines(["help"])).stdout
    assert "Buy Torch Power" in said
    for text in (shown, said):
        assert "Go down 3 floors, past the Core and" in text
        assert "The baton breaks a chant; Flashbang cancels" in text
        assert not re.search("Warden|Lamp Oil|Thunderclap|sword", text)


@pytest.mark.parametrize("game", ["delve", "descent"])
def test_none_of_the_game_s_own_words_is_left(tmp_path, game):
    rules = load_rules(game, station(tmp_path))

    def mute(offer):
        return offer and replace(offer, label="Take", says="Done.", after="")

    # What a pack has written stays as it is, so that is taken out here.
    kinds = [
        replace(k, name="Room", text="", used="", loot=mute(k.loot), interact=mute(k.interact)) for k in rules.kinds
    ]
    monsters = [replace(each, name=f"M{n}", text="", quip="") for n, each in enumerate(rules.monsters)]
    stages = [replace(stage, intro="Go.") for stage in rules.stages]
    game = Game(*new_game(replace(rules, kinds=tuple(kinds), monsters=tuple(monsters), stages=tuple(stages)), 3))
    bot, keys = make_bot("careful", 1), open_app("maze", 1).bindings
    while game.view.turn < 130 and not game.view.over:
        view = game.view
        if not view.door:  # a lock has a gold pin, and oil of its own
            plain = [*situation(view), *prose.menu(view, keys, {})]
            text = "\n".join([*game.screen().splitlines()[:18], *plain, game.text if "door" not in game.text else ""])
            assert not re.search(r"\b(oil|gold|lamp|Turnkey|Oil [0-9■]|Gold [0-9])", text), text
        game = Game(*step(game.state, bot(view)))


def test_the_smallest_floor_borrows_monsters_that_can_live_on_it(tmp_path):
    write_pack(tmp_path / "p" / "descent", Floors="[Pit]\nmonsters: 2, 1, 0\noil: 30\nforce: 5")
    assert underlock("check", tmp_path / "p").returncode == 0


def test_a_phase_may_begin_at_a_share_and_what_can_never_appear_is_named(tmp_path):
    write_pack(
        tmp_path / "p" / "descent",
        Bestiary="[Big]\nboss on floor: 9\nhp: 20\nphase 2 at: 50%\n[Moth]\nfloors: The Sluices\n[Gnat]",
        Piece="[piece]\nfloors: The Undercroft\n[Den]\nwest: outside\nmonster: Moth",
    )
    rules, warnings = read_rules("descent", tmp_path / "p")
    assert rules.monsters[0].phases[0].hp == 10
    assert all(words in " ".join(map(str, warnings)) for words in ("never met", "never appears"))


def test_a_search_in_a_pack_s_harmful_dark_is_forecast(tmp_path):
    write_pack(tmp_path / "p" / "descent", Numbers="[descent]\ndark hp: 2")
    game = scene("s n n a", load_rules("descent", tmp_path / "p"), oil=3, a=room("Shelf", loot_gives="1 gold"))
    game = game.play("east east east")
    assert forecast(game.view, Loot()).hp == game.view.hero.hp - game.play("loot").view.hero.hp == 2
