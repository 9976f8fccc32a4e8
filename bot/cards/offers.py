"""What a hero might do next, worked out from their view alone.

Nothing is offered that the view shows would be refused, or could not succeed.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from bot import requests
from bot.cards import words
from bot.cards.card import Offer
from bot.cards.riddles import ANSWER
from bot.cards.text import percent
from bot.rules import odds
from bot.rules.combat.counters import Escape
from bot.rules.combat.creatures import Attack
from bot.rules.core.request import Request
from bot.rules.party.archetypes import ARCHETYPES, CUSTOM
from bot.rules.party.heroes import Join, JoinCustom, Wake
from bot.rules.party.moving import Move
from bot.rules.sight import targets
from bot.rules.sight.targets import figure_ref, item_ref, place_name, place_ref, trap_ref
from bot.rules.sight.view import SeenChest, SeenLock, SeenWay, View
from bot.rules.time.turns import EndTurn
from bot.rules.traps.disarming import Disarm, tool_lacking
from bot.rules.traps.searching import Search
from bot.rules.treasure import locks
from bot.rules.treasure.chests import Open, fires_on_opening
from bot.rules.treasure.gear import EVERYTHING, Equip, Take, Use
from bot.rules.treasure.locks import Force, Pick
from bot.rules.world import Charm, Key, Weapon, goods
from bot.rules.world.house import HouseRules
from bot.rules.world.items import count, keys_in

MAX_DEEDS = 4
MAX_ATTACKS = 2
MAX_FEATURES = 3
MAX_WAYS = 6


class NextTurn(Request, button="NextTurn"):
    """Bring back a card's buttons, once its hero's wait is over."""


SEARCH = Offer("🔍 Search", Search())
END_TURN = Offer("End turn", EndTurn())
NEXT_TURN = Offer("⏳ Next turn", NextTurn(), "primary")
MORE = Offer("More…", requests.More())
LOOK = Offer("Look", requests.Look())
START = Offer("Start a dungeon", requests.Generate())
START_DELVES = Offer("🔦 Start delves here", requests.Generate(style="delves"))
WAKE = Offer("Wake at the entrance", Wake(), "primary")


@lru_cache(maxsize=8192)
def offer(label: str, kind: type[Request], /, style: Any = "plain", **fields: Any) -> Offer:
    """The same few offers are made again and again, and building one is what costs."""
    return Offer(label, kind(**fields), style)


def likely(view: View, extra: Sequence[Offer] = ()) -> list[Offer]:
    """A few buttons, the most urgent first. `extra` are those that follow from the last action."""
    if (only := hampered(view)) is not None:
        return only
    if view.waiting:
        free = chain(_first_aid(view), _loot(view), riddles(view), _unworn(view))
        return [NEXT_TURN, *islice(free, MAX_DEEDS), MORE]
    deeds = islice(_pressing(view), MAX_DEEDS)
    puzzles = islice(chain(riddles(view), features(view)), MAX_FEATURES)
    ways = islice(moves(view), MAX_WAYS)
    done = [END_TURN] if view.rules.pace == "rounds" else []  # Others are waiting for it.
    return [*deeds, *puzzles, SEARCH, *extra, *ways, *done, MORE]


def hampered(view: View) -> list[Offer] | None:
    """All that is open to a hero who is paused, down, asleep or in a pit. None for any other."""
    hero = view.hero
    if view.paused:
        return [LOOK]
    if hero.down:
        return [WAKE, LOOK]
    if not (hero.counters.sleep or hero.counters.pit):
        return None
    if view.waiting:
        return [NEXT_TURN, LOOK]
    if hero.counters.sleep:
        return [offer("💤 Sleep on", EndTurn), LOOK]
    return [*rescues(view), SEARCH, END_TURN]


def _pressing(view: View) -> Iterator[Offer]:
    yield from _first_aid(view)
    yield from rescues(view)
    yield from islice(attacks(view), MAX_ATTACKS)
    yield from _loot(view)
    yield from disarms(view)
    yield from chests(view)
    for door in locked_doors(view):
        yield from _picks(view, door, f" {place_name(door.place)}")
    yield from _unworn(view)


def _first_aid(view: View) -> Iterator[Offer]:
    """A potion for a hero at half health or less, and for any friend who is down."""
    hero = view.hero
    if hero.health * 2 <= hero.max_health and count(hero.pack, goods.POTION):
        yield offer("🧪 Drink a potion", Use, "success", item=goods.POTION)
    for friend in view.room.heroes:
        if not friend.health and count(hero.pack, goods.POTION):
            label = f"🧪 Revive {friend.called}"
            yield offer(label, Use, "success", item=goods.POTION, player=figure_ref(friend))


def _loot(view: View) -> Iterator[Offer]:
    items = view.room.items
    if len(items) > 1:
        yield TAKE_ALL
    elif items:
        yield offer(f"💰 Take {words.item_name(items[0])}", Take, item=item_ref(items[0]))


TAKE_ALL = offer("💰 Take all", Take, item=EVERYTHING)


def _unworn(view: View) -> Iterator[Offer]:
    """The first weapon or charm in the pack, for a hero who has none in use."""
    hero = view.hero
    for in_use, sort in ((hero.weapon, Weapon), (hero.charm, Charm)):
        if not in_use and (item := next((i for i in hero.pack if isinstance(i, sort)), None)):
            yield offer(f"✨ Equip {item.name}", Equip, item=item_ref(item))


def features(view: View) -> Iterator[Offer]:
    """Those that nobody has used come first."""
    for ref, _, feature in sorted(targets.features(view), key=lambda target: target.thing.used):
        if feature.usable:
            again = ", again" if feature.used else ""
            yield offer(f"✋ {feature.name}{again}", Use, item=ref)


def riddles(view: View) -> Iterator[Offer]:
    lockable: list[SeenWay | SeenChest] = [*view.room.ways, *view.room.chests]
    if any(seen.lock and seen.lock.riddle for seen in lockable):
        yield ANSWER


def rescues(view: View) -> Iterator[Offer]:
    """The hero's own escape comes first, and from a pit they can help nobody else."""
    hero = view.hero
    captives = [figure for figure in view.room.heroes if figure.counters.to_escape]
    for captive in sorted(captives, key=lambda captive: captive.id != hero.id):
        counter, own = captive.counters.to_escape, captive.id == hero.id
        if counter and captive.health and (own or not hero.counters.pit):
            chance = percent(odds.escape_chance(hero, counter, view.rules))
            label = f"Escape {chance}" if own else f"Free {captive.called} {chance}"
            yield offer(label, Escape, "primary" if own else "plain", player=figure_ref(captive))


def attacks(view: View) -> Iterator[Offer]:
    """Those that can strike back come first, and of them the nearest to death."""
    foes = [] if view.hero.counters.ensnared else view.room.creatures
    for foe in sorted(foes, key=lambda foe: (foe.counters.harmless, foe.health)):
        yield offer(f"⚔️ Attack {foe.called}", Attack, "danger", creature=figure_ref(foe))


def disarms(view: View) -> Iterator[Offer]:
    hero, namesakes = view.hero, view.room.namesake_traps
    for place, trap in view.room.traps:
        if not (trap.armed or trap.open_pit) or tool_lacking(hero, trap):
            continue
        name = words.trap_label(trap, place, namesakes)
        if trap.armed:
            chance = percent(odds.disarm_chance(hero, trap.build, view.rules))
            yield offer(f"🔧 Disarm {name} {chance}", Disarm, trap=trap_ref(trap))
        elif hero.points >= view.rules.action_points:
            yield offer(f"Fill {name}", Disarm, trap=trap_ref(trap))


def chests(view: View) -> Iterator[Offer]:
    closed = [chest for chest in view.room.chests if not chest.opened]
    for chest in closed:
        if chest.lock:
            name = f" {chest.name}" if len(closed) > 1 else ""
            yield from unlocks(view, SeenLock(chest.place, chest.lock), name)
        elif any(fires_on_opening(trap, view.hero, view.rules) for trap in chest.traps):
            label = f"⚠️ Open {chest.name}, springing its trap"
            yield offer(label, Open, "danger", chest=place_ref(chest.place), confirmed=True)
        else:
            yield offer(f"📦 Open {chest.name}", Open, "primary", chest=place_ref(chest.place))


def locked_doors(view: View) -> Iterator[SeenLock]:
    return (SeenLock(w.place._replace(on="door"), w.lock) for w in view.room.ways if w.lock)


def unlocks(view: View, seen: SeenLock, name: str) -> Iterator[Offer]:
    """`name` follows the verb, where there are several locks to tell apart."""
    hero, lock = view.hero, seen.lock
    if key := locks.key_to_try(keys_in(hero.pack), lock):
        yield offer(f"🗝️ Try {key.name}", Use, "primary", item=item_ref(key))
    yield from _picks(view, seen, name)
    force_chance = locks.bash_chance if seen.place.on == "door" else locks.force_chance
    if lock.forceable and (chance := force_chance(hero, lock)):
        yield offer(f"Force{name} {chance}%", Force, lock=place_ref(seen.place))


def _picks(view: View, seen: SeenLock, name: str) -> Iterator[Offer]:
    can_pick = seen.lock.pickable and view.hero.lockpicks
    if can_pick and (chance := locks.pick_chance(view.hero, seen.lock)):
        yield offer(f"Pick{name} {chance}%", Pick, lock=place_ref(seen.place))


def moves(view: View) -> Iterator[Offer]:
    if view.hero.counters.ensnared:
        return
    keys = keys_in(view.hero.pack)
    for way in view.room.ways:
        if label := _move_label(view, way, keys):
            yield offer(label, Move, way=place_ref(way.place))


def _move_label(view: View, way: SeenWay, keys: Sequence[Key]) -> str | None:
    ahead = odds.obstacles(view.hero, way, keys, view.rules)
    mark, deed = words.arrow(way.name), way.name[0].upper() + way.name[1:]
    if way.lock:
        mark, deed = ("🔒", f"Bash {way.name}") if ahead.bash else ("🗝️", f"Unlock {way.name}")
    if not ahead.rolls:
        return f"{mark} {deed}"
    if not ahead.chance:
        return None
    if ahead.traps and any(hero.follows == view.hero.id for hero in view.room.heroes):
        deed += " alone"  # Followers stop before a known trap.
    return f"{'⚠️' if ahead.traps else mark} {deed} {percent(ahead.chance)}"


def gambles(view: View) -> Iterator[Offer]:
    """Everything here whose button quotes a chance."""
    doors = (unlocks(view, door, f" {place_name(door.place)}") for door in locked_doors(view))
    deeds = chain(rescues(view), disarms(view), chests(view), *doors, moves(view))
    return (deed for deed in deeds if deed.label.endswith("%"))


def archetypes(rules: HouseRules, level: int = 0, name: str | None = None) -> list[Offer]:
    ready = [
        offer(archetype, Join, "primary", archetype=archetype, level=level, name=name)
        for archetype in ARCHETYPES
        if archetype != CUSTOM
    ]
    form = offer(CUSTOM, requests.Fill, form=JoinCustom.button_name, level=level, name=name)
    return [*ready, form] if rules.custom_heroes else ready
