"""The default method: the paper's loop, with a summary that adds the evidence that WordNet misses."""
