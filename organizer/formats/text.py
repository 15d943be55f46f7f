"""Bytes to text, for every format."""


def decode(data: bytes) -> str:
    """The text with "\\n" line ends, or nothing if the bytes are not text."""
    try:
        text = data.decode("utf-8-sig")  # a guess could only do worse on valid UTF-8
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        text = str(from_bytes(data).best() or "")
    return text.replace("\r\n", "\n").replace("\r", "\n")
