"""The forms for a custom hero and for quick rolls."""

from bot.cards.form import Checkboxes, Choice, Draft, Form, Part, Text
from bot.errors import BadInput
from bot.requests import Fill
from bot.rules import quick
from bot.rules.core.model import MAX_HERO_NAME
from bot.rules.core.request import Request
from bot.rules.party.heroes import JoinCustom
from bot.rules.traps.crafting import Craft, Upgrade
from bot.rules.traps.disarming import Disarm
from bot.rules.traps.kinds import KINDS
from bot.rules.traps.searching import Search
from bot.rules.treasure.locks import Force, Pick

_ATTEMPTS = Text("Attempts (1 to 10)", "attempts", "1")
_KIND = Choice("Kind", "kind", {kind: kind.capitalize() for kind in KINDS}, required=True)
_ADD_ONS = Checkboxes(
    "Add-ons",
    {"poison": "Poison", "tranquilizer": "Tranquilizer"},
    hint="For spike and fire traps",
)
_WORK: list[Part] = [
    Text("Trapping", "trapping", "7", required=True),
    _KIND,
    Text("Most dice to add", "dice", "3"),
    _ADD_ONS,
]

CUSTOM_HERO = Form(
    "JoinCustom",
    "Your own hero",
    JoinCustom,
    [
        Text("Name, if not your own", "name", "Marrow", max_length=MAX_HERO_NAME),
        Text(
            "Strength, Dexterity, Patience, Perception",
            "strength dexterity patience perception",
            "2 4 3 3",
            required=True,
            hint="Four numbers: 2 is ordinary, and 5 expert",
        ),
        Text("Defense, Resistance", "defense resistance", "2 2", required=True),
        Text("Trapping (0 for no skill)", "trapping", "0", required=True),
        Text("Health (1 to 20)", "health", "10", required=True),
    ],
)

SPRING = Form(
    "Spring",
    "The trap goes off",
    quick.Spring,
    [
        _KIND,
        Text("Attack dice, or a pit's levels", "dice", "3", required=True),
        Text("The victim's Defense or Resistance", "defense", "2", required=True),
        _ADD_ONS,
    ],
)

_QUICK_ROLL_OF: dict[type[Request], Form] = {
    Search: Form(
        "QuickSearch",
        "Quick search",
        quick.QuickSearch,
        [
            Text("Perception", "perception", "4", required=True),
            Text("The trap's hidden counters", "hidden", "1"),
            _ATTEMPTS,
        ],
    ),
    Disarm: Form(
        "QuickDisarm",
        "Quick disarm",
        quick.QuickDisarm,
        [
            Text("A mechanism: Dexterity", "dexterity", "4"),
            Text("And Patience", "patience", "3"),
            Text("Or a rigged trap: Trapping", "trapping", "5"),
            Text("Trap proficiency (0 to 5)", "proficiency", "0"),
            _ATTEMPTS,
        ],
    ),
    Pick: Form(
        "QuickPick",
        "Quick lockpicking",
        quick.QuickPick,
        [
            Text("Dexterity", "dexterity", "4", required=True),
            Text("Lockpicking level (0 to 5)", "proficiency", "0"),
            _ATTEMPTS,
        ],
    ),
    Force: Form(
        "QuickForce",
        "Quick forcing",
        quick.QuickForce,
        [
            Text("Strength", "strength", "4", required=True),
            Text("The weapon's strength", "weapon_strength", "0"),
            Checkboxes("The lock", {"door": "It is on a door, not a chest"}),
            _ATTEMPTS,
        ],
    ),
    Craft: Form("QuickCraft", "Quick crafting", quick.QuickCraft, _WORK),
    Upgrade: Form("QuickUpgrade", "Quick upgrade", quick.QuickUpgrade, _WORK),
}


class Misfilled(BadInput):
    fill: Fill


def form_for(request: Request) -> Fill | None:
    """The form that would make an action a quick roll."""
    if not (form := _QUICK_ROLL_OF.get(type(request))):
        return None
    return Fill(form=form.name, **request.model_dump(include=set(Fill.model_fields)))


def finishing(roll: quick.QuickRoll) -> Draft | None:
    """The form for a roll that lacks a number, with what it has filled in."""
    form = _QUICK_ROLL_OF.get(type(real)) if (real := roll.for_real()) else None
    return form.draft(roll.model_dump(exclude_defaults=True)) if form else None


def draft_of(fill: Fill) -> Draft:
    """Its form, with whichever of its fields the form's request has too."""
    form = Draft(name=fill.form).form
    shared = set(form.request.model_fields)
    return form.draft(fill.model_dump(include=shared, exclude_defaults=True))
