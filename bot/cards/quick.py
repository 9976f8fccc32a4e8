"""The card for a quick roll, and asking whose numbers to roll."""

from collections.abc import Iterator, Sequence

from bot.cards import offers
from bot.cards.card import Card, Offer, Tone
from bot.cards.characters import SAVE_ONE, number_name
from bot.cards.forms import finishing, form_for
from bot.cards.narration import Voice, tell
from bot.cards.refusals import notice
from bot.cards.results import TITLES
from bot.cards.text import escape, listed
from bot.requests import Fill
from bot.rules import quick
from bot.rules.characters import EditCharacter, NumbersNeeded
from bot.rules.core.events import Event
from bot.rules.core.request import HeroAction


def quick_card(
    roll: quick.QuickRoll, happened: Sequence[Event], name: str, *, has_hero: bool
) -> Card:
    real = roll.for_real()
    line, body, tone = tell(happened, Voice(lambda _: name if real else "The victim", quick=True))
    buttons = [Offer("Again", roll, "primary"), *_next_steps(roll, tone)]
    if real and has_hero:
        line = f"Quick roll: nothing changed in the dungeon. {line}"
        buttons.append(Offer("Do it for real", real))
    title = f"{TITLES[type(real)]} · quick roll" if real else "💥 A trap goes off"
    return Card(line, title, body, tone=tone, offers=buttons)


def _next_steps(roll: quick.QuickRoll, tone: Tone) -> Iterator[Offer]:
    match roll:
        case quick.QuickSearch() if tone is Tone.GOOD and roll.for_a_character:
            yield Offer("🔧 Disarm", quick.QuickDisarm())
            yield Offer("🔧 Disarm, if rigged", quick.QuickDisarm(rigged=True))
        case quick.QuickPick() | quick.QuickForce() if tone is Tone.MISS:
            yield Offer(f"Try {quick.MAX_TRIES} times", roll.but(attempts=quick.MAX_TRIES))
        case quick.QuickDisarm() | quick.QuickWork() if tone is Tone.HARM:
            kind = roll.kind if isinstance(roll, quick.QuickWork) else None
            yield Offer("💥 Roll its attack", Fill(form=quick.Spring.button_name, kind=kind))


def whose_numbers_card(action: HeroAction, *, can_host: bool) -> Card:
    """For a bare command, with neither a dungeon nor a saved character to give it numbers."""
    line, buttons = "Whose numbers? Save a character once, and it rolls in any channel.", [SAVE_ONE]
    if form := form_for(action):
        line += " Or enter numbers for this roll alone."
        buttons.append(Offer("Enter numbers", form))
    if can_host:
        buttons.append(offers.START)
    return notice(line, *buttons).but(refused=True)


def numbers_needed_card(needed: NumbersNeeded, roll: quick.QuickRoll, *, in_dungeon: bool) -> Card:
    """For a character that lacks some, or a roll that was typed with too few."""
    needs, form = listed(needed.needs), finishing(roll)
    enter = [Offer("Enter numbers", form)] if form else []
    if character := needed.character:
        names = listed(map(number_name, needed.needs), "or")
        add = Offer(f"Edit {character.name}", EditCharacter(name=character.name), "primary")
        card = notice(f"{escape(character.name)} has no {names} saved.", add, *enter)
    elif in_dungeon and roll.to and roll.for_a_character:
        card = notice(
            "What your hero does in this dungeon cannot be rolled to one person. "
            "For dice that change nothing, give `to` to `/roll`."
        )
    elif in_dungeon or not roll.for_a_character:
        card = notice(f"This quick roll also needs {needs}.", *enter)
    else:
        line = f"That needs your {needs}. Save a character once, to roll it anywhere."
        card = notice(line, SAVE_ONE, *enter)
    return card.but(refused=True)
