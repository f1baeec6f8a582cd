"""Names for files that say what they hold, and that any system accepts."""

import re
import textwrap

FORBIDDEN = re.compile(r'[\\/:*?"<>|\x00-\x1f\x7f]+')
# Windows keeps these names for devices, whatever their extension.
RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(?= *(\.|$))")
LONGEST_PART = 50
LONGEST_NAME = 200
"""In bytes."""


def file_name(*parts: str | None) -> str:
    """Such as "Notas - 3º A - O lixo no Brasil", with no extension."""
    cut = (textwrap.wrap(FORBIDDEN.sub(" ", part or ""), LONGEST_PART)[:1] for part in parts)
    name = " - ".join(" ".join(line.split()) for lines in cut for line in lines)
    name = name.encode()[:LONGEST_NAME].decode(errors="ignore").strip(". ") or "Entrelinhas"
    return f"_{name}" if RESERVED.match(name) else name
