"""The town at a position, from `resources/towns.npz`."""

import functools
from importlib import resources

import numpy as np

from organizer.engine.numeric.arrays import Floats, Ints, Lines

KM_PER_DEGREE = 111.2
FARTHEST = 40  # km
CENTRE = 3  # km added to every distance, so that a city wins over its own districts


def distance(north: Floats | float, east: Floats | float, position: tuple[float, float]) -> Floats:
    """In km, as on a flat map."""
    across = ((east - position[1] + 180) % 360 - 180) * np.cos(np.radians(position[0]))
    return np.asarray(KM_PER_DEGREE * np.hypot(north - position[0], across))


@functools.lru_cache(10_000)
def town_at(position: tuple[float, float]) -> str:
    """The nearest, allowing for its size. Nothing in the wild or at sea."""
    names, north, east, thousands = _towns()
    start, end = np.searchsorted(north, position[0] + np.array([-1, 1]) * FARTHEST / KM_PER_DEGREE)
    away = distance(north[start:end], east[start:end], position)
    near = start + np.flatnonzero(away <= FARTHEST)
    remoteness = (away[near - start] + CENTRE) / np.maximum(thousands[near], 30) ** 0.5
    return names[near[remoteness.argmin()]] if len(near) else ""


@functools.cache
def _towns() -> tuple[Lines, Floats, Floats, Ints]:
    """From south to north."""
    with resources.files("organizer.resources").joinpath("towns.npz").open("rb") as file, np.load(file) as of:
        return Lines(of["names"]), of["north"] / 100, of["east"] / 100, of["thousands"]
