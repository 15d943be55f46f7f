import pytest

from organizer.collection.urls import host_of
from organizer.engine.text.lemmas import lemma
from organizer.engine.text.sites import site_of


@pytest.mark.parametrize(
    ("url", "host", "site"),
    [
        ("https://me@WWW.Example.org:8080/a", "example.org", "example.org"),
        ("http://news.bbc.co.uk/", "news.bbc.co.uk", "bbc.co.uk"),
        ("https://a.github.io/", "a.github.io", "a.github.io"),
        ("http://[2001:db8::1]:8080/", "[2001:db8::1]", "[2001:db8::1]"),
        ("mailto:a@example.org", "", ""),
    ],
)
def test_hosts_and_sites(url, host, site):
    assert (host_of(url), site_of(host)) == (host, site)


def test_inflections_share_a_lemma_and_other_words_do_not():
    assert [lemma(word) for word in ("Boxes", "classes", "watches", "cookies")] == [
        "box",
        "class",
        "watch",
        "cookie",
    ]
    assert len({lemma(word) for word in ("anime", "animals", "plants", "planets", "news", "new")}) == 6
