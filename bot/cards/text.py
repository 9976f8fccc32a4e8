"""Card text is Discord's markdown, with a private-use character standing in for each die."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

# Inline markup anywhere; a colon that would start a link or an emoji; block markup at the start.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>@]|:(?=\S)|^[#-]|(?<=\d)\.(?= )|\.(?=gg/)")


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    """A user's text, shown as typed: it formats, mentions and links nothing."""
    return _MARKUP.sub(r"\\\g<0>", text)


def unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def plural(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def counted(sentence: str, times: int) -> str:
    return sentence if times == 1 else f"{sentence} (×{times})"


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    *rest, last = [*words] or [""]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def percent(chance: Fraction | float) -> str:
    """A chance that is never rounded to certainty, or to none."""
    whole = round(float(chance) * 100)
    if whole == 100 and chance < 1:
        return "over 99%"
    return "under 1%" if whole == 0 and chance > 0 else f"{whole}%"


def when(moment: int) -> str:
    """A time that each reader sees counting down in their own zone."""
    return f"<t:{moment}:R>"
