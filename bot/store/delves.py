"""Delves' deadlines, seasons, scores and left traps."""

from collections.abc import Collection, Sequence
from hashlib import blake2b
from typing import NamedTuple

from bot.rules.delves.state import LeftTrap, Meeting
from bot.store import formats
from bot.store.database import Database, Row
from bot.store.formats import FORMAT
from bot.store.statements import Sql, Stage, Statement

RANKS_COUNTED = 100

SET_DUE = Sql("""
    INSERT INTO delve VALUES (?, ?)
    ON CONFLICT (channel) DO UPDATE SET due_at = excluded.due_at""")
OPEN_SEASON = Sql("""
    INSERT INTO delve_season (dungeon, season, ends_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING""")
SPEND_A_DELVE = Sql("""
    INSERT INTO delve_score (dungeon, season, user_id, name, delves) VALUES (?, ?, ?, ?, ?)
    ON CONFLICT (dungeon, season, user_id)
    DO UPDATE SET name = excluded.name, delves = delve_score.delves + 1""")
BANK = Sql("""
    UPDATE delve_score SET gold = gold + ? WHERE dungeon = ? AND season = ? AND user_id = ?""")

DEAL = Sql("UPDATE delve_trap SET dealt = dealt + 1 WHERE id = ?")
MARK_TOLD = Sql("UPDATE delve_trap SET told = 1 WHERE id = ?")
_LEAVE = Sql("""
    INSERT INTO delve_trap (id, dungeon, season, user_id, format, data)
    VALUES (?, ?, ?, ?, ?, ?)""")
# Of all the delves that meet one trap, even in one commit, the first retires it, and so pays.
_RETIRE = Sql("""
    UPDATE delve_trap SET met_in = ?, met_by = ?, outcome = ?, hits = ?, pay = ?
    WHERE id = ? AND met_in IS NULL""")
_PAY = Sql("""
    UPDATE delve_score SET gold = gold + ? WHERE (dungeon, season, user_id) = (
        SELECT dungeon, season, CASE outcome WHEN 'disarmed' THEN met_by ELSE user_id END
        FROM delve_trap WHERE id = ? AND met_in = ?)""")

_CLOSE = Sql("UPDATE delve_season SET closed = 1 WHERE dungeon = ? AND season = ?")
_CROWN = Sql("UPDATE delve_score SET won = 1 WHERE dungeon = ? AND season = ? AND user_id = ?")
_PRUNE_SCORES = Sql("DELETE FROM delve_score WHERE dungeon = ? AND season < ? AND won = 0")
_PRUNE_TRAPS = Sql("""
    DELETE FROM delve_trap
    WHERE dungeon = ? AND (season < ? OR season = ? AND met_in IS NULL)""")
_PRUNE_SPENT = Sql("DELETE FROM delve_spent WHERE dungeon = ? AND season <= ?")
ANNOUNCED = Sql("DELETE FROM delve_season WHERE dungeon = ? AND season = ?")

_KEEP_SPENT = Sql(
    """INSERT INTO delve_spent
       SELECT dungeon, season, CAST(? AS BIGINT), delves
       FROM delve_score JOIN delve_season USING (dungeon, season) WHERE user_id = ? AND closed = 0
       ON CONFLICT (dungeon, season, member) DO UPDATE SET delves = excluded.delves""",
    Stage.FINISH,
)
_FORGETTING = (
    Sql("""DELETE FROM dungeon WHERE channel IN (
               SELECT delve.channel FROM player JOIN dungeon ON dungeon.id = player.dungeon
               JOIN delve ON delve.channel = dungeon.channel WHERE user_id = ?)""", Stage.FINISH),
    Sql("DELETE FROM delve_score WHERE user_id = ?", Stage.FINISH),
    Sql("DELETE FROM delve_trap WHERE user_id = ?", Stage.FINISH),
    Sql("UPDATE delve_trap SET met_by = NULL WHERE met_by = ?", Stage.FINISH),
)  # fmt: skip

_NAME = """(SELECT name FROM delve_score AS score WHERE score.dungeon = trap.dungeon
            AND score.season = trap.season AND score.user_id = trap.{column} AND {admitted})"""


class Board(NamedTuple):
    """One season in one dungeon. Banned members keep their rows, but none is shown or dealt."""

    dungeon: int
    season: int
    banned: Collection[int] = ()

    @property
    def admitted(self) -> str:
        """A condition on `user_id`."""
        return f"user_id NOT IN ({', '.join(f'{user:d}' for user in (0, *self.banned))})"


class Score(NamedTuple):
    user: int
    name: str
    gold: int
    delves: int
    season: int


class Fate(NamedTuple):
    """What became of a left trap. A member who is banned or forgotten has no name."""

    id: int
    left: LeftTrap
    setter: str | None
    victim: str | None
    met_in: int | None
    outcome: str | None
    hits: int
    pay: int


def leave(board: Board, delve: int, user: int, left: LeftTrap) -> Statement:
    """A delve leaves one trap at most, which takes its id."""
    return _LEAVE(delve, board.dungeon, board.season, user, FORMAT, left.model_dump_json())


def settle(delve: int, user: int, met: Meeting) -> list[Statement]:
    return [
        _RETIRE(delve, user, met.outcome, met.hits, met.pay, met.trap_id),
        _PAY(met.pay, met.trap_id, delve),
    ]


def close(board: Board, winners: Collection[int]) -> list[Statement]:
    """Of earlier seasons only the winners stay, and of this one's traps only those met."""
    dungeon, season, _ = board
    return [
        _CLOSE(dungeon, season),
        *(_CROWN(dungeon, season, user) for user in winners),
        _PRUNE_SCORES(dungeon, season),
        _PRUNE_TRAPS(dungeon, season, season),
        _PRUNE_SPENT(dungeon, season),
    ]


def forget(user: int) -> list[Statement]:
    return [_KEEP_SPENT(_member(user), user), *(sql(user) for sql in _FORGETTING)]


def channel_of(host: int, user: int) -> int:
    """What stands for a member's delve in place of a channel. No real one is negative."""
    return -1 - _hashed(b"%d/%d" % (host, user))


def _member(user: int) -> int:
    """What stands for a forgotten member's id."""
    return _hashed(b"%d" % user)


def _hashed(key: bytes) -> int:
    return int.from_bytes(blake2b(key, digest_size=8).digest()) >> 3


async def due(database: Database, now: int) -> Sequence[Row]:
    """The channel and id of each delve that is to be erased."""
    return await database.fetch(
        """SELECT delve.channel, id FROM delve
           JOIN dungeon ON dungeon.channel = delve.channel WHERE due_at <= ?""",
        now,
    )


async def hosts_due(database: Database, now: int) -> Sequence[Row]:
    """The channel and server of each dungeon with a season that has run out and is not closed."""
    return await database.fetch(
        """SELECT DISTINCT channel, guild FROM delve_season JOIN dungeon ON dungeon.id = dungeon
           WHERE ends_at <= ? AND closed = 0""",
        now,
    )


async def unannounced(database: Database, dungeon: int, now: int) -> Sequence[Row]:
    """The number of each season that has run out, and whether it is closed."""
    return await database.fetch(
        """SELECT season, closed FROM delve_season WHERE dungeon = ? AND ends_at <= ?
           ORDER BY season""",
        *(dungeon, now),
    )


async def score(database: Database, board: Board, user: int) -> Score | None:
    found = await _scores(database, board, "season = ? AND user_id = ?", board.season, user)
    return found[0] if found else None


async def spent(database: Database, board: Board, user: int) -> int:
    """A member's scoring delves this season, those from before they were forgotten included."""
    [(delves,)] = await database.fetch(
        """SELECT coalesce(
               (SELECT delves FROM delve_score WHERE dungeon = ? AND season = ? AND user_id = ?),
               (SELECT delves FROM delve_spent WHERE dungeon = ? AND season = ? AND member = ?),
               0)""",
        *(board.dungeon, board.season, user),
        *(board.dungeon, board.season, _member(user)),
    )
    return int(delves)


async def standings(database: Database, board: Board, count: int, skip: int = 0) -> list[Score]:
    best_first = "season = ? ORDER BY gold DESC, user_id LIMIT ? OFFSET ?"
    return await _scores(database, board, best_first, board.season, count, skip)


async def winners(database: Database, board: Board, count: int) -> list[Score]:
    return await _scores(database, board, "won = 1 ORDER BY season DESC, user_id LIMIT ?", count)


async def _scores(database: Database, board: Board, where: str, *params: int) -> list[Score]:
    rows = await database.fetch(
        f"""SELECT user_id, name, gold, delves, season FROM delve_score
            WHERE dungeon = ? AND {board.admitted} AND {where}""",
        *(board.dungeon, *params),
    )
    return [Score(*row) for row in rows]


async def rank(database: Database, board: Board, gold: int) -> int | None:
    """The place that this much gold takes, unless it is too far down to count to."""
    [(ahead,)] = await database.fetch(
        f"""SELECT count(*) FROM (
                SELECT 1 FROM delve_score WHERE dungeon = ? AND season = ? AND gold > ?
                AND {board.admitted} LIMIT {RANKS_COUNTED}) AS ahead""",
        *(board.dungeon, board.season, gold),
    )
    return ahead + 1 if ahead < RANKS_COUNTED else None


async def least_dealt(
    database: Database, board: Board, but_for: int, count: int
) -> dict[int, LeftTrap]:
    rows = await database.fetch(
        f"""SELECT id, format, data FROM delve_trap
            WHERE dungeon = ? AND season = ? AND met_in IS NULL AND user_id <> ?
            AND {board.admitted} ORDER BY dealt, id LIMIT ?""",
        *(board.dungeon, board.season, but_for, count),
    )
    return {trap_id: _left(*stored) for trap_id, *stored in rows}


async def fates(database: Database, board: Board, traps: Collection[int]) -> dict[int, Fate]:
    found = await _fates(database, board, f"id IN ({', '.join('?' * len(traps))})", *traps)
    return {fate.id: fate for fate in found}


async def untold(database: Database, board: Board, user: int) -> list[Fate]:
    where = "user_id = ? AND dungeon = ? AND met_in IS NOT NULL AND told = 0 ORDER BY id"
    return await _fates(database, board, where, user, board.dungeon)


async def wickedest(database: Database, board: Board, count: int) -> list[Fate]:
    where = f"""dungeon = ? AND season = ? AND hits > 0 AND {board.admitted}
                ORDER BY hits DESC, id LIMIT ?"""
    return await _fates(database, board, where, board.dungeon, board.season, count)


async def _fates(database: Database, board: Board, where: str, *params: int) -> list[Fate]:
    setter = _NAME.format(column="user_id", admitted=board.admitted)
    victim = _NAME.format(column="met_by", admitted=board.admitted)
    rows = await database.fetch(
        f"""SELECT id, format, data, {setter}, {victim}, met_in, outcome, hits, pay
            FROM delve_trap AS trap WHERE {where}""",
        *params,
    )
    return [Fate(trap_id, _left(number, data), *rest) for trap_id, number, data, *rest in rows]


def _left(stored_format: int, data: str) -> LeftTrap:
    return LeftTrap.model_validate_json(formats.current(stored_format, data))
