"""What a caller can choose. Light to import, so that `--help` and the window start quickly."""

from dataclasses import KW_ONLY, astuple, dataclass, field
from pathlib import Path

from organizer.engine.outline import parse_outline
from organizer.engine.registry import METHODS
from organizer.support.errors import OrganizerError

LANGUAGES = {
    "en": "English",
    "fr": "Français",
    "es": "Español",
    "de": "Deutsch",
    "pt": "Português",
    "it": "Italiano",
    "ru": "Русский",
    "zh": "中文",
    "ja": "日本語",
}
NOTCHES = 10  # of detail that a slider offers, on each side of the usual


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
class ChcOptions:
    """The CHC paper's parameters. ConceptSim gets the weight that alpha, beta and gamma leave."""

    alpha: float = field(default=0.2, metadata={"help": "weight of a concept's frequency"})
    beta: float = field(default=0.4, metadata={"help": "weight of its LinkRank"})
    gamma: float = field(default=0.1, metadata={"help": "weight of how early it occurs"})
    min_keyphraseness: float = field(
        default=0.5, metadata={"help": "least keyphraseness of an important concept"}
    )
    min_frequency: float = field(
        default=0.0, metadata={"help": "least share of documents that hold it; 0 is 0.03, or 0.01 from 5,000"}
    )
    min_support: float = field(
        default=0.01, metadata={"help": "least share of a cluster for it to count there"}
    )

    def __post_init__(self) -> None:
        _require(all(0 <= value <= 1 for value in astuple(self)), "CHC's parameters must be between 0 and 1.")
        _require(
            self.alpha + self.beta + self.gamma < 1 + 1e-9, "Alpha, beta and gamma cannot exceed 1 together."
        )

    def least_documents(self, n_documents: int) -> int:
        share = self.min_frequency or (0.03 if n_documents < 5000 else 0.01)
        return max(int(share * n_documents) + 1, 2)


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
    inbox: tuple[str, ...] = ()  # folders whose contents are loose too, by name or as `Work/Inbox`
    categories: str = ""  # an outline of the only top folders to make
    shape: Shape = field(default=Shape(), metadata={"title": "The tree's shape"})
    language: str = ""  # of the folder names; by default the collection's own
    model: Path | None = None  # a folder with the language model, in place of the download
    ontology: Path | None = None  # MeSH descriptor XML or an OBO file, in place of WordNet
    wikipedia: str = ""  # for chc: the path of an index, or the address of a MediaWiki API
    contact: str = ""  # the user's e-mail or web address, which the API's operators ask for
    paper: PaperOptions = field(default=PaperOptions(), metadata={"title": "Parameters of the LSC paper"})
    chc: ChcOptions = field(default=ChcOptions(), metadata={"title": "Parameters of the CHC paper"})

    def __post_init__(self) -> None:
        _require(
            self.method in METHODS, f"There is no method {self.method}; choose from {', '.join(METHODS)}."
        )
        _require(self.keep_folders or not self.inbox, "An inbox is filed into your folders: keep them too.")
        _require(isinstance(self.categories, str), "The categories are one text, with a name on each line.")
        _require(
            not (self.categories and self.keep_folders), "Keep your folders or give categories, not both."
        )
        if self.categories:
            parse_outline(self.categories)
        _require(not isinstance(self.inbox, str), "The inbox is a tuple of folder names.")
        _require(
            self.language in ("", *LANGUAGES),
            f"There are no folder names in {self.language}; choose from {', '.join(LANGUAGES)}.",
        )


DEFAULTS = Options()
