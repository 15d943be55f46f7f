"""The dates that cameras, messengers and people write into file names."""

import contextlib
import re
from datetime import UTC, datetime

_YEAR, _MONTH, _DAY = r"(?P<year>19[89]\d|20[0-4]\d)", r"(?P<month>[01]\d)", r"(?P<day>[0-3]\d)"
_TIME = (
    r"(?:[ _t-]|\ -\ |,?\ [^\W\d]{1,4}(?:\ las?)?\ )?"  # at, um, à, a las
    r"(?P<hour>\d\d|\d(?=[.:]))(?P<mark>[.:_-]?)(?P<minute>[0-5]\d)(?P=mark)(?P<second>[0-5]\d)"
    r"(?:\d{3})?(?!\d)(?:\s?(?P<half>[ap])\.?m\b)?"
)
_DEVICE = r"(?:img|vid|pxl|aud|ptt|doc|stk|mvimg|pano|dsc|dji|wp|win|rec|scan|photo|video|screenshot)"
_START = r"(?<![^\W_])(?<!\d[.-])"  # not within an id or a version
_END = r"(?![^\W_]|[.-]\d{1,2}(?!\d)|\.\d)"
# Eight digits could be an invoice's number and dots a version, so those forms need a further sign.
_FORMS = [
    re.compile(form, re.I | re.X)
    for form in (
        rf"{_START}{_YEAR}(?P<gap>[._-]){_MONTH}(?P=gap){_DAY}{_TIME}",
        rf"{_START}{_YEAR}{_MONTH}{_DAY}(?=[ _t-]){_TIME}",
        rf"(?:^|{_START}{_DEVICE}[ _-]?){_YEAR}{_MONTH}{_DAY}{_TIME}",
        rf"{_START}{_YEAR}(?P<gap>[_-]){_MONTH}(?P=gap){_DAY}(?![^\W_])",
        rf"{_START}{_DEVICE}[ _-]?{_YEAR}{_MONTH}{_DAY}(?![^\W_])",
        rf"^{_YEAR}(?P<gap>\.?){_MONTH}(?P=gap){_DAY}[ _-]+[^\W\d]",
        rf"(?:^|[ _]){_DAY}\.{_MONTH}\.{_YEAR}{_END}",
    )
]
_NUMBER = re.compile(r"(?:#|(?<![^\W_])(?:v|ver|version|build|no|nr|id|ref))[ ._-]*$", re.I)


def date_in_name(stem: str) -> int | None:
    """Unix seconds, as if the time were UTC. A day alone gives its noon, which is that day in most zones."""
    for form in _FORMS:
        for found in form.finditer(stem):
            if not _NUMBER.search(stem, 0, found.start()):
                with contextlib.suppress(ValueError):
                    return _seconds(found.groupdict(""))
    return None


def _seconds(parts: dict[str, str]) -> int:
    hour = int(parts.get("hour", 12))
    if half := parts.get("half"):
        hour = hour % 12 + 12 * (half.lower() == "p")
    day = (int(parts["year"]), int(parts["month"]), int(parts["day"]))
    moment = datetime(*day, hour, int(parts.get("minute", 0)), int(parts.get("second", 0)), tzinfo=UTC)
    return int(moment.timestamp())
