"""The `trapwright` command. Its imports are lazy, so each subcommand loads only what it needs."""

import argparse
import asyncio
import logging
import os
import sys
from getpass import getpass
from io import TextIOWrapper
from pathlib import Path

from bot.errors import BadInput, TrapwrightError
lazy from bot.cards.importing import report_lines
lazy from bot.dungeons.census import read_and_report
lazy from bot.dungeons.files import MAX_BYTES
lazy from bot.serving import serve
lazy from bot.settings import ENV_FILE, load_settings
lazy from bot.store.copying import back_up, copy_database
lazy from bot.terminal import play as terminal

TOKEN_HELP = """\
Trapwright needs a Discord bot token, and there is none in DISCORD_TOKEN or .env.

  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy it. No privileged intent is needed.
"""


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal has emojis.
    arguments = vars(_parser().parse_args())
    try:
        arguments.pop("command")(**arguments)
    except TrapwrightError as error:
        sys.exit(str(error))
    except KeyboardInterrupt, EOFError:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="trapwright", description="A Discord bot that referees traps and locks."
    )
    subcommands = parser.add_subparsers(required=True, metavar="command")
    added = {}
    for command in (run, play, check, backup, copy):
        added[command.__name__] = subcommands.add_parser(
            command.__name__, help=command.__doc__, description=command.__doc__
        )
        added[command.__name__].set_defaults(command=command)
    added["play"].add_argument("file", nargs="?", type=Path, help="a dungeon to rehearse")
    added["play"].add_argument("--seed", help="make the dice fall the same way each time")
    added["play"].add_argument("--delve", action="store_true", help="a five-minute raid instead")
    added["play"].add_argument("--name", default="Hero", help="what you are called")
    added["check"].add_argument("file", type=Path)
    added["backup"].add_argument("file", type=Path, help="a new SQLite file")
    added["copy"].add_argument("source", help="sqlite:///… or postgres://…")
    added["copy"].add_argument("target", help="the same, and empty")
    return parser


def run() -> None:
    """Run the bot on Discord."""
    settings = load_settings()
    token = (
        settings.discord_token.get_secret_value() if settings.discord_token else _ask_for_token()
    )
    if not token:
        play()
        return
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("discord").setLevel(logging.WARNING)
    asyncio.run(serve(settings, token))


def _ask_for_token() -> str:
    if not sys.stdin.isatty():
        raise BadInput("DISCORD_TOKEN is not set: put your bot's token in it, or in .env.")
    print(TOKEN_HELP)
    token = getpass(
        "Paste it here to keep it in .env, or press Enter to play without one: "
    ).strip()
    if token:
        only_mine = os.open(ENV_FILE, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
        with os.fdopen(only_mine, "a") as env:
            env.write(f"\nDISCORD_TOKEN={token}\n")
    return token


def play(
    file: Path | None = None, seed: str | None = None, name: str = "Hero", *, delve: bool = False
) -> None:
    """Play in the terminal, with no token."""
    if file and delve:
        raise BadInput("A delve is always generated, so it takes no file.")
    asyncio.run(terminal.play(_read(file) if file else None, seed, name, delve=delve))


def check(file: Path) -> None:
    """Check a dungeon file, as an import would."""
    world, report = read_and_report(_read(file))
    print(f"{world.dungeon.name}, from {report.source}:", *report_lines(report), sep="\n")


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {file}: {error.strerror}.") from None


def backup(file: Path) -> None:
    """Copy the database to a file, even while the bot runs."""
    print(f"Dungeons backed up to {file}: {asyncio.run(back_up(load_settings().database, file))}.")


def copy(source: str, target: str) -> None:
    """Copy one database into another, SQLite or PostgreSQL. This also restores a backup."""
    print(f"Dungeons copied: {asyncio.run(copy_database(source, target))}.")
