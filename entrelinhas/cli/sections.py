"""Lists the commands in `--help` by job, each job's first steps first."""

from typing import Any

from typer.core import TyperGroup

SECTIONS = {
    "Getting started": "demo grade mine ingest serve",
    "Essays": "scores explain marks theme copies templates rewrites evaluate",
    "Grading by hand": "queue mark comments double-grade disagreements calibrate",
    "Classes": "classes students assignments essays uploads gradebook progress",
    "Patterns in books": "books topic patterns members slots similar label distribution keyness analysis",
    "People in books": "sketch characters speech",
    "Close reading": "search keywords concordance collocates occurrences compare around embed passages "
    "statistics",
    "Reports and queries": "report export sql",
    "Models and the service": "models train source work status retry remove db",
}
SECTION_OF = {name: section for section, names in SECTIONS.items() for name in names.split()}


class Sectioned(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for name, command in self.commands.items():
            command.rich_help_panel = SECTION_OF.get(name)  # type: ignore[attr-defined]

    def list_commands(self, ctx: object) -> list[str]:
        return [name for name in {**SECTION_OF, **self.commands} if name in self.commands]
