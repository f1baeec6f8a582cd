"""Names for files that say what they hold, and that any system accepts."""

import re
import textwrap

FORBIDDEN = re.compile(r'[\\/:*?"<>|\x00-\x1f\x7f]+')
LONGEST_PART = 50
LONGEST_NAME = 200
"""In bytes."""


def file_name(*parts: str | None) -> str:
    """Such as "Notas - 3º A - O lixo no Brasil", with no extension."""
    cut = (textwrap.wrap(FORBIDDEN.sub(" ", part or ""), LONGEST_PART)[:1] for part in parts)
    name = " - ".join(" ".join(line.split()) for lines in cut for line in lines)
    return name.encode()[:LONGEST_NAME].decode(errors="ignore").strip(". ") or "Entrelinhas"
