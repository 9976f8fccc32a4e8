"""A room and a hero, as a player sees them."""

from collections.abc import Iterator, Sequence

from bot.cards import words
from bot.cards.card import pages
from bot.cards.text import escape, listed, plural, when
from bot.rules.sight.view import Figure, RoomView, View
from bot.rules.traps.disarming import tool_lacking
from bot.rules.world import Lock

_A_LINE = 8


def room_title(room: RoomView) -> str:
    return escape(room.name) + (f" · level {room.level}" if room.level > 1 else "")


def room_lines(room: RoomView, viewer: str | None = None) -> Iterator[str]:
    yield from words.prose(room.description)
    yield from _figures("👹", room.creatures)
    for description in dict.fromkeys(creature.description for creature in room.creatures):
        yield from words.prose(description)
    namesakes = room.namesake_traps
    yield from (words.trap_line(trap, place, namesakes) for place, trap in room.traps)
    for feature in room.features:
        yield f"{'✋' if feature.usable else '▫️'} **{escape(feature.name)}**"
        yield from words.prose(feature.description)
    for chest in room.chests:
        state = words.lock_note(chest.lock) if chest.lock else "open" if chest.opened else "closed"
        yield f"{'🔒' if chest.lock else '📦'} **{escape(chest.name)}** · {escape(state)}"
        yield from words.prose(chest.description)
        yield from riddle_lines(chest.lock)
    yield from _in_lines("💰", [words.item_label(item) for item in room.items])
    for way in room.ways:
        notes = [way.leads_to, words.lock_note(way.lock) if way.lock else way.door and "door"]
        note = "".join(f" · {escape(note)}" for note in notes if note)
        yield f"{'🔒' if way.lock else words.arrow(way.name)} **{escape(way.name)}**{note}"
        yield from riddle_lines(way.lock)
    yield from _figures("🧍", [hero for hero in room.heroes if hero.id != viewer])


def riddle_lines(lock: Lock | None) -> list[str]:
    return [f"❓ {line}" for line in words.prose(lock.riddle) if line] if lock else []


def first_sight(room: RoomView, viewer: str | None = None) -> list[str]:
    first, *rest = pages(list(room_lines(room, viewer)))
    return [*first, "…and more besides, which `/look` shows."] if rest else first


def tool_lines(view: View) -> list[str]:
    """Why an armed trap here has no button, unless it is the hero's own."""
    theirs = (trap for _, trap in view.room.traps if trap.setter != view.hero.id)
    if any(trap.armed and tool_lacking(view.hero, trap) for trap in theirs):
        return ["🧰 Disarming a rigged trap takes a Trap Kit, and you have none."]
    return []


def wait_lines(view: View) -> list[str]:
    if view.wait_until:
        return [f"⏳ Your next turn starts {when(view.wait_until)}."]
    return ["⏳ Your points come back with the next round."] if view.waiting else []


def _figures(mark: str, figures: Sequence[Figure]) -> Iterator[str]:
    return _in_lines(mark, [words.figure_label(figure) for figure in figures])


def _in_lines(mark: str, labels: Sequence[str]) -> Iterator[str]:
    """A long list in several lines, so that it can be split between pages."""
    for at in range(0, len(labels), _A_LINE):
        yield f"{mark} {', '.join(map(escape, labels[at : at + _A_LINE]))}"


def room_summary(room: RoomView) -> str:
    """The room in one sentence, for the plain line."""
    counts = {
        ("creature", "creatures"): len(room.creatures),
        ("known trap", "known traps"): sum(t.armed or t.open_pit for _, t in room.traps),
        ("closed chest", "closed chests"): sum(not chest.opened for chest in room.chests),
        ("thing to take", "things to take"): len(room.items),
        ("way out", "ways out"): len(room.ways),
    }
    seen = listed(plural(count, *nouns) for nouns, count in counts.items() if count)
    return f"{escape(room.name)}: {seen or 'nothing to see'}."


def status(view: View, name: str) -> str:
    """Plain text for a footer."""
    hero = view.hero
    parts = [
        name,
        f"Action points {hero.points}/{view.rules.action_points}",
        f"Health {hero.health}/{hero.max_health}",
    ]
    if hero.assisted_by:
        parts.append("helped: +1 die")
    return " · ".join(parts + words.afflictions(hero.counters))
