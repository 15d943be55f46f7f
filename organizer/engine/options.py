"""What a caller can choose. Light to import, so that `--help` and the window start quickly."""

from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path

from organizer.collection.errors import OrganizerError

METHODS = ("lsc", "lsc-wordnet", "hsc", "baseline")


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise OrganizerError(message)


@dataclass(frozen=True)
class PaperOptions:
    """The LSC paper's parameters. Front ends build their controls from each field's `help`."""

    mu: float = field(default=0.05, metadata={"help": "penalty on long and specific labels"})
    max_label: int = field(default=20, metadata={"help": "most concepts in a label (Smax)"})
    hypernyms: int = field(default=20, metadata={"help": "levels of ancestors offered as labels (h)"})
    low: float = field(default=0.35, metadata={"help": "quantile of branches that count as short (alpha)"})
    high: float = field(default=0.87, metadata={"help": "quantile of branches that count as long (beta)"})

    def __post_init__(self) -> None:
        _require(0 <= self.mu <= 1, "The penalty mu must be between 0 and 1.")
        _require(0 <= self.low <= self.high <= 1, "The quantiles must be between 0 and 1, the low one first.")
        _require(self.max_label > 0 <= self.hypernyms, "A label needs a concept, and h cannot be negative.")


@dataclass(frozen=True)
class Shape:
    """How a clustering is cut into folders. Changing it needs no new clustering."""

    detail: float = field(default=0.0, metadata={"help": "from -1 (fewer folders) to 1 (more)"})
    depth: int = field(default=0, metadata={"help": "most levels of folders; 0 leaves it to the method"})

    def __post_init__(self) -> None:
        _require(-1 <= self.detail <= 1, "The detail must be between -1 and 1.")
        _require(self.depth >= 0, "The depth cannot be negative.")


@dataclass(frozen=True)
class Options:
    method: str = "lsc"
    _: KW_ONLY
    keep_folders: bool = False  # leave existing folders as they are, and file only the loose items
    shape: Shape = Shape()
    model: Path | None = None  # a folder with the language model, in place of the download
    ontology: Path | None = None  # MeSH descriptor XML or an OBO file, in place of WordNet
    paper: PaperOptions = PaperOptions()

    def __post_init__(self) -> None:
        _require(
            self.method in METHODS, f"There is no method {self.method}; choose from {', '.join(METHODS)}."
        )


DEFAULTS = Options()
