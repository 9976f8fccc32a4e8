"""`trapwright run`: the bot's life, from logging in to draining on a signal."""

import asyncio
import gc
import logging
import signal
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import aiohttp
import discord

from bot.chat.client import Trapwright
from bot.errors import BadInput
from bot.service import RulesService
from bot.service.worker import Worker
from bot.settings import Settings
from bot.store.opening import open_database, whereabouts

log = logging.getLogger(__name__)

WORKERS_JOBS = ("bot.cards.art.map", "bot.dungeons.census", "bot.dungeons.generator")

_BAD_TOKEN = "Discord refused DISCORD_TOKEN. Reset it on the Developer Portal's Bot page."
_CLOSED_BECAUSE = {
    4004: _BAD_TOKEN,
    4010: "Discord refused these shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is on too many servers for its shards. Raise SHARD_COUNT, or unset it.",
}


async def serve(settings: Settings, token: str) -> None:
    token = token.strip().removeprefix("Bot ")
    if not token.isascii() or not token.isprintable():
        raise BadInput("DISCORD_TOKEN has characters that no token has. Paste it again.")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # It never speaks.
    with closing(Worker()) as worker:
        async with open_database(settings.database) as database:
            service = RulesService(database, worker)
            try:
                async with Trapwright(service, settings.shard_count, settings.shard_ids) as bot:
                    with _in_plain_words():
                        await bot.login(token)
                    log.info("Dungeons are kept in %s.", whereabouts(settings.database))
                    _tune_garbage_collection()
                    await asyncio.gather(worker.warm_up(*WORKERS_JOBS), _until_stopped(bot))
            finally:
                await service.drain()


@contextmanager
def _in_plain_words() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise BadInput(_BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        unknown = f"Discord closed the connection, with code {error.code}."
        raise BadInput(_CLOSED_BECAUSE.get(error.code, unknown)) from None
    except discord.HTTPException as error:
        reason = " ".join(error.text.split())[:200] or "no reason given"
        raise BadInput(f"Discord answered {error.status} at start-up: {reason}") from None
    except (aiohttp.ClientError, discord.GatewayNotFound, OSError) as error:
        raise BadInput(f"Cannot reach Discord. Check the network: {error}") from None


def _tune_garbage_collection() -> None:
    """What is loaded by now lives for ever, and an action frees nearly all that it makes.

    A pass stalls every channel, so the middle generation is kept small. The youngest has room
    for the objects of a crowd's actions under way, which would be scanned only to die anyway.
    """
    gc.freeze()
    gc.set_threshold(50_000, 0, 200)


async def _until_stopped(bot: Trapwright) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has Ctrl-C alone, which cancels this task.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    connection, stopping = asyncio.create_task(bot.connect()), asyncio.create_task(stop.wait())
    await asyncio.wait([connection, stopping], return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    if connection.done():
        with _in_plain_words():
            connection.result()
    log.info("Finishing what is under way, and closing.")
    await bot.close()
    connection.cancel()
