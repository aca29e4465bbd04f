"""What the hero can do and what it costs, given the terms, the level and the pack.

The rules and the forecasts shown to the player both ask here, so they cannot disagree.
"""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import astuple

from underlock.core.ruleset import Terms, Ware, Weapon
from underlock.core.things import Item, Move, Perks

_NO_PERKS = Perks()


class Powers(Struct, frozen=True):
    terms: Terms
    perks: Perks
    level: int
    max_hp: int
    weapons: tuple[Weapon, ...]  # with relics, but at level 1
    healing: int
    potions: int
    spare_oil: int  # in flasks, which pour themselves when the lamp runs short
    full: bool
    burn: int  # oil for a step, a search or a try

    def weapon(self, name: str) -> Weapon:
        for weapon in self.weapons:
            if weapon.name == name:
                return weapon
        raise KeyError(name)

    def blunted(self, weapon: Weapon, move: Move) -> bool:
        return move.guards and weapon.name == "sword" and not self.perks.pierce

    def damage(self, roll: int, weapon: Weapon, move: Move, off_guard: bool) -> int:
        damage = roll * self.level * (self.terms.edge if off_guard else 1)
        return max(1, damage // self.terms.guard) if self.blunted(weapon, move) else damage

    def interrupts(self, weapon: Weapon, move: Move) -> bool:
        return weapon.cancels or (move.fragile and weapon.name == "sword")

    def parting_blow(self) -> bool:
        return self.terms.retreat == "known" and not self.perks.slip

    def step_oil(self, visited: bool) -> int:
        return 0 if visited and self.perks.retrace else self.burn

    def waives(self, tries: int) -> bool:
        return tries < self.perks.tries

    def dark_toll(self, oil: int, hp: int) -> int:
        """Hit points for an action with no oil, never the last one."""
        lamp = self.terms.lamp
        return 0 if oil or lamp is None or self.perks.night else min(lamp.dark, hp - 1)

    def kept_oil(self, oil: int) -> int:
        return min(oil, self.terms.lamp.carry + self.perks.carry) if self.terms.lamp else 0

    def force_hp(self, force: int) -> int:
        return force * (100 - self.perks.force) // 100

    def price(self, ware: Ware) -> int:
        return ware.price if ware.refund is not None else ware.price * (100 - self.perks.discount) // 100


@lru_cache(maxsize=64)
def powers_of(terms: Terms, level: int, vigour: int, pack: tuple[Item, ...]) -> Powers:
    relics = [astuple(item.perks) for item in pack if item.perks]
    # Two of a kind do not add up.
    perks = Perks(*map(max, zip(*relics, strict=True))) if relics else _NO_PERKS
    kinds = [item.kind for item in pack]
    armor = sum(item.value for item in pack if item.kind == "armor")
    return Powers(
        terms=terms,
        perks=perks,
        level=level,
        max_hp=terms.hp + terms.level_hp * (level - 1) + vigour + armor,
        weapons=tuple(_honed(weapon, perks) for weapon in terms.weapons) if relics else terms.weapons,
        healing=terms.potion + perks.potion,
        potions=kinds.count("potion"),
        spare_oil=kinds.count("flask") * terms.lamp.flask if terms.lamp else 0,
        full=terms.slots is not None and len(pack) >= terms.slots,
        burn=terms.lamp.burn if terms.lamp else 0,
    )


def _honed(weapon: Weapon, perks: Perks) -> Weapon:
    more = getattr(perks, weapon.name)
    oil = max(0, weapon.oil - getattr(perks, f"cheap_{weapon.name}", 0))
    return Weapon(weapon.name, weapon.low + more, weapon.high + more, oil, weapon.cancels)
