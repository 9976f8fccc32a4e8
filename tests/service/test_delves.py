"""A haul, a payment and a trap's retirement each count once, whoever else is writing."""

import asyncio
from contextlib import suppress

import pytest

from bot import handlers, requests
from bot.rules.core.context import Luck
from bot.rules.core.model import DAY
from bot.rules.core.refusals import Refusal
from bot.rules.core.request import Actor
from bot.rules.delves.leaving import GiveUp
from bot.rules.delves.referee import MetTrap
from bot.rules.delves.sight import sight_of
from bot.rules.delves.state import LeftTrap
from bot.rules.party.moving import Move
from bot.rules.traps.catalogue import plain
from bot.rules.traps.searching import Search
from bot.service import Caller, RulesService, delves, seasons, upkeep
from bot.store import delves as stored
from bot.store.copying import back_up
from bot.store.opening import SQLITE, open_database
from harness.simulation.delver import Delver, Policy
from harness.simulation.season import Clock, delve, open_delves
from tests.server import LoadedDice

CHANNEL, SETTER = 7, 50


def member(user):
    return Caller(Actor(user, f"Member {user}"), CHANNEL)


@pytest.fixture
async def processes(database_url, worker):
    """Two services on one database, as in a deploy."""
    clock = Clock()
    async with open_database(database_url) as one, open_database(database_url) as other:
        both = [
            RulesService(d, worker, Luck(LoadedDice(1), LoadedDice(2)), clock) for d in (one, other)
        ]
        await open_delves(both[0], CHANNEL)
        yield [(each, await each.find(member(1))) for each in both], clock


async def test_two_members_meeting_one_trap_together_pay_its_setter_once(processes):
    both, _ = processes
    service, host = both[0]
    sight = sight_of((await delves.start(service, host, member(SETTER), "Trapper")).world)
    first = sight.here.passages[0]
    way = sight.rooms[first.to].cell.passages[0].side
    left = LeftTrap(room=first.to, way=way, trap=plain("spike").built("rigged").but(native=False))
    await service.committer.commit([stored.leave(delves.board_of(host, 1), 99, SETTER, left)])
    walkers = [(*both[user % 2], member(user)) for user in range(1, 5)]
    for each in walkers:
        await delves.start(*each, "Brute")
        sight = sight_of((await delves.going(*each)).world)
        while sight.view.hero.room != first.to:
            sight = sight_of((await delves.play(*each, Move(way=first.side))).game.world)
    rulings = await asyncio.gather(*(delves.play(*each, Move(way=way)) for each in walkers))
    met = {
        ruling.game.head.dungeon: event.meeting
        for ruling in rulings
        for event, _ in ruling.told
        if isinstance(event, MetTrap)
    }
    [fate] = await delves.take_news(service, host, SETTER)
    assert len(met) == 4
    assert (await delves.standing(service, host, SETTER)).gold == met[fate.met_in].pay


async def test_two_processes_start_one_delve_and_bank_it_once(processes):
    both, clock = processes
    clock.now += 3 * DAY
    games = await asyncio.gather(*(delves.start(*each, member(1), "Burglar") for each in both))
    assert games[0].head == games[1].head
    ended = await delve(*both[0], 1, "Burglar", Delver(Policy()))
    with suppress(Refusal):
        await delves.play(*both[1], member(1), GiveUp())
    standing = await delves.standing(*both[1], 1)
    assert (standing.gold, standing.spent) == (ended.kept, 1) and ended.kept


async def test_a_crowd_at_the_start_of_a_day_writes_to_the_host_once(processes):
    ((service, host), _), clock = processes
    clock.now += DAY
    before = host.head.seq
    await asyncio.gather(*(delves.start(service, host, member(n), "Brute") for n in range(2, 30)))
    assert (await service.find(member(1))).head.seq == before + 1


@pytest.mark.parametrize(
    "asked", [requests.Delve(hero="Brute"), requests.Look(), requests.Leaderboard(), Search()]
)
async def test_nobody_queues_for_the_host(processes, asked):
    ((service, host), _), _ = processes
    await delves.start(service, host, member(2), "Brute")
    async with service.games.locks[CHANNEL], asyncio.timeout(10):
        cards = [await handlers.answer(service, member(user), asked) for user in (3, 2)]
    assert cards[-1].body and not cards[-1].refused


async def test_finished_delves_and_old_seasons_do_not_pile_up(processes):
    ((service, host), _), clock = processes

    async def posted(host, finish):
        return True

    for _ in range(3):
        for user in range(1, 4):
            await delve(service, host, user, "Trapper", Delver(Policy(leaves_a_trap=True)))
        clock.now += 7 * DAY
        await seasons.turn(service, lambda guild: True, posted)

    async def count(table):
        return (await service.database.fetch(f"SELECT count(*) FROM {table}"))[0][0]

    assert [await count(t) for t in ("dungeon", "delve", "delve_season")] == [1, 0, 0]
    assert await count("delve_score") == 3 + 2, "the last season's, and two earlier winners"


async def test_a_backup_has_scores_and_a_delve_that_is_going(processes, database_url, tmp_path):
    ((service, host), _), clock = processes
    ended = await delve(service, host, 1, "Burglar", Delver(Policy()))
    going = await delves.start(service, host, member(2), "Brute")
    await back_up(database_url, tmp_path / "copy.db")
    async with open_database(f"{SQLITE}{tmp_path / 'copy.db'}") as copy:
        restored = RulesService(copy, service.worker, clock=clock)
        assert (await delves.standing(restored, host, 1)).gold == ended.kept
        assert (await delves.going(restored, host, member(2))).world.rows == going.world.rows


async def test_a_forgotten_members_spent_delves_last_until_the_season_ends(processes):
    [(service, host), _], clock = processes

    async def posted(*_):
        return True

    for spent in (1, 2):
        await delves.start(service, host, member(2), "Brute")
        await upkeep.forget(service, 2)
        assert (await delves.standing(service, host, 2)).spent == spent
        assert (await delves.standing(service, host, 3)).spent == 0
        clock.now += DAY
    clock.now += 7 * DAY
    await seasons.turn(service, lambda guild: True, posted)
    assert await service.database.fetch("SELECT * FROM delve_spent") == []
