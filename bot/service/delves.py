"""Starting and playing delves.

Each is a dungeon of its own inside the one that hosts it, with its own lock and journal. What it
does to scores and to members' traps rides in the commit of the action that did it.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.dungeons import delves as laying
from bot.rules.core.access import authorize
from bot.rules.core.model import HOUR, MAX_HERO_NAME
from bot.rules.core.refusals import Cannot
from bot.rules.core.request import Access, Action
from bot.rules.delves import referee
from bot.rules.delves.heroes import Delver
from bot.rules.delves.hosting import Knock, banned_from, must_knock
from bot.rules.delves.leaving import DelveEnded
from bot.rules.delves.state import WhyNot, delve_in
from bot.rules.referee import Outcome
from bot.rules.sight.view import NAMELESS
from bot.rules.world.seasons import Calendar, Season, hosts_delves
from bot.service import lifecycle, upkeep
from bot.service.games import Caller, Game, NoDungeon
from bot.service.locks import Locks
from bot.service.rules_service import MAX_TRIES, RulesService, Ruling
from bot.store import delves as stored
from bot.store import dungeons
from bot.store.database import Busy, Conflict
from bot.store.statements import Statement

FINISHED_LAST = HOUR // 4
"""As long as Discord can deliver a press again, which its journal would recognise."""
_CONSIDERED = 12
"""The least dealt traps, from which a delve's are chosen."""

_knocking = Locks[int]()


class Standing(NamedTuple):
    """Where a member is in the season."""

    season: Season
    gold: int
    spent: int
    rank: int | None

    @property
    def delves_left(self) -> int:
        return self.season.day - self.spent


async def host_for(service: RulesService, caller: Caller) -> Game | None:
    """The caller's dungeon, if it hosts delves. A cached one will do: no press waits on it."""
    channel = await service.games.channel_for(caller)
    game = service.games.cached(channel) or await service.find(caller)
    return game if game and caller.can_host and hosts_delves(game.world) else None


def season_of(host: Game, now: int) -> Season:
    return host.world.get(Calendar, "").season(now)


def board_of(host: Game, season: int) -> stored.Board:
    return stored.Board(host.head.dungeon, season, banned_from(host.world))


def inside(host: Game, caller: Caller) -> Caller:
    """The caller, as if their delve were their channel."""
    channel = stored.channel_of(host.head.dungeon, caller.actor.user)
    return caller._replace(channel=channel, parent=None)


async def going(service: RulesService, host: Game, caller: Caller) -> Game | None:
    """The caller's delve, unless it is over."""
    game = await service.find(inside(host, caller))
    if game and not (delve := delve_in(game.world)).ending and service.now < delve.ends_at:
        return game
    return None


async def played_by(service: RulesService, caller: Caller, game: Game) -> Game:
    """Where the caller's hero is: in this game, or in a delve inside it."""
    return (hosts_delves(game.world) and await going(service, game, caller)) or game


async def standing(service: RulesService, host: Game, user: int) -> Standing:
    season = season_of(host, service.now)
    board = board_of(host, season.number)
    if not (score := await stored.score(service.database, board, user)):
        spent = await stored.spent(service.database, board, user)
        return Standing(season, gold=0, spent=spent, rank=None)
    rank = await stored.rank(service.database, board, score.gold)
    return Standing(season, score.gold, score.delves, rank)


async def take_news(service: RulesService, host: Game, user: int) -> list[stored.Fate]:
    """What has come of a member's traps since they were last told."""
    board = board_of(host, season_of(host, service.now).number)
    if news := await stored.untold(service.database, board, user):
        await service.committer.commit([stored.MARK_TOLD(fate.id) for fate in news])
    return news


async def start(service: RulesService, host: Game, caller: Caller, hero: Delver) -> Game:
    """A new delve, which scores if the member has one left. One that is going is left to go on."""
    await _knock(service, host, caller)
    delver = inside(host, caller)._replace(stamp="")
    async with service.games.locks[delver.channel]:
        for _ in range(MAX_TRIES):
            last = await service.games.current(delver.channel)
            await service.reject_repeat(caller)
            if last and not delve_in(last.world).ending:
                return last
            with suppress(Conflict):
                return await _add(service, host, delver, hero, last)
            if not (latest := await service.find(caller)) or latest.stamp != host.stamp:
                raise NoDungeon
    raise Busy


async def _knock(service: RulesService, host: Game, caller: Caller) -> None:
    """Of a crowd that comes at the start of a day, the first knocks for all."""
    async with _knocking[host.head.dungeon]:
        if must_knock(host.world, caller.actor.user, service.now):
            # The interaction's id is for the delve's journal, and only an entry with one is play.
            twin = -caller.interaction if caller.interaction else None
            await service.act(caller._replace(interaction=twin, stamp=""), Knock())


async def _add(
    service: RulesService, host: Game, delver: Caller, hero: Delver, last: Game | None
) -> Game:
    season, user = season_of(host, service.now), delver.actor.user
    board, name = board_of(host, season.number), delver.actor.name[:MAX_HERO_NAME] or NAMELESS
    spent = await stored.spent(service.database, board, user)
    practice = spent >= season.day
    writes = [stored.SET_DUE(delver.channel, season.ends_at)]
    if last:
        writes.append(dungeons.DELETE(last.head.dungeon))
    dealt = {}
    if not practice:
        dealt = laying.deal(await stored.least_dealt(service.database, board, user, _CONSIDERED))
        writes += map(stored.DEAL, dealt)
        writes.append(stored.OPEN_SEASON(board.dungeon, season.number, season.ends_at))
        writes.append(stored.SPEND_A_DELVE(board.dungeon, season.number, user, name, spent + 1))
    visitor = laying.Visitor(user, name, hero, board.dungeon, practice)
    world = laying.lay_out(host.world.dungeon, season, visitor, dealt, service.luck.secret)
    # It has no server of its own, since it goes when its host does.
    adding = delver._replace(guild=None)
    return (await lifecycle.add(service, adding, world, extra=writes, parent=board.dungeon)).game


async def play(service: RulesService, host: Game, caller: Caller, action: Action) -> Ruling:
    authorize(host.world, caller.actor, Access.PLAYER)
    try:
        return await act(service, inside(host, caller), action)
    except NoDungeon:
        raise Cannot(WhyNot.NO_DELVE) from None


async def act(service: RulesService, delver: Caller, action: Action) -> Ruling:
    def scoring(game: Game, outcome: Outcome) -> Iterator[Statement]:
        return _scoring(game, outcome, service.now)

    return await service.act(delver, action, referee=referee.perform, riders=scoring)


def _scoring(game: Game, outcome: Outcome, now: int) -> Iterator[Statement]:
    for event, _ in outcome.told:
        if isinstance(event, referee.MetTrap):
            [user] = game.world.players
            yield from stored.settle(game.head.dungeon, user, event.meeting)
        elif isinstance(event, DelveEnded):
            [user], delve = game.world.players, delve_in(game.world)
            yield stored.SET_DUE(game.head.channel, now + FINISHED_LAST)
            if not delve.practice:
                yield stored.BANK(event.kept, delve.host, delve.season, user)
            if event.left and event.ending != "season":
                board = stored.Board(delve.host, delve.season)
                yield stored.leave(board, game.head.dungeon, user, event.left)


async def throw_out(service: RulesService, host: Game, user: int) -> None:
    """End a banned member's delve, with nothing kept."""
    channel = stored.channel_of(host.head.dungeon, user)
    async with service.games.locks[channel]:
        if game := await service.games.current(channel):
            await service.committer.commit([dungeons.DELETE(game.head.dungeon)])
            service.games.evict(channel)


@upkeep.on_forget
async def forget_delves(service: RulesService, user: int) -> None:
    channels = await dungeons.channels_of(service.database, user)
    await service.committer.commit(stored.forget(user))
    for channel in channels:
        service.games.evict(channel)
