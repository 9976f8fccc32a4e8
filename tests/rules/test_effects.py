"""Features, and what they and sprung traps do."""

import pytest

from bot.errors import BadInput
from bot.rules.adventure import effects
from bot.rules.adventure.effects import (
    Carry,
    Disable,
    Expose,
    Grant,
    Heal,
    Relock,
    Summon,
    Tell,
    Trigger,
    Unlock,
)
from bot.rules.adventure.features import Unusable, Used
from bot.rules.combat.harm import Strike, Struck
from bot.rules.core.context import MAX_CHAIN
from bot.rules.core.events import ChainCut
from bot.rules.core.refusals import Unclear
from bot.rules.party.moving import Halted, Move
from bot.rules.traps.searching import Search, Uncovered
from bot.rules.traps.springing import Sprang
from bot.rules.treasure.chests import Open
from bot.rules.treasure.gear import Use
from bot.rules.world import Feature, Goods, Room, Trap
from tests.rules.setups import box, hall, has, kinds, north, rat, refused, roll, strike, the, traps

GOLD = (Goods(name="gold", count=7),)
PULL = Use(item="lever")


def with_lever(table, *use, **fields):
    lever = Feature(name="Lever", use=[e.bound(table.world, "hall") for e in use], **fields)
    table.put(table.world.room("hall").but(features=(lever,)))
    return table


def guarding_north(table, *laid):
    room = table.world.room("hall")
    table.put(room.but(ways=(room.way("north").but(traps=laid),)))
    return table


def alarm(name, *then):
    return Trap(name=name, kind="alarm", build="mechanism", dice=0, then=then)


def seen(table):
    return [told.event for told in table.told if told.reaches(table.hero.id)]


def test_using_a_feature_costs_a_point_and_has_its_effects_in_order():
    table = with_lever(hall(), Tell(text="Click."), Grant(items=GOLD))
    assert kinds(table.do(PULL)) == [Used, effects.Narrated, effects.Granted]
    assert (table.hero.points, has(table, "gold")) == (5, 7)


def test_a_feature_works_again_unless_it_is_once():
    table = with_lever(hall(), Grant(items=GOLD))
    table.do(PULL)
    table.do(PULL)
    assert has(table, "gold") == 14
    with_lever(table, Grant(items=GOLD), once=True).do(PULL)
    refused(table, PULL, Unusable.USED_UP)


def test_scenery_cannot_be_used():
    refused(with_lever(hall()), PULL, Unusable.SCENERY)


def test_a_hidden_feature_is_found_by_searching():
    table = with_lever(hall(), Grant(items=GOLD), hidden=2)
    refused(table, PULL, Unclear)
    table.do(Search(), *roll(1, 4), secret=[1])
    assert not table.view.room.features
    assert the(Uncovered, table.do(Search(), *roll(1, 4), secret=[1])).name == "Lever"
    table.do(PULL)
    assert has(table, "gold") == 7


def test_a_hidden_chest_hides_its_trap_until_it_is_found():
    table = box({"kind": "spike"})
    room = table.world.room("hall")
    table.put(room.but(chests=(room.chests[0].but(hidden=1),)))
    refused(table, Open(), Unclear)
    table.do(Search(), *roll(1, 4), secret=[1])
    assert ([chest.name for chest in table.view.room.chests], traps(table)) == (["Box"], [])


def test_unlock_and_lock_turn_a_door_and_keep_its_key_in_the_game():
    table = with_lever(hall(door={"lock": "Iron Key"}, pack="Iron Key"), Unlock(way="n"))
    table.do(PULL)
    assert not table.view.room.locks
    with_lever(table, Relock(way="north")).do(PULL)
    table.do(Use(item="Iron Key"))
    table.do(PULL)
    assert table.view.room.locks
    assert [item.name for item in table.view.room.items] == ["Iron Key"]


def test_unlocking_a_secret_door_does_not_give_it_away():
    table = with_lever(hall(door={"lock": "Iron Key", "secret": True}), Unlock(way="north"))
    table.do(PULL)
    assert kinds(seen(table)) == [Used]


def test_disarming_a_hidden_trap_tells_no_player_and_makes_it_harmless():
    table = with_lever(hall(north(name="Darts")), Disable(trap="darts"))
    table.do(PULL)
    assert (kinds(seen(table)), traps(table)) == ([Used], [])
    table.do(Move())
    assert table.hero.room == "vault"


def test_reveal_shows_a_secret_door_and_a_trap():
    table = hall(north(name="Darts"), door={"secret": True})
    with_lever(table, Expose(secret="north door"), Expose(secret="Darts")).do(PULL)
    assert [trap.name for trap in traps(table)] == ["Darts"]


def test_spring_strikes_whoever_pulled_if_they_are_in_its_room():
    table = with_lever(hall(north(name="Darts")), Trigger(trap="Darts"))
    assert the(Struck, table.do(PULL, *strike(2))).damage == 2


def test_summon_brings_a_living_creature_through_any_lock():
    table = hall(door={"lock": "Iron Key"}, vault={"creatures": [rat()]})
    with_lever(table, Summon(creature="rat")).do(PULL)
    assert table.creature("Rat").room == "hall"


def test_move_heal_and_strike_act_on_the_hero():
    table = with_lever(hall(health=4), Heal(health=3), Strike(dice=3), Carry(room="Vault"))
    table.do(PULL, *strike(1))
    assert (table.hero.health, table.hero.room) == (6, "vault")


def test_what_happens_in_another_room_is_not_seen():
    table = with_lever(hall(), Tell(text="Boom.", room="vault"), Grant(items=GOLD, room="vault"))
    table.do(PULL)
    assert (kinds(seen(table)), table.world.room("vault").items) == ([Used], GOLD)


def test_an_alarm_rolls_nothing_and_only_has_its_effects():
    table = guarding_north(hall(), alarm("Bell", Tell(text="Dong.")))
    assert kinds(table.do(Move())) == [Sprang, effects.Narrated, Halted]


def test_a_dodged_trap_still_has_its_other_effects():
    darts = Trap(name="Darts", kind="spike", build="mechanism", dice=3, then=[Grant(items=GOLD)])
    table = guarding_north(hall(), darts)
    table.do(Move(), *roll(1, 5))
    assert table.view.room.items == GOLD


def test_traps_that_spring_each_other_each_spring_once():
    ping = alarm("Ping", Trigger(trap="Pong", room="hall"))
    pong = alarm("Pong", Trigger(trap="Ping", room="hall"))
    assert kinds(guarding_north(hall(), ping, pong).do(Move())) == [Sprang, Sprang, Halted]


def test_a_very_long_chain_is_cut_and_the_gm_is_told():
    fuse = [alarm(f"T{n}", Trigger(trap=f"T{n + 1}", room="hall")) for n in range(3 * MAX_CHAIN)]
    told = kinds(guarding_north(hall(), *fuse).do(Move()))
    assert (told.count(Sprang), told.count(ChainCut)) == (MAX_CHAIN + 1, 1)


@pytest.mark.parametrize(
    "effect",
    [
        Unlock(way="west"),
        Unlock(way="north"),
        Unlock(chest="Box", room="attic"),
        Disable(trap="Dart"),
        Trigger(trap="Darts", room="vault"),
        Summon(creature="Ra"),
        Expose(secret="north"),
        Carry(room="attic"),
        Tell(text="Boo.", room="attic"),
    ],
    ids=repr,
)
def test_an_effect_that_names_nothing_is_refused_when_it_is_written(effect):
    world = hall(north(name="Darts"), creatures=[rat()]).world
    with pytest.raises(BadInput, match="There is no"):
        effect.bound(world, "hall")


def test_an_effect_whose_target_has_gone_does_nothing():
    table = hall(north(name="Darts"), door={"lock": "Iron Key"})
    with_lever(table, Unlock(way="north"), Disable(trap="Darts"), Expose(secret="Darts"))
    table.put(table.world.room("hall").but(ways=()))
    assert kinds(table.do(PULL)) == [Used]


def test_effects_come_back_whole_from_their_row():
    room = with_lever(hall(), Grant(items=GOLD), Strike(adds=("poison",))).world.room("hall")
    assert Room.model_validate_json(room.model_dump_json()) == room
