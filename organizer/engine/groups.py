"""What every method returns: named groups of item numbers."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Group:
    members: list[int] = field(default_factory=list)  # the items directly in it
    children: "list[Group]" = field(default_factory=list)
    name: str = ""
    alternatives: tuple[str, ...] = ()
    concepts: tuple[str, ...] = ()

    def all_members(self) -> list[int]:
        return [member for group in self.walk() for member in group.members]

    def walk(self) -> "list[Group]":
        """This group and all below it, parents first."""
        groups = [self]
        for group in groups:
            groups += group.children
        return groups


def capitalized(phrase: str) -> str:
    """Title case that leaves `iPhone` and `SQL` as they are."""
    return " ".join(word.capitalize() if word.islower() else word for word in phrase.split())
