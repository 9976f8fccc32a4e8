"""A delve's panel: one private message, which each press redraws."""

from collections.abc import Iterator, Sequence

from bot import requests
from bot.cards import words
from bot.cards.card import Card, Offer, Tone, page_turns
from bot.cards.delves import chart, steps
from bot.cards.narration import Telling, Voice, tell
from bot.cards.narration.things import listing
from bot.cards.room import tool_lines
from bot.cards.sheet import sheet_lines
from bot.cards.text import escape, plural
from bot.rules.combat.harm import WentDown
from bot.rules.core.events import Told
from bot.rules.delves.leaving import DelveEnded, trap_to_leave
from bot.rules.delves.referee import MetTrap
from bot.rules.delves.sight import Sight
from bot.rules.delves.state import FULL_TORCH, RULES, TORCH_TURNS, WARDEN, WORTH, delve_in
from bot.rules.time.turns import TurnEnded
from bot.rules.traps.searching import Spotted
from bot.rules.traps.springing import Armed
from bot.rules.treasure.chests import Opened
from bot.rules.world import Reader
from bot.rules.world.items import keys_in

FIRST_WORDS = (
    "🎯 **Fetch gold, and carry it out by 🚪.** There is more than you have light for.",
    f"🔥 Your torch has {FULL_TORCH} light. Each step or try burns 1.",
    "🚪 **Leave** walks you out. If the torch or you give out first, you keep only a third.",
    "🔍 Three rooms in four hide a trap, on a way out or in the chest.",
    "👹 The warden stands on the vault 👑, which only his key opens.",
)

_UNSAID = (TurnEnded, WentDown, DelveEnded, MetTrap)
"""The panel shows these in its own way."""


def telling(world: Reader, told: Sequence[Told]) -> Telling:
    seen = [each.event for each in told if not (each.secret or isinstance(each.event, _UNSAID))]
    if not seen:
        return Telling("Time passes.", [], Tone.PLAIN)
    said = tell(seen, Voice(world.name_of))
    known = {words.trap_line(e.trap, e.place) for e in seen if isinstance(e, Spotted | Armed)}
    known |= {listing("💰", event.items) for event in seen if isinstance(event, Opened)}
    return said._replace(body=[line for line in said.body if line not in known])


def panel(world: Reader, sight: Sight, said: Telling) -> Card:
    marks = chart.marks(sight)
    body = [*said.body, ""] if said.body else []
    body += [chart.near_hero(sight, marks), _gauges(sight)]
    body += [*_room_lines(sight), *_warnings(sight)]
    card = _card(world, sight, said.line, body)
    card.tone, card.rows, card.footer = said.tone, steps.likely(sight, marks), chart.KEY
    return card


def _card(world: Reader, sight: Sight, line: str, body: Sequence[str]) -> Card:
    practice = " · practice" if delve_in(world).practice else ""
    title = f"🔦 {escape(sight.view.room.name)}{practice}"
    return Card(line, title, body, private=True, in_place=True)


def _gauges(sight: Sight) -> str:
    hero = sight.view.hero
    flames = -(-sight.light // RULES.action_points)
    torch = "🔥" * flames + "▪️" * (TORCH_TURNS - flames)
    lines = f"{torch} **{sight.light}** light\n❤️ **{hero.health}**/{hero.max_health}"
    parts = [lines, f"💰 **{sight.haul}**", *words.afflictions(hero.counters)]
    return " · ".join(parts + [f"🗝️ {key.name}" for key in keys_in(hero.pack)])


def _room_lines(sight: Sight) -> Iterator[str]:
    room, points = sight.view.room, sight.view.hero.points
    if room.creatures:
        for foe in sight.creatures:
            if foe.room == sight.here.room:
                name, health = words.someone(foe.name, first=True), f"{foe.health}/{foe.max_health}"
                yield f"⚔️ {name}, health {health}, has the {words.things(foe.carries)}."
        yield f"You will be attacked if you are still here in **{points}** light."
    elif stalkers := sight.stalkers:
        who = "The warden" if any(foe.id == WARDEN for foe in stalkers) else "Something"
        yield f"👣 {who} has your scent, and comes a room closer in **{points}** light."
    for place, trap in room.traps:
        if trap.armed and trap.setter:
            yield f"🪤 Your **{trap.name}** {words.where(place)} ({words.trap_size(trap)})."
        elif trap.armed:
            yield f"{words.trap_line(trap, place)} Bounty: {RULES.bounty * trap.dice} gold."
    for chest in room.chests:
        if not chest.opened:
            lock = words.lock_note(chest.lock) if chest.lock else "not locked"
            worth = f"{chest.name.capitalize()}, **{WORTH[chest.name]} gold**"
            yield f"{chart.CHESTS[chest.name]} {worth} · {lock}"
    yield from tool_lines(sight.view)


def _warnings(sight: Sight) -> Iterator[str]:
    spare = sight.light - len(sight.way_out)
    if spare < 0:
        yield "🕯️ **The torch will not last the walk out.**"
    elif spare <= steps.LOW_LIGHT:
        yield f"🕯️ **Time to go:** the walk out leaves {spare} light to spare."


def more_card(world: Reader, sight: Sight) -> Card:
    hero = sight.view.hero
    body = [_gauges(sight), *sheet_lines(hero), *_leaving_lines(world)]
    glances = [
        steps.BACK,
        Offer("Map", requests.Map()),
        Offer("How delves work", requests.Rules(topic="Delves")),
        steps.GIVE_UP,
    ]
    line = f"{escape(world.name_of(hero.id) or '')} the {hero.archetype}."
    return _card(world, sight, line, body).but(rows=[steps.others(sight)], offers=glances)


def _leaving_lines(world: Reader) -> Iterator[str]:
    if not delve_in(world).practice and (left := trap_to_leave(world)):
        yield f"🪤 You will leave your {left.trap.name} in {world.room(left.room).name}."


def workbench_card(world: Reader, sight: Sight) -> Card:
    marks, hero = chart.marks(sight), sight.view.hero
    body = [
        chart.near_hero(sight, marks),
        f"It takes a kit and 1 light. Each success on {words.dice(hero.trapping)} adds a die, "
        "and upgrades add more. It needs about 9 to slay the warden.",
        "🔥 Fire is the warden's weakness. Creatures within two rooms come when you wait.",
        "🪤 Your last trap that is still armed stays behind for the other members.",
    ]
    rows = steps.crafts(sight, marks)
    line = "Which trap, and where?" if rows else "You lack the skill or the makings of a trap."
    return _card(world, sight, line, body).but(rows=rows, offers=[steps.BACK])


def map_card(world: Reader, sight: Sight, page: int) -> Card:
    rows = chart.all_rows(sight)
    pages = [
        rows[at : at + chart.ROWS_ON_A_PAGE] for at in range(0, len(rows), chart.ROWS_ON_A_PAGE)
    ]
    page = min(page, len(pages) - 1)
    line = f"{plural(len(sight.rooms), 'room')}. The way out takes {len(sight.way_out)} light."
    card = _card(world, sight, line, [chart.chart(sight, chart.marks(sight), pages[page])])
    turns = page_turns(page, len(pages), lambda to: requests.Map(page=to))
    return card.but(footer=chart.KEY, rows=[turns], offers=[steps.BACK])
