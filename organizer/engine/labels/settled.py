"""A tree that is nearly what the labels would make anyway stays as it is, and only loose items are placed."""

from collections import Counter
from collections.abc import Sequence

from organizer.collection.model import FolderPath
from organizer.engine.groups import SMALLEST
from organizer.engine.labels.label import Label, Source


def agreement(root: Label, formers: Sequence[FolderPath], allow_deeper: bool = False) -> float:
    """The share of the filed items that this tree leaves where they were."""
    same = sum(
        path == (formers[member][: len(path)] if allow_deeper else formers[member])
        for label, path in _shown_paths(root).items()
        for member in label.members
        if path
    )
    return same / sum(map(bool, formers))


def settle(root: Label, formers: Sequence[FolderPath]) -> None:
    """Put every filed item back. The folders that this leaves out remain for those who ask for more."""
    labels = {path: label for label, path in root.paths()}
    had = {path[:depth] for path in set(formers) for depth in range(len(path) + 1)}
    for path, label in labels.items():
        is_new = len(path) == 1 or not any(formers[member] for member in label.all_members())
        label.is_extra = path not in had and (label.is_extra or not is_new)
    for label, path in _shown_paths(root).items():
        filed = Counter(filter(None, (formers[member] for member in label.members)))
        for_loose = filed.most_common(1)[0][0] if filed and path not in had else path
        members, label.members = label.members, []
        for member in members:
            home = formers[member] or for_loose
            (label if home == path else label_at(home, labels)).members.append(member)
    for path, label in reversed(labels.items()):
        label.followers = sorted(set(label.followers).intersection(label.members))
        if path not in had and label.size() < SMALLEST - label.is_extra:
            labels[path[:-1]].dissolve(label)


def label_at(path: FolderPath, labels: dict[FolderPath, Label]) -> Label:
    """Makes it, and those above it, as former folders if they are not among the `labels`."""
    if path not in labels:
        parent = label_at(path[:-1], labels)
        labels[path] = Label(path[-1], source=Source.FORMER)
        parent.children.append(labels[path])
    return labels[path]


def _shown_paths(root: Label) -> dict[Label, FolderPath]:
    """Where each label's members are by default."""
    shown: dict[Label, FolderPath] = {root: ()}
    for label in root.walk():
        for child in label.children:
            shown[child] = shown[label] if child.is_extra else (*shown[label], child.name)
    return shown
