"""Every kind of evidence earns its place on the model-written collection in `scored.py`."""

import dataclasses
from statistics import fmean

import pytest

from organizer import Options, organize
from organizer.engine.evidence import blend
from organizer.engine.labels import parameters
from tests.engine.samples import collection, homes
from tests.engine.scored import PARTS

pytestmark = pytest.mark.usefixtures("model")


def score(part, folder):
    """The shares of the hard and of the plain items that lie under a right name."""
    options = Options()
    if part.ontology:
        options = Options(ontology=folder / "own.obo")
        options.ontology.write_text(part.ontology, "utf-8")
    hard, plain = [], []
    for number in range(part.n_batches):
        batch = part.hard[number :: part.n_batches]
        found = homes(organize(collection(*(case.item for case in batch + part.plain)), options))
        for marks, cases in ((hard, batch), (plain, part.plain)):
            marks += [not case.right.isdisjoint(found[case.item.id]) for case in cases]
    return fmean(hard), fmean(plain)


@pytest.fixture(scope="module")
def usual(model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("usual")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ORGANIZER_HOME", str(folder))  # `private_dirs` comes too late for this scope
        return {kind: score(part, folder) for kind, part in PARTS.items()}


def test_the_default_reaches_its_floor(usual):
    hard, plain = map(fmean, zip(*usual.values(), strict=True))
    assert hard >= 0.75
    assert plain >= 0.9


@pytest.mark.parametrize("kind", ["sharpness", "cue", "site", "tag", "context", *blend.WEIGHTS])
def test_without_one_kind_of_evidence_its_items_are_misplaced(kind, usual, monkeypatch, tmp_path):
    if kind in blend.WEIGHTS:
        monkeypatch.setitem(blend.WEIGHTS, kind, 0)
    else:
        monkeypatch.setattr(parameters, "BELIEFS", dataclasses.replace(parameters.BELIEFS, **{kind: 0}))
    assert score(PARTS[kind], tmp_path)[0] <= usual[kind][0] - 0.15
