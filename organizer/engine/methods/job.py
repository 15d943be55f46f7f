"""What every method is given."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from organizer.collection.model import Constraints, FolderPath, Item
from organizer.engine.evidence.blend import Evidence
from organizer.engine.labels.steered import Steering
from organizer.engine.options import Options
from organizer.support.progress import Progress


class Job(NamedTuple):
    items: Sequence[Item]
    options: Options
    constraints: Constraints
    leftovers: Evidence | None  # if these are the items that fitted none of the user's folders
    progress: Progress
    earlier: Sequence[FolderPath] = ()  # where we put each item before, if more have been added since
    steering: Steering = Steering()
    renamed: Mapping[int, str] = {}  # the names that the user gave to folders, by id
