"""What an address chooses, and the figures that it stands for."""

from contextlib import AbstractContextManager
from typing import Annotated, Any, Literal

from fastapi import Query
from pydantic import BaseModel, model_validator

from entrelinhas.analysis.patterns.choices import SENTENCE_SIZE, WORD_SIZE
from entrelinhas.errors import InputError, NotFoundError
from entrelinhas.queries.figures import Figures
from entrelinhas.queries.patterns import Mining, Pattern
from entrelinhas.workspace.books.method import Method, MethodOptions
from entrelinhas.workspace.workbench import Workbench

Subject = Literal["patterns", "corpus", "model"]


class Choice(BaseModel):
    collection: str | None = None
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

    def mining(self, workbench: Workbench) -> Mining | Pattern:
        if self.pattern_id is None:
            return workbench.ready_mining(workbench.find_topic(self.topic), Method(**self.options))
        return addressed_pattern(workbench, self.pattern_id)

    def figures(self, workbench: Workbench, subject: Subject, **more: Any) -> AbstractContextManager[Figures]:
        if subject == "corpus":
            return workbench.corpus_figures(self.topic, None)
        if subject == "model":
            return workbench.model_figures(None, self.collection, None, None, False)
        mining = self.mining(workbench)
        if self.tab == "comparison":
            more |= workbench.chosen_sides(Method(), self.focus, self.reference)
        return workbench.pattern_figures(mining, pattern_id=self.pattern_id, hidden=self.hidden, **more)


def addressed_pattern(workbench: Workbench, pattern_id: int) -> Pattern:
    try:
        return workbench.find_pattern(pattern_id)
    except InputError:
        raise NotFoundError(f"There is no pattern {pattern_id}.") from None


Chosen = Annotated[Choice, Query()]
