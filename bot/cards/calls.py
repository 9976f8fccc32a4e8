"""A check that a GM has called for: one message, which fills in as the heroes roll."""

from collections.abc import Iterator

from bot.cards import rolls
from bot.cards.beats import Voice
from bot.cards.card import Card, Offer, Tone
from bot.cards.text import escape, listed, plural
from bot.rules import odds
from bot.rules.party.calls import AnswerCall, Call, RollTheRest
from bot.rules.world import Reader


def check_name(measure: str, reason: str, *, secret: bool = False) -> str:
    """Markdown, as in `a Strength check (lift the grate)`."""
    why = f" ({escape(reason)})" if reason else ""
    return f"a {'secret ' if secret else ''}{measure.capitalize()} check{why}"


def outcome(call: Call, voice: Voice) -> str:
    """As in `Ann and Bob pass; Cy fails.`"""
    clauses = []
    for passed, verbs in ((True, ("passes", "pass")), (False, ("fails", "fail"))):
        if names := [voice.hero(hero) for hero, roll in call.rolls if roll.passed is passed]:
            clauses.append(f"{listed(names)} {verbs[0] if len(names) == 1 else verbs[1]}")
    return f"{'; '.join(clauses) or 'Nobody rolled'}."


def rolled_lines(call: Call, voice: Voice) -> Iterator[str]:
    if call.opposition:
        who, roll = voice.who(call.opposition.who), call.opposition.roll
        to_beat = f"**{plural(roll.net, 'success', 'successes')}** to beat"
        yield f"⚔️ **{who}** · {rolls.sources(roll)}\n{rolls.faces(roll)} {to_beat}"
    for hero, roll in call.rolls:
        yield rolls.pool_lines(voice.hero(hero), roll)
        yield from voice.idle_ones(roll)


def call_card(world: Reader, call: Call, user: int) -> Card:
    """It pings those who are yet to roll, and at the end any GM who has asked for pings."""
    voice, awaited = Voice(world.name_of), call.awaited(world)
    title = f"🎲 {call.measure.capitalize()} check"
    card = Card("", title, list(rolled_lines(call, voice)), in_place=True)
    if not awaited:
        card.line = f"{escape(call.reason) or call.measure.capitalize()}: {outcome(call, voice)}"
        card.tone = Tone.GOOD if any(roll.passed for _, roll in call.rolls) else Tone.MISS
        gms = (p.user for p in world.players.values() if p.gm and p.notify)
        return card.but(pings=[gm for gm in gms if gm != user])
    for hero in awaited:
        check = call.challenge.check_for(hero)
        chance = rolls.chance_of(odds.all_pass((check,), world.dungeon.rules.success_on))
        waiting = f"⏳ **{voice.hero(hero.id)}** · {rolls.in_dice(check.terms)} · {chance}"
        card.body = [*card.body, waiting]
    players = filter(None, (world.player_of(hero.id) for hero in awaited))
    return card.but(
        line=f"The GM calls for {check_name(call.measure, call.reason)}.",
        footer=f"Needs {plural(call.challenge.need, 'success', 'successes')} · costs no points",
        offers=[
            Offer("🎲 Roll", AnswerCall(call=call.id), "primary"),
            Offer("GM: roll for the rest", RollTheRest(call=call.id)),
        ],
        pings=[player.user for player in players],
    )
