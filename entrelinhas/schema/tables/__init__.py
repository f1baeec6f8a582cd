"""Storage tables, named in the singular. The public views over them are named in the plural."""

from entrelinhas.discovery import modules_in
from entrelinhas.schema.tables.columns import metadata

__all__ = ["metadata"]

modules_in(__name__)
