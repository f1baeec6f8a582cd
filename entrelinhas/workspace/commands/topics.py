"""Topics, and their words' uses and senses."""

from entrelinhas.workspace.books.topics import definitions, rulings, senses, suggestions
from entrelinhas.workspace.commands.base import Commands, T, change, command


class Topics(Commands[T]):
    topic_add = change(definitions.topic_add)
    topic_remove = change(definitions.topic_remove)
    topic_rename = change(definitions.topic_rename)
    topic_prune = change(definitions.topic_prune)
    topic_list = command(definitions.topic_list)
    occurrences = command(senses.occurrences)
    topic_uses = command(senses.topic_uses)
    topic_senses = command(senses.topic_senses)
    topic_split = change(senses.topic_split)
    topic_exclude = change(rulings.topic_exclude)
    topic_include = change(rulings.topic_include)
    topic_suggest = change(suggestions.topic_suggest)
