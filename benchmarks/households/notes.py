"""Tagged Markdown notes in their owner's folders, with an inbox."""

import random
from collections.abc import Iterator

from benchmarks.households.drafts import Draft, days, some_time
from benchmarks.households.labels import Label, blocks, names

INBOX = "Inbox"
IDLE_TAGS = ("todo", "idea", "reference")  # which say nothing of the subject


def notes(chance: random.Random, share: float) -> Iterator[Draft]:
    for heading, *lines in blocks("notes"):
        top, broad = heading.removeprefix("= ").split(";")
        for line in lines:
            if line.startswith("== "):
                subfolder, narrow = line.removeprefix("== ").split(";")
            elif chance.random() < share:
                title, tags, text = line.removeprefix("+").split("; ", 2)
                when = some_time(chance, 2)
                fair = names(top.lstrip("?"), broad, subfolder.lstrip("?"), narrow, tags)
                label = Label(fair, text, days(when), by_subject=True, top="" if top.startswith("?") else top)
                folder = INBOX if line.startswith("+") else f"{top}/{subfolder}"
                yield Draft(f"{folder}/{title}.md", markdown(chance, title, tags, text), when, label)


def markdown(chance: random.Random, title: str, tags: str, text: str) -> bytes:
    chosen = tags.split(", ") + chance.sample(IDLE_TAGS, chance.random() < 0.25)
    if chance.random() < 0.7:
        return f"---\ntags: [{', '.join(chosen)}]\n---\n# {title}\n\n{text}\n".encode()
    return f"# {title}\n\n{text}\n\n{' '.join(f'#{tag}' for tag in chosen)}\n".encode()
