import discord
import pytest

from tests.play.dungeons import hall

QUICK = {
    "search": {"perception": 4},
    "disarm": {"dexterity": 4, "patience": 3},
    "picklock": {"dexterity": 5},
    "force": {"strength": 4, "weapon_strength": 6},
    "craft-trap": {"kind": "spike", "trapping": 7},
    "upgrade-trap": {"kind": "fire", "trapping": 7},
}
SPRING = {"kind": "spike", "dice": 3, "defense": 2}


async def bare(person, command):
    return await person(command, **({"kind": "spike"} if command == "craft-trap" else {}))


@pytest.mark.parametrize(("command", "numbers"), [*QUICK.items(), ("spring", SPRING)])
async def test_a_quick_roll_needs_no_set_up_and_can_be_rolled_again(server, command, numbers):
    for person in (server.ann, server.ann.in_private()):
        server.will_roll(*[5] * 7)
        first = await person(command, **numbers)
        assert not first.private
        assert list(first.buttons) == ["Again"]
        server.will_roll(*[5] * 7)
        assert (await person.press(first, "Again")).body[:60] == first.body[:60]


@pytest.mark.parametrize("command", QUICK)
async def test_a_hero_is_told_that_nothing_changed_and_can_do_it_for_real(server, command):
    trap = {"side": "north", "kind": "fire", "spotted": True}
    await server.gm.load(hall(traps=[trap], chests=[{"lock": True}], items=["Lockpicks"]))
    await server.ann.press(await server.ann("join", archetype="Trapper"), "Take")
    before = await server.gm.export()
    quick = await server.ann(command, **QUICK[command])
    assert quick.line.startswith("Quick roll: nothing changed")
    assert await server.gm.export() == before
    assert "5/6" in (await server.ann.press(quick, "Do it for real")).footer


async def test_doing_it_for_real_is_refused_in_another_room(server):
    await server.gm.load(hall())
    await server.ann("join", archetype="Brute")
    quick = await server.ann("search", perception=3)
    await server.ann("move")
    assert (await server.ann.press(quick, "Do it for real")).private
    assert not (await server.ann.press(quick, "Again")).private


@pytest.mark.parametrize("command", QUICK)
async def test_a_bare_command_offers_a_form_that_outlives_a_restart(server, command):
    offered = await bare(server.ann, command)
    assert offered.private
    assert list(offered.buttons) == ["Save a character", "Enter numbers", "Start a dungeon"]
    form = await server.ann.press(offered, "Enter numbers")
    await server.restart()
    server.will_roll(*[5] * 7)
    filled = await server.ann.fill(form, {box: str(n) for box, n in QUICK[command].items()})
    server.will_roll(*[5] * 7)
    assert filled.body[:60] == (await server.ann(command, **QUICK[command])).body[:60]


@pytest.mark.parametrize(
    ("answer", "hint"), [("lots", "such as: 4"), ("21", "most is 20"), ("0", "least is 1")]
)
async def test_a_misfilled_form_names_the_box_and_can_be_tried_again(server, answer, hint):
    form = await server.ann.press(await server.ann("search"), "Enter numbers")
    refused = await server.ann.fill(form, {"perception": answer})
    assert refused.private
    assert "Perception" in refused
    assert hint in refused
    assert (await server.ann.press(refused, "Try again")).modal


async def test_a_bare_command_can_start_a_dungeon_even_in_a_dm(server):
    ann = server.ann.in_private()
    opened = await ann.press(await ann("search"), "Start a dungeon")
    await ann.press(opened, "Burglar")
    assert "5/6" in (await ann("search")).footer


async def test_as_a_user_installed_app_it_rolls_but_never_touches_a_dungeon(crypt, monkeypatch):
    monkeypatch.setattr(discord.Interaction, "is_user_integration", lambda _: True)
    monkeypatch.setattr(discord.Interaction, "is_guild_integration", lambda _: False)
    assert list((await crypt.ann("search", perception=3)).buttons) == ["Again"]
    assert list((await crypt.ann("search")).buttons) == ["Save a character", "Enter numbers"]


async def test_a_quick_search_shows_the_spot_roll_and_stops_at_a_find(server):
    server.will_roll(2, 6, 6, secret=[51, 50])
    reply = await server.ann("search", perception=1, attempts=10)
    assert "If a trap is here" in reply.line
    assert (reply.body.count("<:d6_"), reply.body.count("counter")) == (3, 2)


async def test_quick_crafting_lists_the_materials_spent(server):
    server.will_roll(6, 6, 6, 2)
    reply = await server.ann("craft-trap", kind="immolation", trapping=4)
    assert all(spent in reply for spent in ("1 Trap Kit", "1 match", "4 flasks of oil"))


async def test_a_rigged_trap_that_goes_off_is_finished_by_a_form(server):
    server.will_roll(2, 3)
    fumbled = await server.ann("disarm", trapping=2, attempts=5)
    form = await server.ann.press(fumbled, "Roll its attack")
    server.will_roll(6, 6, 6, 4, 2)
    sprung = await server.ann.fill(
        form, {"kind": "Spike", "dice": "3", "defense": "2", "poison": "yes"}
    )
    assert "takes 2 damage" in sprung.line
    assert "poison" in sprung.line


@pytest.mark.parametrize(
    ("command", "numbers", "missing"),
    [
        ("search", {"hidden": 2}, "perception"),
        ("disarm", {"dexterity": 2}, "patience"),
        ("picklock", {"proficiency": 0}, "dexterity"),
        ("force", {"door": False}, "strength"),
        ("upgrade-trap", {"kind": "fire"}, "trapping"),
    ],
)
async def test_half_a_quick_roll_names_what_is_missing(crypt, command, numbers, missing):
    refused = await crypt.ann(command, **numbers)
    assert refused.private
    assert missing in refused
    assert "6/6" in (await crypt.ann("look")).footer


async def test_a_rolls_plain_line_ends_with_its_result(server):
    server.will_roll(3, 4)
    rolled = await server.ann("roll", dice="2d6+1 # damage")
    assert rolled.line.endswith(" **8**")
    server.will_roll(6, 6)
    assert (await server.ann.press(rolled, "Again")).line.endswith(" **13**")


async def test_a_private_roll_is_revealed_as_it_fell(server):
    secret = await server.ann("roll", dice="5", private=True)
    await server.restart()
    shown = await server.ann.press(secret, "Reveal")
    assert (secret.private, shown.private) == (True, False)
    assert (shown.line, shown.body) == (secret.line, secret.body)


@pytest.mark.parametrize("dice", ["1000d6", "1000d1000", "1000d6 t4 f1", "d6+" * 160 + "1"])
async def test_the_largest_rolls_are_revealed_whole(server, dice):
    shown = await server.ann.press(await server.ann("roll", dice=dice, private=True), "Reveal")
    assert shown.line[-1] != "…"
    assert shown.message.attachments or "attached" not in shown


async def test_a_roll_that_cannot_be_read_is_refused_in_private(server):
    refused = await server.ann("roll", dice="6d6+2 t4")
    assert refused.private
    assert "8d6 t4" in refused


@pytest.mark.parametrize(
    ("given", "lacking"), [("dexterity", "patience"), ("patience", "dexterity")]
)
async def test_a_roll_that_lacks_a_number_is_finished_in_a_form(server, given, lacking):
    refused = await server.ann("disarm", **{given: 5})
    assert f"also needs {lacking}" in refused
    form = await server.ann.press(refused, "Enter numbers")
    server.will_roll(*[6] * 8)
    rolled = await server.ann.fill(form, {lacking: "3"})
    assert f"{given.title()}\xa05" in rolled and f"{lacking.title()}\xa03" in rolled


async def test_a_secret_roll_stays_secret_when_it_is_finished_in_a_form(server):
    refused = await server.ann("disarm", dexterity=5, to=server.gm.member)
    form = await server.ann.press(refused, "Enter numbers")
    rolled = await server.ann.fill(form, {"patience": "3"})
    assert "in secret" in rolled and "Dexterity" not in rolled


async def test_a_number_that_a_character_lacks_can_be_given_for_one_roll(server):
    await server.ann("character save", name="Marrow", dexterity=5)
    form = await server.ann.press(await server.ann("force"), "Enter numbers")
    assert "Strength\xa04" in await server.ann.fill(form, {"strength": "4"})
