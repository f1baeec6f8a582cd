"""When a source is due: at an interval, or by a cron expression."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from apscheduler.triggers.cron import CronTrigger
from pytimeparse2 import parse

from entrelinhas.errors import UsageError

WEEKDAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat", "sun")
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
        minute, hour, day, month, weekday = str(cron).split()
        weekday = ",".join(map(_name_weekdays, weekday.split(",")))
        # In cron, a day and a weekday are alternatives. APScheduler would want both.
        days = [(day, weekday)] if "*" in (day[0], str(cron).split()[4][0]) else [(day, "*"), ("*", weekday)]
        triggers = [
            CronTrigger(minute=minute, hour=hour, day=day, month=month, day_of_week=weekday, timezone=zone)
            for day, weekday in days
        ]
        after = (now + timedelta(microseconds=1)).astimezone(zone)
        first: datetime = min(filter(None, (each.get_next_fire_time(None, after) for each in triggers)))
    except (ValueError, IndexError) as error:
        raise UsageError(f'{cron!r} is no cron schedule. Write five fields, as in "0 6 * * 1-5".') from error
    return first


def _name_weekdays(part: str) -> str:
    """Cron counts weekdays from Sunday, and APScheduler from Monday."""
    numbered = re.sub("[a-z]+", lambda name: str(WEEKDAYS.index(name[0])), part.lower())
    span, _, step = numbered.replace("*", "0-6").partition("/")
    first, _, last = span.partition("-")
    end = 7 if last == "0" and first != "0" else int(last or first)
    return ",".join(WEEKDAYS[number] for number in range(int(first), end + 1, int(step or 1)))
