"""The default method's tuned numbers. `docs/benchmarks.md` says what they were tuned on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GroupParameters:
    neighbours: int = 20
    smoothing_rounds: int = 3
    factor: float = 1.6  # n items make factor * n ** power groups
    power: float = 0.6
    largest_mean: int = 30  # items in a group, which takes over in large collections
    split_power: float = 0.4  # a large cluster is divided before a small one that is a little looser
    regions: int = 45
    themes: int = 20  # at most
    resolution: float = 1.1  # of the modularity that picks the themes
    document_resolution: float = 0.8
    tolerance: float = 0.025  # the modularity that fewer themes may cost


@dataclass(frozen=True)
class BeliefParameters:
    """Weights in the log-odds of a topic."""

    sharpness: float = 17.0  # of the sentence classifier, for a text of many words
    bare: float = 1.5  # the words that even a bare name counts as
    halfway: float = 2.0  # the words at which the classifier has half its weight
    cue: float = 3.9
    cue_power: float = 0.7  # a second cue adds less than the first
    site: float = 7.0
    inner_page: float = 0.6  # the share of that for a page other than the front one
    leaning: float = 2.5  # of a platform towards a family
    tag: float = 1.5  # by WordNet
    kin: float = 0.4  # the share of a hint that goes to the other topics of its area
    rounds: int = 3  # in which neighbours pass their beliefs on
    context: float = 1.15
    document_context: float = 3.5
    long_text: int = 300  # characters; shorter texts, or fewer, count more like titles
    many_documents: int = 500
    doubt: float = 0.001  # the support that a topic has without any neighbour
    area_share: float = 0.15  # of a neighbour's support, for the other topics of its area
    family_share: float = 0.01
    group_share: float = 0.4  # of the context: the item's group, beside its nearest neighbours
    collection: float = 0.27  # of how common the topic is here
    narrow: float = 0.7  # more of that, times the share that the commonest topic has
    unseen: float = 0.5  # the items that a topic counts as having anyway
    theme: float = 90.0  # a document is drawn to the families that its large theme is about
    theme_share: float = 0.15  # below which a family draws nothing
    most_pull: float = 14.0
    large_theme: int = 50


@dataclass(frozen=True)
class ChoiceParameters:
    """The belief that each step down takes."""

    family: float = 0.45
    area: float = 0.7
    guess: float = 0.15  # in an area, when not even the family is clear
    topic: float = 0.65
    group_topic: float = 0.55
    loyalty: float = 3  # how many times likelier another area may be than its group's
    topic_loyalty: float = 2.5
    second_best: float = 0.15  # in an area that has a folder, when the likeliest has none


@dataclass(frozen=True)
class TreeParameters:
    menu: int = 24  # most folders at the top, unless the user had more
    dominant: float = 0.45  # of all items: such an area's topics may rise to the top
    large_area: int = 100  # and so may those of one with this many items
    top_share: float = 0.02  # that such a topic must hold
    outweighs: int = 8  # an area with this many items for each stray of its family does without the family
    submenu: int = 12
    large_theme: int = 50
    whole_theme: float = 0.95  # an area that holds this much of a theme stands for it


@dataclass(frozen=True)
class SubjectParameters:
    crowded: int = 6  # items in a folder that common words may divide; names may divide any
    most: float = 0.8  # a common word that more of them say divides nothing
    own: float = 0.5  # of a word's uses in the collection, in this folder
    noun_least: int = 4  # items for a word that is no cue or tag, and so likelier chance
    specific: float = 0.45  # a common noun's least information content
    coherence: float = 0.2  # mean likeness among those who say it
    at_home: float = 0.8  # the share of that for a word of the folder's own field
    large: int = 30  # items in a folder, past which less of that is asked
    main: float = 0.3  # of all items: such a folder is the main subject,
    sometimes_noun: float = 0.2  # and a word of its own need only be a noun this often
    synonym: float = 0.65  # likeness of two names
    foreign: float = 0.14  # by how much a common word may fit another area better than its folder's
    resembles: float = 0.3  # likeness to the name, for an item that does not say it
    follows: float = 0.35  # and the share of its neighbours that do,
    carries: float = 0.4  # or of its group
    piece: int = 6  # documents in a cluster that gets a name
    least_said: float = 0.4  # the share of them that must say it
    fit: float = 0.3  # their mean score for it: likeness, and these two
    said: float = 0.3
    cue_bonus: float = 0.08


@dataclass(frozen=True)
class FormerParameters:
    coherence: float = 0.3  # below which a folder is a heap
    mixed: float = 0.5  # so is one whose largest family holds no more than this,
    mixed_coherence: float = 0.5  # unless it is this coherent
    own_topic: float = 0.7  # so sure an item joins no folder that has nothing of its area
    belongs: float = 0.4
    ours: float = 0.6  # of the filed items under their very topic's path: we made this tree
    settled: float = 0.85  # of the filed items staying: the tree is as good as it gets


@dataclass(frozen=True)
class MeaningParameters:
    """How well a topic fits a folder, where one that the folder is named after has 1."""

    also: float = 0.35  # one that it takes for want of a better folder
    cue: float = 1.0
    word: float = 0.45  # one that only a word of its name stands for
    guess: float = 0.8  # the one that the encoder finds most like the name,
    alike: float = 0.5  # if it is this alike
    sharpness: float = 12.0
    displaces: float = 0.5  # the share of the guesses that a known name displaces
    downward: float = 0.8
    upward: float = 0.18
    plain: float = 0.55  # an item's fit, from which a renamed folder draws it out of another


@dataclass(frozen=True)
class CategoryParameters:
    """Weights in the log-odds of a category."""

    topics: float = 1.15
    doubt: float = 0.02
    name: float = 8.0  # likeness to the name
    mention: float = 1.0
    nowhere: float = 2.8
    rounds: int = 3
    context: float = 0.7
    context_doubt: float = 0.02
    taught_topic: float = 2.0
    lesson: float = 6.0
    at_home: float = 0.3  # the share of that which is lost on an item that plainly fits its category
    locality: float = 1.5
    ridge: float = 0.5
    open_mind: float = 0.025
    least_sure: float = 0.5  # the most confidence in a category that does not take the item's topic
    subfolder: float = 0.5  # of a category's odds, to go down into one of its own
    large: int = 20  # items, from which it gets subfolders


@dataclass(frozen=True)
class ConfidenceParameters:
    """A logistic curve over the belief in the folder's topic."""

    offset: float = -0.9
    in_context: float = 0.95
    alone: float = 2.85
    former: float = 0.95  # factors for an item in a former folder,
    follower: float = 0.7  # and for one that does not say its folder's subject


GROUPS = GroupParameters()
BELIEFS = BeliefParameters()
CHOICE = ChoiceParameters()
# A long text mentions much in passing, so among many its cluster knows better than it does.
DOCUMENT_CHOICE = ChoiceParameters(group_topic=0.4, loyalty=1e5, topic_loyalty=1e5)
TREE = TreeParameters()
SUBJECTS = SubjectParameters()
FORMER = FormerParameters()
MEANINGS = MeaningParameters()
CATEGORIES = CategoryParameters()
OPEN_CATEGORIES = CategoryParameters(nowhere=3.5)  # where a misfit can have a folder of its own
CONFIDENCE = ConfidenceParameters()
