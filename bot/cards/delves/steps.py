"""What a delver might do next, with its chance or its cost in light."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from bot import requests
from bot.cards import offers, plans, words
from bot.cards.card import Offer
from bot.cards.offers import offer
from bot.cards.text import percent
from bot.rules import odds
from bot.rules.combat.creatures import Attack, attack_terms
from bot.rules.core.dice import total
from bot.rules.core.refusals import Refusal
from bot.rules.delves.leaving import GiveUp, Leave
from bot.rules.delves.sight import Passage, Sight
from bot.rules.delves.state import FULL_TORCH
from bot.rules.party.moving import Move
from bot.rules.sight import targets
from bot.rules.sight.targets import figure_ref, place_ref, trap_ref
from bot.rules.sight.view import SeenWay, View
from bot.rules.time.turns import EndTurn
from bot.rules.traps.crafting import Craft, Upgrade, craft_plan, upgrade_plan
from bot.rules.traps.disarming import Disarm, Reset
from bot.rules.traps.springing import threatens
from bot.rules.treasure.chests import fires_on_opening
from bot.rules.treasure.gear import Drop, Take
from bot.rules.treasure.locks import Force, Pick, force_chance, pick_chance
from bot.rules.world import Trap, goods
from bot.rules.world.items import count

BACK = Offer("◀ Back", requests.Look(), "primary")
CRAFT = Offer("🪤 Craft…", requests.Workbench())
GIVE_UP = Offer("Give up, and keep a third", GiveUp(), "danger")

LOW_LIGHT = 3
"""To spare, after the walk out."""

_WORTH_A_SWING = 0.05
_SIDES = ("west", "north", "south", "east")
_KINDS = {"fire": "🔥 Fire,", "spike": "📌 Spikes,"}


def likely(sight: Sight, marks: Mapping[str, str]) -> list[list[Offer]]:
    """A row of deeds, a row of ways on, and a row for the rest."""
    view = sight.view
    if view.hero.counters.sleep:
        return [[offer(f"💤 Sleep on · {view.hero.points} light", EndTurn, "primary")]]
    deeds = [offers.SEARCH] if sight.may_hide_a_trap else []
    deeds += [*offers.rescues(view), *_disarms(view, own=False), *_probes(sight)]
    deeds += [*_best_for_chest(view), *_upgrades(view), *_attacks(sight, _WORTH_A_SWING)]
    rest = [*_leave(sight), *_lure(sight), *_resets(view)]
    if view.hero.trapping and count(view.hero.pack, goods.KIT) and sight.way_out:
        rest.append(CRAFT)
    return [deeds, list(_moves(sight, marks)), [*rest, offers.MORE]]


def others(sight: Sight) -> list[Offer]:
    """What is allowed, but seldom the thing to do."""
    view = sight.view
    if view.hero.counters.sleep:
        return []
    return [
        *_disarms(view, own=True),
        *offers.chests(view),
        *_attacks(sight, 0),
        *_carrying(view),
        _wait(view),
    ]


def crafts(sight: Sight, marks: Mapping[str, str]) -> list[list[Offer]]:
    """A row for each kind that the hero has the makings of, and a button for each way."""
    view, rows = sight.view, []
    ways = {}
    for way, passage in _ways(sight):
        beyond = "(your way out)" if passage in sight.way_out[:1] else marks[passage.to]
        ways[place_ref(way.place)] = f"{way.name} {beyond}"
    for kind, name in _KINDS.items():
        with suppress(Refusal):
            craft_plan(view, Craft(kind=kind))
            rows.append(
                [
                    offer(f"{name} {way}".strip(), Craft, kind=kind, where=ref)
                    for ref, way in ways.items()
                ]
            )
    return rows


def _disarms(view: View, *, own: bool) -> Iterator[Offer]:
    """Of the hero's own traps, or of the others."""
    wanted = [
        Disarm(trap=trap_ref(trap)) for _, trap in view.room.traps if bool(trap.setter) is own
    ]
    return (each for each in offers.disarms(view) if each.request in wanted)


def _attacks(sight: Sight, at_least: float) -> Iterator[Offer]:
    view = sight.view
    if view.hero.counters.ensnared or not view.room.creatures:
        return
    foes, dice = {foe.id: foe for foe in sight.creatures}, total(attack_terms(view.hero))
    for seen in view.room.creatures:
        hits = odds.hits(dice, foes[seen.id].defense, view.rules.success_on)
        slays = sum(chance for dealt, chance in hits.items() if dealt >= seen.health)
        if slays >= at_least:
            label = f"⚔️ Slay {seen.called} {percent(slays)} · {view.hero.points} light"
            yield offer(label, Attack, "danger", creature=figure_ref(seen))


def _best_for_chest(view: View) -> Iterator[Offer]:
    """Of picking and forcing, only the likelier."""
    lock = next((chest.lock for chest in view.room.chests if chest.lock), None)
    worse: type[Force | Pick] = Pick
    if (
        lock
        and view.hero.lockpicks
        and pick_chance(view.hero, lock) > force_chance(view.hero, lock)
    ):
        worse = Force
    return (each for each in offers.chests(view) if not isinstance(each.request, worse))


def _probes(sight: Sight) -> Iterator[Offer]:
    """Only at a trap that is in the way of something."""
    view = sight.view
    threats = [
        way.place for way in view.room.ways if any(t.armed and not t.setter for t in way.traps)
    ]
    for chest in view.room.chests:
        if not chest.opened and any(
            fires_on_opening(t, view.hero, view.rules) for t in chest.traps
        ):
            threats.append(chest.place)
    for place in threats if sight.haul else ():
        yield offer("🪙 Spring it with a coin (noisy)", Drop, item=goods.GOLD, way=place_ref(place))


def _upgrades(view: View) -> Iterator[Offer]:
    for seen in view.room.traps if view.hero.trapping else ():
        if not (seen.trap.setter and seen.trap.armed):
            continue
        upgrade = Upgrade(trap=trap_ref(seen.trap))
        try:
            chance = percent(plans.at_least(1, upgrade_plan(view, upgrade, seen), view.hero))
        except Refusal:
            continue
        name = words.trap_label(seen.trap, seen.place, view.room.namesake_traps)
        yield Offer(f"⏫ Upgrade {name} {chance}", upgrade)


def _resets(view: View) -> Iterator[Offer]:
    """Only on a way, since no other trap can be left for a friend."""
    for place, trap in view.room.traps:
        if place and place.on == "way" and trap.resettable:
            yield offer(f"🪤 Reset {trap.name} for a friend", Reset, trap=trap_ref(trap))


def _carrying(view: View) -> Iterator[Offer]:
    for _, trap in view.room.traps:
        if trap.portable:
            yield offer(f"Take {trap.name}", Take, item=trap_ref(trap))
    for item in view.hero.pack:
        if isinstance(item, Trap):
            for ref, _, way in targets.ways(view):
                yield offer(f"Set {item.name}: {way.name}", Drop, item=trap_ref(item), way=ref)


def _ways(sight: Sight) -> list[tuple[SeenWay, Passage]]:
    """Always in one order, so that a thumb learns where they are."""
    ways = zip(sight.view.room.ways, sight.here.passages, strict=True)
    return sorted(ways, key=lambda pair: _SIDES.index(pair[1].side))


def _moves(sight: Sight, marks: Mapping[str, str]) -> Iterator[Offer]:
    view = sight.view
    if view.hero.counters.ensnared:
        return
    for way, passage in _ways(sight):
        label = f"{words.arrow(way.name)} {way.name.capitalize()}"
        if any(threatens(trap, view.hero, view.rules) for trap in way.traps):
            chance = odds.obstacles(view.hero, way, (), view.rules).chance
            label = f"⚠️ {way.name.capitalize()} {percent(chance)}"
        label = f"{label} {marks[passage.to]}".rstrip()
        if view.hero.points == 1 and any(foe.room == passage.to for foe in sight.creatures):
            label += " · attacked on arrival"
        yield offer(label, Move, way=place_ref(way.place))


def _leave(sight: Sight) -> Iterator[Offer]:
    """Not before the first step, when a slip of the thumb would waste the delve."""
    if sight.view.hero.counters.ensnared or sight.light == FULL_TORCH:
        return
    way_out = sight.way_out
    label = f"🚪 Leave · {len(way_out)} light" if way_out else "🚪 Leave"
    if any(passage.perils for passage in way_out):
        label += " ⚠️"
    spare = sight.light - len(way_out)
    yield (
        GIVE_UP if spare < 0 else offer(label, Leave, "success" if spare <= LOW_LIGHT else "plain")
    )


def _lure(sight: Sight) -> Iterator[Offer]:
    """Waiting is worth it with a trap set, and a creature near enough to come."""
    room = sight.view.room
    if not room.creatures and any(t.setter and t.armed for _, t in room.traps) and sight.stalkers:
        yield _wait(sight.view)


def _wait(view: View) -> Offer:
    return offer(f"⏳ Wait · {view.hero.points} light", EndTurn)
