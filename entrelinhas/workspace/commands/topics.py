"""Topics, and how their uses are spread over the books."""

from entrelinhas.workspace.books import distribution as distributions
from entrelinhas.workspace.books import (
    senses,
    topics,
)
from entrelinhas.workspace.commands.base import Commands, T, change, command


class Topics(Commands[T]):
    topic_add = change(topics.topic_add)
    topic_remove = change(topics.topic_remove)
    topic_prune = change(topics.topic_prune)
    topic_list = command(topics.topic_list)
    occurrences = command(senses.occurrences)
    topic_senses = command(senses.topic_senses)
    topic_exclude = change(senses.topic_exclude)
    topic_include = change(senses.topic_include)
    topic_suggest = change(senses.topic_suggest)
    distribution = command(distributions.distribution)
    keyness = command(distributions.keyness)
    books_cluster = command(distributions.books_cluster)
