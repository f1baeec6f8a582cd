"""Saved analyses, which later work does not change."""

from importlib.metadata import version
from pathlib import Path
from typing import Unpack

from entrelinhas.analysis.patterns.choices import FEWEST_MEMBERS
from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line, fold
from entrelinhas.queries import analyses
from entrelinhas.queries.rows import Rows
from entrelinhas.reports import Language
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.stages import MINING
from entrelinhas.workspace.arguments import File, resolve
from entrelinhas.workspace.books.jobs import ready_mining
from entrelinhas.workspace.books.method import Method, MethodOptions
from entrelinhas.workspace.books.topics import find_topic
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


def analysis_save(
    session: Session, name: str, topic: str | None = None, **options: Unpack[MethodOptions]
) -> Rows:
    """Fix a topic's books, model, threshold and families under a name. Pending work is finished first."""
    name, method, topic = clean_line(name), Method(**options), find_topic(session, topic)
    if not fold(name) or len(name) > 200:
        raise UsageError("An analysis needs a short name, such as artigo-2027.")
    if fold(name) in map(fold, _analysis_names(session)):
        raise InputError(
            f"An analysis named {name!r} is already saved, and stays as it is. Choose another name."
        )
    session.catch_up(*MINING)
    mining = ready_mining(session, topic, method)
    saved = {"name": name, "mining_id": mining.mining_id, "version": version("entrelinhas")}
    # One statement, so that it copies one consistent state.
    if not scalar(session.connection, SQL["save"], **saved, fewest_members=FEWEST_MEMBERS):
        raise InputError(
            "Nothing was saved: the topic has no pairs, or is changing. See `entrelinhas status`."
        )
    return analyses.analyses(session.connection, name)


def analysis_list(session: Session) -> Rows:
    """List the saved analyses."""
    return analyses.analyses(session.connection)


def analysis_show(session: Session, name: str, members: bool = False) -> Rows:
    """Show a saved analysis's families, or their members with quotations and chapters."""
    return (analyses.members if members else analyses.patterns)(session.connection, _analysis(session, name))


def analysis_export(session: Session, name: str, output: File, language: Language = "pt") -> Rows:
    """Write a saved analysis as .html, .md or .json, with its quotations and its method."""
    from entrelinhas.reports.analysis import write_analysis

    write_analysis(analyses.whole(session.connection, _analysis(session, name)), Path(output), language)
    return Rows.one(file=str(output))


def analysis_remove(session: Session, name: str) -> Rows:
    """Delete a saved analysis."""
    session.connection.execute(SQL["remove"], {"name": _analysis(session, name)})
    return analysis_list(session)


def _analysis_names(session: Session) -> list[str]:
    return [row[0] for row in analyses.analyses(session.connection).values]


def _analysis(session: Session, name: str) -> str:
    return resolve(name, _analysis_names(session), "analysis")
