"""What needs no dungeon, though it heeds one that is there."""

from bot import requests
from bot.cards import offers
from bot.cards.card import Card, Offer
from bot.cards.characters import SAVE_ONE
from bot.cards.delves.season import DELVE
from bot.cards.manual import help_card, rules_card
from bot.cards.refusals import notice
from bot.cards.text import plural
from bot.handlers.registry import handles
from bot.rules.core.access import hero_played_by
from bot.rules.world import Hero, World
from bot.rules.world.house import HouseRules
from bot.rules.world.seasons import hosts_delves
from bot.service import Caller, RulesService, upkeep

_USUAL_RULES = HouseRules()
_WAYS_TO_START: dict[requests.HelpTopic, list[Offer]] = {
    "quick": [SAVE_ONE],
    "playing": [offers.START],
    "running": [Offer("Start an empty dungeon", requests.New(), "primary")],
    "delves": [offers.START_DELVES],
}


async def hero_and_rules(service: RulesService, caller: Caller) -> tuple[Hero | None, HouseRules]:
    if not (game := await service.find(caller)):
        return None, _USUAL_RULES
    return hero_played_by(game.world, caller.actor.user), game.world.dungeon.rules


@handles(requests.Rules)
async def rules(service: RulesService, caller: Caller, asked: requests.Rules) -> Card:
    _, house = await hero_and_rules(service, caller)
    return rules_card(asked.topic, house)


@handles(requests.Help)
async def how_to_play(service: RulesService, caller: Caller, asked: requests.Help) -> Card:
    if not (game := await service.find(caller)):
        topic = asked.topic or "quick"
        possible = topic == "quick" or caller.can_host
        return help_card(topic, _USUAL_RULES, _WAYS_TO_START[topic] if possible else ())
    use, step = _use_of(game.world, caller.actor.user)
    topic = asked.topic or use
    return help_card(topic, game.world.dungeon.rules, [step] if topic == use else ())


def _use_of(world: World, user: int) -> tuple[requests.HelpTopic, Offer]:
    """What a dungeon is to this user, and their way into it."""
    if hosts_delves(world):
        return "delves", DELVE
    if user in world.players and world.players[user].gm:
        return "running", Offer("View and edit", requests.Overview(), "primary")
    return "playing", Offer("Play", requests.Look(), "primary")


@handles(requests.ForgetMe)
async def forget_me(service: RulesService, caller: Caller, asked: requests.ForgetMe) -> Card:
    if not asked.confirmed:
        return notice(
            "Erase your saved characters, secret rolls, delve scores and left traps, and your id, "
            "heroes' names and GM roles in every dungeon? Your heroes retire. "
            "That cannot be undone.",
            Offer("Forget me", requests.ForgetMe(confirmed=True), "danger"),
        )
    dungeons = await upkeep.forget(service, caller.actor.user)
    return notice(
        f"Done: your characters, rolls and scores are gone, and you are erased from "
        f"{plural(dungeons, 'dungeon')}. All that is kept is any ban, and until the season ends, "
        "how many delves you have spent."
    )
