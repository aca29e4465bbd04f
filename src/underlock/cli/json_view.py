"""The view as JSON values. Every field is written out here, so that no change to a record can rename one."""

from typing import Any

import msgspec

from underlock.core.doors.oil import oil_at_par
from underlock.core.knowledge.forecast import forecast
from underlock.core.knowledge.hints import advice_for
from underlock.core.model.effect import Trait
from underlock.core.model.events import AnyEvent, Events
from underlock.core.model.facts import Sheet
from underlock.core.model.things import Goods, Instrument, Item, Move, Tool
from underlock.core.model.view import Card, CensusLine, ChoiceView, DoorView, FoeView, OfferView, RoomView, View
from underlock.core.puzzle.clue import Clue
from underlock.core.puzzle.hearing import Hearing
from underlock.narration.briefing import describe
from underlock.narration.story import narrate

Json = dict[str, Any]


def frame(view: View, events: Events) -> Json:
    hero, floor = view.hero, view.floor
    waits = hero.cooling[len(hero.cooling) - len(hero.tools) :]
    return {
        "phase": view.phase,
        "turn": view.turn,
        "at": view.at,
        "hero": {
            "level": hero.level,
            "hp": hero.hp,
            "max_hp": hero.max_hp,
            "gold": hero.gold,
            "score": hero.score,
            "oil": hero.oil,
            "pack": [item_json(item) | {"text": item.text} for item in hero.pack],
            "tally": msgspec.structs.asdict(hero.tally),
            "name": hero.name,
            "tools": [_tool(tool) | {"wait": wait} for tool, wait in zip(hero.tools, waits, strict=True)],
            "relics": list(map(_named, hero.relics)),
            "relic_slots": hero.relic_slots,
            "stored": hero.stored,
            "rule": hero.rule and _named(hero.rule),
            "weapon": hero.weapon and _named(hero.weapon),
            "sentence": hero.sentence,
            "hardships": list(map(_named, hero.hardships)),
            "instruments": list(map(_instrument, hero.instruments)),
        },
        "floor": {
            "title": floor.title,
            "width": floor.width,
            "height": floor.height,
            "draught": floor.draught,
            "omen": floor.omen,
            "hearing": floor.hearing,
            "hearing_text": floor.hearing_text,
            "grade": floor.grade,
            "voices": floor.voices,
            "tiles": floor.tiles,
            "catches": floor.catches,
            "pays": floor.pays,
            "marks_silences": floor.marks_silences,
        },
        "rooms": [_room(view, room) for room in view.rooms],
        "clues": [_clue(clue) for clue in view.clues],
        "sheet": _sheet(view.sheet),
        "deduced": [{"at": each.at, "threat": each.threat} for each in view.deduced],
        "census": [_census(line) for line in view.census],
        "boss_ahead": view.boss_ahead and _census(view.boss_ahead),
        "turnkey": view.turnkey and {"at": view.turnkey.at, "next": view.turnkey.next, "harm": view.turnkey.harm},
        "choice": view.choice and _choice(view.choice),
        "foe": _foe(view.foe),
        "door": _door(view, view.door),
        "shop": None
        if view.shop is None
        else [item_json(w.item) | {"price": view.stats.price(w), "text": w.item.text} for w in view.shop],
        "commands": [str(command) for command in view.commands],
        "forecasts": {str(c): msgspec.structs.asdict(forecast(view, c)) for c in view.commands},
        "events": [_event(event) for event in events],
        "text": [line.text for line in narrate(events, view.stats.options)],
    }


def brief_frame(view: View, events: Events) -> Json:
    return {
        "phase": view.phase,
        "turn": view.turn,
        "position": describe(view, events),
        "events": [_event(event) for event in events],
        "sheet": _sheet(view.sheet),
    }


def item_json(item: Item) -> Json:
    return {"name": item.name, "kind": item.kind, "value": item.value}


def _named(thing: Item | Tool | Trait | Instrument | Hearing) -> Json:
    return {"name": thing.name, "text": thing.text}


def _tool(tool: Tool) -> Json:
    return _named(tool) | {"oil": tool.oil, "cooling": tool.cooling}


def _instrument(instrument: Instrument) -> Json:
    return _named(instrument) | {name: getattr(instrument, name) for name in ("oil", "aimed", "counts", "pattern")}


def _census(line: CensusLine) -> Json:
    rule = line.rule and {"always": line.rule.always, "relation": line.rule.relation, "target": line.rule.target}
    return {
        "name": line.name,
        "threat": line.threat,
        "left": line.left,
        "habit": line.habit,
        "rule": rule,
        "voice": line.voice,
        "total": line.total,
        "is_boss": line.is_boss,
        "foe": _foe(line.foe),
    }


def _clue(clue: Clue) -> Json:
    rooms = [{"at": room.at, "weight": room.weight} for room in clue.rooms]
    return {"at": clue.at, "source": clue.source, "rooms": rooms, "totals": clue.totals, "counts": clue.counts}


def _sheet(sheet: Sheet) -> Json:
    return {"slips": sheet.slips, "guesses": sheet.guesses, "answers": sheet.answers, "called": sheet.called}


def _choice(choice: ChoiceView) -> Json:
    gained = choice.gained and _named(choice.gained)
    return {"kind": choice.kind, "options": list(map(_card, choice.options)), "at": choice.at, "gained": gained}


def _card(card: Card) -> Json:
    return {
        "kind": card.kind,
        "name": card.name,
        "text": card.text,
        "census": list(map(_census, card.census)),
        "prize": card.prize,
        "hearing": card.hearing and _named(card.hearing),
        "grade": card.grade,
        "pays": card.pays,
    }


def _event(event: AnyEvent) -> Json:
    fields: Json = msgspec.to_builtins(event)
    item = getattr(event, "item", None)
    return fields | {"item": item_json(item)} if item else fields


def _room(view: View, room: RoomView) -> Json:
    return {
        "at": room.at,
        "name": room.name,
        "text": room.text,
        "place": room.place,
        "visited": room.visited,
        "ways": [way.direction for way in room.ways],
        "doors": {way.direction: _door(view, way.door) for way in room.ways if way.door},
        "barred": [way.direction for way in room.ways if way.barred],
        "noise": room.noise,
        "foe": _foe(room.foe),
        "items": [item_json(item) for item in room.items],
        "loot": _offer(room.loot),
        "interact": _offer(room.interact),
        "either": room.either,
        "threat": room.threat,
        "slain": room.slain,
    }


def _offer(offer: OfferView | None) -> Json | None:
    if offer is None:
        return None
    return {"label": offer.label, "costs": _goods(offer.costs), "gives": _goods(offer.gives) if offer.gives else None}


def _goods(goods: Goods) -> Json:
    amounts = {name: getattr(goods, name) for name in ("hp", "max_hp", "oil", "gold", "points", "map", "hint")}
    return amounts | {"items": goods.draws}


def _move(move: Move) -> Json:
    return {
        "name": move.name,
        "damage": (move.low, move.high),
        "guards": move.guards,
        "fragile": move.fragile,
        "heals": move.heals,
        "snuffs": move.snuffs,
        "exposed": move.exposed,
        "counters": move.counters,
        "guard": move.guard,
    }


def _foe(foe: FoeView | None) -> Json | None:
    if foe is None:
        return None
    status = foe.status
    return {
        "name": foe.name,
        "kind": foe.kind,
        "hp": foe.hp,
        "max_hp": foe.max_hp,
        "threat": foe.threat,
        "quip": foe.quip,
        "off_guard": foe.off_guard,
        "moves": list(map(_move, foe.moves)),
        "phases": [{"hp": phase.hp, "pattern": list(map(_move, phase.pattern))} for phase in foe.phases],
        "first_round": foe.first_round,
        "traits": list(map(_named, foe.traits)),
        "status": {
            "stunned": status.stunned,
            "wary": status.wary,
            "burn": status.burn,
            "mark": status.mark,
            "rage": status.rage,
            "tumblers": status.tumblers[:1],
            "settings_left": len(status.tumblers[1:]),
        },
    }


def _door(view: View, door: DoorView | None) -> Json | None:
    if door is None:
        return None
    return {
        "kind": door.kind,
        "options": door.options,
        "tries": [{"option": tried.option, "clue": tried.clue} for tried in door.tries],
        "par": door.par,
        "purpose": door.purpose,
        "marks": door.marks,
        "tell": door.tell,
        "hint": door.hint,
        "note": door.note,
        "fuse": door.fuse,
        "advised": door.advised,
        "advice": " ".join(advice_for(view, door)) if door.advised else None,
        "more": door.more,
        "burns": door.burns,
        "oil_at_par": oil_at_par(view.stats, door),
        "puzzle": msgspec.to_builtins(door.puzzle),
    }
