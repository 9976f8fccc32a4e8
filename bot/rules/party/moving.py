"""Leaving a room and arriving in another."""

from collections import defaultdict
from collections.abc import Sequence

from bot.rules import odds
from bot.rules.core.context import Context, rule
from bot.rules.core.events import Deed, Event
from bot.rules.core.naming import choose
from bot.rules.core.needs import NewLevel
from bot.rules.core.refusals import Cannot, Why
from bot.rules.core.request import HeroAction, Typed
from bot.rules.sight import targets
from bot.rules.sight.view import SeenLock
from bot.rules.time.restocking import Restocked, note_departure, restock_if_abandoned
from bot.rules.traps.springing import cross, threatens
from bot.rules.treasure import locks
from bot.rules.world import Hero, Place, Room, Way
from bot.rules.world.items import keys_in


class Move(HeroAction, button="Move way"):
    way: Typed = ""


class Moved(Deed, tag="Moved"):
    way: str
    room: str | None
    """None if the way leads nowhere yet."""


class Halted(Deed, tag="Halted"):
    """A trap ended their move."""

    room: str


class Ventured(Deed, tag="Ventured"):
    """The way out takes several rolls, which must all pass."""

    rolls: int
    chance: float


class Followed(Event, tag="Followed"):
    heroes: tuple[str, ...]
    room: str


class StayedBehind(Deed, tag="StayedBehind"):
    trap: str | None
    """The known trap that they stopped before. None if they could not move at all."""


@rule(Move)
def move(ctx: Context, action: Move) -> None:
    seen = choose(action.way, targets.ways(ctx.view), "way", "way")
    if ctx.hero.counters.ensnared:
        raise Cannot(Why.ENSNARED)
    room = ctx.room(ctx.hero.room)
    way, door = room.way(seen.name), seen.place._replace(on="door")
    if way.to and not ctx.room_beyond(way):
        ctx.require(NewLevel(room.level + 1))
    lock = SeenLock(door, seen.lock) if seen.lock else None
    ahead = odds.obstacles(ctx.hero, seen, keys_in(ctx.hero.pack), ctx.rules)
    if lock and ahead.bash and not lock.lock.forceable:
        raise locks.unforceable(lock)
    ctx.spend()
    if ahead.rolls > 1:
        ctx.tell(Ventured(hero=ctx.hero.id, rolls=ahead.rolls, chance=float(ahead.chance)))
    if not _past_traps(ctx, seen.place):
        return
    if lock and not locks.walk_into(ctx, lock):
        return
    if not seen.door or _past_traps(ctx, door):
        _go_through(ctx, way)


def _past_traps(ctx: Context, place: Place) -> bool:
    if cross(ctx, place):
        return True
    hero = ctx.hero
    if hero.room == place.room and not (hero.down or hero.counters.held):
        ctx.tell(Halted(hero=hero.id, room=ctx.room(hero.room).name))
    return False


def _go_through(ctx: Context, way: Way) -> None:
    hero = ctx.hero
    if way.to is None:
        ctx.tell(Moved(hero=hero.id, way=way.name, room=None))
        return
    beyond = ctx.room(way.to)
    ctx.tell(Moved(hero=hero.id, way=way.name, room=beyond.name), hero.room, beyond.id)
    _enter(ctx, [hero.but(came_by=way.back, follows=None, acted_at=ctx.now)], beyond)
    _bring_followers(ctx, hero, way, beyond)
    if beyond.level == len(ctx.dungeon.entrances) + 1:
        ctx.amend(entrances=(*ctx.dungeon.entrances, beyond.id))
    if ctx.dungeon.scene == hero.room and not ctx.heroes_in(hero.room):
        ctx.amend(scene=beyond.id)  # The GM's scene follows the last hero out.


def _bring_followers(ctx: Context, leader: Hero, way: Way, beyond: Room) -> None:
    """Followers roll nothing and risk nothing: a hidden trap would have stopped their leader."""
    behind = defaultdict(list)
    for hero in ctx.heroes_in(leader.room):
        behind[hero.follows].append(hero)
    if leader.id not in behind:
        return
    out = Place(leader.room, "way", way.name)
    places = [out, out._replace(on="door")] if way.door else [out]
    traps = [trap for place in places for trap in ctx.holder(place).traps if trap.spotted]
    line = [leader]
    for ahead in line:
        for hero in behind.pop(ahead.id, ()):
            danger = next((t.name for t in traps if threatens(t, hero, ctx.rules)), None)
            if hero.down or hero.counters.held or hero.counters.sleep:
                ctx.tell(StayedBehind(hero=hero.id, trap=None), leader.room, beyond.id)
            elif danger:
                ctx.tell(StayedBehind(hero=hero.id, trap=danger), leader.room, beyond.id)
            else:
                line.append(hero)
    if followers := line[1:]:
        followed = Followed(heroes=tuple(hero.id for hero in followers), room=beyond.name)
        ctx.tell(followed, leader.room, beyond.id)
        _gather(ctx, [hero.but(came_by=way.back) for hero in followers], beyond.id)


def land(ctx: Context, heroes: Sequence[Hero], room_id: str) -> None:
    """Put heroes in a room that they did not walk to."""
    landed = [
        hero.but(
            came_by=None, landings=tuple(dict.fromkeys((*hero.landings, room_id))), acted_at=ctx.now
        )
        for hero in heroes
    ]
    if landed:
        _enter(ctx, landed, ctx.room(room_id))


def _enter(ctx: Context, heroes: Sequence[Hero], room: Room) -> None:
    restocked = restock_if_abandoned(ctx, room)
    for left in {hero.room for hero in heroes}:
        note_departure(ctx, left)
    _gather(ctx, heroes, room.id)
    if restocked:
        ctx.tell(Restocked(), room.id)


def _gather(ctx: Context, heroes: Sequence[Hero], room_id: str) -> None:
    room = unveiled(ctx, room_id)
    visitors = set(room.visitors)
    for hero in heroes:
        if hero.id not in visitors:
            hero = hero.but(rooms_since_camp=hero.rooms_since_camp + 1)
        ctx.put(hero.but(room=room_id, passed_searches=0))
    if newcomers := [hero.id for hero in heroes if hero.id not in visitors]:
        ctx.put(room.but(visitors=(*room.visitors, *newcomers)))
    introduce(ctx, room_id)


def introduce(ctx: Context, room_id: str) -> None:
    """NPCs who share a room with a player's hero have been met."""
    present = ctx.heroes_in(room_id)
    if any(not hero.npc_name for hero in present):
        for npc in present:
            if not npc.known:
                ctx.put(npc.but(met=True))


def unveiled(ctx: Context, room_id: str) -> Room:
    """The room, with the number that players' buttons know it by."""
    room = ctx.room(room_id)
    if room.number:
        return room
    ctx.amend(rooms_numbered=ctx.dungeon.rooms_numbered + 1)
    return ctx.put(room.but(number=ctx.dungeon.rooms_numbered))
