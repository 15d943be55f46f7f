"""What the link check and the Wikipedia client both read in an answer."""

import contextlib
import re
import time
from email.utils import mktime_tz, parsedate_tz


def seconds_to_wait(retry_after: str) -> float | None:
    if re.fullmatch(r"[0-9]{1,12}", retry_after):
        return float(retry_after)
    with contextlib.suppress(ValueError, OverflowError):
        if date := parsedate_tz(retry_after):
            return max(mktime_tz(date) - time.time(), 0)
    return None
