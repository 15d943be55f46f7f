import random

import pytest
from msgspec.structs import replace

from organizer.collection import edits
from organizer.collection.model import Folder, Item, Separator
from organizer.support.errors import OrganizerError

A, B, C, D = (Item(name) for name in "abcd")
INNER = Folder("inner", (D,))
OUTER = Folder("outer", (INNER,))
ROOT = Folder("root", (A, B, C, OUTER))


def test_an_edit_shares_what_did_not_change():
    edited = edits.update(ROOT, replace(B, title="new"))
    assert edited.children[1].title == "new"
    assert edited.children[3] is OUTER
    assert edits.delete(ROOT, set()) is ROOT


def test_find_leaves_out_what_is_inside_a_found_folder():
    assert edits.find(ROOT, {D.id, OUTER.id, B.id}) == [B, OUTER]


def test_insert_before_a_child_or_at_the_end():
    new = Separator()
    assert edits.insert(ROOT, [new], ROOT.id, B.id).children == (A, new, B, C, OUTER)
    assert edits.insert(ROOT, [new], INNER.id).children[3].children[0].children == (D, new)


def test_move_keeps_the_order_of_the_tree():
    assert edits.move(ROOT, {D.id, C.id}, ROOT.id, A.id).items() == [C, D, A, B]


def test_moving_a_selection_before_one_of_its_own_keeps_that_place():
    assert edits.move(ROOT, {A.id, B.id}, ROOT.id, B.id).children == (A, B, C, OUTER)


@pytest.mark.parametrize("target", [OUTER, INNER])
def test_a_folder_cannot_move_into_itself(target):
    with pytest.raises(OrganizerError, match="into itself"):
        edits.move(ROOT, {OUTER.id}, target.id)


def test_moving_to_a_missing_folder_is_refused():
    with pytest.raises(OrganizerError, match="no longer exists"):
        edits.move(ROOT, {A.id}, Folder().id)


def parents(root):
    pairs = [(child.id, folder.id) for _, folder in root.walk() for child in folder.children]
    assert len(pairs) == len(dict(pairs)), "a node is in the tree twice"
    return dict(pairs)


@pytest.mark.parametrize("seed", range(20))
def test_random_edits_agree_with_a_table_of_parents(seed):
    rng = random.Random(seed)
    root = Folder()
    expected = {}

    def lineage(node_id):
        return {node_id} | lineage(expected[node_id]) if node_id in expected else {node_id}

    for _ in range(80):
        target = rng.choice([folder for _, folder in root.walk()])
        before = rng.choice([None, *(child.id for child in target.children)])
        chosen = set(rng.sample(list(expected), min(len(expected), rng.randint(1, 3))))
        action = rng.choices(["insert", "move", "delete"], [5, 5, 1])[0]
        if action == "insert":
            nodes = [rng.choice([Folder(), Item("url"), Separator()]) for _ in range(2)]
            root = edits.insert(root, nodes, target.id, before)
            expected |= {node.id: target.id for node in nodes}
        elif action == "delete":
            root = edits.delete(root, chosen)
            expected = {node: parent for node, parent in expected.items() if not lineage(node) & chosen}
        elif lineage(target.id) & chosen:
            with pytest.raises(OrganizerError):
                edits.move(root, chosen, target.id, before)
        else:
            root = edits.move(root, chosen, target.id, before)
            expected |= {node: target.id for node in chosen if not lineage(expected[node]) & chosen}
        assert parents(root) == expected
