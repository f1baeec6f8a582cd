"""Files for people and for other tools."""

from typing import Literal

Language = Literal["pt", "en"]
