"""Attacks, by heroes, creatures and traps."""

from bot.cards import rolls, words
from bot.cards.beats import Beat, Voice, beat
from bot.cards.card import Tone
from bot.cards.text import listed, plural
from bot.rules import odds
from bot.rules.combat.harm import Struck


@beat.register
def struck(event: Struck, voice: Voice) -> Beat:
    victim, effects = voice.who(event.victim, first=True), _effects(event, voice)
    say = f"{victim} {effects or 'is unhurt'}."
    show = _working(event, voice)
    if effects:
        health = "" if voice.quick else f" Health {event.health}/{event.max_health}."
        show.append(f"🩸 {say}{health}")
    if event.by:
        attacker, whom = voice.who(event.by, first=True), voice.who(event.victim)
        blow = f"hits {whom} for {event.damage}" if event.damage else f"misses {whom}"
        say = f"{attacker} {blow}."
    if event.woken:
        woken = f"That wakes {voice.who(event.victim)}."
        say, show = f"{say} {woken}", [*show, woken]
    tone = Tone.HARM if event.victim.hero else Tone.GOOD
    return Beat(say, "\n".join(show), tone if effects else Tone.PLAIN, 3)


def _effects(event: Struck, voice: Voice) -> str:
    """As in `takes 2 damage and gains 2 poison counters`."""
    effects = [
        words.befalls(counter, event.counters[counter])
        for counter in words.AFFLICTIONS
        if event.counters[counter]
    ]
    if event.damage:
        more = "" if voice.first_time(event.victim) else " more"
        effects.insert(len(effects) if event.fall else 0, f"takes {event.damage}{more} damage")
    return listed(effects)


def _working(event: Struck, voice: Voice) -> list[str]:
    attack, guard = event.attack, event.guard
    attacker = voice.who(event.by, first=True) if event.by else "The trap"
    hits = max(0, attack.successes - guard.successes)
    chance = 1 - odds.hits(len(attack.faces), len(guard.faces), attack.success_on)[0]
    mark = "⚔️"
    if event.by and event.by.hero:
        mark = rolls.PASSED if hits else rolls.FAILED
    leaves = "=" if attack.successes >= guard.successes else "leaves"
    return [
        f"{mark} **{attacker}** · {rolls.sources(attack)} {rolls.faces(attack)}",
        f"🛡️ **{voice.who(event.victim, first=True)}** · {rolls.sources(guard)} "
        + rolls.faces(guard),
        f"{attack.successes} − {guard.successes} blocked {leaves} **{plural(hits, 'hit')}** · "
        f"{rolls.chance_of(chance)} to hit",
        *voice.idle_ones(attack, guard),
    ]
