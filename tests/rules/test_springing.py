"""T1 to T10."""

import pytest

from bot.rules.combat.harm import Struck
from bot.rules.core.refusals import Lacking, LiveTrap, Unclear, Why
from bot.rules.party.moving import Halted, Move, Moved
from bot.rules.time.turns import TurnEnded
from bot.rules.traps.disarming import Disarm, FilledPit, Reset
from bot.rules.traps.searching import Search, Searched
from bot.rules.traps.springing import Armed, Sprang, Stepped
from bot.rules.treasure.chests import KeptClear, Open, Opened
from bot.rules.treasure.gear import Drop, Probed, Take
from bot.rules.treasure.locks import Force, Pick, TriedKey
from bot.rules.world import Counters, Goods
from tests.rules.setups import (
    box,
    corridor,
    hall,
    has,
    kinds,
    names,
    north,
    rat,
    refused,
    roll,
    strike,
    the,
    trap,
    traps,
)

NIMBLE, CLUMSY = roll(1, 5), roll(0, 5)
BUILDS = pytest.mark.parametrize(("build", "left"), [("mechanism", "sprung"), ("rigged", "spent")])


def states(table):
    return [known.state for known in traps(table)]


def test_trap_on_a_way_guards_only_leaving_by_it():
    table = hall(vault={"traps": [trap(side="south")]})
    assert kinds(table.do(Move())) == [Moved]
    assert Sprang in kinds(table.do(Move(), *NIMBLE))


def test_trap_on_a_door_guards_both_directions_and_is_disarmed_from_either():
    table = hall(door={"trap": trap(spotted=True)})
    table.do(Move(), *NIMBLE)
    assert table.hero.room == "vault"
    table.do(Move(), *NIMBLE)
    table.do(Move(), *NIMBLE)
    table.do(Disarm(), *NIMBLE, *roll(1, 4))
    table.do(Move())
    assert (table.hero.room, states(table)) == ("hall", ["disarmed"])


def test_ways_traps_come_oldest_first_then_the_lock_then_the_doors_trap():
    door = {"lock": True, "trap": trap(name="Third")}
    table = hall(north(name="First"), north(name="Second"), door=door, pack="Iron Key")
    for name in ("First", "Second"):
        assert the(Sprang, table.do(Move(), *NIMBLE)).trap.name == name
        assert table.view.room.locks
    assert kinds(table.do(Move(), *NIMBLE)) == [TriedKey, Sprang, Stepped, Halted]
    assert table.hero.room == "hall"


def test_dodging_a_hidden_mechanism_still_springs_it_and_costs_the_move():
    table = hall(north())
    assert the(Stepped, table.do(Move(), *NIMBLE)).dodging
    hero = table.hero
    assert (hero.room, hero.health, hero.points, states(table)) == ("hall", 10, 5, ["sprung"])


def test_failing_to_dodge_a_hidden_mechanism_is_struck():
    table = hall(north())
    table.do(Move(), *CLUMSY, *strike(2))
    assert (table.hero.room, table.hero.health) == ("hall", 8)


def test_hidden_rigged_trap_attacks_with_no_dodge():
    table = hall(north(build="rigged"))
    table.do(Move(), *strike(1))
    assert (table.hero.room, table.hero.health, states(table)) == ("hall", 9, ["spent"])


@BUILDS
def test_passing_a_spotted_trap_leaves_it_armed(build, left):
    table = hall(north(build=build, spotted=True))
    assert not the(Stepped, table.do(Move(), *NIMBLE)).dodging
    assert table.hero.room == "vault"
    table.do(Move())
    assert states(table) == ["armed"]


@BUILDS
def test_failing_to_pass_a_spotted_trap_springs_it_once(build, left):
    table = hall(north(build=build, spotted=True))
    table.do(Move(), *CLUMSY, *strike(3))
    assert (table.hero.room, table.hero.health, states(table)) == ("hall", 7, [left])
    assert kinds(table.do(Move())) == [Moved]


@BUILDS
def test_dropping_a_thing_on_a_trap_sets_it_off_and_destroys_the_thing(build, left):
    table = hall(north(build=build), north("fire"), pack="5 gold")
    told = table.do(Drop(item="gold", way="n"))
    assert kinds(told) == [Probed, Sprang]
    assert told[0].sprang
    assert (has(table, "gold"), table.view.room.items) == (4, ())
    assert (states(table), table.hero.points) == ([left], 5)


def test_thing_dropped_on_a_clear_way_lies_there_and_leaves_a_doors_trap_alone():
    table = hall(north(state="disarmed"), door={"trap": trap()}, pack="5 gold")
    assert not the(Probed, table.do(Drop(item="gold", way="n"))).sprang
    assert (table.view.room.items, table.hero.points) == ((Goods(name="gold"),), 5)


def test_key_cannot_be_dropped_on_a_way():
    refused(hall(pack="Iron Key"), Drop(item="key", way="n"), Why.KEY_AS_PROBE)


def test_noise_of_a_probed_trap_draws_creatures_within_4_rooms_closer():
    rats = {3: [rat(name="Dozer")], 4: [rat()], 5: [rat(name="Far")]}
    table = corridor(rats, traps=[north()], pack="5 gold")
    table.put(table.creature("Dozer").with_counter("sleep", 1))
    table.do(Drop(item="gold", way="n"))
    assert [table.creature(name).room for name in ("Dozer", "Rat", "Far")] == ["r3", "r3", "r5"]


@BUILDS
def test_hidden_trap_in_a_chest_fires_with_no_dodge_and_the_chest_opens(build, left):
    table = box(trap(build=build))
    assert names(the(Opened, table.do(Open(), *strike(2))).items) == ["gold"]
    assert (table.hero.health, table.hero.points, states(table)) == (8, 5, [left])
    assert table.view.room.items == (Goods(name="gold", count=9),)
    refused(table, Open(), Unclear)


def test_spotted_mechanism_in_a_chest_does_not_fire():
    assert kinds(box(trap(spotted=True)).do(Open())) == [Opened, KeptClear]


def test_spotted_rigged_trap_in_a_chest_asks_first_and_then_fires():
    table = box(trap(build="rigged", spotted=True))
    assert refused(table, Open(), LiveTrap).chest == "Box"
    table.do(Open(confirmed=True), *strike(1))
    assert table.hero.health == 9


def test_chests_second_trap_does_not_strike_a_hero_who_is_down():
    told = box(trap(), trap(), health=1).do(Open(), *strike(1))
    assert (kinds(told).count(Sprang), kinds(told).count(Struck)) == (2, 1)


@pytest.mark.parametrize("action", [Pick(), Force()])
def test_picking_or_forcing_only_unlocks(action):
    table = box(trap(), lock=True)
    refused(table, Open(), Why.LOCKED)
    table.do(action, 1)
    (chest,) = table.view.room.chests
    assert (chest.lock, chest.opened, traps(table)) == (None, False, [])


def test_chests_trap_can_be_disarmed_while_it_is_locked():
    table = box(trap(build="rigged", spotted=True), lock=True, hero="Trapper")
    table.do(Disarm(), *roll(1, 7))
    table.do(Force(), 1)
    assert kinds(table.do(Open())) == [Opened]


def test_open_means_the_unlocked_chest_unless_another_is_named():
    table = hall(chests=[{"name": "Safe", "lock": True}, {"name": "Crate"}])
    refused(table, Open(chest="safe"), Why.LOCKED)
    assert the(Opened, table.do(Open())).chest == "Crate"


@pytest.mark.parametrize(
    ("build", "state"), [("mechanism", "disarmed"), ("mechanism", "sprung"), ("rigged", "disarmed")]
)
def test_reset_arms_a_disarmed_trap_or_a_sprung_mechanism(build, state):
    table = hall(north(build=build, state=state))
    assert the(Armed, table.do(Reset())).reset
    assert (states(table), table.hero.points) == (["armed"], 5)


@pytest.mark.parametrize("state", ["spent", "armed"])
def test_spent_or_armed_trap_cannot_be_reset(state):
    refused(hall(north(build="rigged", state=state, spotted=True)), Reset(), Unclear)


def test_disarmed_trap_is_carried_off_and_dropped_armed_on_the_way_in():
    table = hall(north(state="disarmed"), vault={"exits": {"east": None}})
    table.do(Take())
    assert traps(table) == []
    table.do(Move())
    assert not the(Armed, table.do(Drop(item="spike trap"))).reset
    ((place, dropped),) = table.view.room.traps
    assert (place.name, dropped.state, dropped.dice, dropped.native) == ("south", "armed", 3, False)
    assert (names(table.hero.pack), table.hero.points) == (
        ["Lockpicks", "Lockpicks", "Trap Kit"],
        4,
    )


@pytest.mark.parametrize(("typed", "on"), [("n", "way"), ("north door", "door"), ("box", "chest")])
def test_carried_trap_can_be_set_on_a_way_a_door_or_a_chest(typed, on):
    table = box(trap(state="disarmed"), door={"door": True})
    table.do(Take())
    assert len(refused(table, Drop(item="trap"), Unclear).options) == 3
    assert the(Armed, table.do(Drop(item="trap", way=typed))).place.on == on


@pytest.mark.parametrize(
    "fixed",
    [north(spotted=True), north(state="sprung"), north("pit", state="disarmed"),
     north(pit=1, state="disarmed")],
)  # fmt: skip
def test_only_a_disarmed_trap_with_no_pit_can_be_carried(fixed):
    refused(hall(fixed), Take(), Unclear)


@pytest.mark.parametrize(
    ("fields", "against", "damage", "counters"),
    [
        ({"kind": "snare"}, "resistance", 0, {"ensnared": 2}),
        ({"kind": "spike"}, "defense", 2, {}),
        ({"kind": "fire"}, "resistance", 2, {}),
        ({"kind": "immolation"}, "resistance", 2, {"engulf": 2}),
        ({"kind": "spike", "poison": True}, "defense", 2, {"poison": 2}),
        ({"kind": "fire", "tranquilizer": True}, "resistance", 2, {"sleep": 2}),
    ],
)
def test_each_kind_strikes_its_own_guard_and_does_its_own_harm(fields, against, damage, counters):
    table = hall(north(build="rigged", **fields), defense=3, resistance=4)
    told = table.do(Move(), *roll(3, 3), *roll(1, table.hero.measure(against)))
    struck = the(Struck, told)
    assert (struck.against, struck.fall, struck.health) == (against, False, 10 - damage)
    assert table.hero.health == 10 - damage
    assert table.hero.counters == struck.counters == Counters(**counters)


def test_counters_from_a_trap_add_to_those_already_there():
    table = hall(north(build="rigged", poison=True), counters=Counters(poison=1))
    table.do(Move(), *strike(2))
    assert table.hero.counters.poison == 3


@pytest.mark.parametrize(("rules", "dice", "hits"), [({}, 4, 3), ({"fall_dice": 3}, 6, 0)])
def test_fall_rolls_by_the_level_and_ends_in_the_pit_hit_or_not(rules, dice, hits):
    table = hall(north("pit", levels=2, build="rigged"), rules=rules, resistance=9)
    assert the(Struck, table.do(Move(), *strike(hits, dice))).fall
    assert (table.hero.health, table.hero.counters) == (10 - hits, Counters(pit=2))


def test_pit_under_a_trap_is_a_second_attack_with_the_fall_first_and_unpoisoned():
    table = hall(north(build="rigged", pit=1, poison=True))
    table.do(Move(), *strike(2, dice=2), *strike(1))
    assert (table.hero.health, table.hero.counters) == (7, Counters(pit=1, poison=1))


def test_two_falls_at_once_end_at_the_bottom_of_the_deeper_pit():
    table = box(trap("pit", levels=2), trap("pit", levels=1))
    table.do(Open(), *strike(0, dice=4), *strike(0, dice=2))
    assert table.hero.counters.pit == 2


@BUILDS
def test_sprung_pit_lies_open_and_is_crossed_like_a_spotted_trap(build, left):
    table = hall(north(build=build, state=left, pit=1))
    assert Sprang not in kinds(table.do(Move(), *CLUMSY, *strike(1, dice=2)))
    assert (table.hero.room, table.hero.health, table.hero.counters.pit) == ("hall", 9, 1)
    table.change_hero(counters=Counters())
    table.do(Move(), *NIMBLE)
    assert table.hero.room == "vault"


def test_filling_a_pit_takes_a_shovel_and_a_whole_turn():
    pit = north("pit", state="sprung")
    assert names(refused(hall(pit), Disarm(), Lacking).missing) == ["shovel"]
    refused(hall(pit, pack="shovel", points=5), Disarm(), Why.NEEDS_WHOLE_TURN)
    table = hall(pit, pack="shovel")
    assert kinds(table.do(Disarm())) == [FilledPit, TurnEnded]
    assert (traps(table), has(table, "shovel")) == ([], 1)
    assert kinds(table.do(Search(), *roll(1, 4))) == [Searched]
    assert kinds(table.do(Move())) == [Moved]


def test_filling_a_spiked_pit_leaves_the_sprung_spikes():
    table = hall(north(pit=2, state="sprung"), pack="shovel")
    table.do(Disarm())
    assert [(t.dice, t.pit, t.state, t.native) for t in traps(table)] == [(3, 0, "sprung", False)]
