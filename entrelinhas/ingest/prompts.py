"""Reads prompts. A prompt's id means something only within the file that it came in."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.files import read_text
from entrelinhas.ingest.tables import TABLE_SUFFIXES, Layout, read_table
from entrelinhas.ingest.values import as_key, as_text

LAYOUT = Layout(
    {
        "key": ("id", "id_prompt", "prompt_id", "id_tema"),
        "title": ("title", "título", "tema", "theme"),
        "text": ("prompt", "proposta", "enunciado", "description", "text", "texto"),
        "supporting_text": ("supporting_text", "textos motivadores", "texto de apoio", "textos de apoio"),
    },
    required="title",
)
FILE_NAMES = ("prompts", "temas", "propostas")
LONGEST_PROMPT = 100_000


@dataclass(frozen=True)
class Prompt:
    title: str
    text: str = ""
    supporting_text: str = ""

    def __post_init__(self) -> None:
        if not self.title:
            raise InputError("the prompt has no title.")
        if len(self.title + self.text + self.supporting_text) > LONGEST_PROMPT:
            raise InputError(f"the prompt is longer than the limit of {LONGEST_PROMPT:,} characters.")


def typed_prompt(text: Any) -> Prompt:
    """The first line is the theme, and the rest its supporting text."""
    title, _, rest = as_text(text, "prompt").partition("\n")
    return Prompt(title, supporting_text=rest)


def is_prompts_file(path: Path) -> bool:
    return fold(path.stem) in FILE_NAMES and path.suffix.lower() in TABLE_SUFFIXES


def read_prompts(path: Path, problems: list[str]) -> dict[str, Prompt | None]:
    """Prompts by id. An id that two prompts claim gives None. A text file is one prompt."""
    if path.suffix.lower() not in TABLE_SUFFIXES:
        return {path.stem: typed_prompt(read_text(path))}
    prompts: dict[str, Prompt | None] = {}
    for record in read_table(path, LAYOUT, problems):
        try:
            title, text, supporting = (
                as_text(record.fields.get(name), name) for name in [*LAYOUT.fields][1:]
            )
            prompt = Prompt(title.replace("\n", " "), text, supporting)
            key = as_key(record.fields.get("key")) or prompt.title
            if prompts.setdefault(key, prompt) != prompt:
                prompts[key] = None
                raise InputError(f"another prompt has the id {key!r}. Give each its own.")
        except InputError as error:
            problems.append(f"{record.place}: {error}")
    return prompts
