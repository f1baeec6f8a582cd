"""SQL lives in .sql files, one statement under each `-- name:` line."""

import re
from functools import cached_property
from pathlib import Path


class Statements:
    """`Statements(__file__)["claim"]` is that statement of the module's sibling .sql file."""

    def __init__(self, module_file: str) -> None:
        self._path = Path(module_file).with_suffix(".sql")

    def __getitem__(self, name: str) -> str:
        return self._by_name[name]

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    @cached_property
    def _by_name(self) -> dict[str, str]:
        _, *parts = re.split(r"^-- name: (\w+)\n", self._path.read_text(encoding="utf-8"), flags=re.MULTILINE)
        return dict(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))
