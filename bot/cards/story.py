"""The journal, retold: the GM's log and recap, and what an undo takes back."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from bot import requests
from bot.cards.card import Card, Offer, length, paged
from bot.cards.narration import Voice, retell
from bot.cards.secrets import secret
from bot.cards.text import counted, when
from bot.rules.core.events import Event, Told
from bot.rules.core.model import HOUR
from bot.rules.gm.order import Undo
from bot.rules.party.heroes import Notified
from bot.rules.time.turns import TurnEnded
from bot.rules.traps.searching import Glimpsed
from bot.rules.world import Reader
from bot.store.formats import Entry
from bot.store.journal import Page

MAX_EVENTS = 60
"""Of one entry. A round among thousands has far more than anyone would read."""

_BOOKKEEPING = (Glimpsed, TurnEnded, Notified)


def is_public(world: Reader, told: Told) -> bool:
    """Whether a player has heard of it. What only an NPC saw is the GM's."""
    return told.witnesses is None or any(map(world.player_of, told.witnesses))


def _sentences(events: Sequence[Event], voice: Voice) -> list[str]:
    lines = retell(events[:MAX_EVENTS], voice)
    return [*lines, "…and more of the same."] if events[MAX_EVENTS:] else lines


def _struck_out(lines: Sequence[str]) -> list[str]:
    return [f"~~{line}~~" for line in lines]


def _retold(entry: Entry, events: Sequence[Event], voice: Voice) -> list[str]:
    lines = _sentences(events, voice)
    if entry.undone and lines:
        first, *rest = _struck_out(lines)
        return [f"Undone: {first}", *rest]
    return lines


def _story(told: Sequence[tuple[Entry, list[str]]]) -> list[str]:
    """What happened several times running is said once, with a count."""
    return [counted(line, len(list(run))) for line, run in groupby(_dated(told))]


def _dated(told: Sequence[tuple[Entry, list[str]]]) -> Iterator[str]:
    """Oldest first, with the time above each sitting."""
    last = None
    for entry, lines in reversed(told):
        if lines:
            if last is None or entry.at - last > HOUR // 4:
                yield f"**{when(entry.at)}**"
            last = entry.at
            yield from lines


def story_lines(world: Reader, entries: Sequence[Entry], hero: str | None) -> list[str]:
    """What a hero saw of these entries, which are newest first. With no hero, all of it."""
    voice = Voice(world.name_of)
    return _story([(entry, _retold(entry, _seen(entry, hero), voice)) for entry in entries])


def _seen(entry: Entry, hero: str | None) -> list[Event]:
    """A turn's end is news to a player only if nothing else happened."""
    if hero is None:
        return [told.event for told in entry.told]
    events = [told.event for told in entry.told if told.reaches(hero)]
    return [event for event in events if not isinstance(event, TurnEnded)] or events


def story_since(world: Reader, page: Page, since: int, space: int) -> tuple[list[str], int | None]:
    """As much of the latest story as fits, and the number of the entry before it if it is news."""
    voice, told = Voice(world.name_of), list[tuple[Entry, list[str]]]()
    for entry in takewhile(lambda entry: entry.at >= since, page.entries):
        events = [t.event for t in entry.told if not isinstance(t.event, _BOOKKEEPING)]
        lines = _retold(entry, events, voice)
        space -= sum(length(line) + 1 for line in lines)
        if space < 0:
            return _story(told), entry.seq
        told.append((entry, lines))
    return _story(told), page.earlier if len(told) == len(page.entries) else None


def log_card(world: Reader, page: Page, asked: requests.Log) -> Card:
    body, buttons = story_lines(world, page.entries, None), []
    if page.earlier:
        buttons.append(Offer("◀ Earlier", requests.Log(up_to=page.earlier)))
    if asked.up_to:
        buttons.append(Offer("Latest", requests.Log()))
    line = "The journal, secret rolls included." if body else "Nothing has happened yet."
    card = secret(line, "📜 Log", body).but(offers=buttons, in_place=bool(asked.up_to))
    newest = page.entries[0].seq if page.entries else 0
    return paged(card, asked.page, lambda to: requests.Log(up_to=newest, page=to))


def _whose(entry: Entry | None, voice: Voice) -> str:
    return f"{voice.hero(entry.hero)}'s action" if entry and entry.hero else "the latest action"


def ask_undo_card(world: Reader, seq: int, entry: Entry | None) -> Card:
    voice, told = Voice(world.name_of), entry.told if entry else ()
    unheard = bool(told) and not any(is_public(world, each) for each in told)
    who_hears = "The players never heard of it." if unheard else "The channel will be told."
    lines = _sentences([each.event for each in told], voice)[:4] or ["(No longer kept.)"]
    card = secret(f"Take back {_whose(entry, voice)}? {who_hears}", "↩️ Undo", lines)
    return card.but(offers=[Offer("Undo", Undo(entry=seq, secret=unheard), "danger")])


def undone_card(world: Reader, entry: Entry | None, action: Undo) -> Card:
    """The channel hears again only what it heard before."""
    voice, told = Voice(world.name_of), entry.told if entry else ()
    events = [each.event for each in told if action.secret or is_public(world, each)]
    lines = _struck_out(_sentences(events, voice)[:4])
    if action.secret:
        again = [Offer("Undo another…", requests.AskUndo())]
        return secret("Taken back.", body=lines).but(offers=again, in_place=True)
    return Card(f"↩️ The GM takes back {_whose(entry, voice)}.", body=lines, in_channel=True)
