"""Settings. Each is read from the environment variable ENTRELINHAS_<NAME>."""

from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

Precision = Literal["float", "int8", "int7"]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ENTRELINHAS_", env_ignore_empty=True, frozen=True)

    home: Path = Field(
        default_factory=lambda: platformdirs.user_data_path("entrelinhas", appauthor=False),
        validate_default=True,
    )
    database_url: str | None = Field(default=None, repr=False)
    postgres_bin: Path | None = None
    postgres_user: str | None = None
    device: str | None = None
    workers: int | None = Field(default=None, ge=1)
    precision: Precision | None = None
    book_encoder: str | None = None
    tagger: str | None = None

    @field_validator("home", "postgres_bin")
    @classmethod
    def _absolute(cls, path: Path | None) -> Path | None:
        return path and path.expanduser().resolve()

    def as_environment(self) -> dict[str, str]:
        """For a child process. Unlike its arguments, its environment is hidden from other users."""
        given = self.model_dump().items()
        return {f"ENTRELINHAS_{name.upper()}": "" if value is None else str(value) for name, value in given}
