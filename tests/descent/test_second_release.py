"""A pack that was kept from release 2 gets none of the newer rules, and any one of its tables still plays."""

from functools import cache

import pytest
from support.descent import as_a_giant, roam
from support.second_release import TABLES, kept_rules, write_kept
from support.sweeps import sized
from support.warded import play_through

from underlock import HEROES, Called, Captured, Listen, Listened, Proved, Weakened, load_rules, observe
from underlock.core.floors.cards import cards
from underlock.core.floors.choices import floors_offered


def test_its_floors_have_lairs_notes_and_locks_and_nothing_newer():
    places, locks = set(), set()
    for state, view in roam(None, 1, kept_rules(sentence=10)):
        floor = view.floor
        assert (floor.grade, floor.catches, floor.first_round, floor.pays, floor.hunts) == (0, 0, 0, False, False)
        assert (view.wards, view.boss_ahead, floor.marks_silences) == ((), None, True)
        for line in view.census:
            assert line.left is not None and line.threat <= 3 and not line.foe.first_round
            assert line.voice == line.threat
        assert all(each.strength == 100 for each in state.world.cast)
        assert not any(door.burns for door in state.world.doors)
        places |= {state.rules.kinds[room.kind].place for room in state.world.rooms}
        locks |= {door.lock.kind for door in state.world.doors if door.purpose != "vault"}
    assert {"lair", "note", "exit"} <= places and len(locks - {"wards"}) == len(locks) > 2


@pytest.mark.parametrize("hero", HEROES)
def test_its_heroes_have_no_instrument_and_its_cards_are_plain_tools_and_relics(hero):
    rules = kept_rules(hero)
    sources = dict(rules.options.builds.cards)
    assert (rules.hero.instruments, rules.grades, rules.options.guesses_miss) == ((), (), False)
    assert not {"roll call", "harder floor"} & set(sources)
    dealt = [card for depth in range(1, 7) for source in sources for card in cards(rules, "1", depth, source)]
    assert {(card.kind, card.deck, card.replaces) for card in dealt} == {("tool", None, ""), ("relic", None, "")}


def test_its_stairs_still_offer_every_floor():
    rules = kept_rules()
    offered = {
        stage for seed in range(12) for depth in range(1, 7) for stage in floors_offered(rules, str(seed), depth, ())
    }
    assert len(offered) == len(rules.stages) == len({stage.colour for stage in rules.stages}) == 10


@cache
def whole_run():
    return list(play_through(as_a_giant(kept_rules()), 1, most=1500))


def test_the_last_door_is_three_different_locks_with_no_step_between():
    views = [observe(after) for _, _, after, _ in whole_run()]
    last = [view for view in views if view.door and view.door.purpose == "exit"]
    assert len({view.at for view in last}) == 1
    assert len({(view.door.kind, view.door.more) for view in last}) == len({view.door.kind for view in last}) == 3


def test_nothing_newer_happens_in_a_whole_run():
    steps = whole_run()
    assert observe(steps[-1][2]).phase == "won" and observe(steps[-1][2]).room.place == "exit"
    assert not any(isinstance(command, Listen) for before, *_ in steps for command in before.commands)
    assert not {Called, Captured, Listened, Proved, Weakened} & {
        type(event) for *_, events in steps for event in events
    }


@pytest.mark.parametrize("table", ["Floors", "Bestiary", "Tools", "Relics", "Heroes", "Sentences"])
def test_any_one_of_its_tables_is_played_with_the_rest_built_in(table, tmp_path):
    rules = load_rules("descent", write_kept(tmp_path, table), sentence=10 * (table == "Sentences"))
    # Other floors or monsters can spoil any depth. Cards are taken from the second on, and the rest shows at once.
    last = sized({"Floors": 6, "Bestiary": 6, "Tools": 2, "Relics": 2}.get(table, 1), 6)
    for _, _, state, _ in play_through(as_a_giant(rules), 1, most=2500):
        if state.world.depth == last and state.choice and state.choice.kind == "floor":
            break
    assert observe(state).phase == ("won" if last == 6 else "choice")
    assert TABLES[table].partition("[")[2].partition("]")[0] in repr(rules)
