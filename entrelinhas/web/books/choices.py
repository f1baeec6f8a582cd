"""What an address chooses, and the figures that it stands for."""

from contextlib import AbstractContextManager
from typing import Annotated, Any, Literal

from fastapi import Query
from pydantic import BaseModel, Field, model_validator

from entrelinhas.analysis.narrative.uses import Use
from entrelinhas.analysis.patterns.choices import SENTENCE_SIZE, WORD_SIZE
from entrelinhas.errors import InputError, NotFoundError
from entrelinhas.queries.books.pages.study import PassageFilter
from entrelinhas.queries.books.patterns import Mining, Pattern
from entrelinhas.queries.figures import Figures
from entrelinhas.workspace.books.method import Method, MethodOptions
from entrelinhas.workspace.workbench import Workbench

Subject = Literal["patterns", "corpus", "model"]


class Choice(BaseModel):
    collection: str | None = None
    topic: str | None = None
    size: int = 3
    threshold: float | None = None
    speech: Literal["narration", "speech"] | None = None
    tab: Literal["families", "words", "passages", "distribution", "comparison", "map"] = "families"
    hidden: bool = False
    focus: str | None = None
    reference: str | None = None
    axis: str = ""
    pattern_id: int | None = None
    holding: str = Field("", pattern=r"^[0-9]{1,10}(-[0-9]{1,10})*$")
    """Some occurrences of a family, by which it is found once it has another id."""
    projection: Literal["pca", "tsne", "umap", "axis"] = "pca"
    dimensions: Literal["2", "3"] = "2"
    suggest: bool = False
    group: str | None = None
    use: Use | None = None
    sense: int | None = None
    excluded: bool = False
    offset: int = Field(0, ge=0)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in given.items() if value != ""}

    @property
    def options(self) -> MethodOptions:
        options: MethodOptions = {
            "threshold": self.threshold,
            "where": self.speech and f"speech={self.speech}",
        }
        if self.size in (SENTENCE_SIZE, WORD_SIZE):
            return options | {"unit": "word" if self.size == WORD_SIZE else "sentence"}
        return options | {"size": self.size}

    @property
    def holding_ids(self) -> list[int]:
        return [int(each) for each in self.holding.split("-")]

    @property
    def axis_words(self) -> list[str]:
        return self.axis.replace(",", " ").split()

    def sought(self, topic: str) -> PassageFilter:
        return PassageFilter(topic, self.speech, self.group, self.use, self.sense, self.excluded)

    def mining(self, workbench: Workbench) -> Mining | Pattern:
        """It raises `PendingError` rather than count only some of the books or words."""
        if self.pattern_id is None:
            return workbench.complete_mining(workbench.find_topic(self.topic), Method(**self.options))
        workbench.finish_topic(addressed_pattern(workbench, self.pattern_id).topic)
        return addressed_pattern(workbench, self.pattern_id)

    def figures(self, workbench: Workbench, subject: Subject, **more: Any) -> AbstractContextManager[Figures]:
        if subject == "corpus":
            return workbench.corpus_figures(self.topic, None)
        if subject == "model":
            return workbench.model_figures(None, self.collection, None, None, False)
        mining = self.mining(workbench)
        if self.tab == "comparison":
            more |= workbench.chosen_sides(Method(**self.options), self.focus, self.reference)
        return workbench.pattern_figures(mining, pattern_id=self.pattern_id, hidden=self.hidden, **more)


def addressed_pattern(workbench: Workbench, pattern_id: int) -> Pattern:
    try:
        return workbench.find_pattern(pattern_id)
    except InputError:
        raise NotFoundError(f"There is no pattern {pattern_id}.") from None


Chosen = Annotated[Choice, Query()]
