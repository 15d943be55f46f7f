"""Compile the ontology in resources/topics/ into resources/topics.npz. It takes about a minute."""

import csv
import random
from collections import defaultdict
from pathlib import Path

import numpy as np
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from organizer.engine.concepts.ontology import word_key, wordnet
from organizer.engine.encoder.encode import Encoder
from organizer.engine.encoder.model import find_model
from organizer.engine.numeric.arrays import unit
from organizer.engine.text import words
from organizer.engine.text.phrases import key_of
from organizer.engine.topics.catalogue import grammar_of
from organizer.engine.topics.cues import LONGEST, tokens_of
from organizer.support.progress import QUIET

RESOURCES = Path(__file__).parents[1] / "resources"
SOURCE = RESOURCES / "topics"
UNINFLECTED = ("zh", "ja")
MIXTURES = 12  # made-up titles for each topic, from its cues
WHITENING = 0.5  # how far the directions in which one topic's texts differ are shrunk


def rows_of(name):
    with (SOURCE / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def listed(cell, separator=","):
    return [part.strip() for part in (cell or "").split(separator) if part.strip()]


def lines(texts):
    return np.frombuffer("\n".join(texts).encode(), np.uint8)


def ragged(name, rows):
    values = np.array([value for row in rows for value in row], np.int16)
    return {name: values, f"{name}_lengths": np.array([len(row) for row in rows], np.int16)}


def classifier(rows, names):
    """Each topic's mean vector, with the spread within topics partly whitened away."""
    encoder, lot = Encoder(find_model(None, QUIET)), random.Random(0)
    means, spread = [], 0
    for row, name in zip(rows, names, strict=True):
        cues, examples = listed(row["cues"]) or [name], listed(row["examples"], ";") or [name]
        mixtures = [" ".join(lot.sample(cues, min(3, len(cues)))) for _ in range(MIXTURES)]
        titles = [name, ": ".join(row["path"].split(" > ")[-2:])]
        parts = [encoder.encode(texts, QUIET) for texts in (titles, [*cues[:15], *mixtures], examples)]
        means.append(sum(unit(part.mean(axis=0)[None])[0] for part in parts))
        gaps = parts[2] - parts[2].mean(axis=0)
        spread += gaps.T @ gaps
    means = unit(np.array(means))
    means -= means.mean(axis=0) * 0.8
    spread *= len(spread) / np.trace(spread)
    return unit(means @ np.linalg.inv(WHITENING * spread + (1 - WHITENING) * np.eye(len(spread)))).T


def inflections(language, cue_words):
    """Every form of these words, with the word. In English only plurals count: training is not trains."""
    if language in UNINFLECTED:
        return {}
    found = {}
    for form, base in DefaultDictionaryFactory().get_dictionary(language).items():
        form, base = (text.casefold().replace("ё", "е") for text in (form, base))
        is_wanted = form != base and (language != "en" or (form.endswith("s") and len(form) > 3))
        if is_wanted and base in cue_words and form not in cue_words and form not in words.STOP_WORDS:
            found[form] = base
    if language == "en":
        found |= {f"{word}s": word for word in cue_words if len(word) > 3 and f"{word}s" not in cue_words}
    return found


def reliability(spelling, key, language):
    """How likely a cue is meant as this topic's, rather than in an everyday sense."""
    if " " in key or words.UNSPACED.match(key):
        return 1.0
    if language != "en":
        return 0.8
    ontology = wordnet()
    if (entry := ontology.word(word_key(key))) is None:
        return 1.0 if len(key) > 3 else 0.7 if len(key) == 3 else 0.4
    everyday = len(ontology.senses[entry]) + ontology.uses(entry) / 5 + 4 * (1 - ontology.noun_share[entry])
    return everyday**-0.25 if spelling.islower() else everyday**-0.5


def compile_language(language, names, cues_by_topic, generic):
    grammar = grammar_of(language)
    cues = [
        (topic, cue, tokens)
        for topic, own in enumerate(cues_by_topic)
        for cue in dict.fromkeys([*own, names[topic]])
        if 0 < len(tokens := [token for token in tokens_of(cue) if token not in grammar]) <= LONGEST
        and (
            len(tokens) > 1 or (words.is_content(tokens[0]) and tokens[0] == cue.casefold().replace("ё", "е"))
        )
    ]
    bases = inflections(language, {token for _, _, tokens in cues for token in tokens})
    targets, spellings = defaultdict(dict), {}
    for topic, cue, tokens in cues:
        if (key := " ".join(tokens)) not in generic:
            targets[key].setdefault(topic, reliability(cue, key, language))
            spellings.setdefault(key, cue)
    keys, forms = sorted(targets), sorted(bases)
    weights = [weight / len(targets[key]) ** 0.5 for key in keys for weight in targets[key].values()]
    arrays = {
        "names": lines(names),
        "generic": lines(sorted(generic)),
        "forms": lines(forms),
        "bases": lines(map(bases.get, forms)),
        "cues": lines(keys),
        "openings": lines(sorted({key.split()[0] for key in keys if " " in key})),
        "spellings": lines(map(spellings.get, keys)),
        "cue_weights": np.array(weights, np.float16),
        **ragged("cue_topics", [list(targets[key]) for key in keys]),
    }
    return {f"{language}_{name}": array for name, array in arrays.items()}


def main():
    rows = rows_of("en")
    paths = [row["path"].split(" > ") for row in rows]
    names = [path[-1] for path in paths]
    platforms = {row["site"]: (row["leaning"] or "").rpartition(" > ")[2] for row in rows_of("platforms")}
    synsets, sites = {}, defaultdict(list)
    for topic, row in enumerate(rows):
        synsets |= dict.fromkeys(row["synsets"].split(), topic)  # of two, the narrower
        for site in row["sites"].split():
            sites[site].append(topic)
    if unknown := [name for name in synsets if wordnet().concept(name) is None]:
        raise SystemExit(f"WordNet lacks {', '.join(unknown)}.")
    arrays = {
        "parents": np.array([names.index(path[-2]) if len(path) > 1 else -1 for path in paths], np.int16),
        "weights": classifier(rows, names).astype(np.float16),
        "synsets": lines(synsets),
        "synset_topics": np.array(list(synsets.values()), np.int16),
        "sites": lines(sorted(sites)),
        "platforms": lines(platforms),
        "leanings": np.array([names.index(name) if name else -1 for name in platforms.values()], np.int16),
        **ragged("site_topics", [sites[site] for site in sorted(sites)]),
    }
    folders = rows_of("folder-names")
    taken = [listed(row["topics"]) for row in folders]
    arrays["folder_names"] = lines(
        ",".join(filter(None, map(key_of, listed(row["names"])))) for row in folders
    )
    arrays |= ragged("folder_topics", [[names.index(name.rstrip("?")) for name in row] for row in taken])
    arrays |= ragged("folder_usual", [[not name.endswith("?") for name in row] for row in taken])
    for common in rows_of("common"):
        language, generic = (
            common["language"],
            {" ".join(tokens_of(word)) for word in listed(common["generic"])},
        )
        by_name = {row["topic"]: row for row in rows_of(language)} if language != "en" else {}
        own_rows = [by_name[name] for name in names] if by_name else rows
        own_names = [row["name"] for row in own_rows] if by_name else names
        cues = [listed(row["cues"]) for row in own_rows]
        arrays |= compile_language(language, [*own_names, common["unsorted"]], cues, generic)
    np.savez_compressed(RESOURCES / "topics.npz", **arrays)


if __name__ == "__main__":
    main()
