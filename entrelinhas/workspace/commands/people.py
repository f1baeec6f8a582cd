"""Characters, their speech, and sketches of who does what."""

from entrelinhas.workspace.books.people import characters as cast
from entrelinhas.workspace.books.people import corrections
from entrelinhas.workspace.books.people import speech as voices
from entrelinhas.workspace.books.sketches import sketching
from entrelinhas.workspace.commands.base import Commands, T, change, command


class People(Commands[T]):
    sketch = command(sketching.sketch)
    characters = command(cast.characters)
    characters_mentions = command(cast.characters_mentions)
    characters_edit = change(corrections.characters_edit)
    characters_merge = change(corrections.characters_merge)
    characters_split = change(corrections.characters_split)
    characters_assign = change(corrections.characters_assign)
    characters_add = change(corrections.characters_add)
    characters_remove = change(corrections.characters_remove)
    speech = command(voices.speech)
    speech_list = command(voices.speech_list)
    speech_edit = change(voices.speech_edit)
