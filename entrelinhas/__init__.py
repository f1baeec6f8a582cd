"""Entrelinhas reads Portuguese essays and novels, and keeps what it finds in Postgres."""

import os
from typing import TYPE_CHECKING, Any

from entrelinhas.errors import EntrelinhasError

if TYPE_CHECKING:
    from pandas import DataFrame

    from entrelinhas.workspace import Workspace

__all__ = ["EntrelinhasError", "open"]

# Idle OpenMP threads spin for milliseconds by default, which starves the threads that they wait for once
# another process wants the cores. The runtimes (GNU's, then Intel's and LLVM's) read this when torch loads.
if "OMP_WAIT_POLICY" not in os.environ:
    os.environ.setdefault("GOMP_SPINCOUNT", "1000")
    os.environ.setdefault("KMP_BLOCKTIME", "0")
# oneDNN keeps a kernel for each batch shape that it meets, and packed batches seldom repeat one.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "256")
os.environ.setdefault("LRU_CACHE_CAPACITY", "64")


def open(
    home: str | os.PathLike[str] | None = None, database_url: str | None = None, **settings: Any
) -> "Workspace[DataFrame]":
    """A workspace whose operations return DataFrames. Settings not given come from the environment."""
    from entrelinhas.queries.rows import Rows
    from entrelinhas.workspace import Workspace

    return Workspace(Rows.to_frame, home=home, database_url=database_url, **settings)
