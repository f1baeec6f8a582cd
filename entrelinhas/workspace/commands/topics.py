"""Topics, characters and speech, and how their uses are spread over the books."""

from entrelinhas.workspace.books import distribution as distributions
from entrelinhas.workspace.books import (
    senses,
    topics,
)
from entrelinhas.workspace.books.narrative import casting
from entrelinhas.workspace.books.narrative import characters as people
from entrelinhas.workspace.books.narrative import speech as voices
from entrelinhas.workspace.commands.base import Commands, T, change, command
from entrelinhas.workspace.study import words


class Topics(Commands[T]):
    topic_add = change(topics.topic_add)
    topic_remove = change(topics.topic_remove)
    topic_rename = change(words.topic_rename)
    topic_prune = change(topics.topic_prune)
    topic_list = command(topics.topic_list)
    occurrences = command(senses.occurrences)
    topic_senses = command(senses.topic_senses)
    topic_exclude = change(senses.topic_exclude)
    topic_include = change(senses.topic_include)
    topic_suggest = change(senses.topic_suggest)
    topic_split = change(senses.topic_split)
    topic_uses = command(senses.topic_uses)
    characters = command(people.characters)
    characters_mentions = command(people.characters_mentions)
    characters_edit = change(casting.characters_edit)
    characters_merge = change(casting.characters_merge)
    characters_split = change(casting.characters_split)
    characters_assign = change(casting.characters_assign)
    characters_add = change(casting.characters_add)
    characters_remove = change(casting.characters_remove)
    speech = command(voices.speech)
    speech_list = command(voices.speech_list)
    speech_edit = change(voices.speech_edit)
    distribution = command(distributions.distribution)
    keyness = command(distributions.keyness)
    books_cluster = command(distributions.books_cluster)
