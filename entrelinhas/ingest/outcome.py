"""What loading some files did."""

from dataclasses import dataclass, field


@dataclass
class Outcome:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    problems: list[str] = field(default_factory=list)
    ids: list[int] = field(default_factory=list)
    """Of everything that the files hold, new or not."""
