"""The catalogues against the source. `make messages` adds what they lack and drops what is unused."""

import ast
from collections import Counter
from string import Formatter

import pytest
from jinja2 import nodes

from entrelinhas.reports import rendering
from scripts.update_messages import FOLDER, SOURCE, extract, read

CATALOGUES = {path.name: [each for each in read(path) if each.id] for path in sorted(FOLDER.glob("*.po"))}
ENTRIES = [entry for entries in CATALOGUES.values() for entry in entries]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def key(entry):
    return entry.context, forms(entry.id)[0]


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def noted(entry, label):
    """A page names no option, so a translation may say in a comment that it `Omits:` or `Adds:` a value."""
    return {name for line in entry.user_comments if line.startswith(label) for name in line.split()[1:]}


def calls():
    """The context, the text and the names of the values, wherever the source words a message."""
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Message" and node.args:
                assert not isinstance(node.args[0], ast.JoinedStr), f"{path}:{node.lineno} has an f-string"
                if isinstance(node.args[0], ast.Constant):
                    yield None, node.args[0].value, {each.arg for each in node.keywords}
    templates = rendering.environment("en", "entrelinhas.web")
    for name in templates.list_templates():
        for node in templates.parse(templates.loader.get_source(templates, name)[0]).find_all(nodes.Call):
            if (function := getattr(node.node, "name", "")) in ("_", "pgettext", "ngettext"):
                context = node.args.pop(0).as_const() if function == "pgettext" else None
                counted = (
                    {"count"} & placeholders(node.args[1].as_const()) if function == "ngettext" else set()
                )
                yield context, node.args[0].as_const(), {each.key for each in node.kwargs} | counted


def test_the_catalogues_have_the_messages_of_the_source_and_no_others():
    used = {(path.name, *key(each)) for path, found in extract().items() for each in found if each.id}
    assert {(name, *key(each)) for name, entries in CATALOGUES.items() for each in entries} == used


def test_every_message_has_one_checked_translation():
    assert [each.id for each in ENTRIES if each.fuzzy or not all(forms(each.string))] == []
    wordings = Counter(name for name, _ in {(key(each), each.string) for each in ENTRIES})
    assert [name for name, count in wordings.items() if count > 1] == []


def test_a_translation_has_the_placeholders_of_its_message():
    for entry in ENTRIES:
        for english, portuguese in zip(forms(entry.id), forms(entry.string), strict=True):
            one, other = placeholders(english), placeholders(portuguese)
            assert (one - other, other - one) == (noted(entry, "Omits:"), noted(entry, "Adds:")), english


def test_a_message_is_given_the_values_that_both_languages_need():
    entries = {key(each): each for each in ENTRIES}
    for context, text, given in calls():
        entry = entries[context, text]
        # One with no values is filled later, and ** hides the names.
        if given and None not in given:
            assert given == placeholders(" ".join(forms(entry.id))) | noted(entry, "Adds:"), text


@pytest.mark.parametrize("language", ["pt", "en"])
def test_a_template_escapes_a_translation_and_its_values_once(language):
    template = '{{ _("Error by {column}", column=text) }} {{ _("The dot marks the model\'s estimate.") }}'
    shown = rendering.environment(language).from_string(template).render(text='<b a="{x}%s">')
    assert "&lt;b a=&#34;{x}%s&#34;&gt; " in shown
    assert "'" not in shown


def test_a_template_has_plurals_and_contexts():
    template = rendering.environment("pt").from_string(
        '{% for n in (0, 1, 2) %}{{ ngettext("{count} book", "{count} books", n) }}, {% endfor %}'
        '{{ _("Grade") }}, {{ pgettext("button", "Grade") }}'
    )
    assert template.render() == "0 obras, 1 obra, 2 obras, Nota, Corrigir"
