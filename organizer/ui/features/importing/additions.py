"""Adding links that the user picked one by one."""

from msgspec.structs import replace

from organizer import api
from organizer.collection import ledger
from organizer.collection.model import Collection


def add_by_hand(collection: Collection, more: Collection) -> Collection:
    """A link that is pasted or dragged is wanted, even if it was once deleted."""
    account = ledger.of(collection)
    gone = account.gone.difference(ledger.mark(item.url) for item in more.root.items())
    return api.add(replace(collection, ledger=replace(account, gone=gone)), more)
