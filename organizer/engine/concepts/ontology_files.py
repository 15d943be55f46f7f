"""Ontologies that the user supplies: MeSH's descriptor XML and OBO files."""

import contextlib
import gzip
import hashlib
import re
import zlib
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from itertools import chain
from pathlib import Path
from xml.parsers import expat

from organizer.engine.concepts.ontology import Concept, Ontology, Word, word_key
from organizer.engine.text.words import WORD
from organizer.support.errors import OrganizerError
from organizer.support.progress import QUIET, Progress
from organizer.support.safe_xml import safe_parser
from organizer.support.storage import UnusableFolder, app_dir, atomic

CACHE_VERSION = 1
MAX_BYTES = 2_000_000_000  # unpacked
MAX_DEPTH = 100
CHUNK = 1 << 20

# The descriptor file does not hold the top of MeSH's tree, which is the first letter of a tree number.
MESH_CATEGORIES = {
    "A": "Anatomy",
    "B": "Organisms",
    "C": "Diseases",
    "D": "Chemicals and Drugs",
    "E": "Techniques and Equipment",
    "F": "Psychiatry and Psychology",
    "G": "Phenomena and Processes",
    "H": "Disciplines and Occupations",
    "I": "Anthropology, Education and Sociology",
    "J": "Technology, Industry and Agriculture",
    "K": "Humanities",
    "L": "Information Science",
    "M": "Named Groups",
    "N": "Health Care",
    "V": "Publication Characteristics",
    "Z": "Geographicals",
}
# Whole paths, because a record also holds the names and ids of the records that it refers to.
_MESH_FIELDS = {
    ("DescriptorUI",): "id",
    ("DescriptorName", "String"): "name",
    ("TreeNumberList", "TreeNumber"): "tree",
    ("ConceptList", "Concept", "TermList", "Term", "String"): "term",
    ("SeeRelatedList", "SeeRelatedDescriptor", "DescriptorReferredTo", "DescriptorUI"): "related",
}
_MESH_LEAVES = {path[-1] for path in _MESH_FIELDS}
_OBO_TAGS = {"id", "alt_id", "name", "synonym", "exact_synonym", "is_a", "relationship", "is_obsolete"}
_OBO_VALUE = re.compile(r"(?:\\.|(?!\s!|\s\{[^{}=]*+=).)*+")  # up to a comment or {key=value}
_OBO_QUOTED = re.compile(r'"((?:\\.|[^"\\])*+)"')

Record = defaultdict[str, list[str]]
Entry = tuple[Concept, list[str]]  # with its synonyms


def load_ontology(path: Path, progress: Progress = QUIET) -> Ontology:
    try:
        status = path.stat()
        if not path.is_file():
            raise OrganizerError(f"{path} is not an ontology file.")
        family = f"ontology-{_digest(path.resolve())}"
        name = f"{family}-v{CACHE_VERSION}-{_digest((status.st_size, status.st_mtime_ns))}.npz"
        ontology = _cached(name)
        if ontology is None:
            ontology = _read(path, progress)
            _store(ontology, family, name)
    except (expat.ExpatError, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise OrganizerError(f"{path.name} is damaged or incomplete ({error}).") from error
    except OSError as error:
        raise OrganizerError(f"Cannot read {path}: {error.strerror or error}.") from error
    progress.report(1)
    return ontology


def _digest(value: object) -> str:
    return hashlib.blake2b(ascii(value).encode(), digest_size=8).hexdigest()


def _cached(name: str) -> Ontology | None:
    try:
        with (app_dir("cache", create=False) / name).open("rb") as file:
            return Ontology.load(file)
    except Exception:  # zipfile and numpy have a dozen ways to say that a file is damaged
        return None


def _store(ontology: Ontology, family: str, name: str) -> None:
    with contextlib.suppress(OSError, UnusableFolder):
        for outdated in app_dir("cache").glob(f"{family}-*.npz"):
            outdated.unlink()
        with atomic(app_dir("cache") / name) as temporary, temporary.open("wb") as file:
            ontology.save(file)


def _read(path: Path, progress: Progress) -> Ontology:
    with contextlib.closing(_chunks(path, progress.part(0, 0.8))) as chunks:
        head = next(chunks, b"")
        if b"<DescriptorRecordSet" in head:
            entries = _mesh_entries(_mesh_records(chain([head], chunks), path.name))
        else:
            entries = list(_obo_entries(chain([head], chunks))) if b"[Term]" in head else []
    if not entries:
        raise OrganizerError(f"{path.name} holds no concepts in MeSH's descriptor XML or in OBO format.")
    return _build(entries, progress.part(0.8, 1))


def _chunks(path: Path, progress: Progress) -> Generator[bytes, None, None]:
    size, total = path.stat().st_size, 0
    with path.open("rb") as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        while chunk := stream.read(CHUNK):
            total += len(chunk)
            if max(size, total) > MAX_BYTES:
                raise OrganizerError(f"{path.name} is past the limit of {MAX_BYTES // 10**6:,} MB.")
            progress.report(file.tell() / size)
            yield chunk


def _build(entries: list[Entry], progress: Progress) -> Ontology:
    """A concept's own title outranks the same words as another's synonym."""
    titles: dict[str, dict[str, int]] = defaultdict(dict)
    synonyms: dict[str, dict[str, int]] = defaultdict(dict)
    for concept, others in progress.track(entries):
        titles[_key(concept.title)][concept.name] = 0
        for synonym in others:
            synonyms[_key(synonym)][concept.name] = 0
    words = {key: Word(list(senses.items())) for key, senses in (synonyms | titles).items() if key}
    return Ontology.build([concept for concept, _ in entries], words)


def _key(phrase: str) -> str:
    """Without punctuation, as tags are looked up."""
    return word_key("".join(WORD.findall(phrase.casefold())))


def _mesh_records(chunks: Iterable[bytes], file_name: str) -> list[Record]:
    records: list[Record] = []
    open_tags: list[str] = []
    text: list[str] = []

    def start(tag: str, attributes: object) -> None:
        open_tags.append(tag)
        text.clear()
        if len(open_tags) == 2:
            records.append(defaultdict(list))
        elif len(open_tags) > MAX_DEPTH:
            raise OrganizerError(f"{file_name} is past the limit of {MAX_DEPTH} levels of XML.")

    def end(tag: str) -> None:
        if tag in _MESH_LEAVES and (field := _MESH_FIELDS.get(tuple(open_tags[2:]))):
            records[-1][field].append(" ".join("".join(text).split()))
        open_tags.pop()

    parser = safe_parser(file_name)
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = text.append
    for chunk in chunks:
        parser.Parse(chunk)
    parser.Parse(b"", True)
    return records


def _mesh_entries(records: list[Record]) -> list[Entry]:
    by_id = {record["id"][0].lower(): record for record in records if record["id"] and record["name"]}
    owners = {number: name for name, record in by_id.items() for number in record["tree"] if number}
    letters = sorted({number[0] for number in owners} & MESH_CATEGORIES.keys())
    owners |= {letter: f"mesh:{letter.lower()}" for letter in letters}
    entries: list[Entry] = [(Concept(owners[letter], MESH_CATEGORIES[letter]), []) for letter in letters]
    headings = {_key(record["name"][0]) for record in by_id.values()}
    for index, (category, _) in enumerate(entries):
        if _key(category.title) in headings:  # the descriptor Anatomy is a science, not this category
            entries[index] = category._replace(title=f"{category.title} Category"), []
    for name, record in by_id.items():
        above = {owners.get(number.rpartition(".")[0] or number[:1], name) for number in record["tree"]}
        related = [other.lower() for other in record["related"]]
        entries.append((Concept(name, record["name"][0], sorted(above - {name}), related), record["term"]))
    return entries


def _obo_entries(chunks: Iterable[bytes]) -> Iterator[Entry]:
    terms: dict[str, Record] = {}
    term: Record | None = None
    for line in _lines(chunks):
        tag, _, value = line.partition(":")
        if line.startswith("["):
            term = defaultdict(list) if line.startswith("[Term]") else None
        elif term is not None and tag in _OBO_TAGS:
            if tag == "id":  # several stanzas may describe one term
                term = terms.setdefault(_obo_value(value).lower(), term)
            term[tag].append(_obo_value(value))
    for name, term in terms.items():
        if name and "true" not in term["is_obsolete"]:
            links = [link.lower().split() for link in term["relationship"]]
            wholes = [link[1] for link in links if len(link) > 1 and link[0] in ("part_of", "bfo:0000050")]
            parents = sorted({parent.lower() for parent in term["is_a"]} - {name})
            title = (term["name"] or term["id"])[0].replace("_", " ")
            synonyms = term["synonym"] + term["exact_synonym"] + term["alt_id"]
            yield Concept(name, title, parents, wholes), synonyms


def _obo_value(text: str) -> str:
    text = text.strip()
    found = _OBO_QUOTED.match(text) or _OBO_VALUE.match(text)
    assert found  # the second pattern matches an empty value too
    value = found[found.lastindex or 0]
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nWt" else escape[1], value).strip()


def _lines(chunks: Iterable[bytes]) -> Iterator[str]:
    rest = b""
    for chunk in chain(chunks, [b"\n"]):
        whole, _, rest = (rest[:CHUNK] + chunk).rpartition(b"\n")
        yield from (line.strip("\ufeff \t\r") for line in whole.decode(errors="replace").split("\n"))
