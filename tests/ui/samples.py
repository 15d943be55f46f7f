from PySide6.QtWidgets import QLabel

from organizer.collection.model import Item

BREAD = Item("https://bread.example/rye", "Rye <b>bread</b>", tags=("baking",), added=1_600_000_000)
BIKES = Item("https://bikes.example/gears", "Bicycle gears")
STARS = Item("https://stars.example/", "Star charts")


def urls(user):
    return [item.url for item in user.document.root.items()]


def text_of(dialog):
    return "\n".join(label.text() for label in dialog.findChildren(QLabel))
