"""Families, neighbours and saved analyses."""

from entrelinhas.workspace.books import (
    analyses,
    labels,
    neighbours,
)
from entrelinhas.workspace.books import patterns as families
from entrelinhas.workspace.commands.base import Commands, T, change, command


class Patterns(Commands[T]):
    mine = command(families.mine)
    patterns = command(families.patterns)
    members = command(families.members)
    slots = command(families.slots)
    label = change(labels.label)
    similar = command(neighbours.similar)
    embed_passages = command(neighbours.embed_passages)
    passages = command(neighbours.passages)
    analysis_save = change(analyses.analysis_save)
    analysis_remove = change(analyses.analysis_remove)
    analysis_list = command(analyses.analysis_list)
    analysis_show = command(analyses.analysis_show)
    analysis_export = command(analyses.analysis_export)
