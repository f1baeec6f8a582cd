import inspect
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
        yield path, group
    for name, command in getattr(group, "commands", {}).items():
        yield from commands(command, (*path, name))


def method_name(path):
    return "_".join(path).replace("-", "_")


def test_every_command_and_setting_is_documented():
    text = (DOCS / "cli.md").read_text(encoding="utf-8")
    assert [path for path, _ in commands() if not re.search(f"`{' '.join(path)}[ `]", text)] == []
    assert [name for name in Settings.model_fields if f"ENTRELINHAS_{name.upper()}" not in text] == []


def test_every_command_has_its_section_in_the_help():
    assert {path[0] for path, _ in commands()} == set(SECTION_OF)


def test_every_command_is_a_method_of_the_workspace():
    assert [path for path, _ in commands() if not hasattr(Workspace, method_name(path))] == [("demo",)]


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


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *DOCS.glob("*.md")]:
        for name, anchor in re.findall(
            r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")
        ):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name} links to {name}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {name}#{anchor}"


def test_every_option_that_python_calls_otherwise_is_listed():
    listed = (DOCS / "cli.md").read_text(encoding="utf-8").partition("\n## Python")[2]
    for path, command in commands():
        arguments = inspect.signature(getattr(Workspace, method_name(path), lambda **_: None)).parameters
        if any(each.kind is each.VAR_KEYWORD for each in arguments.values()):
            continue
        options = {option for each in command.params for option in each.opts[:1] if option.startswith("--")}
        for option in options - {"--format", "--home", "--database-url"}:
            assert option[2:].replace("-", "_") in arguments or f"`{option}`" in listed, (path, option)


def test_the_examples_of_sql_run(mined):
    for block in re.findall(r"```sql\n(.*?)```", (DOCS / "sql.md").read_text(encoding="utf-8"), re.DOTALL):
        for query in block.split(";\n")[:-1]:
            assert len(mined.sql(query).columns) > 1
