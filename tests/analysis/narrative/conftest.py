import pytest

from entrelinhas.analysis.language.tagger import Tagger
from entrelinhas.analysis.narrative.text import Text, Word


@pytest.fixture(scope="session")
def read():
    """Tags a text. All those of these tests are model-written."""
    tagger = Tagger.load()

    def read_one(written):
        text = Text()
        for sentence in tagger.read(written):
            tokens = sentence.tokens
            text.add(
                [
                    Word(
                        each.form,
                        each.modern,
                        each.lemma,
                        each.pos,
                        each.morph,
                        any(map(str.isalnum, each.form)),
                    )
                    for each in tokens
                ],
                [sentence.start + each.start for each in tokens],
                [each.head for each in tokens],
                [each.dep for each in tokens],
                None if sentence.is_heading else sentence.paragraph,
            )
        return text

    return read_one
