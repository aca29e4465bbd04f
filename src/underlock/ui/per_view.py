"""Most keys leave the view as it was, so what is slow to work out from it is kept from one frame to the next."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from underlock.core.model.view import View

Rest = TypeVarTuple("Rest")
T = TypeVar("T")


def per_view(work: Callable[[View, *Rest], T]) -> Callable[[View, *Rest], T]:
    """Keep the last result, for the very same view and equal arguments. A view is too large for `lru_cache` to hash.

    Every caller gets the same object.
    """
    last: tuple[View, tuple[*Rest], T] | None = None

    @wraps(work)
    def kept(view: View, /, *rest: *Rest) -> T:
        nonlocal last
        if last is None or last[0] is not view or last[1] != rest:
            last = view, rest, work(view, *rest)
        return last[2]

    return kept
