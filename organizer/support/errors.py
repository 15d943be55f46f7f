class OrganizerError(Exception):
    """A failure that the user can act on. Its text is one plain sentence, fit to show as it is."""


class Cancelled(Exception):
    """The user stopped a long job."""
