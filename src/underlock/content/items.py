"""The dungeon's list of items."""

from underlock.content.reading.source import Source
from underlock.content.reading.table import Table, squashed
from underlock.core.model.things import Item, ItemKind

DEFAULT_VALUE = 10

_HEADINGS = {
    "name": ("name", "itemname", "item", "items", "names", "title"),
    "value": ("value", "itemvalue", "goldvalue", "val", "price", "worth", "cost", "gold", "values", "amount"),
    "type": ("type", "itemtype", "kind", "category", "class"),
}
_BY_NAME: dict[str, ItemKind] = {
    "healthpotion": "potion",
    "medkit": "potion",
    "bagogold": "gold",
    "bagofgold": "gold",
}
_SPELLINGS: dict[ItemKind, tuple[str, ...]] = {
    "potion": ("p", "potion"),
    "armor": ("a", "armor", "armour"),
    "gold": ("g", "gold"),
    "treasure": ("t", "m", "k", "treasure", "money", "misc", "key", "gem"),
}
_TYPES = {word: kind for kind, words in _SPELLINGS.items() for word in words}


def _known(name: str) -> ItemKind | None:
    return _BY_NAME.get(squashed(name).replace("ʼ", ""))


def read_items(source: Source, potion_price: int) -> tuple[Item, ...]:
    table = Table(source, _HEADINGS, is_name=lambda name: _known(name) is not None)
    table.columns = table.columns or _guess_columns(table)
    items = []
    for row in table.rows:
        name = table.name(row)
        known = _known(name)
        typed = table.kind(row, _TYPES, "p (potion), a (armor), g (gold) or t (treasure)")
        kind = known or typed or "armor"
        if known:
            name = name.translate(str.maketrans("‘’`´ʼ", "'''''"))
        if typed and typed != kind and (kind, typed) != ("gold", "treasure"):
            source.warn(row.line, f"{name} is always {kind}, whatever its type says.")
        value = table.figure(row, "value", 0, potion_price if kind == "potion" else DEFAULT_VALUE)
        if kind == "potion" and value != potion_price:
            source.warn(row.line, f"{name} is listed at {value}, but a potion is always worth {potion_price}.")
            value = potion_price
        items.append(Item(name, kind, value))
    table.finish()
    return tuple(items)


def _guess_columns(table: Table) -> dict[str, int]:
    columns = {"name": 0, "value": 1}
    typed = table.count(2, lambda cell: squashed(cell) in _TYPES)
    lettered = table.count(2, lambda cell: len(cell) == 1 and cell.isalpha())
    return columns | {"type": 2} if typed or lettered else columns
