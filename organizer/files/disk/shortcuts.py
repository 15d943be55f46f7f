"""The small files through which each platform opens an address."""

import plistlib
import re
import string
import sys
from urllib.parse import quote

OPENABLE = re.compile(r"(https?|ftp)://|mailto:", re.IGNORECASE)


def for_bookmark(title: str, url: str) -> tuple[str, str]:
    """The file's ending and text. An address that could run something is kept as plain text."""
    ending, text = launcher(title, url) if OPENABLE.match(url) else (".txt", f"{title}\n{url}\n")
    return ending, text.encode(errors="backslashreplace").decode()


def launcher(title: str, url: str, platform: str = sys.platform) -> tuple[str, str]:
    url = quote(url, safe=string.punctuation, errors="surrogatepass")
    if platform == "win32":
        return ".url", f"[InternetShortcut]\r\nURL={url}\r\n"
    if platform == "darwin":
        return ".webloc", plistlib.dumps({"URL": url}).decode()
    name = " ".join("".join(c if c.isprintable() else " " for c in title).split()) or url
    name, url = name.replace("\\", "\\\\"), url.replace("\\", "\\\\")
    return ".desktop", f"[Desktop Entry]\nType=Link\nName={name}\nURL={url}\nIcon=text-html\n"
