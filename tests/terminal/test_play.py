"""`trapwright play`, with its lines piped in."""

import io
import os
import subprocess
import sys

import pytest

from bot.terminal.play import play
from tests.play.dungeons import CRYPT

JOIN = "/join archetype:trapper"


@pytest.fixture
def piped(monkeypatch, capsys, tmp_path):
    """Plays some lines, and gives what was shown at the start and after each prompt."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")

    async def pipe(*lines, file=None, seed="1"):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        await play(file, seed, "Ann")
        return capsys.readouterr().out.split("\n> ")

    return pipe


async def test_a_number_presses_the_button_or_menu_option_that_it_stands_beside(piped):
    opened, joined, _, topic = await piped("3", "/rules", "2")
    assert "[3] Trapper" in opened
    assert "Ann the Trapper enters" in joined
    assert "Action points 6/6" in joined
    assert "📖 Heroes" in topic


async def test_a_seed_makes_the_same_game(piped):
    lines = JOIN, "/search attempts:6", "/roll 20d6"
    assert await piped(*lines) == await piped(*lines) != await piped(*lines, seed="2")


async def test_commands_are_typed_as_in_discord_or_more_briefly(piped):
    _, *replies = await piped("/search perception:4", "search Perception: 4", "/sea perception:4")
    assert all("quick roll" in reply for reply in replies)


async def test_buttons_keep_their_numbers_past_a_mistake(piped):
    *_, joined = await piped("/nonsense", "99", "", "# a remark", "2")
    assert "the Brute enters" in joined


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/serch", "Try: search."),
        ("/dungeon", "one of: new, generate"),
        ("/search luck:3", "no option called “luck”"),
        ("/move way:north speed:3", "no option called “speed”"),
        ("/search attempts:11", "from 1 to 10"),
        ("/force door:maybe", "true or false"),
        ("/craft-trap", "needs kind"),
        ("/craft-trap kind:fyre", "Try: fire"),
        ("/end-turn now", "takes no options"),
        ("/dungeon import file:nowhere.yaml", "no file at nowhere.yaml"),
        ("/roll 1d0", "side"),
        ("/as", "needs a name"),
        ("6", "no button 6"),
    ],
)
async def test_a_mistake_is_named_and_play_goes_on(piped, line, cause):
    _, refused, joined = await piped(line, JOIN)
    assert cause in refused
    assert "enters" in joined


async def test_a_form_asks_for_each_box_that_the_command_did_not_fill(piped):
    lines = "/join name:Tom archetype:custom", "3 6 4 5", "2 1", "0", "14"
    _, joined, again = await piped(*lines, "/join archetype:custom")
    assert "Tom enters" in joined
    assert "Health 14/14" in joined
    assert "playing Tom already" in again


async def test_input_may_end_in_the_middle_of_a_form_or_at_quit(piped):
    assert "enters" not in (await piped("4", "Tom"))[-1]
    assert len(await piped("/quit", JOIN)) == 2


async def test_as_plays_another_player_who_is_no_gm(piped):
    *_, refused, _, gave = await piped(
        JOIN, "/as Bob", "/gm view", "/join archetype:burglar", "/give lockpicks player:ann"
    )
    assert "GM" in refused
    assert "Bob gives Ann Lockpicks" in gave


async def test_a_name_is_shown_as_typed(piped):
    name = "[red]**x_ <@1> \\"
    assert f"{name} the Brute" in (await piped(f"/join name:{name} archetype:brute"))[-1]


async def test_a_private_roll_is_revealed(piped):
    _, secret, shown = await piped("/roll 3d100 private:true", "2")
    assert secret.splitlines()[1] == f"(only you) {shown.splitlines()[1]}"


async def test_the_map_is_words_until_a_picture_is_asked_for(piped, tmp_path):
    *_, written, drawn = await piped(JOIN, "/map", "1")
    assert "you are here" in written
    assert "Saved as map.png" in drawn
    assert [file.name for file in tmp_path.iterdir()] == ["map.png"]


async def test_a_file_is_rehearsed_and_exports_never_overwrite(piped, tmp_path):
    opened, *_ = await piped(JOIN, "/dungeon export", "/dungeon export", file=CRYPT.encode())
    assert "3 rooms" in opened
    _, sheet = await piped("/hero", file=(tmp_path / "dungeon-2.yaml").read_bytes())
    assert "Trapper" in sheet


async def test_a_file_that_cannot_be_saved_does_not_end_the_game(piped, tmp_path):
    (tmp_path / "dungeon.yaml").symlink_to(tmp_path / "missing" / "folder")
    _, failed, joined = await piped("/dungeon export", JOIN)
    assert "Cannot use dungeon.yaml" in failed
    assert "enters" in joined


def test_a_terminal_that_takes_only_ascii_still_gets_its_report(tmp_path):
    file = tmp_path / "crypt.yaml"
    file.write_text(CRYPT.replace("Salt", "Café"))
    command = [sys.executable, "-c", "from bot.cli import main; main()", "check", file]
    shown = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert b"The Caf? Crypt" in shown and b"3 rooms" in shown
