"""A date and time as people write it, in English or Japanese. Nothing is guessed."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from unicodedata import normalize

_MONTHS = "january february march april may june july august september october november december"
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_JAPANESE_DAYS = "月火水木金土日"
_JAPAN = timezone(timedelta(hours=9))
_REIWA_0 = 2018
_LONGEST = 100

_WEEKDAY = re.compile(
    r"\( ?([月火水木金土日])(?:曜日?)?(?:[・,/ ]?祝日?)? ?\)|([月火水木金土日])曜日?"
)
_TIME = re.compile(
    r"(?:(?<=\d)t|\bat |(?<![\d:]))(?P<before>午前|午後)? ?(?P<hour>\d\d?)"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d))?"
    r"|時 ?(?:(?P<fun>\d\d?)分?|(?P<half>半))?|(?= ?[ap]\.?m\b))"
    r"(?: ?(?P<after>[ap])\.?m\b\.?)?"
    r"(?: ?\(?(?P<zone>z|utc|gmt|jst|日本時間|asia/tokyo)?(?P<offset> ?[+-]\d\d?(?::?\d\d)?)?\)?)"
    r"(?![a-z\d:])(?: ?(?:~|〜|から|開始))?"
)
_PARTS = re.compile(r"(\d+)(?:st|nd|rd|th)?|([a-z]+)|[\s,./()-]|(.)")


class Unclear(ValueError):
    """Its text says why, and completes a sentence that starts with the value."""


def parse_moment(text: str) -> datetime:
    """It has a zone only if the text names one. Raises Unclear."""
    with suppress(ValueError):
        return datetime.fromisoformat(text.replace("/", "-"))
    if len(text) > _LONGEST:
        raise Unclear("is not a date and time")
    text = " ".join(normalize("NFKC", text).lower().split())
    weekdays = [_JAPANESE_DAYS.index("".join(found)) for found in _WEEKDAY.findall(text)]
    text, clock = _WEEKDAY.sub(" ", text), time()
    try:
        if found := _TIME.search(text):
            text, clock = f"{text[: found.start()]} {text[found.end() :]}", _time(found)
        return datetime.combine(_date(text, weekdays), clock)
    except Unclear:
        raise
    except (ValueError, OverflowError):
        raise Unclear("is not a date and time") from None


def _time(found: re.Match[str]) -> time:
    hour = int(found["hour"])
    minute = 30 if found["half"] else int(found["minute"] or found["fun"] or 0)
    if found["before"] and hour == 12:
        raise Unclear("could be noon or midnight")
    if half_day := found["before"] or found["after"]:
        is_late = half_day in ("午後", "p")
        if hour > 12 and not is_late:
            raise ValueError
        hour = hour if hour > 12 else hour % 12 + 12 * is_late
    return time(hour, minute, int(found["second"] or 0), tzinfo=_zone(found))


def _zone(found: re.Match[str]) -> tzinfo | None:
    named = {None: None, "z": UTC, "utc": UTC, "gmt": UTC}.get(found["zone"], _JAPAN)
    if not (offset := (found["offset"] or "").strip().replace(":", "")):
        return named
    hours, minutes = (offset[1:-2], offset[-2:]) if len(offset) > 3 else (offset[1:], "0")
    span = timedelta(hours=int(hours), minutes=int(minutes))
    # Written close up, `9:00-11:00` is more likely when an event starts and ends.
    if (
        found["offset"][0] == "-"
        and ":" in found["offset"]
        and not (found["zone"] or found["second"])
    ):
        raise Unclear("looks like a start and an end; the end belongs in `duration`")
    if span > timedelta(hours=14 if offset[0] == "+" else 12):
        raise ValueError
    zone = timezone(span if offset[0] == "+" else -span)
    if named is _JAPAN and zone != _JAPAN:
        raise ValueError
    return zone


def _named(word: str, names: str) -> int | None:
    """The position of the name that starts with these three letters or more."""
    matches = (n for n, name in enumerate(names.split()) if name.startswith(word))
    return next(matches, None) if len(word) >= 3 else None


def _date(text: str, weekdays: list[int]) -> date:
    text = re.sub(r"(?:令和|\br) ?(\d\d?)", lambda era: str(_REIWA_0 + int(era[1])), text)
    numbers, months = list[str](), list[int]()
    for number, word, other in _PARTS.findall(re.sub("[年月日、]", " ", text)):
        if number:
            numbers.append(number)
        elif (month := _named(word, _MONTHS)) is not None:
            months.append(month + 1)
        elif (weekday := _named(word, _DAYS)) is not None:
            weekdays.append(weekday)
        elif other or word not in ("", "of", "the", "on"):
            raise Unclear("is not a date and time")
    years = [number for number in numbers if len(number) == 4]
    if len(numbers) + len(months) in (2, 3) and not years:
        raise Unclear("needs a year of four digits")
    (year,), rest = years, [int(number) for number in numbers if len(number) != 4]
    if months or numbers[0] == year:
        month, day = [*months, *rest]
    elif numbers[-1] == year:
        month, day = sorted(rest)
        if month != day <= 12:
            raise Unclear("could have the day first, or the month")
    else:
        raise ValueError
    found = date(int(year), month, day)
    if any(weekday != found.weekday() for weekday in weekdays):
        raise Unclear(f"names the wrong day: {found} is a {_DAYS.split()[found.weekday()].title()}")
    return found
