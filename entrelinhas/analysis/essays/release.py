"""Says which grader is installed, without loading it."""

from functools import cache
from pathlib import Path

from entrelinhas.analysis.hashes import hash_file, hash_folders, hash_rules, hash_together

PACKAGE = Path(__file__).parent
SHIPPED = PACKAGE / "shipped"
CORRECTOR = PACKAGE / "corrector" / "shipped"
GRID = SHIPPED / "grid"
WEIGHTS = "model.safetensors"
VOCABULARY = "vocabulary.npy"
"""The subwords of Portuguese essays, with which a masked one competes."""
CARD = "card.json"
"""Names the features, and pins each encoder to a revision and a hash."""


def weights_hash() -> str:
    """What a fine-tuned grader depends on: it starts from the estimates of these weights."""
    return _hashes(SHIPPED, PACKAGE)[0]


def release_hash() -> str:
    """Changes with anything that can change a result: weights, encoders, grid, corrector or rules."""
    return hash_together(*_hashes(SHIPPED, PACKAGE))


@cache
def _hashes(shipped: Path, package: Path) -> tuple[str, ...]:
    return (
        hash_file(shipped / WEIGHTS),
        hash_file(shipped / CARD),
        hash_file(shipped / VOCABULARY),
        hash_folders(CORRECTOR, GRID),
        hash_rules(package),
    )
