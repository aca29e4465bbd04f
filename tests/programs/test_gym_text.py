"""Text in a vector of environments, and text where a number belongs."""

from contextlib import closing

import gymnasium
import pytest

from underlock.gym import TextWrapper, UnderlockEnv


@pytest.mark.parametrize("copies", [True, False])
def test_text_comes_whole_through_the_shared_memory_of_a_vector(copies):
    def played(mode):
        options = {"vectorization_mode": mode, "vector_kwargs": {"copy": copies}, "wrappers": [TextWrapper]}
        with closing(gymnasium.make_vec("Underlock/Puzzle-v0", 2, grade=1, **options)) as both:
            return tuple(both.reset(seed=1)[0]), tuple(both.step(("open clear", "ünknown"))[0])

    first, second = played("async")
    assert (first, second) == played("sync")
    assert (first[0] != second[0], first[0] != first[1], "Commands:" in second[1]) == (True, True, True)


@pytest.mark.parametrize("options", [{"game": "puzzle", "grade": "1"}, {"game": "descent", "sentence": "1"}])
def test_a_number_that_is_given_as_text_is_called_so(options):
    with pytest.raises(ValueError, match='"1" is text'):
        UnderlockEnv(**options)
