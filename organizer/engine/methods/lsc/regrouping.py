"""Give the groups their names, and rearrange those for which the namer has none."""

from organizer.engine.groups import MENU, Group
from organizer.engine.labels.namer import Namer
from organizer.engine.labels.topics import topics

ALTERNATIVES = 4


def name_groups(root: Group, namer: Namer) -> dict[Group, int]:
    """The candidate that each group has taken."""
    for stray, parent in namer.strays(root)[: MENU - len(root.children)]:
        parent.children.remove(stray)
        root.children.append(stray)
    root.tidy(1)
    chosen: dict[Group, int] = {}
    waiting: list[tuple[Group, list[int]]] = [(root, [])]
    for parent, above in waiting:
        if parent.children:
            chosen |= _name_children(parent, above, namer)
            waiting += [(group, [*above, chosen[group]]) for group in parent.children]
    return chosen


def _name_children(parent: Group, above: list[int], namer: Namer) -> dict[Group, int]:
    chosen = {}
    for group, candidate, names, twin in namer.choose(parent.children, above):
        if twin:
            twin.members += group.members
            twin.children += group.children
        elif candidate is None:
            parent.members += group.all_members()
        else:
            group.name, group.alternatives, chosen[group] = (
                names[0],
                tuple(names[1:][:ALTERNATIVES]),
                candidate,
            )
    # `Horses` belongs under `Animals`, not beside it. There it chooses again.
    for group, candidate in list(chosen.items()):
        hosts = (host for host, broad in chosen.items() if candidate in topics().narrower.get(broad, ()))
        if not group.children and (host := next((h for h in hosts if h.children), None)):
            host.children.append(group)
            del chosen[group]
    parent.children = list(chosen)
    return chosen
