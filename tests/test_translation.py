import copy
import pickle
import subprocess
import sys

import pytest

from entrelinhas import translation
from entrelinhas.errors import InputError, located
from entrelinhas.translation import Message, translate

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'


@pytest.fixture
def catalogues(tmp_path, monkeypatch):
    for name, msgid, wording in [
        ("one", "row {number}", "linha {number}"),
        ("other", "{word!r} is not a grade.", "{word!r} não é uma nota."),
    ]:
        (tmp_path / f"{name}.po").write_text(f'{HEADER}msgid "{msgid}"\nmsgstr "{wording}"\n', "utf-8")
    monkeypatch.setitem(translation.CATALOGUES, "pt", tmp_path)
    translation.catalogue.cache_clear()
    yield
    translation.catalogue.cache_clear()


@pytest.mark.parametrize(
    "passed", [lambda same: same, copy.copy, copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))]
)
def test_messages_and_errors_inside_a_message_are_translated_and_users_text_is_not(catalogues, passed):
    cause = InputError(Message("{word!r} is not a grade.", word="{0} {number} 5%s"))
    error = passed(InputError(passed(located(Message("row {number}", number=3), cause))))
    assert str(error) == translate(error, "en") == "row 3: '{0} {number} 5%s' is not a grade."
    assert translate(error, "pt") == "linha 3: '{0} {number} 5%s' não é uma nota."


def test_a_message_can_be_filled_later(catalogues):
    assert Message("row {number}").filled(number=2).translated("pt") == "linha 2"


def test_what_has_no_translation_stays_as_it_is(catalogues):
    assert Message("page {number}", number=2).translated("pt") == "page 2"
    assert translate(ValueError("row {number}"), "pt") == "row {number}"


def test_english_reads_no_catalogue():
    code = "import sys, entrelinhas.translation as t; t.Message('a').translated('en'); print(*sys.modules)"
    assert "babel" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
