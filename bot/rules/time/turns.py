"""Turns and rounds."""

from bot.rules.combat import creatures
from bot.rules.combat.counters import doze, tick
from bot.rules.core.clock import has_passed
from bot.rules.core.context import Context, rule
from bot.rules.core.events import Deed, Event
from bot.rules.core.model import HOUR, MINUTE
from bot.rules.core.refusals import Cannot, Why
from bot.rules.core.request import Access, Action, HeroAction
from bot.rules.world import Hero, Reader


class EndTurn(HeroAction, button="EndTurn"):
    in_a_pit = True


class RoundIsDue(Action, button="RoundIsDue"):
    """Asked by the clock, and not by a user."""

    access = Access.ANYONE


class TurnEnded(Deed, tag="TurnEnded"):
    ready_at: int | None
    waiting: bool
    """Whether the hero now waits for the round to end."""


class RoundEnded(Event, tag="RoundEnded"):
    number: int


@rule(EndTurn)
def end_turn(ctx: Context, action: EndTurn) -> None:
    ctx.spend(ctx.hero.points)


def sleep_through_turn(ctx: Context) -> None:
    ctx.spend(ctx.hero.points)
    doze(ctx, ctx.hero)


def pass_time(ctx: Context) -> None:
    """After a hero's action: end their turn if that was its last point."""
    if not ctx.took_time:
        return
    hero, rules = ctx.hero, ctx.rules
    if rules.pace == "rounds":
        if ctx.dungeon.round_ends_at is None:
            start_round_clock(ctx)
        if hero.points == 0:
            ctx.tell(TurnEnded(hero=hero.id, ready_at=None, waiting=True))
        if hero.points == 0 or not hero.npc_name:
            end_round_if_finished(ctx)
    elif hero.points == 0:
        _reckon(ctx, [hero])
        ready_at = ctx.now + rules.cooldown_minutes * MINUTE if rules.cooldown_minutes else None
        ctx.change_hero(points=rules.action_points, ready_at=ready_at or 0)
        ctx.tell(TurnEnded(hero=hero.id, ready_at=ready_at, waiting=False))


def _reckon(ctx: Context, heroes: list[Hero]) -> None:
    """Counters tick and creatures answer."""
    for hero in heroes:
        tick(ctx, hero)
    ticked = [ctx.get(Hero, hero.id) for hero in heroes]
    creatures.answer(ctx, [hero for hero in ticked if not hero.down])


def start_round_clock(ctx: Context) -> None:
    ctx.amend(round_ends_at=ctx.now + ctx.rules.round_hours * HOUR)


def awaited(world: Reader) -> list[Hero]:
    """The heroes that the round is waiting for.

    Nobody tags along in a fight, or the leader's attack would end the round before theirs.
    """
    heroes, last_round = world.heroes(), world.dungeon.round - 1
    with_followers = {hero.room for hero in heroes if hero.follows}
    fights = {room for room in with_followers if world.creatures_in(room)}
    return [
        hero
        for hero in heroes
        if hero.points
        and hero.acted_round >= last_round
        and not (hero.down or hero.counters.sleep)
        and (hero.room in fights or not _tags_along(world, hero))
        and (player := world.player_of(hero.id))
        and not player.banned
    ]


def _tags_along(world: Reader, hero: Hero) -> bool:
    """Whether they are with the hero whom they follow, and have done nothing of their own."""
    leader = world.find(Hero, hero.follows) if hero.follows else None
    with_them = leader is not None and leader.present and leader.room == hero.room
    return with_them and hero.acted_round < world.dungeon.round


def end_round_if_finished(ctx: Context) -> None:
    if ctx.dungeon.round_ends_at is not None and not awaited(ctx):
        end_round(ctx)


def overdue(ctx: Context) -> bool:
    ends_at, length = ctx.dungeon.round_ends_at, ctx.rules.round_hours * HOUR
    return ends_at is not None and has_passed(length, ends_at - length, ctx.now)


@rule(RoundIsDue)
def round_is_due(ctx: Context, action: RoundIsDue) -> None:
    if not overdue(ctx):
        raise Cannot(Why.STALE)
    end_round(ctx)


def end_round(ctx: Context) -> None:
    number, points = ctx.dungeon.round, ctx.rules.action_points
    _reckon(ctx, [hero for hero in ctx.heroes() if hero.acted_round == number])
    for hero in ctx.heroes():
        if hero.points != points:
            ctx.put(hero.but(points=points))
    ctx.amend(round=number + 1, round_ends_at=None)
    ctx.announce(RoundEnded(number=number))
