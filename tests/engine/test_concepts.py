import pytest

from organizer import Item
from organizer.engine.concepts.annotation import annotate
from organizer.engine.concepts.ontology import wordnet


def concepts(*items):
    """The concepts of the first item: synset names, and plain words for what WordNet lacks."""
    annotation, names = annotate(items, wordnet()), wordnet().names
    return {names[c] if c < len(names) else annotation.title(c) for c in annotation.label(0)}


def tagged(tags):
    return Item("", tags=tuple(tags.split(", ")))


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ("Recipes", "recipe.n.01"),
        ("geese", "goose.n.01"),
        ("LIBRARIES", "library.n.01"),
        ("real-estate", "real_property.n.01"),
        ("realestate", "real_property.n.01"),
        ("OperatingSystems", "operating_system.n.01"),
        ("meditate", "meditation.n.01"),
        ("astronomical", "astronomy.n.01"),
        ("bank.n.02", "depository_financial_institution.n.01"),
        ("bank.n.01", "bank.n.01"),
        ("kubernetes", "kubernetes"),
        ("日本語", "日本語"),
    ],
)
def test_a_tag_finds_its_concept(tag, expected):
    assert concepts(tagged(tag)) == {expected}


@pytest.mark.parametrize("tag", ["web_design", "webDesign", "web-design", "webdesign", "Web Design"])
def test_compounds(tag):
    assert concepts(tagged(tag)) == concepts(tagged("web, design"))


def test_a_name_is_not_taken_apart():
    assert concepts(tagged("facebook"), Item("https://www.facebook.com/")) == {"facebook"}


@pytest.mark.parametrize(
    ("tags", "sense"),
    [
        ("python, programming", "python"),
        ("python, snake, zoo", "python.n.01"),
        ("java, coffee", "coffee.n.01"),
        ("java, compiler", "java.n.03"),
        ("java, island", "java.n.01"),
    ],
)
def test_other_tags_choose_the_sense(tags, sense):
    others = map(tagged, ["python, programming", "python, snake, zoo", "java, coffee", "java, compiler"])
    assert sense in concepts(tagged(tags))
    assert sense in concepts(tagged(tags), *others)


def test_the_collection_chooses_for_a_lone_tag():
    assert concepts(tagged("python"), tagged("python, software")) == {"python"}
    assert concepts(tagged("python"), tagged("python, reptile")) == {"python.n.01"}


@pytest.mark.parametrize(
    ("tag", "others", "sense"),
    [
        ("cake", "bread cheese", "cake.n.03"),
        ("banana", "bread cheese", "banana.n.02"),
        ("table", "sofa chair", "table.n.02"),
        ("bass", "piano violin", "bass.n.07"),
        ("galaxy", "comet planet", "galaxy.n.03"),
    ],
)
def test_a_lone_tag_is_read_like_the_other_things_collected(tag, others, sense):
    assert concepts(tagged(tag), *map(tagged, others.split())) == {sense} != concepts(tagged(tag))


def test_a_few_recipes_leave_a_programmers_word_alone():
    assert concepts(*map(tagged, ["java", "compiler", "software", "bread"])) == {"java.n.03"}


def test_without_topic_tags_the_text_speaks():
    item = Item("https://example.org/guitars/", "The ice cream", ("toread", "via:someone"), "Of violins")
    assert concepts(item) >= {"ice_cream.n.01", "violin.n.01", "guitar.n.01"}


def test_information_runs_from_the_root_to_the_leaves():
    ontology = wordnet()
    lineage = ontology.lineage(ontology.concept("beagle.n.01"))
    information = ontology.information[lineage].tolist()
    assert ontology.names[lineage[-1]] == "entity.n.01"
    assert information == sorted(information, reverse=True)
    assert (information[0], information[-1]) == (1, pytest.approx(0))
