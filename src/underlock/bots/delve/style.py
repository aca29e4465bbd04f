"""The delve's bots by name. Each is the careful player with something taken away."""

from msgspec import Struct


class Style(Struct, frozen=True):
    noise: bool = True
    announcements: bool = True
    clues: bool = True
    shop: bool = True
    relics: bool = True
    hints: bool = True
    running: bool = True
    fight_drinks: bool = True
    spells: bool = True
    detours: bool = True  # visits rooms that are not on the way
    avoids_fights: bool = False  # goes far round any monster
    runs_first: bool = False  # runs from each monster once, even from a certain kill
    forces: bool = False  # every door that it can


DELVE_STYLES: dict[str, Style] = {
    "careful": Style(),
    "rush": Style(detours=False),
    "sneak": Style(avoids_fights=True),
    "coward": Style(avoids_fights=True, runs_first=True),
    "brute": Style(noise=False, announcements=False, spells=False, running=False, hints=False, forces=True),
    "careful-no-noise": Style(noise=False),
    "careful-no-announcements": Style(announcements=False),
    "careful-no-clues": Style(clues=False, hints=False),
    "careful-no-shop": Style(shop=False),
    "careful-no-relics": Style(relics=False),
    "careful-no-hints": Style(hints=False),
    "careful-no-running": Style(running=False),
    "careful-no-fight-drinks": Style(fight_drinks=False),
}
