"""The three heroes of a delve. A campaign's are others."""

from typing import Literal

from bot.rules.party.archetypes import ORDINARY
from bot.rules.world import Goods, Hero, Lockpicks, Weapon, goods
from bot.rules.world.folk import LESSONS_FOR_LEVEL

Delver = Literal["Burglar", "Brute", "Trapper"]

HEROES: dict[Delver, Hero] = {
    "Burglar": ORDINARY.but(
        archetype="Burglar",
        dexterity=6,
        patience=4,
        perception=5,
        health=9,
        max_health=9,
        weapon=Weapon(name="shortsword", strength=3, durability=10, attack_dice=3),
        pack=(Lockpicks(), Lockpicks(), Goods(name=goods.KIT)),
        trap_lessons=LESSONS_FOR_LEVEL[1],
        lock_lessons=LESSONS_FOR_LEVEL[-1],
    ),
    "Brute": ORDINARY.but(
        archetype="Brute",
        strength=5,
        perception=4,
        health=9,
        max_health=9,
        weapon=Weapon(name="maul", strength=30, durability=30, attack_dice=4),
    ),
    "Trapper": ORDINARY.but(
        archetype="Trapper",
        strength=3,
        dexterity=3,
        patience=3,
        perception=5,
        trapping=6,
        health=8,
        max_health=8,
        weapon=Weapon(name="hatchet", strength=8, durability=15, attack_dice=2),
        pack=(
            Goods(name=goods.KIT, count=3),
            Goods(name=goods.SPIKE, count=10),
            Goods(name=goods.OIL, count=10),
            Goods(name=goods.MATCH, count=3),
        ),
    ),
}
