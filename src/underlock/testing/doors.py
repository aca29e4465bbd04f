"""The doors that a scene can hold."""

from collections.abc import Sequence

from msgspec import Struct

from underlock.core.dice import stream
from underlock.core.doors import DOOR_KINDS, MECHANISMS
from underlock.core.doors.generated import Generated
from underlock.core.doors.listed import Switches
from underlock.core.doors.wards import WARDS, lock_for
from underlock.core.model.level import Door
from underlock.core.model.things import Lock


class DoorProp(Struct, frozen=True):
    door: Door
    note: str  # the letter of the room that holds its hint


def door(
    kind: str,
    secret: int | Sequence[int] | None = None,
    *,
    size: int | None = None,
    force: int | None = None,
    fuse: int | None = None,
    note: str = "",
    seed: str | int = 0,
    burns: bool = False,
) -> DoorProp:
    """The secret is the right option or, for bolts, keys and levers, a 1 for each that must be flipped.

    For runes it is three of 0 to 3, which stand for sun, moon, star and wave. With no secret the lock is drawn
    from the seed, as pins, heads, pipes and bars always are.
    """
    if kind == WARDS:
        if secret is not None or size or fuse or note:
            raise ValueError("A wards door takes only force. Its secret is what the scene's wards hold.")
        return DoorProp(Door(lock_for({}), (0, 0), "stair", force), note)
    if kind not in DOOR_KINDS:
        raise ValueError(f"{kind!r} is not a kind of door. The kinds are: {', '.join([*DOOR_KINDS, WARDS])}.")
    mechanism = MECHANISMS[kind]
    if secret is None:
        size = mechanism.usual if size is None else size
        if size not in mechanism.sizes:
            raise ValueError(f"The size of a {kind} door is from {mechanism.sizes[0]} to {mechanism.sizes[-1]}.")
        lock = mechanism.generate(stream(str(seed), kind), size)
    elif isinstance(mechanism, Generated):
        raise ValueError(f"A {kind} door takes a seed, and no secret.")
    else:
        answer = (secret,) if isinstance(secret, int) else tuple(secret)
        size = size or (len(answer) if isinstance(mechanism, Switches) else mechanism.usual)
        lock = Lock(kind, size, answer)
        if size not in mechanism.sizes or not mechanism.is_sound(lock):
            raise ValueError(f"{secret!r} cannot be the secret of a {kind} door of size {size}.")
    return DoorProp(Door(lock, (0, 0), "vault" if fuse else "passage", force, fuse, burns=burns), note)
