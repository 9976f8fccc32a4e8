"""Rulings at the edges of the rules, and replies that must not mislead."""

import pytest

from tests.play.dungeons import hall

SPIKES = {"side": "north", "kind": "spike", "spotted": True}
SIXES = [6] * 30


async def enter(server, hero="Trapper", **room):
    await server.gm.load(hall(**room))
    return await server.ann("join", archetype=hero)


async def test_a_failed_upgrade_does_not_fire_a_mechanism_that_has_sprung(server):
    await enter(server, traps=[SPIKES | {"state": "sprung"}])
    server.will_roll(*[2] * 7)
    failed = await server.ann("upgrade-trap")
    assert "cannot go off" in failed and "Health 10/10" in failed.footer


async def test_a_reset_does_not_bring_back_what_an_upgrade_added(server):
    await enter(server, traps=[SPIKES | {"dice": 1}])
    server.will_roll(*SIXES)
    await server.ann("upgrade-trap", poison=True)
    await server.gm("gm spring", trap="Spike")
    assert "(spike, 1 die)" in await server.ann("reset-trap")


@pytest.mark.parametrize(
    ("trap", "rolls"),
    [({}, True), ({"spotted": False}, False), ({"kind": "pit", "state": "sprung"}, True)],
)
async def test_a_creature_rolls_against_any_trap_that_the_heroes_know(server, trap, rolls):
    await enter(server, traps=[SPIKES | trap])
    beyond = next(iter(server.service.games.cached(server.channel.id).world.room("hall").ways))
    await server.gm("gm creature", name="cave toad", room=beyond.to)
    night = await server.ann("end-turn")
    assert "The cave toad" in night and ("**The cave toad** ·" in night) is rolls


async def test_a_thing_dropped_on_a_spotted_trap_in_a_chest_sets_it_off(server):
    await enter(server, chests=[{"name": "Box", "traps": [{"kind": "fire", "spotted": True}]}])
    assert "roars alight" in await server.ann("drop", item="spike", way="Box")


async def test_nobody_camps_while_burning_and_only_a_camp_that_heals_cures(server):
    await enter(server)
    await server.gm("gm hero", hero="Ann", change="engulf 1, poison 3")
    assert "Escape first" in await server.ann("camp")
    await server.gm("gm hero", hero="Ann", change="engulf 0")
    assert "cured of poison" in await server.ann("camp")
    await server.gm("gm hero", hero="Ann", change="poison 3")
    assert "poisoned" in (await server.ann("camp")).footer


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        ("trapping 7", {"kind": "pit", "where": "Box"}, "cannot be dug in a chest"),
        ("trapping 1", {"kind": "immolation"}, "takes 2 successes"),
        ("trapping 7", {"kind": "snare", "dice": 7}, "missing 5 ft of rope"),
    ],
)
async def test_work_that_cannot_be_finished_is_refused_for_free(server, change, options, cause):
    await enter(server, chests=[{"name": "Box"}])
    await server.gm("gm hero", hero="Ann", change=change)
    assert cause in await server.ann("craft-trap", **options)
    assert "4 Trap Kits" in await server.ann("hero")


async def test_a_potion_revives_a_friend_who_is_down(server):
    await enter(server, items=["potion"])
    await server.bob("join", archetype="Brute")
    await server.gm("gm hero", hero="Bob", change="health 0")
    assert "Bob gets up" in await server.ann.press(await server.ann("take"), "Revive Bob")


async def test_a_hero_with_no_kit_is_told_why_a_rigged_trap_has_no_button(server):
    joined = await enter(server, "Brute", traps=[SPIKES | {"build": "rigged"}])
    assert "takes a Trap Kit" in joined and not joined.offers("Disarm")


async def test_a_botched_trap_says_what_it_needed(server):
    server.will_roll(6, 2, 2)
    botched = await server.ann("craft-trap", kind="immolation", trapping=3)
    assert "needed 2 · 50% chance" in botched


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ({"of": "craft", "kind": "pit", "dice": 3, "trapping": 1}, "**12%**"),
        ({"of": "craft", "dice": 3, "poison": True, "trapping": 3}, "takes 4 successes"),
        ({"of": "picklock", "dexterity": 5, "tries": 20}, "**65%** in 10 tries"),
        ({"of": "picklock", "dexterity": 5, "bonus": 25}, "**35%** a try"),
        ({"of": "upgrade", "trapping": 2}, "**75%**"),
    ],
)
async def test_odds_quote_the_deed_that_was_asked_about(server, options, answer):
    assert answer in await server.ann("odds", **options)


async def test_a_locked_way_warns_of_its_trap(server):
    exits = {"north": {"to": None, "lock": True}}
    joined = await enter(server, "Brute", exits=exits, traps=[SPIKES])
    assert "⚠️ Bash north 2%" in joined.labels


async def test_a_probe_never_takes_a_weapon(server):
    joined = await enter(server, "Brute")
    assert not (await server.ann.press(joined, "More")).offers("Probe")
    assert "never a tool" in await server.ann("drop", item="maul", way="north")


async def test_a_key_that_fitted_nothing_is_not_offered_again(server):
    lock = {"key": "Small Brass Key", "cut": "other"}
    await enter(server, chests=[{"name": "Box", "lock": lock}], items=["Small Brass Key"])
    tried = await server.ann.press(await server.ann("take"), "Try Small Brass Key")
    assert "fits nothing" in tried and not tried.offers("Try Small")


async def test_a_cooldown_shows_its_wait_and_offers_nothing_that_costs_a_point(server):
    await enter(server, rules={"cooldown_minutes": 5})
    ended = await server.ann("end-turn")
    assert ended.labels == ["⏳ Next turn", "More…"]
    assert "next turn starts" in await server.ann.press(ended, "Next turn")
    server.now += 300
    assert (await server.ann.press(ended, "Next turn")).offers("Search")


async def test_two_heroes_of_one_name_are_told_apart(server):
    await enter(server)
    assert "Ann 2 the Brute" in await server.bob("join", archetype="Brute", name="Ann")


async def test_a_potion_comes_before_five_attacks(server):
    await enter(server, creatures=[{"name": f"Rat {n}"} for n in range(5)])
    await server.gm("gm hero", hero="Ann", change="health 1", give="potion")
    assert (await server.ann("look")).labels[0] == "🧪 Drink a potion"


async def test_a_reply_says_why_there_was_no_dodge(server):
    await enter(server, traps=[SPIKES | {"spotted": False, "build": "rigged"}])
    assert "no dodging a rigged trap" in await server.ann("move", way="north")


async def test_fruitless_searches_say_how_much_they_rule_out(server):
    await enter(server)
    server.will_roll(*SIXES)
    assert "found by now 75% of the time" in await server.ann("search", attempts=2)


async def test_a_round_does_not_wait_for_a_hero_who_is_only_following(server):
    await enter(server, rules={"pace": "rounds"})
    await server.bob("join", archetype="Brute")
    assert "Round 2" not in await server.ann("end-turn")
    assert "Round 2" in await server.bob("follow", hero="Ann")
    assert "Round 3" in await server.ann("end-turn")


async def test_a_leader_is_told_that_a_known_trap_would_leave_the_others_behind(server):
    await enter(server, traps=[SPIKES])
    await server.bob.press(await server.bob("join", archetype="Brute"), "Follow Ann")
    assert "⚠️ North alone 67%" in (await server.ann("look")).labels


async def test_a_card_says_once_that_ones_do_not_cancel(server):
    await enter(server, traps=[SPIKES])
    server.will_roll(*[1] * 30)
    fumbled = await server.ann("upgrade-trap")
    assert "The trap" in fumbled and fumbled.text.count("Ones do not cancel") == 1


async def test_a_hero_whom_a_trap_stops_is_told_where_they_are(server):
    await enter(server, traps=[{"side": "north", "kind": "alarm"}])
    assert "Ann is still in hall" in await server.ann("move")
    assert "still in" not in await server.ann("move")


async def test_a_trap_made_for_the_pack_has_a_button_to_set_it(server):
    await enter(server)
    server.will_roll(*SIXES)
    made = await server.ann("craft-trap", kind="snare")
    assert "sets the Snare Trap" in await server.ann.press(made, "Set Snare Trap: north")


async def test_nobody_is_told_what_it_takes_to_disarm_their_own_trap(server):
    await enter(server)
    await server.gm("gm hero", hero="Ann", take="all", give="Trap Kit, 20 ft of rope")
    server.will_roll(*SIXES)
    assert "makes a trap" in await server.ann("craft-trap", kind="snare", where="north")
    await server.bob("join", archetype="Brute")
    assert "takes a Trap Kit" not in await server.ann("look")
    assert "takes a Trap Kit" in await server.bob("look")


@pytest.mark.parametrize("hero", ["Ann", "all"])
async def test_the_channel_hears_nothing_of_an_edit_that_changes_nothing(server, hero):
    await enter(server)
    refused = await server.gm("gm hero", hero=hero, revive=True)
    assert refused.private and "would change nothing" in refused


async def test_a_recap_counts_repeats_and_leaves_out_a_turn_that_merely_ran_out(server):
    await enter(server)
    await server.bob("join", archetype="Brute")
    for _ in range(6):
        await server.ann("search")
    recap = await server.bob("recap")
    assert "Ann searches and finds nothing. (×6)" in recap and "turn ends" not in recap
    await server.ann("end-turn")
    assert "Ann's turn ends" in await server.bob("recap")


async def test_in_rounds_a_card_ends_the_turn_and_only_says_to_wait_if_that_is_so(server):
    assert not (await enter(server)).offers("End turn")
    await server.gm("dungeon settings", rule="pace", value="rounds")
    await server.bob("join", archetype="Brute")
    anns, bobs = await server.ann("search"), await server.bob("search")
    assert "Points come back" in await server.ann.press(anns, "End turn")
    last = await server.bob.press(bobs, "End turn")
    assert "Round 2" in last and "Points come back" not in last


@pytest.mark.parametrize("creatures", [[], [{"name": "Toad", "health": 20}]])
async def test_a_round_waits_for_a_follower_only_in_a_fight(server, creatures):
    await enter(server, rules={"pace": "rounds"}, creatures=creatures)
    await server.bob("join", archetype="Brute")
    await server.bob("follow", hero="Ann")
    await server.bob("end-turn")
    assert "Round 2" in await server.ann("end-turn")
    assert ("Round 3" in await server.ann("end-turn")) == (not creatures)


@pytest.mark.parametrize(("measure", "notes"), [("defense", 1), ("dexterity", 0)])
async def test_a_called_check_says_when_ones_do_not_cancel(server, measure, notes):
    await enter(server)
    call = await server.gm("gm check", measure=measure)
    server.will_roll(*[1] * 10)
    assert (await server.ann.press(call, "Roll")).text.count("Ones do not cancel") == notes
