"""What each kind of evidence adds: agreement with the owners' folders when it is left out."""

import dataclasses
from statistics import fmean
from unittest.mock import patch

from msgspec.structs import replace

from benchmarks.evaluation import DATA, as_collection, paths_of, score
from organizer import Collection, Folder, organize
from organizer.engine.evidence import blend, signals
from organizer.engine.labels import parameters
from organizer.engine.methods.lsc import method

SETS = {
    "bookmarks": ("bookmarks/*.xz", False),
    "bookmarks, messy": ("bookmarks/*.xz", True),
    "languages": ("languages/*.xz", False),
    "lsc-benchmark": ("lsc-benchmark/d*.xz", False),
}


def beliefs(**changes):
    return patch.object(parameters, "BELIEFS", dataclasses.replace(parameters.BELIEFS, **changes))


WITHOUT = {
    "Nothing": patch.dict(blend.WEIGHTS),
    "The classifier of sentences": beliefs(sharpness=0),
    "Cues": beliefs(cue=0),
    "Listed sites": beliefs(site=0),
    "Topics of tags": beliefs(tag=0),
    "Neighbours' topics": beliefs(context=0, document_context=0),
    "WordNet concepts": patch.dict(blend.WEIGHTS, concepts=0),
    "Sentence vectors": patch.dict(blend.WEIGHTS, meaning=0),
    "Vectors of tags": patch.object(blend, "TAG_WEIGHT", 0),
    "Spelling": patch.dict(blend.WEIGHTS, spelling=0),
    "Damping of common hosts": patch.object(signals, "HOST_DAMPING", 0),
    "Time of saving": patch.dict(blend.WEIGHTS, time=0),
    "Former folders": patch.object(method, "former_folder_priors", return_value=None),
}


def scores(path, messy):
    records = score.load(path)
    items = zip(as_collection(records).root.items(), score.starting_tree(records, 1, messy), strict=True)
    collection = Collection(Folder(children=tuple(replace(item, former_folder=at) for item, at in items)))
    return score.score_tree(records, paths_of(organize(collection)), with_names=False)


if __name__ == "__main__":
    print(f"| Left out | {' | '.join(SETS)} |\n|{'---|' * (len(SETS) + 1)}")
    for name, change in WITHOUT.items():
        with change:
            rows = [[scores(path, messy) for path in sorted(DATA.glob(at))] for at, messy in SETS.values()]
        cells = (" / ".join(f"{fmean(r[key] for r in row):.3f}" for key in ("leaf", "top")) for row in rows)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
