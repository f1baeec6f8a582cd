"""The migrations that have been released, pinned by their hashes. Run it to release the draft."""

import hashlib
from pathlib import Path

from entrelinhas.schema.upgrades import revisions


def last_released() -> str:
    return max(_pins()).partition("_")[0]


def altered_files() -> list[str]:
    """Those of a released migration that were changed, deleted or added."""
    pinned, found = _pins(), _hashes(last_released())
    return sorted({name for name, _ in pinned.items() ^ found.items()})


def release_draft() -> None:
    pins = _hashes(revisions.revisions()[-1]) | _pins()
    _ledger().write_text("".join(f"{pins[name]}  {name}\n" for name in sorted(pins)), encoding="utf-8")


def _ledger() -> Path:
    return revisions.VERSIONS.with_name("released.sha256")


def _pins() -> dict[str, str]:
    lines = _ledger().read_text(encoding="utf-8").splitlines()
    return {name: digest for digest, name in map(str.split, lines)}


def _hashes(up_to: str) -> dict[str, str]:
    # As text, since a checkout on Windows changes the ends of lines.
    return {
        path.name: hashlib.sha256(path.read_text(encoding="utf-8").encode()).hexdigest()
        for path in revisions.VERSIONS.glob("[0-9]*_*.*")
        if path.name.partition("_")[0] <= up_to
    }


if __name__ == "__main__":
    release_draft()
