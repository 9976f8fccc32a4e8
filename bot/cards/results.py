"""The card for an action."""

from collections.abc import Sequence
from itertools import islice

from bot.cards import offers
from bot.cards.card import Card, Offer, Tone
from bot.cards.more import settings
from bot.cards.narration import Voice, tell
from bot.cards.room import first_sight, room_title, status, tool_lines
from bot.rules.adventure.effects import Carried
from bot.rules.combat.counters import Escape
from bot.rules.combat.creatures import Attack
from bot.rules.core.events import Event, Told
from bot.rules.core.request import Action, Request
from bot.rules.party.checks import Check
from bot.rules.party.heroes import Joined, Woke
from bot.rules.party.moving import Moved
from bot.rules.party.together import Follow
from bot.rules.sight.targets import allies, place_ref, trap_ref
from bot.rules.sight.view import NAMELESS, View
from bot.rules.time.camping import Camp
from bot.rules.time.turns import RoundEnded, TurnEnded
from bot.rules.traps.crafting import Craft, Crafted, Upgrade
from bot.rules.traps.disarming import Disarm, TriedDisarm
from bot.rules.traps.searching import Search, Searched, Spotted
from bot.rules.traps.springing import Sprang
from bot.rules.treasure.chests import Open, Opened
from bot.rules.treasure.locks import BreakLock, Force, Pick, TriedLock, Wore
from bot.rules.world import Reader

MAX_PINGS = 40
MAX_SETTINGS = 4

TITLES: dict[type[Request], str] = {
    Search: "🔍 Search",
    Disarm: "🔧 Disarm",
    Pick: "🔓 Pick the lock",
    Force: "💪 Force the lock",
    BreakLock: "🔓 Break the lock",
    Craft: "🪤 Craft a trap",
    Upgrade: "🪤 Upgrade a trap",
    Attack: "⚔️ Attack",
    Camp: "⛺ Camp",
    Open: "📦 Open",
    Escape: "🪢 Escape",
    Check: "🎲 Check",
}
_ARRIVALS = (Joined, Woke, Moved, Carried)
_WORTH_A_PING = (Sprang, Opened, RoundEnded)


def hero_card(world: Reader, action: Action, told: Sequence[Told], view: View, user: int) -> Card:
    """What the hero who acted saw of it, and nothing else."""
    hero, room = view.hero, view.room
    seen = [event for event, witnesses in told if witnesses is None or hero.id in witnesses]
    if any(isinstance(event, RoundEnded) for event in seen):  # So nobody is told to wait for it.
        seen = [event for event in seen if not isinstance(event, TurnEnded)]
    line, body, tone = tell(seen, Voice(world.name_of, namesakes=room.namesake_traps))
    title = f"{TITLES[type(action)]} · " if type(action) in TITLES else ""
    arrived = any(isinstance(event, _ARRIVALS) and event.hero == hero.id for event in seen)
    if arrived:
        sight = first_sight(room, hero.id)
        body = [*body, "", *sight] if body else sight
    if arrived or any(isinstance(event, Spotted) for event in seen):
        body += tool_lines(view)
    if world.players[user].acting_as == hero.id:
        line += " *(played by the GM)*"
    return Card(
        line,
        title + room_title(room),
        body,
        footer=status(view, world.name_of(hero.id) or NAMELESS),
        tone=tone,
        offers=offers.likely(view, _follow_ups(action, seen, tone, view)),
        image=room.image if arrived else "",
        pings=pings(world, seen, user),
        room=room.number,
    )


def _follow_ups(action: Action, seen: Sequence[Event], tone: Tone, view: View) -> list[Offer]:
    """To follow someone on joining, to set a trap that was just made, or to go on trying."""
    if any(isinstance(event, Joined) for event in seen):
        leaders = (ally for ally in allies(view) if not ally.thing.follows)
        return [
            offers.offer(f"👣 Follow {ally.called}", Follow, hero=ref)
            for ref, _, ally in islice(leaders, 2)
        ]
    for event in seen:
        if isinstance(event, Crafted) and event.trap and not event.place and not view.waiting:
            return list(islice(settings(view, [event.trap]), MAX_SETTINGS))
    again = _keep_trying(action, seen, view.hero.points) if tone is Tone.MISS else None
    return [again] if again else []


def _keep_trying(action: Action, seen: Sequence[Event], points: int) -> Offer | None:
    """The same again for the rest of the turn, at the very thing that was tried."""
    if points < 2 or any(isinstance(event, Wore) and not event.left for event in seen):
        return None
    match seen[0]:
        case Searched():
            doing, target = "searching", {}
        case TriedDisarm(trap=trap) if trap.build == "mechanism":
            doing, target = "disarming", {"trap": trap_ref(trap)}
        case TriedLock(place=place, how=how, roll=roll) if roll.chance and how != "bash":
            doing, target = "picking" if how == "pick" else "forcing", {"lock": place_ref(place)}
        case _:
            return None
    label = f"🔁 Keep {doing} ({points} tries)"
    return offers.offer(label, type(action), attempts=points, **target)


def pings(world: Reader, happened: Sequence[Event], actor: int) -> list[int]:
    """GMs who opted in hear of traps, chests and rounds; players, of rounds."""
    news = [event for event in happened if isinstance(event, _WORTH_A_PING)]
    new_round = any(isinstance(event, RoundEnded) for event in news)
    listening = world.players.values() if news else ()
    users = [p.user for p in listening if p.notify and not p.banned and (p.gm or new_round)]
    return [user for user in users if user != actor][:MAX_PINGS]
