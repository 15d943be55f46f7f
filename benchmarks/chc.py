"""F-measure of CHC on the three corpora, beside the paper's two baselines and the default engine."""

import argparse
import time
from pathlib import Path

from organizer.engine.wikipedia.opening import open_wikipedia
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.cluster import BisectingKMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_distances

from benchmarks.evaluation import DATA, measures, paths_of, score
from organizer import Collection, Folder, Item, Options, Shape, organize
from organizer.collection.model import Constraints
from organizer.collection.progress import QUIET
from organizer.engine.chc.method import ChcClustering

CORPORA = ("bbc", "20ng", "reuters")


def tree_of(clustering, count):
    paths = [()] * count
    waiting = [((), clustering.cut(Shape()).root)]
    for path, group in waiting:
        for member in group.members:
            paths[member] = path
        waiting += [((*path, child.name), child) for child in group.children]
    return paths


def column(name, index):
    records = score.load(DATA / "documents" / f"{name}.jsonl.xz")
    human, count = [tuple(record["folder"]) for record in records], len(records)
    items = [
        Item(f"file:///{n:06}.txt", r["title"], text=r["text"][:4000], id=n) for n, r in enumerate(records)
    ]
    options, began = Options("chc", wikipedia=str(index)), time.perf_counter()
    with open_wikipedia(options) as source:
        clustering = ChcClustering(items, source, options, QUIET)
    trees = {"CHC alone": tree_of(clustering, count)}
    clustering.file_uncovered(Constraints(), QUIET)
    trees["CHC, the rest filed"] = tree_of(clustering, count)
    seconds = time.perf_counter() - began

    vectors = TfidfVectorizer(stop_words="english", min_df=2, sublinear_tf=True).fit_transform(
        f"{i.title} {i.text}" for i in items
    )
    merges = linkage(squareform(cosine_distances(vectors), checks=False), "average")
    levels = [fcluster(merges, 2**power, "maxclust") for power in range(1, 10)]
    trees["UPGMA on TF-IDF, nine nested cuts"] = list(zip(*levels, strict=True))
    halving = BisectingKMeans(len(set(human)), random_state=0, bisecting_strategy="largest_cluster")
    trees["Bisecting k-means on TF-IDF, true k"] = [(label,) for label in halving.fit_predict(vectors)]
    trees["Default engine"] = paths_of(organize(Collection(Folder(children=tuple(items)))))
    cells = {method: f"{measures.f_measure(human, tree):.3f}" for method, tree in trees.items()}
    return cells | {
        "CHC's coverage": f"{1 - len(clustering.uncovered) / count:.0%}",
        "CHC's seconds": f"{seconds:.0f}",
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path, help="built by `organizer wikipedia index`")
    index = parser.parse_args().index
    columns = [column(name, index) for name in CORPORA]
    print(f"| F | {' | '.join(CORPORA)} |\n|---|---|---|---|")
    for row in columns[0]:
        print(f"| {row} | {' | '.join(cells[row] for cells in columns)} |")
