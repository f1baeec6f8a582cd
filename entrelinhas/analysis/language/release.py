"""Says which tagger is installed, without loading it."""

from functools import cache
from pathlib import Path

from entrelinhas.analysis.hashes import hash_folders, hash_rules, hash_together

PACKAGE = Path(__file__).parent
SHIPPED = PACKAGE / "model" / "pipeline"
COMPONENT = "entrelinhas_tagger"
"""The pipeline's one component, and the folder of its networks."""


@cache
def release_hash() -> str:
    """Covers the shipped pipeline, the word lists, and the rules that serve any pipeline."""
    return hash_together(hash_folders(SHIPPED, PACKAGE / "model" / "words"), hash_rules(PACKAGE))
