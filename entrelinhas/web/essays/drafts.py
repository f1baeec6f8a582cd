"""Uploads that wait for a teacher to look at their preview. Nothing of them is in the database."""

import secrets
from dataclasses import dataclass, field
from threading import Timer

from entrelinhas.errors import NotFoundError
from entrelinhas.ingest.file import File
from entrelinhas.ingest.school.upload import Choice
from entrelinhas.translation import Message
from entrelinhas.web.access import LARGEST_UPLOAD
from entrelinhas.web.essays.forms import Target

LIFETIME_SECONDS = 2 * 3600
MOST_BYTES = 2 * LARGEST_UPLOAD


@dataclass
class Draft:
    files: list[File]
    target: Target
    choices: dict[str, Choice] = field(default_factory=dict)


class Drafts:
    def __init__(self) -> None:
        self._kept: dict[str, tuple[Draft, Timer]] = {}

    def add(self, draft: Draft) -> str:
        token = secrets.token_hex(8)
        timer = Timer(LIFETIME_SECONDS, self.drop, [token])
        timer.daemon = True
        timer.start()
        self._kept[token] = draft, timer
        while sum(file.size for each, _ in [*self._kept.values()] for file in each.files) > MOST_BYTES:
            self.drop(next(iter(self._kept)))
        return token

    def find(self, token: str) -> Draft:
        if token not in self._kept:
            raise NotFoundError(
                Message(
                    "This preview is closed: it was saved, cancelled or left too long. "
                    "See the list of uploads."
                )
            )
        return self._kept[token][0]

    def drop(self, token: str) -> None:
        if kept := self._kept.pop(token, None):
            kept[1].cancel()
