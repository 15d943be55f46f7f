"""Which hosts are one site."""

import functools

from publicsuffixlist import PublicSuffixList


@functools.cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList(accept_encoded_idn=False)  # encoding the list would more than double the wait


@functools.lru_cache(100_000)
def site_of(host: str) -> str:
    """The registrable domain: `bbc.co.uk` for `news.bbc.co.uk`, but each `github.io` host for itself."""
    return _suffixes().privatesuffix(host) or host
