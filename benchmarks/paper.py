"""Redo the LSC paper's Tables 1 to 3 and its label score. With --tune, search on the tuning set."""

import argparse
import json
import math
import time
from itertools import combinations, product
from statistics import fmean, median

from benchmarks.evaluation import DATA, as_collection, measures, paths_of, score
from organizer import Item, Options, organize
from organizer.engine.concepts.annotation import annotate
from organizer.engine.concepts.ontology import wordnet
from organizer.engine.methods.paper.similarity import ConceptSpace
from organizer.engine.methods.paper.usi import summarize
from organizer.engine.options import PaperOptions

FOLDER = DATA / "lsc-benchmark"
SETS = [f"d{number}" for number in range(1, 8)]
METHODS = ("lsc-wordnet", "hsc", "baseline")


def records_of(name):
    return score.load(FOLDER / f"{name}.jsonl.xz")


def expert_trees(records):
    return [[tuple(path) for path in tree] for tree in zip(*(r["experts"] for r in records), strict=True)]


def scores(records, options):
    return score.score_tree(records, paths_of(organize(as_collection(records), options)), with_names=False)


def milliseconds(records, options):
    collection, times = as_collection(records), []
    for _ in range(9):
        began = time.perf_counter()
        organize(collection, options)
        times.append(1000 * (time.perf_counter() - began))
    return median(times)


def label_rows(name, mu):
    """Label the experts' own folders by USI (CL) and by merging, and compare with their labels."""
    records, ontology = records_of(name), wordnet()

    def known(names):
        return [concept for concept in map(ontology.concept, names) if concept is not None]

    given = json.loads((FOLDER / f"{name}-labels.json").read_text())
    tags = [known(record["tags"]) for record in records]
    space = ConceptSpace(
        ontology, [c for label in tags + [known(v) for g in given for v in g.values()] for c in label]
    )
    rows = []
    for tree, labels in zip(expert_trees(records), given, strict=True):
        inside = {}  # per folder, the label and size of each entry
        merged = {}
        for path, concepts in zip(tree, tags, strict=True):
            if label := sorted({space.number[concept] for concept in concepts}):
                inside.setdefault(path, []).append((label, 1))
                for depth in range(len(path) + 1):
                    merged.setdefault(path[:depth], set()).update(label)
        results = []
        for path in sorted(set(merged) - {()}, key=len, reverse=True):
            parts, sizes = zip(*inside[path], strict=True)
            ours = summarize(space, parts, [math.log1p(size) for size in sizes], PaperOptions(mu=mu))
            inside.setdefault(path[:-1], []).append((ours, sum(sizes)))
            if theirs := [space.number[concept] for concept in known(labels.get("/".join(path), ()))]:
                likeness = [space.best_match_average(label, theirs) for label in (ours, sorted(merged[path]))]
                results.append([*likeness, len(ours), len(merged[path]), len(theirs)])
        rows.append([fmean(column) for column in zip(*results, strict=True)])
    return [fmean(column) for column in zip(*rows, strict=True)]


def sense_accuracy(name):
    """Tags reduced to plain words: how many get their synset back, by us and by the first-sense rule."""
    ontology = wordnet()
    synsets = [record["tags"] for record in records_of(name)]
    items = [Item("", tags=tuple(tag.rsplit(".", 2)[0] for tag in tags)) for tags in synsets]
    annotation = annotate(items, ontology)
    pairs = [(item, tag) for item, tags in enumerate(synsets) for tag in tags]
    ours = fmean(ontology.concept(tag) in annotation.label(item) for item, tag in pairs)
    return ours, fmean(tag.endswith(".01") for _, tag in pairs)


def table(title, rows, digits):
    print(f"\n| {title} | {' | '.join(name.upper() for name in SETS)} | Mean |\n|{'---|' * (len(SETS) + 2)}")
    for name, values in rows.items():
        print(f"| {name} | " + " | ".join(f"{value:.{digits}f}" for value in [*values, fmean(values)]) + " |")


def tune():
    records, results = records_of("tuning"), []
    for mu, low, high in product((0.05, 0.075, 0.1), (0.2, 0.35, 0.5, 0.65), (0.6, 0.7, 0.8, 0.87, 0.95)):
        row = scores(records, Options("lsc-wordnet", paper=PaperOptions(mu=mu, low=low, high=high)))
        results.append((row["leaf"] + row["F"], mu, low, high))
    for total, mu, low, high in sorted(results, reverse=True)[:10]:
        print(f"leaf + F {total:.3f}  mu {mu}  low {low}  high {high}")
    print("senses: ours {:.3f}, first sense {:.3f}".format(*sense_accuracy("tuning")))


def report():
    sets = [records_of(name) for name in SETS]
    scored = {method: [scores(records, Options(method)) for records in sets] for method in METHODS}
    experts = [
        fmean(measures.robinson_foulds(*two) for two in combinations(expert_trees(r), 2)) for r in sets
    ]
    table("Robinson-Foulds", {"experts": experts} | {m: [r["RF"] for r in scored[m]] for m in METHODS}, 3)
    table("Milliseconds", {m: [milliseconds(records, Options(m)) for records in sets] for m in METHODS}, 0)
    ours, authors = (
        list(zip(*(label_rows(n, mu) for n in SETS), strict=True)) for mu in (PaperOptions.mu, 0.075)
    )
    table("Label size", {"CL": ours[2], "CL, mu 0.075": authors[2], "merge": ours[3], "experts": ours[4]}, 2)
    table("Label score", {"CL": ours[0], "CL, mu 0.075": authors[0], "merge": ours[1]}, 3)
    table(
        "Agreement", {f"{m}, {key}": [r[key] for r in scored[m]] for m in METHODS for key in ("leaf", "F")}, 3
    )
    accuracies = zip(*map(sense_accuracy, SETS), strict=True)
    table("Right senses", dict(zip(("ours", "first sense"), accuracies, strict=True)), 3)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tune", action="store_true")
    tune() if parser.parse_args().tune else report()
