"""What loading some files did."""

from dataclasses import dataclass, field

from entrelinhas.errors import InputError, UnavailableError

COUNTS = ("added", "updated", "unchanged", "removed")


@dataclass
class Outcome:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    """Left out, because they had been removed."""
    problems: list[str] = field(default_factory=list)
    ids: list[int] = field(default_factory=list)
    """Of everything that the files hold, new or not."""
    is_worth_retrying: bool = False

    def include(self, other: "Outcome") -> None:
        for name in COUNTS:
            setattr(self, name, getattr(self, name) + getattr(other, name))
        self.problems += other.problems
        self.ids += other.ids

    def fail(self, error: InputError) -> None:
        self.problems.append(str(error))
        self.is_worth_retrying |= isinstance(error, UnavailableError)
