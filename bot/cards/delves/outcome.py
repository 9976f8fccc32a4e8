"""How a delve ended, and whose traps it met: for the member, and for the channel."""

from collections.abc import Iterator, Mapping, Sequence

from bot import requests
from bot.cards import words
from bot.cards.card import Card, Offer, Tone
from bot.cards.delves.chart import CHESTS
from bot.cards.delves.season import DELVE, STANDINGS, standing_line, who, whose
from bot.cards.narration import Telling
from bot.cards.text import escape, plural
from bot.rules.delves.leaving import DelveEnded
from bot.rules.delves.state import Ending, Meeting, Moment, delve_in
from bot.rules.world import Hero, Reader
from bot.service.delves import Standing
from bot.store.delves import Fate

_MOMENTS: dict[str, str] = CHESTS | {
    "disarmed": "🔧",
    "dodged": "💨",
    "caught": "💥",
    "set": "🪤",
    "mauled": "🩸",
    "slew": "⚔️",
    "slew warden": "👹",
}

_ENDINGS: dict[Ending, tuple[str, str]] = {
    "out": ("🚪", "got out with"),
    "down": ("💀", "went down, and kept"),
    "dark": ("🌑", "ran out of light, and kept"),
    "gave up": ("🏳️", "gave up, and kept"),
    "season": ("⌛", "was still inside when the season ended, and kept"),
}

Fates = Mapping[int, Fate]
"""By trap. One that was erased with its setter is missing."""


def meeting_lines(met: Sequence[Meeting], fates: Fates, delve: int) -> Iterator[str]:
    """`delve` is this one's id. Only the first to meet a trap pays or is paid."""
    for meeting in met:
        fate = fates.get(meeting.trap_id)
        setter = fate.setter if fate else None
        trap = f"{whose(setter)} {escape(meeting.name)}"
        paid = fate is not None and fate.met_in == delve
        if meeting.outcome == "sprang":
            hits = plural(meeting.hits, "hit") if meeting.hits else "no harm"
            yield f"🪤 Sprang {trap}: {hits}" + (
                f", and {who(setter)} earns {meeting.pay} gold." if paid else "."
            )
        elif meeting.outcome == "disarmed":
            yield f"🔧 Disarmed {trap}" + (
                f", for {meeting.pay} gold on the score." if paid else "."
            )
        else:
            yield f"🪙 Set off {trap} with a coin."


def _headline(world: Reader, ended: DelveEnded) -> str:
    name = escape(world.name_of(ended.hero) or "")
    hero = f"**{name}** the {world.get(Hero, ended.hero).archetype}"
    lost = f" of {ended.haul}" if ended.kept < ended.haul else ""
    return f"{hero} {_ENDINGS[ended.ending][1]} **{ended.kept}{lost} gold**."


def _strip(story: Sequence[Moment], ending: Ending) -> str:
    return "".join(_MOMENTS[moment] for moment in story) + _ENDINGS[ending][0]


def last_panel(world: Reader, ended: DelveEnded, said: Telling, standing: Standing) -> Card:
    delve = delve_in(world)
    body = [*said.body, ""] if said.body else []
    body.append(_strip(delve.story, ended.ending))
    if left := ended.left:
        where = f"{left.way} of {world.room(left.room).name}"
        size = words.trap_size(left.trap)
        body.append(f"🪤 Your {left.trap.name} ({size}) waits for the others, {where}.")
    elif delve.practice:
        body.append("That was practice: nothing is kept.")
    else:
        body.append("You left no trap. One that you craft or reset on a way stays, and can pay.")
    again = "🔦 Delve again" if standing.delves_left else "Practise"
    return Card(
        _headline(world, ended),
        "🔦 The delve is over",
        [*body, standing_line(standing)],
        tone=Tone.GOOD if ended.ending == "out" else Tone.HARM,
        offers=[Offer(again, requests.Delve(), "primary"), STANDINGS],
        private=True,
        in_place=True,
    )


def public_line(world: Reader, ended: DelveEnded, fates: Fates, delve: int) -> Card:
    """It does not say whether a trap was left."""
    story = [moment for moment in delve_in(world).story if moment != "set"]
    lines = [_headline(world, ended), _strip(story, ended.ending)]
    lines += meeting_lines(delve_in(world).met, fates, delve)
    return Card("\n".join(lines), offers=[DELVE, STANDINGS], in_channel=True)
