"""The methods. Light to import, so that `--help` and the window start quickly."""

from typing import NamedTuple


class Method(NamedTuple):
    caption: str
    module: str  # below `engine.methods`; it defines `cluster(job: Job) -> Clustering`
    reads: tuple[str, ...] = ()  # the fields of `Options` that are for it and its kin alone

    @property
    def needs_wikipedia(self) -> bool:
        return "wikipedia" in self.reads


METHODS = {
    "lsc": Method("LSC with a language model (recommended)", "lsc.method"),
    "lsc-wordnet": Method("LSC as in the paper", "paper.method", ("paper",)),
    "hsc": Method("HSC, the paper’s slower method", "paper.method", ("paper",)),
    "baseline": Method("The paper’s baseline", "paper.method", ("paper",)),
    "chc": Method("CHC with Wikipedia, for documents", "chc.method", ("chc", "wikipedia", "contact")),
}
