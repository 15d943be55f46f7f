import gzip

import pytest

from organizer.collection.model import Item
from organizer.engine.concepts import ontology_files
from organizer.engine.concepts.annotation import annotate
from organizer.engine.concepts.ontology_files import load_ontology
from organizer.support.errors import OrganizerError

LUNG = "Carcinoma, Non-Small-Cell Lung"
OBO = """format-version: 1.2

[Term]
id: GO:0008150
name: biological_process
alt_id: GO:0000004

[Term]
id: GO:2
name: cell growth ! a comment
synonym: "cellular \\"expansion\\"" EXACT []
synonym: "biological process" BROAD []
is_a: GO:0008150 {source="x"} ! biological_process
relationship: part_of GO:0008150 ! biological_process

[Term]
id: GO:3
name: old
is_obsolete: true

[Typedef]
id: part_of
name: part of
"""


def descriptor(ui, name, trees, term=""):
    return (
        f"<DescriptorRecord><DescriptorUI>{ui}</DescriptorUI>"
        f"<DescriptorName><String>{name}</String></DescriptorName>"
        "<SeeRelatedList><SeeRelatedDescriptor><DescriptorReferredTo><DescriptorUI>D9</DescriptorUI>"
        "<DescriptorName><String>Other</String></DescriptorName>"
        "</DescriptorReferredTo></SeeRelatedDescriptor></SeeRelatedList>"
        f"<TreeNumberList>{''.join(f'<TreeNumber>{tree}</TreeNumber>' for tree in trees)}</TreeNumberList>"
        f"<ConceptList><Concept><TermList><Term><String>{term}</String></Term></TermList></Concept>"
        "</ConceptList></DescriptorRecord>"
    )


MESH = (
    '<?xml version="1.0"?>\n<!DOCTYPE DescriptorRecordSet SYSTEM "absent.dtd">\n<DescriptorRecordSet>'
    + descriptor("D1", "Neoplasms", ["C04"], "Cancer")
    + descriptor("D2", LUNG, ["C04.588"])
    + descriptor("D3", "Ethics", ["K01", "F01.1"])
    + descriptor("D4", "Morals", ["F01", "K01.1"])
    + "</DescriptorRecordSet>"
).encode()


def load(tmp_path, data):
    (tmp_path / "ontology").write_bytes(data)
    return load_ontology(tmp_path / "ontology")


def concepts(ontology, *tags):
    annotation = annotate([Item("urn:x", tags=(tag,)) for tag in tags], ontology)
    return [ontology.names[concept] for index in range(len(tags)) for concept in annotation.label(index)]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_mesh(tmp_path, pack):
    mesh = load(tmp_path, pack(MESH))
    assert concepts(mesh, LUNG, "Neoplasms", "cancers", "D2", "Ethics") == ["d2", "d1", "d1", "d2", "d3"]
    assert [mesh.titles[c] for c in mesh.lineage(mesh.concept("d2"))] == [LUNG, "Neoplasms", "Diseases"]
    assert mesh.concept("d4") in mesh.ancestors[mesh.concept("d3")]
    assert mesh.concept("d3") in mesh.ancestors[mesh.concept("d4")]


def test_obo(tmp_path):
    obo = load(tmp_path, OBO.replace("\n", "\r\n").encode())
    assert obo.titles == ["biological process", "cell growth"]
    assert obo.parents[1] == obo.related[1] == [0]
    assert concepts(obo, "GO:0008150", "GO:0000004", "Biological Process") == ["go:0008150"] * 3
    assert concepts(obo, "cellular expansion") == ["go:2"]


def test_cache_is_used_repaired_and_replaced(tmp_path, private_dirs, monkeypatch):
    names = load(tmp_path, MESH).names
    (cached,) = (private_dirs / "cache").iterdir()
    cached.write_bytes(cached.read_bytes()[:100])
    assert load_ontology(tmp_path / "ontology").names == names
    with monkeypatch.context() as patch:
        patch.delattr(ontology_files, "_read")
        assert concepts(load_ontology(tmp_path / "ontology"), LUNG) == ["d2"]
    assert len(load(tmp_path, OBO.encode())) == 2
    assert len(list((private_dirs / "cache").iterdir())) == 1


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no concepts"),
        (MESH[:-30], "damaged"),
        (gzip.compress(MESH)[:-30], "damaged"),
        (MESH.replace(b'SYSTEM "absent.dtd"', b'[<!ENTITY a "b">]'), "entities"),
        ("".join(f"[Term]\nid: X:{n}\nis_a: X:{n + 1}\n" for n in range(1100)).encode(), "ancestors"),
    ],
    ids=["empty", "cut", "cut gzip", "entity", "deep"],
)
def test_refusals(tmp_path, data, message):
    with pytest.raises(OrganizerError, match=message):
        load(tmp_path, data)
