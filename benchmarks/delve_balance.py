"""Whether each choice in a delve matters: `python -m benchmarks.delve_balance [DELVES]`.

A hero's best policy is chosen on one set of dungeons, and then measured on others.
"""

import asyncio
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, product
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from bot.rules.core.context import Luck
from bot.rules.core.dice import SeededDice
from bot.rules.delves.heroes import HEROES
from bot.rules.traps.crafting import Craft, Upgrade
from bot.rules.traps.disarming import Disarm
from bot.rules.traps.searching import Search
from bot.rules.treasure.locks import Force, Pick
from harness import lab
from harness.simulation.delver import Policy
from harness.simulation.delving import average
from harness.simulation.season import Clock, Member, play_season

LEANS_ON = {"Burglar": (Disarm, Pick), "Brute": (Force,), "Trapper": (Craft, Upgrade)}
POLICIES = [
    Policy(searches=searches, wary_at=wary_at, hunts_warden=hunts)
    for searches, wary_at, hunts in product((1, 2, 3), (5, 9), (False, True))
]
CARELESS = Policy(searches=0, spare_light=0, flees_at=0)
SEASONS_A_THOUSAND = 100
"""Scores vary so much that 40 seasons leave several percent to chance."""


def best(hero, policies, seeds):
    return max(policies, key=lambda policy: average(hero, policy, seeds).gold)


def report(count, hero):
    choosing, measuring = range(count // 5), range(10**6, 10**6 + count)
    policy = best(hero, [p for p in POLICIES if hero == "Trapper" or not p.hunts_warden], choosing)
    top, careless = average(hero, policy, measuring), average(hero, CARELESS, measuring)
    lines = [
        f"{hero}: {top.gold:.0f} gold, {top.presses:.0f} presses, {top.failures:.0%} fail "
        f"({careless.failures:.0%} if careless), by {policy}"
    ]
    thorough = policy._replace(searches=6, passing_searches=6)
    changes = {
        "six searches everywhere": thorough._replace(stops_at_a_find=False),
        "the same, but stopping at a find": thorough,
    } | {
        f"without {kind.__name__}": policy._replace(forbidden=kind)
        for kind in (Search, *LEANS_ON[hero])
    }
    for name, changed in changes.items():
        adapted = best(hero, {changed, changed._replace(hunts_warden=False)}, choosing)
        lines.append(f"  {name} costs {1 - average(hero, adapted, measuring).gold / top.gold:.0%}")
    return "\n".join(lines)


async def seasons(count, members):
    """The mean earnings of the first half of the members, and of the second."""
    with TemporaryDirectory() as folder:
        clock, luck = Clock(), Luck(SeededDice(1), SeededDice(2))
        async with lab.seeding(Path(folder, "seasons.db"), luck=luck, clock=clock) as service:
            played = [await play_season(service, clock, n + 1, members) for n in range(count)]
    half = len(members) // 2
    groups = (chain(*(each[part] for each in played)) for part in (slice(half), slice(half, None)))
    return [[fmean(column) for column in zip(*group, strict=True)] for group in groups]


def latecomers(count):
    members = [Member(user, arrives_on=1 if user <= 3 else 6) for user in range(1, 7)]
    (regular, pay), (late, _) = asyncio.run(seasons(count, members))
    return (
        f"Arriving on day 6 scores {late / regular - 1:+.0%} beside a regular, "
        f"of whose score {pay / regular:.0%} is pay"
    )


def stooges(count):
    members = [Member(user, has_a_stooge=user > 3) for user in range(1, 7)]
    (honest, pay), (_, fed_pay) = asyncio.run(seasons(count, members))
    return f"Feeding one's traps with a second account gains {(fed_pay - pay) / honest:.0%}"


def main(count=3000):
    seasons_played = max(1, count * SEASONS_A_THOUSAND // 1000)
    with ProcessPoolExecutor() as pool:
        heroes = pool.map(partial(report, count), HEROES)
        more = [pool.submit(row, seasons_played) for row in (latecomers, stooges)]
        print(*heroes, *(row.result() for row in more), sep="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
