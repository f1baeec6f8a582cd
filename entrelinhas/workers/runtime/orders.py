"""What a worker asks of a helper process."""

from typing import NamedTuple


class Orders(NamedTuple):
    stages: list[str]
    follow: bool = False
    only_suspects: bool = False
