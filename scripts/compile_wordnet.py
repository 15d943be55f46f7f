"""Compile WordNet 3.1 into resources/wordnet.npz: nouns with their words, links and counts.

    uv run scripts/compile_wordnet.py [wordnet31.zip]

Without an argument it fetches NLTK's copy.
"""

import argparse
import tempfile
import warnings
from collections import Counter, defaultdict
from pathlib import Path

import nltk
from nltk.corpus.reader.wordnet import Lemma, Synset, WordNetCorpusReader

from organizer.engine.concepts.ontology import Concept, Ontology, Word, word_key

RESOURCES = Path(__file__).parents[1] / "resources"


class Reader(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the mapping to WordNet 3.0, which only the multilingual data needs."""


def open_wordnet(archive: Path) -> Reader:
    nltk.data.path.append(str(archive.parent.resolve()))
    with warnings.catch_warnings(action="ignore"):  # about that same multilingual data
        return Reader(nltk.data.ZipFilePathPointer(str(archive.resolve()), "wordnet31/"), None)


def as_concept(synset: Synset) -> Concept:
    related = synset.topic_domains() + synset.part_holonyms() + synset.substance_holonyms()
    return Concept(
        name=synset.name(),
        title=synset.lemma_names()[0].replace("_", " "),
        parents=[parent.name() for parent in synset.hypernyms() + synset.instance_hypernyms()],
        related=[other.name() for other in related],
    )


def related_nouns(lemma: Lemma) -> list[str]:
    """The nouns behind a verb or adjective, the doer last: `bake` is about baking before bakers."""
    nouns = [other.synset() for other in lemma.pertainyms() + lemma.derivationally_related_forms()]
    nouns = [synset for synset in nouns + lemma.synset().attributes() if synset.pos() == "n"]
    return [noun.name() for noun in sorted(nouns, key=lambda s: (s.lexname() == "noun.person", s.name()))]


def compile_words(reader: Reader) -> dict[str, Word]:
    nouns: dict[str, dict[str, int]] = defaultdict(dict)
    derived: dict[str, dict[str, int]] = defaultdict(dict)
    other_uses: Counter[str] = Counter()
    for pos in "nvar":
        # Shorter first, so that `setup` keeps its own senses ahead of those of `set up`.
        for form in sorted(reader.all_lemma_names(pos), key=lambda form: (len(form), form)):
            key = word_key(form)
            for lemma in reader.lemmas(form, pos):
                if pos == "n":
                    nouns[key].setdefault(lemma.synset().name(), lemma.count())
                    continue
                other_uses[key] += lemma.count() + 1
                for noun in related_nouns(lemma)[:1]:
                    derived[key].setdefault(noun, lemma.count())
    words = {key: Word(list(senses.items()), 0.0) for key, senses in derived.items()}
    for key, senses in nouns.items():
        uses = sum(senses.values()) + len(senses)
        words[key] = Word(list(senses.items()), uses / (uses + other_uses[key]))
    for pos in "nva":
        for form, bases in reader._exception_map[pos].items():  # mice, wrote, happier
            if (base := words.get(word_key(bases[0]))) and word_key(form) not in words:
                words[word_key(form)] = base if pos == "n" else base._replace(noun_share=0.0)
    return words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("archive", nargs="?", type=Path)
    archive = parser.parse_args().archive
    with tempfile.TemporaryDirectory() as scratch:
        if archive is None:
            nltk.download("wordnet31", download_dir=scratch, raise_on_error=True)
            archive = Path(scratch, "corpora", "wordnet31.zip")
        reader = open_wordnet(archive)
        concepts = [as_concept(synset) for synset in reader.all_synsets("n")]
        Ontology.build(concepts, compile_words(reader)).save(RESOURCES / "wordnet.npz")
        with reader.open("data.noun") as data:
            notice = [line.strip().partition(" ")[2] for line in data if line.startswith("  ")]
    (RESOURCES / "wordnet-license.txt").write_text("\n".join(notice) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
