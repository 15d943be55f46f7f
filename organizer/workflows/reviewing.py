"""What the review needs to know from the engine."""

from organizer.engine.options import LANGUAGES
from organizer.engine.topics.catalogue import family_names


def broad_names() -> set[str]:
    """Those of the ontology's families, such as Knowledge, in every language."""
    return {name for language in LANGUAGES for name in family_names(language)}
