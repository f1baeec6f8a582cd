"""Says which tagger is installed, without loading it."""

from functools import cache
from pathlib import Path

from entrelinhas.analysis.hashes import hash_folders, hash_rules, hash_together

PACKAGE = Path(__file__).parent


@cache
def release_hash() -> str:
    """Covers the shipped pipeline, the word lists, and the rules that serve any pipeline."""
    model = PACKAGE / "model"
    return hash_together(hash_folders(model / "pipeline", model / "words"), hash_rules(PACKAGE))
