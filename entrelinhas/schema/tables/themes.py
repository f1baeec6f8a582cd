"""What a teacher says that a theme asks for."""

from sqlalchemy import ARRAY, Table, Text

from entrelinhas.schema.tables.columns import metadata, owner, required

# A prompt without a row has the parts that the grader guesses.
theme = Table("theme", metadata, owner("prompt", primary_key=True), required("parts", ARRAY(Text)))
