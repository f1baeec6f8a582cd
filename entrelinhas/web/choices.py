"""What an address chooses, and the figures that it stands for."""

from contextlib import AbstractContextManager
from typing import Annotated, Any, Literal

from fastapi import Query
from pydantic import BaseModel, model_validator

from entrelinhas.analysis.patterns.choices import SENTENCE_SIZE, WORD_SIZE
from entrelinhas.errors import InputError
from entrelinhas.queries.figures import Figures
from entrelinhas.web.desk import Desk, NotFoundError
from entrelinhas.workspace.method import Method, MethodOptions

Subject = Literal["essays", "patterns", "corpus", "model"]


class Choice(BaseModel):
    collection: str | None = None
    class_name: str | None = None
    student: str | None = None
    pseudonyms: bool = False
    sheets: bool = False
    topic: str | None = None
    size: int = 3
    threshold: float | None = None
    tab: Literal["families", "distribution", "comparison", "map"] = "families"
    hidden: bool = False
    focus: str | None = None
    reference: str | None = None
    axis: str = ""
    pattern_id: int | None = None
    projection: Literal["pca", "tsne", "umap"] = "pca"
    dimensions: Literal["2", "3"] = "2"

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in given.items() if value != ""}

    @property
    def options(self) -> MethodOptions:
        if self.size in (SENTENCE_SIZE, WORD_SIZE):
            return {"unit": "word" if self.size == WORD_SIZE else "sentence", "threshold": self.threshold}
        return {"size": self.size, "threshold": self.threshold}

    @property
    def axis_words(self) -> list[str]:
        return self.axis.replace(",", " ").split()

    def mining(self, desk: Desk) -> Any:
        if self.pattern_id is None:
            return desk._mining(desk._topic(self.topic), Method(**self.options))
        try:
            return desk._pattern(self.pattern_id)
        except InputError:
            raise NotFoundError(f"There is no pattern {self.pattern_id}.") from None

    def figures(self, desk: Desk, subject: Subject, **more: Any) -> AbstractContextManager[Figures]:
        if subject == "essays":
            return desk._essay_figures(self.collection, self.class_name, self.student, self.pseudonyms)
        if subject == "corpus":
            return desk._corpus_figures(self.topic, None)
        if subject == "model":
            desk._catch_up("grade")
            return desk._model_figures(None, self.collection, None, None, False)
        mining = self.mining(desk)
        if self.tab == "comparison":
            more |= desk._chosen_sides(Method(), self.focus, self.reference)
        return desk._pattern_figures(mining, pattern_id=self.pattern_id, hidden=self.hidden, **more)


Chosen = Annotated[Choice, Query()]
