"""Moving heroes between scenes, changing them, playing them, and speaking to them."""

import re

from bot.errors import BadInput
from bot.rules.core.context import Context, rule
from bot.rules.core.events import Deed, Event
from bot.rules.core.model import MAX_HERO_NAME, MAX_MEASURE, Description, Name
from bot.rules.core.naming import one_of, ref
from bot.rules.core.refusals import Cannot, Refusal, Why
from bot.rules.core.request import GmAction, Typed
from bot.rules.gm import targets
from bot.rules.gm.places import room_for
from bot.rules.gm.writing import EditRoom, make_entrance
from bot.rules.party.archetypes import ARCHETYPES
from bot.rules.party.heroes import recruit
from bot.rules.party.moving import land, unveiled
from bot.rules.sight.targets import of_items
from bot.rules.treasure.gear import EVERYTHING, portion, receive
from bot.rules.world import Counters, Goods, Hero, Pile, Room, goods
from bot.rules.world.items import added, count

NOBODY = ("none", "nobody", "off")

_SCORES = ("strength", "dexterity", "patience", "perception", "defense", "resistance", "max_health")

NUMBERS = {
    "health": (0, MAX_MEASURE),
    **dict.fromkeys(_SCORES, (1, MAX_MEASURE)),
    "trapping": (0, MAX_MEASURE),
    "points": (0, MAX_MEASURE),
    goods.GOLD: (0, 1_000_000_000),
    **dict.fromkeys(Counters.model_fields, (0, 99)),
    **dict.fromkeys(("trap_lessons", "lock_lessons", "traps_disarmed", "locks_opened"), (0, 9999)),
}
"""Each number of a hero's that a GM can change, and its range."""

_IN_WORDS = {name.replace("_", " "): name for name in NUMBERS}
_CHANGE = re.compile(r"([a-z][a-z_ ]*?) ?[:=]? ?([+-]?) ?([0-9]{1,10})")
_REFERENCE = re.compile("#[0-9a-f]{8}")
_AMOUNT_FIRST = re.compile(r"^([+-] ?[0-9]+) ?([a-z_ ]+)$")
_SHORT = {"hp": "health", "ap": "points", "action points": "points", "per": "perception"}


class SetScene(GmAction, button="SetScene name description heroes"):
    name: Name
    description: Description | None = None
    heroes: Typed = ""


class EditHero(GmAction, button="EditHero hero change give take revive"):
    hero: Typed = ""
    change: Typed = ""
    give: Pile = ()
    take: Typed = ""
    revive: bool = False
    """Full health and no counters, before any other change."""


class AddNpc(EditHero, button="AddNpc hero change give take archetype revive"):
    archetype: Typed


class ActAs(GmAction, button="ActAs hero"):
    hero: Typed = ""
    """Nobody switches it off."""


class Speak(GmAction, button="Speak words speaker"):
    builds = False

    words: Description
    speaker: Typed = ""
    """Anyone at all. With nobody, it is narration."""


class Spoke(Event, tag="Spoke"):
    speaker: str
    words: str


class SceneSet(Event, tag="SceneSet"):
    room: str
    name: str
    heroes: tuple[str, ...]


class NpcJoined(Deed, tag="NpcJoined"):
    archetype: str


class HeroEdited(Deed, tag="HeroEdited"):
    numbers: tuple[tuple[str, int, int], ...]
    """Each number's name, and what it was before and after."""
    given: Pile
    taken: Pile
    revived: bool = False


class PartyEdited(Event, tag="PartyEdited"):
    edits: tuple[HeroEdited, ...]


class ActingAs(Event, tag="ActingAs"):
    hero: str | None


@rule(SetScene)
def set_scene(ctx: Context, action: SetScene) -> None:
    room = room_for(ctx, action.name, ctx.room(ctx.dungeon.scene).level)
    if _only_mends(ctx, room, action):
        ctx.apply(EditRoom(room=ref(room.id), description=action.description))
        return
    if action.description is not None:
        ctx.put(room.but(description=action.description))
    if everyone := targets.means_everyone(action.heroes):
        heroes = [hero for hero in ctx.heroes() if hero.known]
    else:
        heroes = (
            [] if action.heroes.casefold() in NOBODY else targets.heroes_meant(ctx, action.heroes)
        )
    land(ctx, [hero.with_counter("pit", 0) for hero in heroes if hero.room != room.id], room.id)
    ctx.amend(scene=room.id)
    if everyone and not ctx.dungeon.recipe:
        # Without a map, newcomers join and the fallen wake wherever the party has got to.
        make_entrance(ctx, room)
    event = SceneSet(room=room.id, name=room.name, heroes=tuple(hero.id for hero in heroes))
    if everyone:
        unveiled(ctx, room.id)
        ctx.announce(event)
    elif heroes:
        ctx.tell(event, room.id)
    else:
        ctx.tell_gms(event)


def _only_mends(ctx: Context, room: Room, action: SetScene) -> bool:
    """New words for a room that has some, or has heroes in it, move nobody unless asked to."""
    in_use = bool(room.description or ctx.heroes_in(room.id))
    return in_use and action.description is not None and not action.heroes


@rule(Speak)
def speak(ctx: Context, action: Speak) -> None:
    """A creature or an NPC who is with heroes is heard by those. Anyone else is heard by all."""
    if not action.words:
        raise BadInput("Give some words to say.")
    wanted = action.speaker.casefold()
    for target in targets.cast(ctx) if wanted else ():
        if wanted in (target.ref, *map(str.casefold, target.names)):
            spoke, room = Spoke(speaker=target.names[-1], words=action.words), target.thing.room
            if any(map(ctx.player_of, ctx.ids_in(Hero, room))):
                ctx.tell(spoke, room)
            else:
                ctx.announce(spoke)
            return
    if _REFERENCE.fullmatch(wanted):
        raise BadInput("That speaker is gone. Type a name instead.")
    ctx.announce(Spoke(speaker=action.speaker, words=action.words))


@rule(AddNpc)
def add_npc(ctx: Context, action: AddNpc) -> None:
    if not 0 < len(action.hero) <= MAX_HERO_NAME:
        raise BadInput(f"Give the NPC a name of up to {MAX_HERO_NAME} characters, in hero.")
    if any(hero.names[0].casefold() == action.hero.casefold() for hero in targets.heroes(ctx)):
        raise BadInput(f"There is a {action.hero} already. Leave out npc to change them.")
    archetype = ARCHETYPES[one_of(action.archetype, ARCHETYPES, "archetype")]
    npc = recruit(ctx, archetype.but(npc_name=action.hero, met=True))
    land(ctx, [npc], ctx.dungeon.scene)
    ctx.announce(NpcJoined(hero=npc.id, archetype=npc.archetype))
    if action.change or action.give or action.take:
        ctx.announce(_edit(ctx, ctx.get(Hero, npc.id), action))


@rule(EditHero)
def edit_hero(ctx: Context, action: EditHero) -> None:
    if not (action.change or action.give or action.take or action.revive):
        raise Cannot(Why.NOTHING_TO_CHANGE)
    if action.hero and targets.means_everyone(action.hero):
        _edit_party(ctx, action)
        return
    fallen = [hero for hero in ctx.heroes() if hero.down] if action.revive else []
    alone = fallen[0] if len(fallen) == 1 and not action.hero else None
    hero = alone or targets.hero_meant(ctx, action.hero)
    tell = ctx.announce if hero.known else ctx.tell_gms
    edit = _edit(ctx, hero, action)
    _check_changed([edit])
    tell(edit)


def _edit_party(ctx: Context, action: EditHero) -> None:
    """A thing is taken from those who have it."""
    edits = []
    for hero in targets.party(ctx):
        try:
            edits.append(_edit(ctx, hero, action))
        except Refusal:
            edits.append(_edit(ctx, hero, action.but(take="")))
    if not edits:
        raise BadInput("Nobody has joined yet.")
    if action.take and not any(edit.taken for edit in edits):
        raise BadInput(f"No hero has “{action.take}” to take.")
    _check_changed(edits)
    ctx.announce(PartyEdited(edits=tuple(edits)))


def _check_changed(edits: list[HeroEdited]) -> None:
    if not any(edit.numbers or edit.given or edit.taken for edit in edits):
        raise BadInput("That would change nothing, so the channel was not told.")


def _edit(ctx: Context, hero: Hero, action: EditHero) -> HeroEdited:
    numbers, revived = [], action.revive and hero.down
    if action.revive:
        restored = dict.fromkeys(Counters.model_fields, 0) | {"health": hero.max_health}
        before = {name: _number(hero, name) for name in restored}
        numbers = [
            (name, was, restored[name]) for name, was in before.items() if was != restored[name]
        ]
        hero = hero.but(health=hero.max_health, counters=Counters())
    for change in filter(None, map(str.strip, action.change.casefold().split(","))):
        name, after = _read_change(hero, change)
        numbers.append((name, _number(hero, name), after))
        hero = _with_number(hero, name, after)
    taken = hero.belongings if action.take.casefold() == EVERYTHING else ()
    if action.take and not taken:
        taken = (portion(action.take, None, of_items(hero.belongings), "thing carried", "take"),)
    receive(ctx, hero.without(taken), action.give)
    return HeroEdited(
        hero=hero.id, numbers=tuple(numbers), given=action.give, taken=taken, revived=revived
    )


def _read_change(hero: Hero, change: str) -> tuple[str, int]:
    """`health 7` sets a number. `health +3` or `+3 health` moves it, as far as it can go."""
    if not (match := _CHANGE.fullmatch(_AMOUNT_FIRST.sub(r"\2 \1", change.replace("−", "-")))):
        raise BadInput(f"I cannot read “{change}”. Write it as health 7, or health +3.")
    typed, amount = match[1].replace("_", " "), int(match[3])
    name = _IN_WORDS[one_of(_SHORT.get(typed, typed), _IN_WORDS, "number")]
    least, most = NUMBERS[name]
    if match[2]:
        most = hero.max_health if name == "health" else most
        return name, max(least, min(most, _number(hero, name) + int(match[2] + match[3])))
    if not least <= amount <= most:
        raise BadInput(f"A hero's {name.replace('_', ' ')} is {least} to {most:,}.")
    return name, amount


def _number(hero: Hero, name: str) -> int:
    if name == goods.GOLD:
        return count(hero.pack, name)
    number: int = getattr(hero.counters if name in Counters.model_fields else hero, name)
    return number


def _with_number(hero: Hero, name: str, number: int) -> Hero:
    if name == goods.GOLD:
        rest = tuple(item for item in hero.pack if item.name != name)
        return hero.but(pack=added(rest, [Goods(name=name, count=number)] if number else []))
    if name in Counters.model_fields:
        return hero.but(counters=hero.counters.with_field(name, number))
    if name == "max_health":
        return hero.but(max_health=number, health=min(hero.health, number))
    if name == "health":
        return hero.but(health=number, max_health=max(hero.max_health, number))
    return hero.with_field(name, number)


@rule(ActAs)
def act_as(ctx: Context, action: ActAs) -> None:
    off = action.hero.casefold() in NOBODY or (not action.hero and ctx.player.acting_as)
    hero = None if off else targets.hero_meant(ctx, action.hero).id
    ctx.seat(ctx.player.but(acting_as=hero))
    ctx.tell_gms(ActingAs(hero=hero))
