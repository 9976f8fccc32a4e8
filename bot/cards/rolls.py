"""Rolls as lines that anyone can check: who rolled, with what, and what was needed."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from bot.cards.dice import Look, die
from bot.cards.text import escape, percent, plural
from bot.rules import odds
from bot.rules.core.dice import Percentile, Pool, Term, Terms

PASSED, FAILED = "✅", "❌"

_MEASURED = ("Strength", "Dexterity")
"""A percentage names these as the sheet does."""


def pool_lines(who: str, roll: Pool, *, chance: bool = True) -> str:
    """`who` is markdown. Leave out the chance where the roll is only one part of the deed."""
    notes = [_count(roll), f"needed {roll.needed}"]
    if chance:
        notes.append(_chance(len(roll.faces), roll.success_on, roll.ones_cancel, roll.needed))
    return f"{mark(roll)} **{who}** · {sources(roll)}\n{faces(roll)}\n{' · '.join(notes)}"


def pool_line(roll: Pool, label: str = "") -> str:
    """One more try at a roll that has been spelled out already."""
    return " ".join(filter(None, [mark(roll), label, faces(roll), _short_count(roll)]))


def percentile_lines(who: str, roll: Percentile) -> str:
    working = _added(roll.terms, _in_percent) or f"{roll.chance}%"
    needed = f"needed {roll.chance} or less · {chance_of(Fraction(roll.chance, 100))}"
    return f"{mark(roll)} **{who}** · {working}\n{_d100(roll)} · {needed}"


def percentile_line(roll: Percentile) -> str:
    return f"{mark(roll)} {_d100(roll)}"


def mark(roll: Pool | Percentile) -> str:
    return PASSED if roll.passed else FAILED


def chance_of(chance: Fraction | float) -> str:
    return f"{percent(chance)} chance"


def sources(roll: Pool) -> str:
    """As in `Dexterity 5 + proficiency 1`. Rolls from before terms were kept have none."""
    return in_dice(roll.terms) or plural(len(roll.faces), "die", "dice")


@lru_cache(maxsize=1024)
def in_dice(terms: Terms) -> str:
    return _added(terms, lambda term: f"{escape(term.name)}\u00a0{abs(term.amount)}")


def _in_percent(term: Term) -> str:
    if term.name in _MEASURED:
        return f"{term.name}\u00a0{term.amount}"
    return f"{abs(term.amount)}%\u00a0{escape(term.name)}".strip()


def _added(terms: Terms, worded: Callable[[Term], str]) -> str:
    signed = (f"{'−' if term.amount < 0 else '+'} {worded(term)}" for term in terms)
    return " ".join(signed).removeprefix("+ ")


def faces(roll: Pool) -> str:
    return bytes(roll.faces).decode().translate(_looks(roll.success_on, roll.ones_cancel))


@lru_cache
def _looks(success_on: int, ones_cancel: bool) -> dict[int, str]:
    def look(face: int) -> Look:
        if face >= success_on:
            return "success"
        return "cancel" if ones_cancel and face == 1 else "plain"

    return {face: die(6, face, look(face)) for face in range(1, 7)}


def _d100(roll: Percentile) -> str:
    return f"d100 {die(100, roll.face)}= **{roll.face}**"


def _count(roll: Pool) -> str:
    counted = plural(roll.successes, "success", "successes")
    if not roll.cancelled:
        return f"**{counted}**"
    return f"{counted} − {plural(roll.cancelled, 'one')} {_leaves(roll)}"


def _short_count(roll: Pool) -> str:
    if not roll.cancelled:
        return f"**{roll.net}**"
    return f"{roll.successes} − {roll.cancelled} {_leaves(roll)}"


def _leaves(roll: Pool) -> str:
    return f"{'=' if roll.successes >= roll.cancelled else 'leaves'} **{roll.net}**"


@lru_cache(maxsize=1024)
def _chance(dice: int, success_on: int, ones_cancel: bool, needed: int) -> str:
    return chance_of(odds.pass_chance(dice, success_on, ones_cancel, needed))
