"""A model-written collection, in which each kind of evidence has items that nothing else can place."""

import random
from typing import NamedTuple

from organizer import Item

MONTH = 30 * 86_400
PLAIN_TITLES = {
    "Guitar|Musical Instruments|Music": "Guitar chords|Blues guitar scales|Tuning a guitar|Guitar solos"
    "|Guitar tabs|Electric guitars",
    "Soccer|Sports": "Soccer results|Premier League|Soccer drills|Soccer tactics|FIFA World Cup"
    "|Soccer transfers",
    "Taxes|Finance": "Income tax rates|Filing a tax return|Tax deductions|Tax refunds|Property tax"
    "|Tax brackets",
    "Coffee|Drinks|Food": "Brewing coffee|Espresso machines|Coffee beans|Coffee roasting|Coffee grinders"
    "|Cold brew coffee",
    "PostgreSQL|SQL|Databases": "PostgreSQL indexes|PostgreSQL roles|PostgreSQL backups|PostgreSQL joins"
    "|PostgreSQL vacuum|Tuning PostgreSQL",
    "Yoga|Fitness|Health": "Yoga poses|Morning yoga|Vinyasa yoga|Yoga for beginners|Hatha yoga|Yoga mats",
}


class Case(NamedTuple):
    item: Item
    right: frozenset[str]  # any one of these on its path


class Part(NamedTuple):
    hard: list[Case]
    plain: list[Case]
    n_batches: int = 1  # blank items flock together, so only a few at a time join the plain ones
    ontology: str = ""  # in OBO, in place of WordNet


def cases(right, items):
    return [Case(item, frozenset(right.split("|"))) for item in items]


def nonsense(*seed):
    rng = random.Random(str(seed))
    return "".join(rng.choice("bdgkpqvxz") + rng.choice("aeiou") for _ in range(3)) + "q"


def unreadable(topic, n):
    """A word in a script that the encoder lacks."""
    rng = random.Random(f"{topic} {n}")
    return "".join(chr(ord("ሀ") + rng.randrange(64)) for _ in range(6))


def page(title, seed="", **fields):
    return Item(f"https://{nonsense(title, seed)}.example/", title, **fields)


def pages(titles):
    return [page(title) for title in titles.split("|")]


def tagged(tags):
    return [page("", tag, tags=(tag,)) for tag in tags.split()]


def on_sites(hosts):
    return [Item(f"https://{host}/") for host in hosts.split()]


def beside_plain(items_by_right):
    return Part(
        [case for right, items in items_by_right.items() for case in cases(right, items)],
        [case for right, titles in list(PLAIN_TITLES.items())[:3] for case in cases(right, pages(titles))],
    )


def tied_to_plain(make, n_topics, n_batches, n_blanks=3):
    """`make(topic, n, title)` gives a topic's items a bond. Those without a title have nothing else."""
    part = Part([], [], n_batches)
    for topic, (right, titles) in enumerate(list(PLAIN_TITLES.items())[:n_topics]):
        part.plain.extend(cases(right, [make(topic, n, title) for n, title in enumerate(titles.split("|"))]))
        part.hard.extend(cases(right, [make(topic, 6 + n, "") for n in range(n_blanks)]))
    return part


def saved_in_one_sitting(topic, n, title):
    return page(title or nonsense(topic, n), added=1_600_000_000 + 6 * MONTH * topic + 30 * n)


def on_one_unknown_site(topic, n, title):
    return Item(f"https://{nonsense(topic)}.example/{n}", title or nonsense(topic, n))


def with_the_same_unreadable_words(topic, n, title):
    tag = " ".join(unreadable(topic, word) for word in range(3))
    return Item(f"https://example.org/{topic}{n}", title or "Notes", (tag,))


def with_unreadable_synonyms(topic, n, title):
    return Item(f"https://example.org/{topic}{n}", title or nonsense(topic, n), (unreadable(topic, n),))


SYNONYMS = "format-version: 1.2\n" + "".join(
    f"\n[Term]\nid: X:{topic}\nname: kind{topic}\n"
    + "".join(f'synonym: "{unreadable(topic, n)}" EXACT []\n' for n in range(9))
    for topic in range(len(PLAIN_TITLES))
)


def with_words_of_one_meaning(topic, n, title):
    words = (
        "huge, enormous|vast, immense|huge, vast|enormous, immense|huge, immense|vast, enormous"
        "|gigantic|massive|colossal",
        "sad, unhappy|gloomy, sorrowful|sad, gloomy|unhappy, sorrowful|sad, sorrowful|gloomy, unhappy"
        "|miserable|dejected|mournful",
        "quick, rapid|speedy, swift|quick, speedy|rapid, swift|quick, swift|speedy, rapid|fast|hasty|brisk",
    )
    return Item(f"https://example.org/{topic}{n}", f"{words[topic].split('|')[n]} {title}")


PARTS = {
    "sharpness": beside_plain(
        {
            "Sleep|Health": pages(
                "Why do I lie awake all night?|Waking up tired every morning|Too restless in bed at night"
                "|Getting a full night of rest"
            ),
            "Cleaning|Home": pages(
                "Getting grime off the tiles|How to scrub a greasy sink|Wiping dust from shelves"
                "|Make dirty floors spotless"
            ),
            "Job Search|Career": pages(
                "How to get hired|Employers who are looking for staff|Applying for an open position"
                "|Finding work after being let go"
            ),
        }
    ),
    "cue": beside_plain(
        {
            "Chess|Board Games|Games": pages(
                "Stockfish, Capablanca, Caro-Kann|Mikhail Tal, London System, PGN"
                "|King's Indian, en passant, Stockfish|Capablanca, Mikhail Tal, Candidates Tournament"
            ),
            "Climbing|Outdoors": pages(
                "La Sportiva, Petzl, GriGri|El Capitan, Alex Honnold, Petzl"
                "|MoonBoard, La Sportiva, El Capitan|GriGri, multi-pitch, Reinhold Messner"
            ),
            "Watches|Accessories|Fashion": pages(
                "Audemars Piguet, Panerai, Nomos|Patek Philippe, tourbillon, Panerai"
                "|Nomos, Submariner, Jaeger-LeCoultre|Breitling, Audemars Piguet, Patek Philippe"
            ),
        }
    ),
    "site": beside_plain(
        {
            "Cameras|Photography": on_sites("43rumors.com adorama.com keh.com mpb.com bythom.com"),
            "Genealogy|Family": on_sites("freebmd.org.uk cyndislist.com filae.com gedmatch.com geni.com"),
            "Flights|Travel": on_sites("vueling.com avianca.com aena.es united.com aa.com"),
        }
    ),
    "tag": beside_plain(
        {
            "Birds|Animals": tagged("godwit pratincole dunlin drongo motmot hoatzin"),
            "Trees|Plants": tagged("hornbeam sassafras catalpa kauri totara hackberry"),
        }
    ),
    "context": tied_to_plain(on_one_unknown_site, n_topics=3, n_batches=3),
    "meaning": tied_to_plain(with_words_of_one_meaning, n_topics=3, n_batches=3),
    "spelling": tied_to_plain(with_the_same_unreadable_words, n_topics=6, n_batches=6, n_blanks=1),
    "concepts": tied_to_plain(with_unreadable_synonyms, n_topics=6, n_batches=9)._replace(ontology=SYNONYMS),
    "time": tied_to_plain(saved_in_one_sitting, n_topics=6, n_batches=3, n_blanks=1),
}
