"""Matches a table's headers, as people word them, to the project's own fields."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.translation import Message

# The words around a field's name in a form's question: "Qual é o seu nome completo?"
FILLER = re.compile(
    "[aoe]|d[aeo]|qual|seu|sua|aqui|abaixo|complet[oa]|escolhid[oa]|escreva|digite|cole|insira|informe|selecione|"
    "escolha|the|of|what|is|your|here|below|full|write|type|paste|enter"
)
ASKS_TO_WRITE = re.compile(r"(escreva|digite|cole|redija|write|type|paste)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """The fields of a kind of table, each with the headers that it goes by, best first."""

    fields: Mapping[str, Sequence[str]]
    required: Sequence[str]
    """A table needs one of these."""
    other_sheets: Sequence[str] = ()
    """Sheets of these names hold something else."""
    chosen: Mapping[str, str] = field(default_factory=dict)
    """The user's own header for a field; "" where the field is not to be read."""

    def choosing(self, columns: Mapping[str, str]) -> "Layout":
        chosen = {}
        for name, header in columns.items():
            known = name if name in self.fields else self.assign([name]).get(name)
            if known is None:
                raise UsageError(f"{name!r} is no field. Give --column one of: {', '.join(self.fields)}.")
            chosen[known] = header
        return replace(self, chosen=chosen)

    def assign(self, headers: Iterable[str]) -> dict[str, str]:
        """The field that each recognised header stands for."""
        headers = list(headers)
        exact = {fold(header): header for header in headers}
        assigned = {exact[fold(own)]: name for name, own in self.chosen.items() if own and fold(own) in exact}
        loose = {_essence(header): header for header in reversed(headers) if len(header) < 200}
        for name, essences in self._essences.items():
            found = (loose[each] for each in essences if each in loose and loose[each] not in assigned)
            if name not in self.chosen and (header := next(found, None)):
                assigned[header] = name
        if self.required[0] == "text" and "text" not in (*assigned.values(), *self.chosen):
            asking = [each for each in headers if ASKS_TO_WRITE.match(each) and each not in assigned]
            if len(asking) == 1 and assigned:
                assigned[asking[0]] = "text"
        return assigned

    def is_met(self, fields: Iterable[str]) -> bool:
        needed = {name for name, header in self.chosen.items() if header}
        return needed <= (found := set(fields)) and not found.isdisjoint(self.required)

    def missing(self, place: object) -> InputError:
        name, own = self.required[0], ", ".join(map(repr, filter(None, self.chosen.values())))
        if own:
            return InputError(f"{place}: no header has the {name} and the columns given: {own}.")
        remedy = ', or pass --column "text=HEADER"' if name == "text" else ""
        first, second = self.fields[name][:2]
        return InputError(
            Message(
                "{place}: no header names the {name}. Call a column {first} or {second}{remedy}.",
                place=place,
                name=name,
                first=first,
                second=second,
                remedy=remedy,
            )
        )

    @cached_property
    def _essences(self) -> dict[str, list[str]]:
        return {name: [*map(_essence, headers)] for name, headers in self.fields.items()}


def _essence(header: str) -> str:
    words = map(fold, re.split(r"[\s_]+", re.sub(r"\(.*?\)", "", header)))
    return "".join(word for word in words if not FILLER.fullmatch(word))
