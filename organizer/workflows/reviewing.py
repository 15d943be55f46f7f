"""What the review needs to know from the engine."""

from organizer.engine.options import LANGUAGES
from organizer.engine.topics.catalogue import names_in, topics


def broad_names() -> set[str]:
    """Those of the ontology's families, such as Knowledge, in every language."""
    families = [topic for topic, level in enumerate(topics().levels) if level == 0]
    return {names_in(language)[topic] for language in LANGUAGES for topic in families}
