"""Each relic changes the outcome of some line of play, and by the amount that its text gives."""

import pytest
from support.runs import rules_of

from underlock.testing import door, item, monster, room, scene

LEGEND = {
    "m": monster(hp=99, pattern="strike 10"),
    "g": monster(hp=99, pattern="guard 0"),
    "w": monster(hp=99, kind="magical", pattern="hex 10"),
    "t": monster(hp=99, threat=3),
    "k": monster(hp=1),
    "b": monster(hp=99, pattern="strike 99"),
    "D": door("combo", 7, force=20, fuse=2),
    "a": room("Hoard", loot_gives="9 gold"),
}


def foe_hp(view):
    return view.foe.hp


def hp(view):
    return view.hero.hp


def oil(view):
    return view.hero.oil


# A drawing, a line of play, what to measure, and the difference that the relic makes.
CASES = {
    "Ear Trumpet": ("@ m\nt n", "", lambda view: len(view.room.clues[1:]), 2),
    "Felt Slippers": ("@ n", "east west east", oil, 2),
    "Plumb Line": ("@ >", "east down", lambda view: len(view.rooms) > 20, 1),
    "Bent Hairpin": ("@Da", "east try 1 try 2 try 7", lambda view: view.hero.oil + bool(view.room.loot), 4),
    "Crowbar": ("@Dn", "east force", hp, 15),
    "Smoke Cloak": ("@ m", "east flee", hp, 10),
    "Whetstone": ("@ m", "east sword", foe_hp, -2),
    "Can Opener": ("@ g", "east sword", lambda view: view.foe.hp <= 95, 1),
    "Glass Dart": ("@ m", "east missile", foe_hp, -2),
    "Wishbone": ("@ m", "east missile", oil, 1),
    "Live Coal": ("@ m", "east fireball", oil, 2),
    "Bellows": ("@ m", "east fireball", foe_hp, -3),
    "Tuning Fork": ("@ m", "east thunderclap", oil, 1),
    "Dinner Gong": ("@ m", "east thunderclap", foe_hp, -3),
    "Shepherd's Sling": ("@ t", "east", lambda view: view.foe.off_guard, 1),
    "Burr Shirt": ("@ m", "east sword", foe_hp, -3),
    "Rowan Twig": ("@ w", "east sword", hp, 5),
    "Pet Leech": ("@ k", "east sword", hp, 5),
    "Tallow Knife": ("@ k", "east sword", oil, 3),
    "Long Spoon": ("@ n", "drink", hp, 15),
    "Cat's Eye": ("@ n", "east west " * 16, hp, 4),
    "Deep Lamp": ("@ >", "east down", oil, 19),
    "Loaded Scales": ("s n", "buy 1", lambda view: view.hero.gold, 10),
    "Royal Pardon": ("@ b", "east sword", hp, 40),
}


@pytest.mark.parametrize("name", [relic.name for relic in rules_of("delve").relics])
def test_a_relic_bends_its_rule(name):
    drawing, line, measure, difference = CASES[name]

    def outcome(*relics):
        pack = [item("Health Potion"), item("Mail", value=50), *relics]
        return measure(scene(drawing, "delve", pack=pack, hp=30, oil=30, gold=50, **LEGEND).play(line).view)

    assert outcome(item(name)) - outcome() == difference


def test_a_discount_cannot_be_sold_at_a_profit():
    shop = scene("s n", "delve", pack=[item("Loaded Scales")], gold=50)
    assert shop.play("buy 1 sell 2").view.hero.gold == 50
