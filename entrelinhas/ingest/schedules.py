"""When a source is due: at an interval, or by a cron expression."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from random import Random
from zoneinfo import ZoneInfo

from apscheduler.triggers.cron import CronTrigger
from pytimeparse2 import parse

from entrelinhas.errors import UsageError

WEEKDAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}
SPAN = re.compile(r"(\*|(?P<first>\w+)(-(?P<last>\w+))?)(/(?P<step>\d+))?|(?P<least>\w*)~(?P<most>\w*)")
LONGEST_INTERVAL = 366 * 24 * 3600


def parse_interval(every: str) -> int:
    # A bare number could mean seconds or minutes.
    seconds = parse(every) if re.fullmatch(r"\d.*[a-zA-Z]", every.strip()) else None
    if not isinstance(seconds, int | float) or not 1 <= seconds <= LONGEST_INTERVAL:
        raise UsageError(
            f"{every!r} is no interval from a second to a year. Write it like 30s, 10m, 2h or 1d."
        )
    return int(seconds)


def next_run(now: datetime, every_seconds: int | None, cron: str | None, time_zone: str) -> datetime:
    """Counted from now, so that any number of missed runs are made up for by one."""
    if every_seconds:
        return now + timedelta(seconds=every_seconds)
    zone = ZoneInfo(time_zone)
    try:
        triggers = [CronTrigger(**fields, timezone=zone) for fields in _alternatives(str(cron))]
        after = (now + timedelta(microseconds=1)).astimezone(zone)
        first: datetime = min(filter(None, (each.get_next_fire_time(None, after) for each in triggers)))
    except ValueError as error:
        raise UsageError(f'{cron!r} is no cron schedule. Write five fields, as in "0 6 * * 1-5".') from error
    return first


def _alternatives(cron: str) -> list[dict[str, str]]:
    """APScheduler's syntax is not quite a crontab's, so it is given plain lists."""
    minute, hour, day, month, weekday = NICKNAMES.get(cron.strip().lower(), cron).lower().split()
    # Seeded, so that a schedule draws the same time at every run.
    spelt = partial(_spell_out, chance=Random(cron))
    fields = {
        "minute": spelt(minute, 0, 59),
        "hour": spelt(hour, 0, 23),
        "month": spelt(month, 1, 12, MONTHS),
    }
    days = {"day": ",".join(part if part == "last" else spelt(part, 1, 31) for part in day.split(","))}
    # Cron counts weekdays from Sunday, and APScheduler from Monday.
    numbers = spelt(re.sub(r"(?<!\b0)(?<!sun)-(0|sun)\b", "-7", weekday), 0, 7, WEEKDAYS).split(",")
    weekdays = {"day_of_week": ",".join(WEEKDAYS[int(number) % 7] for number in numbers)}
    # In cron, a day and a weekday are alternatives. APScheduler would want both.
    return [fields | days | weekdays] if "*" in (day[0], weekday[0]) else [fields | days, fields | weekdays]


def _spell_out(field: str, low: int, high: int, names: Sequence[str] = (), *, chance: Random) -> str:
    def number(text: str | None, default: int) -> int:
        return default if not text else low + names.index(text) if text in names else int(text)

    found: list[int] = []
    for part in field.split(","):
        if not (span := SPAN.fullmatch(part)):
            raise ValueError(part)
        first = number(span["first"] or span["least"], low)
        is_single = span["first"] and not span["step"]
        last = number(span["last"] or span["most"], first if is_single else high)
        if not low <= first <= last <= high:
            raise ValueError(part)
        found += (
            [chance.randint(first, last)] if "~" in part else range(first, last + 1, number(span["step"], 1))
        )
    return ",".join(map(str, found))
