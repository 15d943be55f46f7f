"""Say why each item is in its group, how sure that is, and what each group is about."""

from collections.abc import Sequence

import numpy as np

from organizer.collection.model import Item
from organizer.engine.concepts.annotation import Annotation
from organizer.engine.filing.odds import likeness
from organizer.engine.groups import NOWHERE, Group, Verdict
from organizer.engine.methods.lsc.fit import Fit
from organizer.engine.numeric.arrays import Ints
from organizer.engine.numeric.sparse import table_of

GOOD_FIT = 0.4
WORTH_OFFERING = 0.15
LABEL_SIZE = 5


def verdicts(
    items: Sequence[Item], groups: Sequence[Group], fit: Fit, neighbours: Ints, says_name: Sequence[bool]
) -> list[Verdict]:
    lead = fit.at_home - np.maximum(fit.with_rivals[:, 0], 0)
    confidences = np.clip(fit.at_home / GOOD_FIT, 0.05, 1) ** 0.5 / (1 + np.exp(-8 * lead - 0.5))
    mates = fit.homes[neighbours] == fit.homes[:, None]
    closest = np.where(mates.any(axis=1), neighbours[np.arange(len(mates)), mates.argmax(axis=1)], -1)
    found = []
    rows = zip(
        items,
        fit.homes.tolist(),
        confidences.round(2).tolist(),
        np.where(
            fit.with_rivals > np.minimum(fit.at_home / 3, WORTH_OFFERING)[:, None], fit.rivals, 0
        ).tolist(),
        closest.tolist(),
        says_name,
        strict=True,
    )
    for item, home, confidence, rivals, mate, says in rows:
        runners_up = [groups[rival] for rival in rivals if rival]
        if not home:
            found.append(NOWHERE._replace(runners_up=runners_up))
            continue
        name, quoted = groups[home].name, None
        if item.former_folder and item.former_folder[-1].casefold() == name.casefold():
            reason = f"You had filed it under “{item.former_folder[-1]}”"
        elif says:
            reason = f"Its {'tags or ' if item.tags else ''}words point to “{name}”"
        elif mate >= 0:
            reason, quoted = likeness(item, items[mate]), items[mate].id
        else:
            reason = "It is closest to this folder as a whole"
        found.append(Verdict(max(confidence, 0.01), reason, runners_up, quoted))
    return found


def label(groups: Sequence[Group], annotation: Annotation) -> None:
    """Give each group the concepts that most of its items share."""
    used, columns = np.unique(annotation.concepts, return_inverse=True)
    members = [group.all_members() for group in groups]
    holds = table_of(np.cumsum([0, *map(len, members)]), np.concatenate([[], *members]), len(annotation.uses))
    counts = holds @ table_of(annotation.uses.starts, columns, len(used))
    for group, start, end in zip(groups, counts.indptr, counts.indptr[1:], strict=False):
        shared = start + np.argsort(-counts.data[start:end], kind="stable")[:LABEL_SIZE]
        concepts = used[counts.indices[shared[counts.data[shared] > 1]]].tolist()
        group.concepts = tuple(dict.fromkeys(map(annotation.title, concepts)))
