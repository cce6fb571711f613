"""Numbers and dates as people write them. A column is read one way throughout."""

import polars as pl

YEAR_FIRST = ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日"]
NAMED_MONTH = ["%d %B %Y", "%B %d, %Y", "%B %d %Y", "%d-%B-%y", "%d-%B-%Y", "%a, %d %B %Y"]
DAY_FIRST = [f"%d{mark}%m{mark}{year}" for year in ("%y", "%Y") for mark in "/.-"]
MONTH_FIRST = [f"%m{mark}%d{mark}{year}" for year in ("%y", "%Y") for mark in "/-"]
CLOCKS = ["", " %H:%M:%S%.f", " %H:%M", " %I:%M:%S %p", " %I:%M %p", " %H:%M:%S%.f%#z", " %H:%M%#z"]


class AmbiguousError(Exception):
    def __init__(self, rows: pl.Series) -> None:
        self.rows = rows  # marks those that two readings disagree on


def parse_numbers(text: pl.Series) -> pl.Series:
    """Floats, null where unreadable."""
    plain = text.cast(pl.Float64, strict=False)
    if (plain.is_not_null() | (text == "")).all():
        return plain
    text = text.str.normalize("NFKC").str.replace_all(r"[\s'\u2019\p{Sc}]", "")
    text = text.str.replace("\u2212", "-")
    readings = []
    for group, point in (",.", ".,"):
        shape = rf"^[+-]?(\d*|[1-9]\d{{0,2}}(\{group}\d{{3}})+)(\{point}\d*)?([eE][+-]?\d+)?$"
        digits = text.str.replace_all(group, "", literal=True).str.replace(",", ".")
        readings.append(digits.cast(pl.Float64, strict=False).set(~text.str.contains(shape), None))
    return _choose(*readings)


def parse_dates(text: pl.Series, day_first: bool | None) -> pl.Series:
    """Seconds since 1970, null where unreadable. A time with no zone is taken as UTC."""
    text = text.str.replace(r"(\d)T(\d)", "$1 $2").str.replace(r"\s*(Z|UTC|GMT)$", "")
    text = text.str.replace_all(r"\s+", " ")
    orders = {True: [DAY_FIRST], False: [MONTH_FIRST], None: [DAY_FIRST, MONTH_FIRST]}[day_first]
    readings = [_read_dates(text, order + YEAR_FIRST + NAMED_MONTH) for order in orders]
    return _choose(readings[0], readings[-1])


def _read_dates(text: pl.Series, days: list[str]) -> pl.Series:
    """Find the format of the first unread cell and apply it to them all, until one has none."""
    seconds = pl.repeat(None, len(text), dtype=pl.Float64, eager=True).alias(text.name)
    formats = [day + clock for day in days for clock in CLOCKS]
    while len(unread := text.filter(seconds.is_null() & (text != ""))):
        form = next((form for form in formats if _seconds(unread[:1], form)[0] is not None), None)
        if form is None:
            break
        seconds = seconds.fill_null(_seconds(text, form))
    return seconds


def _seconds(text: pl.Series, form: str) -> pl.Series:
    dates = text.str.to_datetime(form, strict=False, time_unit="us")
    return (dates.dt.epoch("us") / 1e6).set(dates.dt.year().fill_null(0) < 1000, None)


def _choose(one: pl.Series, other: pl.Series) -> pl.Series:
    """The reading that fits more cells."""
    if one.null_count() == other.null_count() and (differ := one != other).any():
        raise AmbiguousError(differ)
    return min(one, other, key=pl.Series.null_count)
