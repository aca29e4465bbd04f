"""A round of a fight: the hero acts, and a monster that is left makes the move that it announced."""

from msgspec.structs import replace

from underlock.core.events import Attacked, Drank, Fled, Gained, Interrupted, Pricked, Revived, Slew, Struck
from underlock.core.rules import arrive, ending, lamp, pack
from underlock.core.ruleset import AttackName
from underlock.core.state import Foe, Way
from underlock.core.things import Monster
from underlock.core.turn import Turn


def scaled(turn: Turn, foe: Foe, roll: int) -> int:
    """The damage of a roll by this monster against this hero."""
    ward = turn.powers.perks.ward if turn.rules.monsters[foe.monster].kind == "magical" else 0
    return (roll * foe.fury * (100 - ward) + 5000) // 10000


def retreats(turn: Turn) -> list[Way]:
    rooms, blind = turn.rooms, turn.rules.terms.retreat == "blind"
    return [
        way
        for way in rooms[turn.here].ways
        if (blind or (rooms[way.to].visited and not rooms[way.to].foe)) and not arrive.is_shut(turn, way)
    ]


def attack(turn: Turn, name: AttackName) -> None:
    foe, monster = _opponent(turn)
    powers, move = turn.powers, monster.pattern[foe.beat]
    weapon = powers.weapon(name)
    damage = powers.damage(turn.dice.roll(weapon.low, weapon.high), weapon, move, foe.off_guard)
    turn.events.append(Attacked(monster.name, name, damage, powers.blunted(weapon, move), foe.off_guard))
    lamp.toil(turn, weapon.oil)
    foe = replace(foe, hp=foe.hp - damage, off_guard=False)
    if foe.hp > 0 and powers.interrupts(weapon, move):
        turn.events.append(Interrupted(monster.name, move.name))
        foe = _advance(foe, monster, 2 if move.readies else 1)
    elif foe.hp > 0:
        foe = _answer(turn, foe, monster)
    _end_round(turn, foe, monster)


def drink(turn: Turn) -> None:
    pack.remove(turn, [item.kind for item in turn.hero.pack].index("potion"))
    emboldened = turn.phase == "fight" and turn.rules.terms.edge > 1
    turn.events.append(Drank(turn.heal(turn.powers.healing), emboldened))
    if turn.phase == "fight":
        foe, monster = _opponent(turn)
        _end_round(turn, _answer(turn, replace(foe, off_guard=emboldened), monster), monster)


def flee(turn: Turn) -> None:
    foe, monster = _opponent(turn)
    wounded = foe.hp < foe.max_hp or foe.off_guard
    lamp.toil(turn, 0)
    if turn.powers.parting_blow():
        foe = _answer(turn, foe, monster)
    # Left alone, a wounded monster turns to its wounds, and any other lets go of the blow that it has readied.
    if not wounded and monster.pattern[foe.beat - 1].readies:
        foe = _advance(foe, monster, -1)
    _end_round(turn, replace(foe, off_guard=turn.rules.terms.edge > 1 and wounded), monster)
    if turn.phase == "fight":
        turn.events.append(Fled(monster.name))
        arrive.enter(turn, turn.dice.pick(retreats(turn)))


def _opponent(turn: Turn) -> tuple[Foe, Monster]:
    foe = turn.rooms[turn.here].foe
    assert foe
    return foe, turn.rules.monsters[foe.monster]


def _advance(foe: Foe, monster: Monster, beats: int) -> Foe:
    return replace(foe, beat=(foe.beat + beats) % len(monster.pattern))


def _answer(turn: Turn, foe: Foe, monster: Monster) -> Foe:
    move = monster.pattern[foe.beat]
    damage = scaled(turn, foe, turn.dice.roll(move.low, move.high))
    healed = min(damage * move.heals // 100, foe.max_hp - foe.hp)
    snuffed = min(move.snuffs, turn.hero.oil + turn.powers.spare_oil) if move.snuffs else 0
    turn.events.append(Struck(monster.name, monster.kind, move.name, damage, healed, snuffed))
    turn.hurt(damage)
    if not turn.hero.hp and not _revive(turn):
        ending.die(turn, monster.name, move.name)
        return foe
    lamp.burn(turn, snuffed)
    thorns = turn.powers.perks.thorns * turn.hero.level if damage and monster.kind == "physical" else 0
    if thorns:
        turn.events.append(Pricked(monster.name, thorns))
    return _advance(replace(foe, hp=foe.hp + healed - thorns), monster, 1)


def _revive(turn: Turn) -> bool:
    for slot, item in enumerate(turn.hero.pack):
        if item.perks and item.perks.revive:
            pack.remove(turn, slot)
            turn.events.append(Revived(item, turn.heal(item.perks.revive)))
            return True
    return False


def _end_round(turn: Turn, foe: Foe, monster: Monster) -> None:
    room = turn.rooms[turn.here]
    turn.put_room(turn.here, replace(room, foe=foe if foe.hp > 0 else None))
    if foe.hp > 0:
        return
    turn.phase = "explore"
    turn.events.append(Slew(monster.name))
    turn.stale.update(room.near)
    turn.score("monsters", turn.rules.terms.points.monster * monster.threat * turn.hero.level)
    _learn(turn, foe.monster, monster)
    perks = turn.powers.perks
    if perks.kill_hp and (healed := turn.heal(perks.kill_hp)):
        turn.events.append(Gained("hp", healed))
    if perks.kill_oil:
        lamp.fill(turn, perks.kill_oil)
        turn.events.append(Gained("oil", perks.kill_oil))
    pack.collect(turn, (foe.item, *room.items))


def _learn(turn: Turn, index: int, monster: Monster) -> None:
    """Slaying a monster teaches the pattern of its kind."""
    if len(monster.pattern) > 1 and index not in turn.hero.lore:
        turn.hero = replace(turn.hero, lore=(*turn.hero.lore, index))
        turn.stale.update([i for i, room in enumerate(turn.rooms) if room.visited and room.foe])
