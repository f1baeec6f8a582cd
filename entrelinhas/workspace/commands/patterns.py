"""A topic's families, and all that is made of them."""

from entrelinhas.workspace.books.patterns import analyses, families, labels, neighbours, projector, reports
from entrelinhas.workspace.books.patterns import distribution as spread
from entrelinhas.workspace.books.patterns import passages as sentences
from entrelinhas.workspace.commands.base import Commands, T, change, command


class Patterns(Commands[T]):
    mine = command(families.mine)
    patterns = command(families.patterns)
    members = command(families.members)
    slots = command(families.slots)
    label = change(labels.label)
    similar = command(neighbours.similar)
    embed_passages = command(sentences.embed_passages)
    passages = command(sentences.passages)
    distribution = command(spread.distribution)
    keyness = command(spread.keyness)
    books_cluster = command(spread.books_cluster)
    analysis_save = change(analyses.analysis_save)
    analysis_remove = change(analyses.analysis_remove)
    analysis_list = command(analyses.analysis_list)
    analysis_show = command(analyses.analysis_show)
    analysis_export = command(analyses.analysis_export)
    report_patterns = command(reports.report_patterns)
    report_corpus = command(reports.report_corpus)
    export_projector = command(projector.export_projector)
