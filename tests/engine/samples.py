"""Small collections whose right grouping is beyond dispute."""

from importlib import resources

from organizer import Collection, Folder, Item, load

TOPICS = {
    "baking": "Sourdough bread recipe|Chocolate cake recipe|How to bake croissants|Apple pie recipe"
    "|Banana bread recipe|Baking perfect cookies|Lemon tart recipe|Pizza dough from scratch",
    "postgres": "PostgreSQL indexes explained|Tuning PostgreSQL queries|PostgreSQL replication"
    "|SQL joins in PostgreSQL|PostgreSQL backup and restore|Vacuum in PostgreSQL"
    "|PostgreSQL window functions|PostgreSQL roles",
    "guitar": "Guitar chords for beginners|Blues guitar scales|Tuning a guitar|Fingerstyle guitar lessons"
    "|Electric guitar pickups|Acoustic guitar strings|Jazz guitar solos|Guitar strumming patterns",
}
SAMPLE = resources.files("organizer.resources") / "sample.html"


def links(topic):
    titles = TOPICS[topic].split("|")
    return [Item(f"https://site{n}{topic[0]}.example/{n}", title) for n, title in enumerate(titles)]


def collection(*nodes):
    return Collection(Folder(children=tuple(nodes)))


def sample():
    return load(str(SAMPLE))


def homes(organized):
    return {item.id: path for path, folder in organized.root.walk() for item in folder.own_items()}


def outline(organized):
    return [(path, [item.url for item in folder.own_items()]) for path, folder in organized.root.walk()]
