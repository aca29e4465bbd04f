"""The dungeon's list of enemies."""

from underlock.content.reading.cells import Row
from underlock.content.reading.figures import is_figure
from underlock.content.reading.source import Source
from underlock.content.reading.table import Table, squashed
from underlock.core.model.things import FoeKind, Monster
from underlock.text import excerpt

DEFAULT_HP = 3

_HEADINGS = {
    "name": ("name", "enemyname", "monstername", "enemy", "monster", "enemies", "creature", "names"),
    "quip": ("quip", "quote", "taunt", "says", "saying", "phrase", "catchphrase", "cry", "battlecry", "line"),
    "hp": ("hp", "hitpoints", "maxhp", "basehp", "health", "hits", "life", "maxhitpoints", "healthpoints"),
    "type": ("type", "enemytype", "monstertype", "kind", "attacktype", "class", "category"),
}
_SPELLINGS: dict[FoeKind, tuple[str, ...]] = {
    "physical": ("p", "n", "physical", "phys", "normal", "melee"),
    "magical": ("m", "f", "magical", "magic", "force"),
}
TYPES = {word: kind for kind, words in _SPELLINGS.items() for word in words}


def read_enemies(source: Source) -> tuple[Monster, ...]:
    table = Table(source, _HEADINGS, is_name=lambda name: False)
    table.columns = table.columns or _guess_columns(table)
    monsters = []
    for row in table.rows:
        _rejoin_quip(table, row)
        name, quip = table.name(row), table.text(row, "quip")
        if is_figure(quip) and not table.text(row, "hp"):
            source.error(row.line, f"{excerpt(quip)} stands where the other rows have a quip. Add the column.")
        if "quip" not in table.columns:
            table.default(row, "quip", "silent")
        hp = table.figure(row, "hp", 1, DEFAULT_HP)
        kind = table.kind(row, TYPES, "p (physical) or m (magical)")
        if not table.text(row, "type"):
            table.default(row, "type", "physical")
        monsters.append(Monster(name, quip, hp, kind or "physical"))
    table.finish()
    return tuple(monsters)


def _is_type(cell: str) -> bool:
    return squashed(cell) in TYPES


def _guess_columns(table: Table) -> dict[str, int]:
    """With no header, the hit points are in the column that holds numbers."""
    second, third = table.count(1, is_figure), table.count(2, is_figure)
    if second > third:
        if table.count(3, _is_type) > table.count(2, _is_type):
            return {"name": 0, "hp": 1, "quip": 2, "type": 3}
        return {"name": 0, "hp": 1, "type": 2}
    if table.rows and second == len(table.rows) and not table.count(3, _is_type):
        message = "Columns 2 and 3 both hold numbers. Add a header row, such as name,hp, to say which is which."
        table.source.error(table.rows[0].line, message)
    if not table.count(1, bool) and not table.count(2, bool):
        return {"name": 0}
    if not third and table.count(2, _is_type) and not table.count(3, bool):
        return {"name": 0, "quip": 1, "type": 2}
    if table.rows and table.count(1, _is_type) == len(table.rows) and not table.count(3, bool):
        return {"name": 0, "type": 1, "hp": 2}
    return {"name": 0, "quip": 1, "hp": 2, "type": 3}


def _rejoin_quip(table: Table, row: Row) -> None:
    """Mend a quip that holds the separator but no quotation marks, where only one reading fits."""
    quip, hp = table.columns.get("quip"), table.columns.get("hp")
    if quip is None or hp != quip + 1 or not row.cell(hp) or is_figure(row.cell(hp)):
        return
    figures = [index for index in range(hp, len(row.cells)) if is_figure(row.cells[index])]
    after = row.cells[figures[0] + 1 :] if figures else []
    if len(figures) == 1 and (any(map(_is_type, after)) or (not after and table.width == hp + 1)):
        row.cells[quip : figures[0]] = [f"{row.separator} ".join(row.cells[quip : figures[0]])]
        table.source.warn(row.line, f"Read {excerpt(row.cells[quip])} as one quip. Put it in quotation marks.")
