"""The everyday folder names that ship with the app, and their vectors."""

import functools
from importlib import resources
from typing import NamedTuple

import numpy as np

from organizer.engine.numeric.arrays import Floats


class Topics(NamedTuple):
    names: list[str]
    narrower: dict[int, list[int]]  # what each broad topic covers


@functools.cache
def topics() -> Topics:
    numbers: dict[str, int] = {}
    narrower = {}
    for line in resources.files("organizer.resources").joinpath("topics.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            broad, *covered = (
                numbers.setdefault(name, len(numbers)) for name in line.replace(":", ",").split(", ")
            )
            narrower[broad] = covered
    return Topics(list(numbers), narrower)


def topic_vectors() -> Floats:
    with resources.files("organizer.resources").joinpath("topics.npy").open("rb") as file:
        return np.load(file).astype(np.float32)
