"""Puzzles that are dealt from a pack."""

import os
import time

from support.command_line import write_pack
from support.puzzles import solve
from support.sittings import parked, said, sitting

HEARING = "[{name}]\ntext: {text}\nmap:\n  |1 2 1\n  |1 @ 1\n  |1 1 1\ngrades: 1-2\n"


def pack_with(folder, name, text="North is louder."):
    write_pack(folder / "descent", Hearings=HEARING.format(name=name, text=text))
    # A file that is older than the run is taken to be unchanged, whatever it holds.
    os.utime(folder / "descent" / "Hearings.txt", (time.time() + 60,) * 2)
    return str(folder)


def test_a_resumed_puzzle_says_that_its_pack_has_changed_only_if_it_has(tmp_path):
    pack = pack_with(tmp_path / "pack", "eaves")
    parked("puzzle", 2, pack=pack, seed="1", hearing="eaves", grade=1)
    resumed = parked("puzzle", pack=pack)
    assert resumed.view.turn == 2 and "pack has changed" not in said(resumed)
    pack_with(tmp_path / "pack", "eaves", "The north is louder.")
    assert "pack has changed" in said(parked("puzzle", pack=pack))


def test_next_keeps_the_pack_and_follows_its_results(tmp_path):
    pack = pack_with(tmp_path / "pack", "around")
    lobby, session = sitting("puzzle", pack=pack, seed="1", grade=1)
    following = lobby.begin(lobby.following(solve(session), same_seed=False), session)
    floor = following.view.floor
    assert (following.ticket.pack, floor.hearing_text, floor.grade) == (session.ticket.pack, "North is louder.", 2)
