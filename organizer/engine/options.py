"""What a caller can choose. Light to import, so that `--help` and the window start quickly."""

from dataclasses import dataclass, field

METHODS = ("lsc", "lsc-wordnet", "hsc", "baseline")


@dataclass(frozen=True)
class PaperOptions:
    """The LSC paper's parameters. Front ends build their controls from each field's `help`."""

    mu: float = field(default=0.05, metadata={"help": "penalty on long and specific labels"})
    max_label: int = field(default=20, metadata={"help": "most concepts in a label (Smax)"})
    hypernyms: int = field(default=20, metadata={"help": "levels of ancestors offered as labels (h)"})
    low: float = field(default=0.35, metadata={"help": "quantile of branches that count as short (alpha)"})
    high: float = field(default=0.87, metadata={"help": "quantile of branches that count as long (beta)"})


@dataclass(frozen=True)
class Options:
    method: str = "lsc"
    paper: PaperOptions = PaperOptions()


DEFAULTS = Options()
