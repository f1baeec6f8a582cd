import re

import typer

from entrelinhas.cli import app
from entrelinhas.cli.sections import SECTION_OF
from entrelinhas.settings import Settings
from entrelinhas.workspace import Workspace
from tests.support import ROOT, rows

DOCS = ROOT / "docs"


def commands(group=None, path=()):
    group = group or typer.main.get_command(app)
    if path and getattr(group, "invoke_without_command", True):
        yield path
    for name, command in getattr(group, "commands", {}).items():
        yield from commands(command, (*path, name))


def test_every_command_and_setting_is_documented():
    text = (DOCS / "cli.md").read_text(encoding="utf-8")
    assert [path for path in commands() if not re.search(f"`{' '.join(path)}[ `]", text)] == []
    assert [name for name in Settings.model_fields if f"ENTRELINHAS_{name.upper()}" not in text] == []


def test_every_command_has_its_section_in_the_help():
    assert {path[0] for path in commands()} == set(SECTION_OF)


def test_every_command_is_a_method_of_the_workspace():
    assert [path for path in commands() if not hasattr(Workspace, "_".join(path).replace("-", "_"))] == [
        ("demo",)
    ]


def test_every_public_relation_is_documented_and_has_comments(workspace):
    text = (DOCS / "sql.md").read_text(encoding="utf-8")
    defined = rows(
        workspace,
        """SELECT relname, coalesce(obj_description(oid, 'pg_class'), '') FROM pg_class
        WHERE relnamespace = 'entrelinhas'::regnamespace AND relkind = 'v'
        UNION ALL
        SELECT proname, coalesce(obj_description(oid, 'pg_proc'), '') FROM pg_proc
        WHERE pronamespace = 'entrelinhas'::regnamespace""",
    )
    assert [name for name, comment in defined if not comment] == []
    public = [name for name, comment in defined if not comment.startswith("Internal:")]
    assert [name for name in public if not re.search(f"`{name}[(`]", text)] == []
    uncommented = """SELECT attrelid::regclass::text, attname FROM pg_attribute
        WHERE attrelid::regclass::text = ANY(%s) AND attnum > 0
            AND col_description(attrelid, attnum) IS NULL"""
    assert rows(workspace, uncommented, [public]) == []


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *DOCS.glob("*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
