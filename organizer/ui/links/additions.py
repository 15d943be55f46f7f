"""The two ways of adding in which the window knows more of the user's wish than `api.add` does."""

from msgspec.structs import replace

from organizer import api
from organizer.collection import ledger
from organizer.collection.model import Collection, Folder


def add_news(project: Collection, more: Collection) -> Collection:
    """A saved project takes only the links that are new to it, even if it was sorted by hand alone."""
    items = more.root.items()
    if project.placements or any(item.file for item in items):
        return api.add(project, more)
    known = ledger.of(project).gone.union(ledger.mark(item.url) for item in project.root.items())
    news = tuple(item for item in items if ledger.mark(item.url) not in known)
    return api.add(project, Collection(Folder(children=news)))


def add_by_hand(collection: Collection, more: Collection) -> Collection:
    """A link that is pasted or dragged is wanted, even if it was once deleted."""
    account = ledger.of(collection)
    gone = account.gone.difference(ledger.mark(item.url) for item in more.root.items())
    return api.add(replace(collection, ledger=replace(account, gone=gone)), more)
