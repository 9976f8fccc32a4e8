"""Delves, as a server's members meet them."""

import pytest

from bot.rules.core.model import DAY
from bot.rules.delves.state import HERO, WARDEN
from bot.rules.world import Creature, Draft, Goods, Hero, Room
from bot.rules.world.state import as_rows
from bot.store import delves as stored
from tests.play.dungeons import hall


@pytest.fixture
async def delves(server):
    server.opening = await server.gm("dungeon generate", style="delves", seed="ember")
    return server


def world_of(server, person):
    host = server.service.games.cached(server.channel.id)
    return server.service.games.cached(stored.channel_of(host.head.dungeon, person.id)).world


def rig(server, person, *, gold=0, health=None):
    """Take the dungeon's own traps out of a delve, and set its hero's purse and health."""
    world = world_of(server, person)
    draft = Draft(world)
    for room in world.every(Room):
        for place, trap in draft.traps_in(room, room.ways):
            if trap.native:
                draft.swap_trap(place, trap)
    hero = world.get(Hero, HERO)
    purse = (Goods(name="gold", count=gold),) if gold else ()
    draft.put(hero.but(pack=hero.pack + purse, health=health or hero.health))
    world.apply(draft.changes, as_rows(draft.changes))


async def step_in(server, person, hero="Burglar", **rigged):
    """One room south of the entrance."""
    panel = await person("delve", hero=hero)
    rig(server, person, **rigged)
    return await person.press(panel, "South")


async def leave_a_trap(server, person):
    """Three dice of spikes, on the way south of the room south of the entrance."""
    bench = await person.press(await step_in(server, person, "Trapper"), "Craft")
    server.will_roll(6, 6, 6, 2, 2, 2)
    return await person.press(await person.press(bench, "Spikes, south"), "Leave")


async def test_a_raid_is_one_private_panel_and_one_public_line(delves):
    ann = delves.ann
    lobby = await ann.press(delves.opening, "Delve")
    panel = await ann.press(lobby, "Burglar")
    assert all(words in panel for words in ("carry it out", "36 light", "Leave"))
    rig(delves, ann)
    for label in ("South", "Open plain chest", "Leave"):
        panel = await ann.press(panel, label)
        assert panel.private and panel.message.id == lobby.message.id
    _, line = delves.public()
    assert line.content == "**Ann** the Burglar got out with **15 gold**.\n🥉🚪"
    assert "Ann** · 15" in await delves.bob.press(line, "Standings")


async def test_an_empty_channel_offers_to_start_and_a_campaign_is_not_replaced_unasked(server):
    assert "open for delves" in await server.ann.press(await server.ann("delve"), "Start delves")
    other = server.guild.create_text_channel("other")
    await server.gm.load(hall(), channel=other)
    asked = await server.bob.press(await server.bob("delve", channel=other), "Replace it")
    assert "takes this dungeon's GM" in asked


@pytest.mark.parametrize(
    "command", ["search", "disarm", "picklock", "force", "look", "map", "hero"]
)
async def test_commands_act_on_the_callers_own_delve_in_private(delves, command):
    await step_in(delves, delves.ann)
    assert "Sandswept Aviary" in (answer := await delves.ann(command)) and answer.private
    assert "Who goes in?" in await delves.bob(command)


async def test_delve_brings_back_a_lost_panel_after_a_restart_and_spends_nothing(delves):
    await step_in(delves, delves.ann)
    await delves.restart()
    assert "**35** light" in await delves.ann("delve", hero="Brute")


@pytest.mark.parametrize(
    ("presses", "ending"),
    [(["More", "Give up"], "gave up"), (["More", "Wait"] * 6, "out of light")],
)
async def test_whoever_does_not_get_out_keeps_a_third(delves, presses, ending):
    panel = await step_in(delves, delves.ann, gold=100, health=999)
    for label in presses:
        panel = await delves.ann.press(panel, label)
    assert f"{ending}, and kept **33 of 100 gold**" in delves.public()[-1].content


async def test_a_day_gives_one_scoring_delve_and_missed_ones_are_made_up(delves):
    ann = delves.ann
    await ann.press(await step_in(delves, ann, gold=40), "Leave")
    practice = await ann.press(await step_in(delves, ann, gold=500), "Leave")
    assert "practice" in practice and "**40 gold**" in practice
    assert len(delves.public()) == 2
    delves.now += 3 * DAY
    assert "3 scoring delves left" in await ann("delve")


async def test_a_left_trap_strikes_a_friend_and_pays_its_setter_once(delves):
    ann, bob, cai = delves.ann, delves.bob, delves.person("Cai")
    assert "waits for the others" in await leave_a_trap(delves, ann)
    assert "🪤" not in delves.public()[-1].content
    first, second = await step_in(delves, bob), await step_in(delves, cai)
    assert "Spike" not in first.raw
    for victim, panel, paid in ((bob, first, True), (cai, second, False)):
        delves.will_roll(6, 6, 2, 2, 2)
        struck = await victim.press(panel, "South")
        assert "Sprang **Ann**'s Spike Trap: 2 hits" in struck
        assert ("**Ann** earns 20 gold" in struck) is paid
    news = await ann("delve")
    assert "sprang on **Bob** for 2 hits: **+20 gold**" in news and "have **20 gold**" in news
    assert "sprang" not in await ann("delve")
    assert "**Ann**'s Spike Trap: 2 hits on **Bob**" in await cai("leaderboard")


async def test_disarming_a_members_trap_pays_and_tells_whose_it_was(delves):
    await leave_a_trap(delves, delves.ann)
    panel = await step_in(delves, delves.bob)
    delves.will_roll(*[6] * 7, secret=[1])
    panel = await delves.bob.press(await delves.bob.press(panel, "Search"), "Disarm")
    assert "Disarmed **Ann**'s Spike Trap, for 9 gold" in panel
    assert "have **9 gold**" in await delves.bob.press(panel, "Leave")


async def test_nobody_is_dealt_their_own_trap(delves):
    await leave_a_trap(delves, delves.ann)
    delves.now += DAY
    assert "goes south" in await delves.ann.press(await step_in(delves, delves.ann), "South")


async def test_a_season_ends_by_itself_after_downtime_with_whoever_is_still_inside(delves):
    await delves.ann.press(await step_in(delves, delves.ann, gold=20), "Leave")
    panel = await step_in(delves, delves.bob, gold=90)
    await delves.restart()
    await delves.wait(30 * DAY)
    await delves.wait(60)
    [finish] = [post for post in delves.public() if "Season 1" in post]
    assert "goes to **Bob**, with 30 gold" in finish
    assert "not in a delve" in await delves.bob.press(panel, "Search")
    assert "Season 1: **Bob** · 30" in await delves.ann("leaderboard")
    assert await delves.service.database.fetch("SELECT count(*) FROM dungeon") == [(1,)]


async def test_where_the_bot_cannot_post_the_line_and_the_standings_follow_a_reply(server):
    server.channel = server.muted_channel()
    await server.gm("dungeon generate", style="delves", seed="ember")
    left = await server.ann.press(await step_in(server, server.ann, gold=20), "Leave")
    assert "got out" in left.then and not left.then.private
    await server.wait(7 * DAY)
    assert "goes to **Ann**" in (await server.bob("delve")).then
    assert not (await server.bob("delve")).then


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("dungeon gm", {}),
        ("dungeon export", {}),
        ("dungeon settings", {"rule": "bounty", "value": "100"}),
        ("gm view", {}),
        ("gm undo", {}),
        ("gm item", {"items": "900 gold"}),
    ],
)
async def test_nobody_can_be_its_gm(delves, command, options):
    admin = delves.person("Admin", manage_channels=True)
    assert "It has no GM" in await admin(command, **options)


async def test_its_maker_cannot_delete_it_once_others_play(delves):
    await step_in(delves, delves.ann)
    assert "Manage Channels" in await delves.gm("dungeon delete")


async def test_a_ban_ends_a_delve_and_hides_a_score_and_its_traps(delves):
    ann, admin = delves.ann, delves.person("Admin", manage_channels=True)
    await leave_a_trap(delves, ann)
    delves.now += DAY
    panel = await step_in(delves, ann, gold=50)
    await admin("gm ban", player=ann.member)
    assert "banned" in await ann.press(panel, "Leave") and "banned" in await ann("delve")
    assert "Ann" not in await delves.bob("leaderboard")
    assert "goes south" in await delves.bob.press(await step_in(delves, delves.bob), "South")


async def rows_of_delves(server):
    tables = ("delve", "delve_score", "delve_trap")
    return [
        row for t in tables for row in await server.service.database.fetch(f"SELECT * FROM {t}")
    ]


async def test_forget_me_erases_a_members_delve_score_and_traps(delves):
    await leave_a_trap(delves, delves.ann)
    await delves.ann.press(await delves.ann("forget-me"), "Forget me")
    assert await rows_of_delves(delves) == []
    lobby = await delves.ann("search")
    assert "You are not in a delve" in lobby and "Who goes in, for practice?" in lobby


async def test_being_forgotten_gives_no_scoring_delve_back(delves):
    ann = delves.ann

    async def forgotten():
        await ann.press(await ann("forget-me"), "Forget me")
        return await ann("delve")

    await ann("delve", hero="Brute")
    assert "no scoring delve left" in await forgotten()
    assert "practice" in await ann("delve", hero="Brute")
    assert "no scoring delve left" in await forgotten()
    await delves.wait(2 * DAY)
    assert "2 scoring delves left" in await ann("delve")
    assert "practice" not in await ann("delve", hero="Brute")
    assert "1 scoring delve left" in await forgotten()
    await delves.wait(5 * DAY)
    assert await delves.service.database.fetch("SELECT * FROM delve_spent") == []
    assert "Day 1 of 7: you have **0 gold**. 1 scoring delve left" in await ann("delve")


async def test_deleting_the_dungeon_takes_every_delve_with_it(delves):
    await leave_a_trap(delves, delves.ann)
    panel = await step_in(delves, delves.bob)
    admin = delves.person("Admin", manage_channels=True)
    await admin.press(await admin("dungeon delete"), "Delete")
    assert await rows_of_delves(delves) == []
    assert "not here" in await delves.bob.press(panel, "Search")


async def test_an_old_panel_does_nothing_to_a_new_delve(delves):
    ann = delves.ann
    old = await step_in(delves, ann)
    await ann.press(await ann("look"), "Leave")
    await ann("delve", hero="Brute")
    answer = await ann.press(old, "Search")
    assert "That delve is over" in answer and "**36** light" in answer


@pytest.mark.parametrize("options", [{"rooms": 61}, {"rooms": 5}, {"gm": True}])
async def test_what_delves_cannot_have_is_refused(server, options):
    assert (await server.gm("dungeon generate", style="delves", **options)).private
    assert "none yet" in await server.ann("delve")


async def test_the_largest_map_is_drawn_with_every_die(server):
    await server.gm("dungeon generate", style="delves", rooms=60)
    panel = await server.ann("delve", hero="Brute")
    panel = await server.ann.press(panel, panel.labels[0])
    assert "<:d6_" in (await server.ann("search")).body
    pages = await server.ann.leaf_through(await server.ann("map"))
    assert sum(page.body.count("🧍") for page in pages) == 1


async def test_a_way_says_when_the_last_light_of_a_turn_leads_into_an_attack(delves):
    await step_in(delves, delves.ann)
    world = world_of(delves, delves.ann)
    draft, hero = Draft(world), world.get(Hero, HERO)
    draft.put(world.get(Creature, WARDEN).but(room=world.room(hero.room).way("north").to))
    for points, warned in ((2, []), (1, ["⬆️ North 👹🚪 · attacked on arrival"])):
        draft.put(hero.but(points=points))
        world.apply(draft.changes, as_rows(draft.changes))
        panel = await delves.ann("delve")
        assert [label for label in panel.labels if "North" in label and "·" in label] == warned
    assert "The warden" in (await delves.ann.press(panel, "North")).line


async def test_a_panel_gives_a_chests_gold_once(delves):
    panel = await delves.ann.press(await step_in(delves, delves.ann), "Open plain chest")
    assert panel.text.count("15 gold") == 1
