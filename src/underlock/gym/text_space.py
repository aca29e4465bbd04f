"""The space of any text, and its passage through the shared memory of a vector environment.

Gymnasium reads that memory once, before the first reset, and expects what it gets to follow every later write, as an
array does. Its own reader of text gives plain strings, which cannot.
"""

import multiprocessing
from collections.abc import Sequence
from typing import Any

from gymnasium import spaces
from gymnasium.vector.utils import create_shared_memory, read_from_shared_memory, write_to_shared_memory

_ROOM = 1 << 20  # the bytes kept for one text, with the zero that ends it


class AnyText(spaces.Text):
    """A pack may be in any language, and a model may say anything. The length and the characters serve `sample`."""

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


class SharedTexts(Sequence[str]):
    """The latest text of each environment. A vector environment hands out a deep copy, which is a tuple."""

    def __init__(self, buffers: Sequence[Any]) -> None:
        self._buffers = buffers

    def __len__(self) -> int:
        return len(self._buffers)

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index] if isinstance(index, slice) else self._buffers[index].value.decode()

    def __deepcopy__(self, memo: object) -> tuple[str, ...]:
        return tuple(self)


@create_shared_memory.register(AnyText)
def _create(space: AnyText, n: int = 1, ctx: Any = multiprocessing) -> Any:
    return tuple(ctx.Array("c", _ROOM) for _ in range(n))


@read_from_shared_memory.register(AnyText)
def _read(space: AnyText, shared_memory: Any, n: int = 1) -> Any:
    return SharedTexts(shared_memory)


@write_to_shared_memory.register(AnyText)
def _write(space: AnyText, index: int, value: str, shared_memory: Any) -> None:
    data = value.encode()
    if len(data) >= _ROOM or b"\0" in data:
        raise ValueError("Shared memory holds a text of under 1 MiB, with no NUL. Pass shared_memory=False.")
    shared_memory[index].value = data
