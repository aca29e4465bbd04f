"""A hint never asks the player to make a total from rooms that are all taken away."""

import pytest
from support.dealing import dealt, puzzle_rules
from support.oracle import Oracle
from support.proofs import check_sentence, truth_of
from support.puzzles import solution

from underlock import deduce, observe, step


@pytest.mark.parametrize(("hearing", "words"), [("hush", "The difference is -"), ("balance", "With the signs turned")])
def test_the_signs_are_turned_and_the_sentence_stays_true(hearing, words):
    turned = 0
    for seed in (1, 2, 3):
        state = dealt(puzzle_rules(hearing, 2), seed)
        for command in solution(state)[:12]:
            view = observe(state)
            sentences = {each.why for each in deduce(view)}
            assert not [each for each in sentences if "minus" in each]
            for sentence in [each for each in sentences if words in each]:
                check_sentence(sentence, view, truth_of(state), Oracle(view).possible())
                turned += 1
            state, _ = step(state, command)
    assert turned
