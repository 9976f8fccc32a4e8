"""Menus of everything that a hero can do."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bot import requests
from bot.cards import offers, words
from bot.cards.card import MENU_SIZE, Card, Menu, Offer, page_turns
from bot.cards.offers import offer
from bot.cards.room import room_title, status, wait_lines
from bot.cards.text import escape
from bot.rules.core.request import REST_OF_TURN, Request
from bot.rules.party.together import Assist, Follow
from bot.rules.sight import targets
from bot.rules.sight.targets import item_ref, place_name, place_ref
from bot.rules.sight.view import Figure, View, namesakes
from bot.rules.time.camping import Camp, bar_to_camping
from bot.rules.traps.disarming import Reset
from bot.rules.traps.searching import Search
from bot.rules.treasure.gear import Drop, Equip, Give, Take, Use, too_precious
from bot.rules.world import Goods, Trap, goods
from bot.rules.world.items import count

MAX_PAGES = 100
"""Nobody leafs further, and a pack and a room can have millions of pairings."""

_GLANCES = (
    offers.LOOK,
    Offer("Hero", requests.Sheet()),
    Offer("Map", requests.Map()),
    Offer("Recap", requests.Recap()),
    Offer("Help", requests.Help()),
)


def more_card(view: View, name: str, page: int) -> Card:
    """Each page has the next stretch of all three menus. Nothing past it is worked out."""
    card = Card(
        f"What will {escape(name)} do?",
        room_title(view.room),
        wait_lines(view),
        footer=status(view, name),
        private=True,
        in_place=True,
    )
    if (only := offers.hampered(view)) is not None:
        return card.but(offers=[*only, *_GLANCES])
    page = min(page, MAX_PAGES - 1)
    wanted = (page + 1) * MENU_SIZE + 1
    parting = "Follow, assist, give or drop…" if len(view.room.heroes) > 1 else "Drop…"
    groups = {
        "In this room…": _first(wanted, _in_the_room(view)),
        "Use, equip, set or probe…": _first(wanted, _with_the_pack(view)),
        parting: _first(wanted, _with_others(view)),
    }
    pages = min(-(-max(1, *map(len, groups.values())) // MENU_SIZE), MAX_PAGES)
    page = min(page, pages - 1)
    start = page * MENU_SIZE
    menus = [Menu(prompt, group[start : start + MENU_SIZE]) for prompt, group in groups.items()]
    turns = page_turns(page, pages, lambda to: requests.More(page=to))
    return card.but(
        offers=[*_buttons(view), *_GLANCES, *turns], menus=[menu for menu in menus if menu.offers]
    )


def _first(most: int, among: Iterable[Offer]) -> list[Offer]:
    """Each request once. Things that only their descriptions tell apart are numbered."""
    found: dict[Request, Offer] = {}
    labels = Counter[str]()
    for each in among:
        if each.request in found:
            continue
        labels[each.label] += 1
        if labels[each.label] > 1:
            each = each._replace(label=f"{each.label} #{labels[each.label]}")
        found[each.request] = each
        if len(found) == most:
            break
    return list(found.values())


def _buttons(view: View) -> Iterator[Offer]:
    if view.waiting:
        return
    if view.hero.trapping:
        yield Offer("🪤 Craft", requests.Workbench())
    if not bar_to_camping(view):
        yield Offer("⛺ Camp", Camp())
    yield offers.END_TURN


def _in_the_room(view: View) -> Iterator[Offer]:
    yield from offers.riddles(view)
    if not view.waiting:
        yield from _deeds(view)
    for ref, (name,), _ in targets.to_examine(view):
        yield offer(f"📜 Look at {name}", requests.Look, at=ref)
    if len(view.room.items) > 1:
        yield offers.TAKE_ALL
    twins = view.room.namesake_traps
    for item in view.room.items:
        yield offer(f"Take {words.item_label(item)}", Take, item=item_ref(item))
    for place, trap in view.room.traps:
        if trap.portable:
            label = f"Take {words.trap_label(trap, place, twins)}"
            yield offer(label, Take, item=item_ref(trap))


def _deeds(view: View) -> Iterator[Offer]:
    """What there is to do in the room that costs a point."""
    yield offers.SEARCH
    yield offer("Search for the rest of the turn", Search, attempts=REST_OF_TURN)
    for deeds in (offers.rescues, offers.features, offers.moves, offers.disarms, offers.chests):
        yield from deeds(view)
    for door in offers.locked_doors(view):
        yield from offers.unlocks(view, door, f" {place_name(door.place)}")
    yield from offers.attacks(view)
    twins = view.room.namesake_traps
    for ref, _, (place, trap) in targets.to_reset(view):
        yield offer(f"Reset {words.trap_label(trap, place, twins)}", Reset, trap=ref)
    upgradable = targets.to_upgrade(view) if view.hero.trapping else []
    twins = namesakes(target.thing.trap for target in upgradable)
    for ref, _, (place, trap) in upgradable:
        label = f"Upgrade {words.trap_label(trap, place, twins)}"
        yield offer(label, requests.Workbench, trap=ref)


def _with_the_pack(view: View) -> Iterator[Offer]:
    hero = view.hero
    if count(hero.pack, goods.POTION):
        if hero.health < hero.max_health:
            yield offer("🧪 Drink a potion", Use, item=goods.POTION)
        for ref, _, friend in targets.hurt_allies(view):
            label = f"🧪 Use a potion on {words.figure_label(friend)}"
            yield offer(label, Use, item=goods.POTION, player=ref)
    for ref, _, item in targets.to_equip(view):
        yield offer(f"Equip {words.item_label(item)}", Equip, item=ref)
    if not view.waiting:
        yield from _probes(view)
        yield from settings(view, _carried_traps(view))


def _probes(view: View) -> Iterator[Offer]:
    """With one of whatever the hero has most of, and would not miss."""
    hero = view.hero
    stacks = [item for item in hero.pack if isinstance(item, Goods) and not item.description]
    spare = [s for s in stacks if s.name != goods.POTION and not too_precious(hero, s)]
    if not spare:
        return
    probe = max(spare, key=lambda stack: stack.count)
    places = [way.place for way in view.room.ways]
    places += [c.place for c in view.room.chests if not c.opened and any(t.armed for t in c.traps)]
    for place in places:
        label = f"Probe {place.name} with {words.item_name(probe.but(count=1))}"
        yield offer(label, Drop, item=item_ref(probe), way=place_ref(place))


def _carried_traps(view: View) -> list[Trap]:
    return [item for item in view.hero.pack if isinstance(item, Trap)]


def settings(view: View, traps: Iterable[Trap]) -> Iterator[Offer]:
    """Each place here that these carried traps could be set."""
    twins, places = namesakes(_carried_traps(view)), targets.places(view)
    for trap in traps:
        name = words.trap_label(trap, None, twins)
        for ref, (place,), _ in places:
            yield offer(f"Set {name}: {place}", Drop, item=item_ref(trap), way=ref)


def _with_others(view: View) -> Iterator[Offer]:
    hero, allies = view.hero, targets.allies(view)
    if hero.follows:
        yield offer("Stop following", Follow, stop=True)
    here = {figure.id: figure for figure in view.room.heroes}
    for ref, _, ally in allies:
        if ally.id != hero.follows and _leads_on(ally, hero.id, here):
            yield offer(f"👣 Follow {ally.called}", Follow, hero=ref)
        if ally.health and not (ally.assisted or view.waiting):
            yield offer(f"🤝 Assist {ally.called}", Assist, hero=ref)
    for ref, _, item in targets.carried(view):
        name = words.item_label(item)
        if len(allies) == 1:
            yield offer(
                f"Give {allies[0].thing.called} {name}", Give, item=ref, player=allies[0].ref
            )
        elif allies:
            yield offer(f"Give {name} to…", Give, item=ref)
        if not isinstance(item, Trap):
            yield offer(f"Drop {name}", Drop, item=ref)


def _leads_on(ally: Figure, hero: str, here: dict[str, Figure]) -> bool:
    """Whether following them could not bring the line round to the hero."""
    for _ in here:
        if ally.follows == hero:
            return False
        if ally.follows not in here:
            break
        ally = here[ally.follows]
    return True
