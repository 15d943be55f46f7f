from dataclasses import dataclass


@dataclass(frozen=True)
class BeliefParameters:
    sharpness: float = 17.0
    bare: float = 1.0
    halfway: float = 2.0
    cue: float = 3.5
    cue_power: float = 0.7
    site: float = 6.0
    tag: float = 6.0
    kin: float = 0.4
    rounds: int = 3
    context: float = 1.15
    document_context: float = 2.5
    theme: float = 50.0
    most_pull: float = 14.0
    theme_share: float = 0.15
    large_theme: int = 50
    doubt: float = 0.003
    area_share: float = 0.15
    family_share: float = 0.01
    sureness: float = 2.0
    group_share: float = 0.3
    collection: float = 0.33
    unseen: float = 0.5


@dataclass(frozen=True)
class ChoiceParameters:
    area: float = 0.5
    family: float = 0.6
    guess: float = 0.2
    topic: float = 0.65
    group_topic: float = 0.6
    loyalty: float = 15
    topic_loyalty: float = 4
    second_best: float = 0.15


@dataclass(frozen=True)
class TreeParameters:
    dominant: float = 0.15
    hoisted: float = 0.5
    top_share: float = 0.02
    submenu: int = 12
    large_theme: int = 50
    whole_theme: float = 0.95


@dataclass(frozen=True)
class SubjectParameters:
    crowded: int = 6
    most: float = 0.8
    own: float = 0.5
    noun_least: int = 4
    coherence: float = 0.1
    follows: float = 0.35
    carries: float = 0.4
    fit: float = 0.3
    said: float = 0.3
    cue_bonus: float = 0.08
    piece: int = 6
    synonym: float = 0.7


@dataclass(frozen=True)
class FormerParameters:
    coherence: float = 0.5
    belongs: float = 0.4
    settled: float = 0.8


@dataclass(frozen=True)
class ConfidenceParameters:
    offset: float = -1.2
    in_context: float = 2.0
    alone: float = 2.0
    former: float = 0.95
    follower: float = 0.7


@dataclass(frozen=True)
class GroupParameters:
    neighbours: int = 20
    smoothing_rounds: int = 3
    factor: float = 1.6
    power: float = 0.6
    largest_mean: int = 30
    regions: int = 30
    resolution: float = 1.1
    document_resolution: float = 0.55


GROUPS = GroupParameters()
CONFIDENCE = ConfidenceParameters()
CHOICE = ChoiceParameters()
BELIEFS, TREE, SUBJECTS, FORMER = (
    BeliefParameters(),
    TreeParameters(),
    SubjectParameters(),
    FormerParameters(),
)
