"""Each item's topic. A doubtful item stays with the broader one."""

import numpy as np

from organizer.engine.groups import SMALLEST
from organizer.engine.labels.parameters import ChoiceParameters
from organizer.engine.numeric.arrays import Bools, Floats, Ints, Ragged, best_of_each
from organizer.engine.numeric.sparse import Table, membership, scale_rows
from organizer.engine.topics.catalogue import ROOT, topics


def choose_topics(mass: Table, groups: Ints, p: ChoiceParameters) -> Ints:
    """A topic or ROOT for each item. `mass` is the belief in a topic with all those below it."""
    known, members = topics(), membership(groups, int(groups.max()) + 1)
    own = narrowest(mass, p.area, p.topic, p)
    of_group = narrowest(scale_rows((members @ mass).tocsr(), 1 / members.sum(axis=1)), 0, p.group_topic, p)[
        groups
    ]
    # An item takes its group's label as far down as its own evidence does not speak against that.
    taken, rival = np.full(len(groups), ROOT), likeliest(mass, known.levels[mass.indices] == 1)[1]
    agrees = np.ones(len(groups), bool)
    for level in range(1, known.levels.max() + 1):
        step = known.at_level(of_group, level)
        belief = mass_at(mass, step)
        agrees &= (step != ROOT) & (belief * (p.loyalty if level == 1 else p.topic_loyalty) >= rival)
        taken, rival = np.where(agrees, step, taken), belief
    is_narrower = known.at_level(own, known.levels[taken]) == taken
    return _without_strays(np.where((taken == ROOT) | is_narrower, own, taken), mass, p)


def narrowest(mass: Table, for_area: float, for_topic: float, p: ChoiceParameters) -> Ints:
    known = topics()
    levels, owners = known.levels[mass.indices], owners_of(mass)
    area, in_area = likeliest(mass, levels == 1)
    family, in_family = likeliest(mass, levels == 0)
    chosen = np.where(in_area >= p.guess, area, ROOT)
    chosen = np.where((in_area < max(for_area, p.guess)) & (in_family >= p.family), family, chosen)
    for level in range(2, known.levels.max() + 1):
        child, in_child = likeliest(mass, (levels == level) & (known.parents[mass.indices] == chosen[owners]))
        chosen = np.where(in_child >= for_topic, child, chosen)
    return chosen


def _without_strays(chosen: Ints, mass: Table, p: ChoiceParameters) -> Ints:
    """An item whose area is too rare for a folder takes the likeliest one that has a folder, if it fits."""
    known = topics()
    areas = known.at_level(chosen, 1)
    has_folder = np.bincount(areas[areas != ROOT], minlength=len(known)) >= SMALLEST
    other, in_other = likeliest(mass, has_folder[mass.indices])
    is_stray = np.where(areas == ROOT, chosen == ROOT, ~has_folder[areas])
    return np.where(is_stray & (in_other >= p.second_best), other, chosen)


def likeliest(table: Table, allowed: Bools) -> tuple[Ints, Floats]:
    """Each row's best column among the entries that are `allowed`, or -1, and its value."""
    owners = owners_of(table)[allowed]
    best = best_of_each(owners, table.data[allowed])
    found, values = np.full(table.shape[0], -1), np.zeros(table.shape[0], np.float32)
    found[owners[best]], values[owners[best]] = table.indices[allowed][best], table.data[allowed][best]
    return found, values


def mass_at(mass: Table, chosen: Ints) -> Floats:
    """Each item's belief in the topic that is given for it; none in ROOT."""
    return mass[np.arange(len(chosen)), np.maximum(chosen, 0)] * (chosen != ROOT)


def owners_of(table: Table) -> Ints:
    return Ragged(table.indptr, table.indices).owners()
