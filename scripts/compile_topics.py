"""Encode the names in resources/topics.txt into resources/topics.npy, so that no user waits for it."""

from pathlib import Path

import numpy as np

from organizer.engine.encoder.encode import Encoder
from organizer.engine.encoder.model import find_model
from organizer.engine.labels.topics import topics
from organizer.support.progress import QUIET

if __name__ == "__main__":
    vectors = Encoder(find_model(None, QUIET)).encode([name.lower() for name in topics().names], QUIET)
    np.save(Path(__file__).parents[1] / "resources" / "topics.npy", vectors.astype(np.float16))
