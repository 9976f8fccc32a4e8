"""Telling events: each is a beat, with a sentence to say and its dice and figures to show."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Set
from functools import singledispatch
from itertools import groupby
from typing import NamedTuple

from bot.cards import rolls, words
from bot.cards.card import Tone
from bot.cards.text import counted, escape
from bot.rules.core.dice import Percentile, Pool
from bot.rules.core.events import Event, Who
from bot.rules.sight.view import NAMELESS
from bot.rules.world import Trap

MAX_SAID = 4

_UNCANCELLED = "Ones do not cancel in this roll."


class Beat(NamedTuple):
    say: str
    show: str = ""
    tone: Tone = Tone.PLAIN
    weight: int = 1
    """How much it belongs in the plain line. At 0 it is only shown."""
    settles: bool = False
    """A success, which makes the failed tries before it not worth saying."""
    tally: str = ""
    """A running count, of which only the last is shown."""


class Voice:
    """Who is who in one telling, and what it has explained already."""

    def __init__(
        self,
        name_of: Callable[[str], str | None],
        *,
        quick: bool = False,
        namesakes: Set[str] = frozenset(),
    ) -> None:
        self._name_of = name_of
        self._told: set[Hashable] = set()
        self._last_roll: Hashable = None
        self.quick = quick
        self.namesakes = namesakes
        """The names that several traps here share."""
        self.subject = "A player"
        """The user whom a GM's order is about. The journal does not keep it."""

    def hero(self, hero_id: str) -> str:
        return escape(self._name_of(hero_id) or NAMELESS)

    def who(self, who: Who, *, first: bool = False) -> str:
        """`first` is for the start of a sentence."""
        if who.hero:
            return self.hero(who.hero)
        return words.someone(who.creature or NAMELESS, first=first)

    def trap(self, trap: Trap) -> str:
        return words.the(words.trap_name(trap, self.namesakes))

    def first_time(self, of: Hashable) -> bool:
        """Whether this is new to the telling. From now on it is not."""
        new = of not in self._told
        self._told.add(of)
        return new

    def roll(self, who: str, roll: Pool, *, chance: bool = True) -> str:
        """A check in full, or in one line if it is another try at one above it."""
        kind = (who, roll.terms, len(roll.faces), roll.needed)
        last, self._last_roll = self._last_roll, kind
        if self.first_time(kind):
            return "\n".join([rolls.pool_lines(who, roll, chance=chance), *self.idle_ones(roll)])
        if kind == last:
            return rolls.pool_line(roll)
        return rolls.pool_line(roll, f"{who} · {roll.terms[0].name}" if roll.terms else who)

    def idle_ones(self, *pools: Pool) -> list[str]:
        """A note for the first 1 in the telling that takes nothing away."""
        idle = any(1 in pool.faces and not pool.ones_cancel for pool in pools)
        return [_UNCANCELLED] if idle and self.first_time(_UNCANCELLED) else []

    def percentile(self, who: str, roll: Percentile) -> str:
        kind = (who, roll.terms, roll.chance)
        last, self._last_roll = self._last_roll, kind
        return rolls.percentile_line(roll) if kind == last else rolls.percentile_lines(who, roll)


@singledispatch
def beat(event: Event, voice: Voice) -> Beat:
    raise NotImplementedError(f"{type(event).__name__} has no wording")


class Telling(NamedTuple):
    line: str
    body: list[str]
    tone: Tone


def tell(events: Iterable[Event], voice: Voice) -> Telling:
    """The plain line takes the weightiest sentences, in the order that they happened."""
    beats = [beat(event, voice) for event in events]
    said = [b for b in _worth_saying(beats) if b.weight]
    if len(said) > MAX_SAID:
        chosen = sorted(said, key=lambda b: -b.weight)[:MAX_SAID]
        said = [b for b in said if any(b is each for each in chosen)]
    tones = {b.tone for b in beats}
    tone = next((t for t in (Tone.HARM, Tone.GOOD, Tone.MISS) if t in tones), Tone.PLAIN)
    line = " ".join([b.say for b in said] or [b.say for b in beats[:MAX_SAID] if b.say])
    return Telling(line, list(_shown(beats)), tone)


def _shown(beats: list[Beat]) -> Iterator[str]:
    """A failure's tally is dropped, like its sentence, if a later try succeeded."""
    settled = any(b.settles for b in beats)
    last_tally = next((b for b in reversed(beats) if b.tally), None)
    for b in beats:
        if b.show:
            yield b.show
        if b is last_tally and not (settled and b.tone is Tone.MISS):
            yield b.tally


def retell(events: Iterable[Event], voice: Voice) -> list[str]:
    """Every sentence and no dice, a few to a line."""
    said = [b.say for b in _worth_saying([beat(event, voice) for event in events])]
    return [" ".join(said[at : at + MAX_SAID]) for at in range(0, len(said), MAX_SAID)]


def _worth_saying(beats: list[Beat]) -> list[Beat]:
    """A failed try is said once, and not at all if a later one succeeded.

    Anything else that happens several times running is said once, with a count.
    """
    settled = any(b.settles for b in beats)
    said = (b for b in beats if b.say and not (settled and b.tone is Tone.MISS))
    once = {b.say if b.tone is Tone.MISS else at: b for at, b in enumerate(said)}.values()
    return [_counted(list(run)) for _, run in groupby(once, key=lambda b: b.say)]


def _counted(run: list[Beat]) -> Beat:
    return run[0]._replace(say=counted(run[0].say, len(run)))
