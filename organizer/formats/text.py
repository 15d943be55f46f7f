"""Bytes to text, for every format."""


def decode(data: bytes) -> str:
    """The text with "\\n" line ends, or nothing if the bytes are not text."""
    text = data.decode("utf-8-sig", "replace")
    # A title cut mid-character leaves a file UTF-8. In other encodings, most non-ASCII text breaks.
    broken = text.count("\ufffd") and text.count("\ufffd") - data.count("\ufffd".encode())
    if broken and 2 * broken > len(text) - len(text.encode("ascii", "ignore")):
        from charset_normalizer import from_bytes

        text = str(from_bytes(data).best() or "")
    return text.replace("\r\n", "\n").replace("\r", "\n")
