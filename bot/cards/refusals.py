"""Saying no: why not, and what to do instead."""

from collections.abc import Mapping, Sequence

from pydantic import ValidationError

from bot.cards import offers, words
from bot.cards.card import Card, Offer, Tone, menus_of
from bot.cards.forms import Misfilled
from bot.cards.labels import label
from bot.cards.room import tool_lines
from bot.cards.text import escape, listed, percent, when
from bot.errors import TrapwrightError
from bot.rules import odds
from bot.rules.core import refusals
from bot.rules.core.refusals import Reason, Want, Why
from bot.rules.core.request import HeroAction, Request
from bot.rules.party.heroes import Join, JoinCustom, Retire
from bot.rules.sight.targets import place_ref, trap_ref
from bot.rules.sight.view import View
from bot.rules.traps.crafting import Craft, craft_plan
from bot.rules.traps.disarming import Disarm, tool_lacking
from bot.rules.treasure.chests import Open
from bot.rules.world import MAX_ROOMS, Dungeon, Place

MAX_BUTTONS = 5
MAX_MENUS = 4

WHY: dict[Reason, str] = {
    Why.NOT_GM: "Only this dungeon's GM can do that.",
    Why.NO_GM: "That takes a GM, and this dungeon has none. "
    "Anyone with Manage Channels can name one, with `/dungeon gm`.",
    Why.ONLY_DELVES: "This dungeon is for delves. It has no GM and its rules are fixed, so that "
    "every score is fair. `/delve` goes in.",
    Why.NOT_ALLOWED: "That takes this dungeon's GM, or someone with Manage Channels.",
    Why.BANNED: "You are banned from this dungeon.",
    Why.PAUSED: "The GM has paused the game. You can still look around.",
    Why.STALE: "The game has moved on since that button was made. Ask again.",
    Why.OTHER_DUNGEON: "That button is for a dungeon that is not here. Try `/look`.",
    Why.ELSEWHERE: "That button is for a room that your hero is not in.",
    Why.OTHER_HERO: "That button is for another hero. These are yours.",
    Why.GONE: "{} is out of the game, and cannot take that.",
    Why.HAS_HERO: "You are playing {} already. `/retire` makes way for another hero.",
    Why.NO_CUSTOM_HEROES: "This dungeon takes ready heroes only.",
    Why.LEVEL_NOT_REACHED: "Nobody has been that deep. The deepest level reached is {}.",
    Why.DOWN: f"You are down. {words.WAYS_BACK}",
    Why.NOT_DOWN: "You are on your feet already.",
    Why.IN_A_PIT: "You are in a pit. You can escape, search or end your turn.",
    Why.ENSNARED: "You are ensnared, and cannot leave or attack until you escape.",
    Why.NO_POINTS: "You have no action points left. End your turn.",
    Why.WAITING: "Your turn is over. Your points come back with the next round.",
    Why.NEEDS_WHOLE_TURN: "Digging takes a whole turn's action points. End this turn first.",
    Why.NO_TRAPPING: "That takes the Trapping skill, which your hero lacks. A Trapper has it.",
    Why.NOT_CRAFTABLE: "Heroes cannot make {} traps.",
    Why.RIDDLE: "{the} opens to the answer to its riddle.",
    Why.NO_KEYHOLE: "{the} has no keyhole, and cannot be forced. Something else must open it.",
    Why.NO_BLADES: "A blade makes spikes, so it is of use only in a spike trap.",
    Why.NO_DICE: "A new trap needs at least 1 die.",
    Why.NOTHING_TO_ADD: "That would add nothing. Ask for dice, an add-on or hidden counters.",
    Why.PIT_NOT_CARRIED: "A pit cannot be carried. Set the trap first, then dig under it.",
    Why.PIT_IN_CHEST: "A pit cannot be dug in a chest. Choose a way out or a door.",
    Why.TOO_FEW_DICE: "That takes {} successes, and you have too few dice to roll them.",
    Why.NO_LOCKPICKS: "You have no Lockpicks: a set is gone after 10 attempts. Try forcing it.",
    Why.NOT_PICKABLE: "{the} cannot be picked.",
    Why.NOT_FORCEABLE: "{the} cannot be forced. Find its key.",
    Why.LOCKED: "{the} is locked.",
    Why.KEY_AS_PROBE: "A key is too precious to throw at a trap. Drop something else.",
    Why.TOOL_AS_PROBE: "A probe may be lost, so it is never a tool, or what you wield or wear.",
    Why.NOTHING_TO_PROBE: "A thing tossed at a chest sets off only a trap that is spotted.",
    Why.NOT_ENOUGH: "There are only {} of those.",
    Why.UNHURT: "You are at full health. Save the potion.",
    Why.FRIEND_UNHURT: "{} is at full health. Save the potion.",
    Why.NOT_FOR_A_FRIEND: "Only a healing potion can be used on a friend. Try `/give`.",
    Why.NO_REST: "You cannot camp while you are on fire or held. Escape first.",
    Why.NOT_ALONE: "You cannot camp with a creature in the room.",
    Why.NOT_IN_ROUNDS: "This dungeon has no rounds. `/dungeon settings` sets `pace` to rounds.",
    Why.NOTHING_TO_UNDO: "There is nothing more to undo: the last 20 actions are kept.",
    Why.NOTHING_TO_CHANGE: "Say what to do: `change` (such as health +3), `give` or `take`.",
    Why.NAME_TAKEN: "The way {} leads somewhere already. `/gm remove` it first.",
    Why.TOO_MANY_ROOMS: f"A dungeon has at most {MAX_ROOMS:,} rooms.",
    Why.GM_NOT_BANNABLE: "A GM cannot be banned. Remove them with `/dungeon gm` first.",
}

_NONE: dict[Want, str] = {
    "trap to disarm": "You know of no armed trap here. Search first.",
    "trap to reset": "There is no disarmed trap or sprung mechanism here to reset.",
    "trap to upgrade": "You know of no trap here, and carry none, that could be upgraded.",
    "trap to spring": "There is no armed trap in this room.",
    "lock": "Nothing here is locked.",
    "way": "You see no way out of here. A search may find a secret one.",
    "place": "There is no way out, door or closed chest here to put that on.",
    "chest": "There is no closed chest here.",
    "thing to take": "There is nothing here to take.",
    "thing carried": "There is nothing in the pack.",
    "thing to use": "There is nothing here to use, and you carry no key or potion.",
    "thing to equip": "You carry no other weapon or charm.",
    "thing to read": "Nothing here, or in your pack, has more to tell.",
    "blade": "You carry no blade.",
    "ally": "Nobody else is in this room.",
    "hero": "There is no hero to choose. Players can `/join`.",
    "captive": "Nobody within reach is on fire, ensnared or in a pit.",
    "creature": "There is no creature here.",
    "thing": "This room is empty.",
    "container": "There is no closed chest or creature here to put that with.",
    "secret": "Nothing is hidden in this room.",
}

_LIMITS = {
    "max_trap_dice": "A trap can have at most {} dice.",
    "max_hidden": "A trap can have at most {} hidden counters, its first included.",
    "max_pit_levels": "A pit can be at most {} levels deep.",
}

_LOCK_TROUBLE = (Why.NO_LOCKPICKS, Why.NOT_PICKABLE, Why.NOT_FORCEABLE, Why.LOCKED, Why.RIDDLE)
_TURN_TROUBLE = (Why.NO_POINTS, Why.NEEDS_WHOLE_TURN)
_STATE_TROUBLE = (
    Why.DOWN,
    Why.IN_A_PIT,
    Why.ENSNARED,
    Why.NOT_ALONE,
    Why.NO_REST,
    Why.WAITING,
    Why.ELSEWHERE,
    Why.HAS_HERO,
)


def explain(reasons: Mapping[Reason, str], none_of: Mapping[Want, str] | None = None) -> None:
    """Word a feature's refusals, and what to say when there is nothing to aim it at."""
    WHY.update(reasons)
    _NONE.update(none_of or {})


def notice(line: str, *buttons: Offer) -> Card:
    return Card(line, tone=Tone.MISS, offers=buttons, private=True)


def error_card(error: TrapwrightError | ValidationError) -> Card:
    """For trouble that has nothing to do with where a hero stands."""
    if isinstance(error, refusals.Cannot):
        return notice(
            WHY[error.why].format(escape(error.about), the=words.the(error.about, first=True))
        )
    if isinstance(error, refusals.OverLimit):
        return notice(_LIMITS[error.setting].format(error.limit))
    if isinstance(error, Misfilled):
        return notice(escape(str(error)), Offer("Try again", error.fill, "primary"))
    problems = str(error).splitlines()
    if isinstance(error, ValidationError):
        problems = [_in_plain_words(problem["loc"], problem["msg"]) for problem in error.errors()]
    first, *rest = [escape(problem[:600]) for problem in problems]
    return notice(first).but(body=rest)


def _in_plain_words(path: Sequence[str | int], problem: str) -> str:
    """As in `Weapon strength should be at most 100.`"""
    field = " ".join(map(str, path)).replace("_", " ").capitalize()
    problem = problem.replace("less than or equal to", "at most")
    problem = problem.replace("greater than or equal to", "at least")
    if problem.startswith(("Input should", "String should")):
        return f"{field or 'That'} {problem.partition(' ')[2]}."
    problem = problem.removeprefix("Value error, ")
    return f"{field}: {problem}." if field else f"{problem}."


def refusal_card(
    error: TrapwrightError, request: Request, dungeon: Dungeon | None, view: View | None
) -> Card:
    """A hero who is refused is always left a button to go on with."""
    card = _refusal(error, request, dungeon, view)
    stranded = view and isinstance(request, HeroAction) and not (card.offers or card.menus)
    return card.but(offers=[offers.LOOK]) if stranded else card


def _refusal(
    error: TrapwrightError, request: Request, dungeon: Dungeon | None, view: View | None
) -> Card:
    match error:
        case refusals.Cannot(Why.NO_CUSTOM_HEROES) if dungeon and isinstance(request, JoinCustom):
            ready = offers.archetypes(dungeon.rules, request.level, request.name)
            return error_card(error).but(offers=ready)
        case refusals.Cannot() if view:
            return error_card(error).but(offers=_ways_round(error, view))
        case refusals.Unclear():
            return _which(error, request, view)
        case refusals.NoHero() if dungeon:
            return _choose_a_hero(error, dungeon)
        case refusals.Lacking():
            missing = f"You are missing {words.things(error.missing, most=9)}."
            return notice(missing, *(_smaller(request, view) if view else ()))
        case refusals.CoolingDown():
            return notice(f"Your next turn starts {when(error.until)}.", offers.NEXT_TURN)
        case refusals.LiveTrap() if view:
            return _open_anyway(error, view)
        case refusals.SureToRetire():
            retire = Offer("Retire", Retire(confirmed=error.hero), "danger")
            return notice("Retire your hero for good? The next one starts with no gear.", retire)
    return error_card(error)


def _ways_round(refusal: refusals.Cannot, view: View) -> list[Offer]:
    if refusal.why in _STATE_TROUBLE or (view.waiting and refusal.why in _LOCK_TROUBLE):
        return offers.likely(view)
    if refusal.why in _TURN_TROUBLE:
        return [offers.END_TURN]
    if refusal.why not in _LOCK_TROUBLE:
        return []
    locks = view.room.locks[:3]
    ways = list(offers.riddles(view))
    for seen in locks:
        ways += offers.unlocks(view, seen, f" {label(seen)}" if len(locks) > 1 else "")
    return ways


def _smaller(request: Request, view: View) -> list[Offer]:
    """The trap that the materials at hand would make, if they would make any."""
    if not isinstance(request, Craft) or view.waiting:
        return []
    lesser = request.but(dice=None)
    try:
        most = craft_plan(view, lesser).steps().count("dice")
    except refusals.Refusal:
        return []
    return [Offer(f"Build it with up to {words.dice(most)}", lesser)]


def _which(unclear: refusals.Unclear, request: Request, view: View | None) -> Card:
    if not unclear.options:
        searchable = unclear.want in ("trap to disarm", "way") and not (view and view.waiting)
        search = [offers.SEARCH] if searchable else []
        return notice(_NONE[unclear.want], *search)
    choices = [
        Offer(label(target.thing, target.names[0]), request.with_field(unclear.field, target.ref))
        for target in unclear.options
    ]
    names = [escape(choice.label) for choice in choices[:MAX_BUTTONS]]
    if (more := len(choices) - len(names)) > 0:
        names.append("one more" if more == 1 else f"one of {more:,} more")
    pointed_at = str(getattr(request, unclear.field, "")).startswith("#")
    absent = "That is gone, or has changed. " if pointed_at else "Nothing here goes by that name. "
    line = f"{absent if unclear.unknown else ''}Do you mean {listed(names, 'or')}?"
    if not more:
        return notice(line, *choices)
    menus = menus_of("Choose one", choices)
    if len(menus) > MAX_MENUS:
        line += " For those that the menus have no room for, type part of the name."
    return notice(line).but(menus=menus[:MAX_MENUS])


def _choose_a_hero(refusal: refusals.NoHero, dungeon: Dungeon) -> Card:
    levels = [
        Offer(f"Start on level {level}", Join(level=level, name=refusal.name))
        for level in range(1, len(dungeon.entrances) + 1)
    ]
    start = f", to start on level {refusal.level}" if refusal.level > 1 else ""
    return Card(
        f"Choose a hero{start}.",
        f"🗝️ {escape(dungeon.name)}",
        words.HERO_BLURBS,
        offers=offers.archetypes(dungeon.rules, refusal.level, refusal.name),
        menus=menus_of("Start deeper…", levels)[:MAX_MENUS] if len(levels) > 1 else (),
        private=True,
    )


def _open_anyway(live: refusals.LiveTrap, view: View) -> Card:
    trap, chest = live.trap, place_ref(Place("", "chest", live.chest))
    line = f"{words.the(trap.name, first=True)} will fire if you open {words.the(live.chest)}."
    anyway = Offer("Open it anyway", Open(chest=chest, confirmed=True), "danger")
    if tool_lacking(view.hero, trap):
        return notice(line, anyway).but(body=tool_lines(view))
    chance = percent(odds.disarm_chance(view.hero, trap.build, view.rules))
    return notice(
        line, Offer(f"🔧 Disarm it {chance}", Disarm(trap=trap_ref(trap)), "primary"), anyway
    )


def no_dungeon_card(*, can_host: bool) -> Card:
    if not can_host:
        return notice("Dungeons need the bot on this server. Quick rolls work anywhere.")
    return notice(
        "There is no dungeon here yet. Start a random one for a party, or delves for a whole "
        "server. To run your own, use `/dungeon new` or `/dungeon import`.",
        offers.START,
        offers.START_DELVES,
    )
