"""Heroes coming, going and learning."""

from bot.cards import words
from bot.cards.beats import Beat, Voice, beat
from bot.cards.card import Tone
from bot.cards.rolls import chance_of
from bot.cards.text import escape
from bot.rules.party.archetypes import CUSTOM
from bot.rules.party.heroes import Joined, Notified, Retired, Woke
from bot.rules.party.lessons import Learned
from bot.rules.party.moving import Halted, Moved, Ventured


@beat.register
def joined(event: Joined, voice: Voice) -> Beat:
    title = "" if event.archetype == CUSTOM else f" the {event.archetype}"
    show = [] if event.geared else ["Empty-handed: starting gear comes once a dungeon."]
    if event.namesake:
        show.append("That name was taken, so it has a number. `/hero rename:` changes it.")
    return Beat(f"{voice.hero(event.hero)}{title} enters the dungeon.", "\n".join(show), Tone.GOOD)


@beat.register
def retired(event: Retired, voice: Voice) -> Beat:
    return Beat(f"{voice.hero(event.hero)} retires, and climbs back to daylight.")


@beat.register
def woke(event: Woke, voice: Voice) -> Beat:
    say = f"{voice.hero(event.hero)} wakes in {escape(event.room)}, healed"
    return Beat(say + (f" and {event.gold_lost} gold poorer." if event.gold_lost else "."))


@beat.register
def learned(event: Learned, voice: Voice) -> Beat:
    skill = "trap proficiency" if event.skill == "traps" else "lockpicking"
    say = f"{voice.hero(event.hero)} reaches {skill} {event.level}."
    return Beat(say, f"⭐ {say}", Tone.GOOD, 0)


@beat.register
def ventured(event: Ventured, voice: Voice) -> Beat:
    return Beat("", f"Needs {event.rolls} rolls in a row: {chance_of(event.chance)}.")


@beat.register
def moved(event: Moved, voice: Voice) -> Beat:
    goes = f"{voice.hero(event.hero)} goes {words.toward(event.way)}"
    if event.room is None:
        return Beat(f"{goes} and gets through.", "What lies beyond is not on the map.", weight=2)
    return Beat(f"{goes} to {escape(event.room)}.", weight=2)


@beat.register
def halted(event: Halted, voice: Voice) -> Beat:
    say = f"{voice.hero(event.hero)} is still in {escape(event.room)}."
    return Beat(say, f"🛑 {say}", weight=0)


@beat.register
def notified(event: Notified, voice: Voice) -> Beat:
    return Beat("Pings are on for you in this dungeon." if event.on else "Pings are off.")
