"""What an offer gives or costs, as an author lists it: `20 gold, potion` or, in a maze, `10 points, Iron Key`."""

import re
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from underlock.content.reading.entries import Entry, folded, nearest
from underlock.content.reading.figures import is_figure
from underlock.core.model.things import Goods, Item, ItemKind
from underlock.text import excerpt

# In a maze, any other word that an offer gives names a thing to carry. A `Things` makes the item from that name.
Things = Callable[[str], Item]
MAP_ROOMS = 10
_DRAWS: dict[str, ItemKind] = {
    "potion": "potion",
    "flask": "flask",
    "armor": "armor",
    "armour": "armor",
    "treasure": "treasure",
    "relic": "relic",
}


_AMOUNT = r"(.*?) ?(points?|pts?|max hp|hp|gold|oil)\.?"
_NUMBER = r"[0-9]|\b(one|two|three|four|five|six|seven|eight|nine|ten|twenty|thirty|forty|fifty|hundred|thousand)\b"


def read_goods(entry: Entry, key: str, things: Things | None, named: Mapping[str, Item] = {}) -> Goods:
    goods = Goods()
    for part in entry.parts(key, thousands=True):
        word = folded(part)
        amount = re.fullmatch(_AMOUNT, word)
        if amount and is_figure(amount[1]) and (not things or amount[2][0] == "p"):
            name = "points" if amount[2][0] == "p" else amount[2].replace(" ", "_")
            goods = replace(goods, **{name: getattr(goods, name) + entry.figure(key, amount[1])})
        elif things:
            _doubt_thing(entry, key, part)
            goods = replace(goods, things=(*goods.things, things(part)))
        elif word in _DRAWS:
            goods = replace(goods, draws=(*goods.draws, _DRAWS[word]))
        elif word in ("map", "hint"):
            goods = replace(goods, map=MAP_ROOMS) if word == "map" else replace(goods, hint=True)
        elif word in named:
            goods = replace(goods, things=(*goods.things, named[word]))
        else:
            options = "N gold, N hp, N oil, N max hp, N points, potion, flask, armor, treasure, relic, map or hint"
            more = f", or the name of an item. {nearest(word, named)}" if named else "."
            entry.error(key, f"Unknown goods {excerpt(part)}. Use {options}{more}".rstrip())
    return goods


def _doubt_thing(entry: Entry, key: str, name: str) -> None:
    """Report a name that looks like a mistyped amount, which would otherwise be accepted as the name of a thing."""
    word = folded(name)
    amount = re.fullmatch(_AMOUNT, word)
    if is_figure(word) or (re.search(r"(\b|(?<=[0-9]))(points?|pts)\b", word) and re.search(_NUMBER, word)):
        advice = 'Write points as in "10 points", with a comma before the next thing.'
        entry.error(key, f"{excerpt(name)} looks like points, but cannot be read as any. {advice}")
    elif amount and is_figure(amount[1]):
        entry.warn(key, f"A maze counts only points, so {excerpt(name)} is read as the name of a thing.")
    elif re.search(r";| #| //|^[-+0-9]+ p\w{3,6}$", word):
        entry.warn(key, f"All of {excerpt(name)} is read as the name of one thing. Only a comma parts two things.")
