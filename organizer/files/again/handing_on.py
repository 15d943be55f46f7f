"""What was read from a file holds at its new path too, so tidying again need not read all that was filed."""

from pathlib import Path

from organizer.files import reading
from organizer.files.disk.model import Action, Plan, Step
from organizer.files.survey import references
from organizer.files.survey.entries import Entry


def hand_on(plan: Plan) -> None:
    if plan.action is Action.LINK:
        return
    steps = [step for step in plan.steps if not step.shortcut]
    for start in range(0, len(steps), reading.BATCH):
        keys = {_key(s.source, s): _key(s.target, s) for s in steps[start : start + reading.BATCH]}
        for cache in (reading.CACHE, references.CACHE):
            cache.put({keys[old]: value for old, value in cache.get(list(keys)).items()})


def _key(path: str, step: Step) -> str:
    return Entry(Path(path), "", "", False, step.size, step.modified_ns).key
