"""The way in, and the season's standings."""

from collections.abc import Iterator, Sequence

from bot import requests
from bot.cards.card import Card, Offer, page_turns
from bot.cards.offers import START_DELVES
from bot.cards.refusals import explain, notice
from bot.cards.text import escape, listed, plural, when
from bot.rules.delves.heroes import HEROES
from bot.rules.delves.state import WhyNot
from bot.rules.world import Dungeon
from bot.rules.world.seasons import DAYS_A_SEASON
from bot.service.delves import Standing
from bot.service.seasons import Finish
from bot.store.delves import Fate, Score

PLACES_A_PAGE = 10
MOST_NEWS = 8

DELVE = Offer("🔦 Delve", requests.Delve(), "primary")
STANDINGS = Offer("🏆 Standings", requests.Leaderboard())

_BLURBS = (
    "🔓 **Burglar** disarms traps for gold and picks locks, but is weak in a fight.",
    "💪 **Brute** forces chests and slays creatures for their keys, but is clumsy.",
    "🪤 **Trapper** burns the warden for the vault's key, and leaves the worst traps.",
)
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

explain(
    {
        WhyNot.NO_DELVE: "That is for a delve, and you are not in one.",
        WhyNot.OVER: "That delve is over.",
        WhyNot.NOT_IN_A_DELVE: "Not in a delve: you are alone, and the torch is burning.",
        WhyNot.BLIND_PROBE: "In a delve, a probe needs a spotted trap to aim at. Search first.",
    }
)


def opening_card(dungeon: Dungeon, seed: str | None) -> Card:
    name = escape(dungeon.name)
    body = [
        "Go in alone with a torch, fetch what gold you dare, and get out. It takes five minutes, "
        "and only you see it.",
        "🪤 Leave a trap behind, and be paid when a friend walks into it.",
        f"🏆 You get a scoring delve each day, and can make up missed ones. After {DAYS_A_SEASON} "
        "days the richest wins, and the map changes.",
    ]
    if seed:
        body.append(f"The seed **{escape(seed)}** fixes the maps, and never the traps.")
    return Card(f"{name} is open for delves.", f"🔦 {name}", body, offers=[DELVE])


def no_delves_card(other: Dungeon | None) -> Card:
    """`other` is the dungeon that the channel has instead."""
    what = "Delves are five-minute raids that a whole server plays, one a day each."
    if other:
        line = f"{what} They need a channel of their own, and this one has {escape(other.name)}."
        return notice(line, START_DELVES._replace(label="Replace it with delves…"))
    return notice(f"{what} This channel has none yet.", START_DELVES)


def lobby_card(dungeon: Dungeon, standing: Standing, news: Sequence[Fate]) -> Card:
    body = [*news_lines(news), *_BLURBS, "", standing_line(standing)]
    line = "Who goes in?"
    if not standing.delves_left:
        line = "You have no scoring delve left today. Who goes in, for practice?"
    heroes = [Offer(hero, requests.Delve(hero=hero), "primary") for hero in HEROES]
    title = f"🔦 {escape(dungeon.name)}"
    return Card(line, title, body, rows=[heroes], offers=[STANDINGS], private=True, in_place=True)


def standing_line(standing: Standing) -> str:
    season, left = standing.season, standing.delves_left
    place = f", in place {standing.rank}" if standing.rank and standing.gold else ""
    more = f"{plural(left, 'scoring delve')} left."
    if not left:
        more = f"Your next scoring delve comes {when(season.next_day_at)}."
    day = f"Day {season.day} of {DAYS_A_SEASON}"
    return f"🏆 {day}: you have **{standing.gold:,} gold**{place}. {more}"


def who(name: str | None) -> str:
    return f"**{escape(name)}**" if name else "someone"


def whose(name: str | None) -> str:
    return f"{who(name)}'s"


def news_lines(news: Sequence[Fate]) -> Iterator[str]:
    for fate in news[:MOST_NEWS]:
        trap, victim = escape(fate.left.trap.name), who(fate.victim)
        if fate.outcome == "sprang":
            hits = f" for {plural(fate.hits, 'hit')}" if fate.hits else ""
            yield f"📬 Your {trap} sprang on {victim}{hits}: **+{fate.pay} gold**."
        else:
            beaten = "disarmed" if fate.outcome == "disarmed" else "set off with a coin"
            yield f"📬 Your {trap} was {beaten} by {victim}."
    if rest := news[MOST_NEWS:]:
        yield f"📬 And {plural(len(rest), 'more trap')} of yours met someone."
    if news:
        yield ""


def _places(scores: Sequence[Score], first: int = 1) -> Iterator[str]:
    """Equal scores share a place."""
    golds = [score.gold for score in scores]
    for score in scores:
        place = first + golds.index(score.gold)
        mark = _MEDALS.get(place, f"`{place:>2}`")
        yield f"{mark} {who(score.name)} · {score.gold:,} · {plural(score.delves, 'delve')}"


def _wicked_line(fate: Fate) -> str:
    trap = f"{whose(fate.setter)} {escape(fate.left.trap.name)}"
    return f"🪤 {trap}: {plural(fate.hits, 'hit')} on {who(fate.victim)}"


def leaderboard_card(
    standing: Standing,
    scores: Sequence[Score],
    page: int,
    wickedest: Sequence[Fate],
    winners: Sequence[Score],
) -> Card:
    """`scores` are the page's, and one more if there is another page."""
    season = standing.season
    body = [*_places(scores[:PLACES_A_PAGE], page * PLACES_A_PAGE + 1)] or ["Nobody has been in."]
    body += ["", standing_line(standing)]
    if wickedest:
        body += ["", "**Most wicked traps**", *map(_wicked_line, wickedest)]
    if winners:
        body += ["", "**Past winners**"]
        body += [f"👑 Season {s.season}: {who(s.name)} · {s.gold:,}" for s in winners]
    pages = page + 2 if scores[PLACES_A_PAGE:] else page + 1
    return Card(
        f"Season {season.number} ends {when(season.ends_at)}.",
        f"🏆 Season {season.number}",
        body,
        offers=[DELVE, *page_turns(page, pages, lambda to: requests.Leaderboard(page=to))],
        private=True,
        in_place=True,
    )


def finish_card(finish: Finish) -> Card:
    best = finish.scores[0].gold
    winners = [who(score.name) for score in finish.scores if score.gold == best > 0]
    won = f"goes to {listed(winners)}, with {best:,} gold" if winners else "ends with no winner"
    body = [*_places(finish.scores), *map(_wicked_line, finish.wickedest)]
    return Card(
        f"Season {finish.season} {won}. A new map is open.",
        f"🏆 Season {finish.season}",
        body,
        offers=[DELVE],
        in_channel=True,
    )
