import re
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

import entrelinhas
from entrelinhas.errors import UsageError
from tests.support import rows, value

# Each token of a query, with what it asks of a row of `words`.
TOKENS = {
    "[]": lambda word: True,
    '"O"': lambda word: word.modern == "o",
    '[word="escrav.*"]': lambda word: word.modern.startswith("escrav"),
    '[tag="VERB|AUX"]': lambda word: word.pos in ("VERB", "AUX"),
    '[pos!="NOUN" & !(lemma="o" | tag="PUNCT")]': lambda word: (
        word.pos not in ("NOUN", "PUNCT") and word.lemma != "o"
    ),
}
PLACES = "SELECT sentence_id, position FROM"
HEADS = "SELECT sentence_id, head FROM words"
ENDS = "SELECT sentence_id, count(*) FROM words GROUP BY 1"
LETTERS = "abcde"
REPEATS = ("", "", "?", "+", "*", "{2}", "{0,2}")

token = st.sampled_from(LETTERS)
choice = st.builds("({}|{}{})".format, token, token, token)
element = st.builds("{}{}".format, token, st.sampled_from(REPEATS)) | choice
sequence = st.lists(element, min_size=1, max_size=3).map("".join)


@pytest.fixture(scope="module")
def story(databases, mined_url):
    with entrelinhas.open(database_url=databases.create(mined_url)) as workspace:
        yield workspace


@pytest.fixture(scope="module")
def sentences(story):
    """By id, a character for each token, whose bits say which of TOKENS it passes."""
    words = story.sql("SELECT * FROM words ORDER BY sentence_id, position").itertuples()
    return {
        id_: "".join(
            chr(256 + sum(test(word) << bit for bit, test in enumerate(TOKENS.values()))) for word in own
        )
        for id_, own in groupby(words, lambda word: word.sentence_id)
    }


def by_hand(sentences, pattern):
    classes = {
        letter: "[" + "".join(chr(256 + bits) for bits in range(32) if bits >> bit & 1) + "]"
        for bit, letter in enumerate(LETTERS)
    }
    expression = re.compile(pattern.translate(str.maketrans(classes)))
    choose = min if re.search(r"a([?+*]|\{0)", pattern) else max
    for id_, text in sentences.items():
        reached = 0
        for start in range(len(text)):
            stops = [
                stop for stop in range(start + 1, len(text) + 1) if expression.fullmatch(text, start, stop)
            ]
            if stops and choose(stops) > reached:
                reached = choose(stops)
                yield id_, start, reached - start


@given(sequence | st.builds("{}|{}".format, sequence, sequence))
def test_hits_equal_brute_force(story, sentences, pattern):
    query = pattern.translate(str.maketrans(dict(zip(LETTERS, TOKENS, strict=True))))
    if re.fullmatch(pattern, ""):
        with pytest.raises(UsageError, match="at least one token"):
            story.search(query)
    else:
        found = rows(
            story, "SELECT sentence_id, position, length FROM search_hits(%s) ORDER BY 1, 2", [query]
        )
        assert found == list(by_hand(sentences, pattern))


@pytest.mark.parametrize(
    ("query", "condition"),
    [
        ("Escrav*", "modern LIKE 'escrav%'"),
        ("lemma:ler", "lemma = 'ler'"),
        ('[form="O"]', "form = 'O'"),
        ('[form="O"%c] within <s/>', "modern = 'o'"),
        ('[word=="?"]', "form = '?'"),
        ("[lemma=“escravo”]", "lemma = 'escravo'"),
        ('[tag="noun" & morph="Gender=Fem"]', "pos = 'NOUN' AND morph LIKE '%Gender=Fem%'"),
        ("VERB[inf]", "pos = 'VERB' AND morph LIKE '%VerbForm=Inf%'"),
        ('<s> [tag="DET"]', "pos = 'DET' AND position = 0"),
        ('"\\." </s>', f"form = '.' AND (sentence_id, position + 1) IN ({ENDS})"),
        ('[dep="nsubj" & speech="no"]', "dep = 'nsubj' AND NOT is_speech"),
        ('[head_lemma="escravo"]', f"(sentence_id, head) IN ({PLACES} words WHERE lemma = 'escravo')"),
        ('[child_word="não"]', f"(sentence_id, position) IN ({HEADS} WHERE modern = 'não')"),
        ('[group="escravo"]', f"(sentence_id, position) IN ({PLACES} occurrences WHERE word_group ~ 'escr')"),
    ],
)  # fmt: skip
def test_each_attribute_finds_what_sql_does(story, query, condition):
    expected = rows(story, f"SELECT sentence_id, position FROM words w WHERE {condition} ORDER BY 1, 2")
    assert expected
    assert [(hit.sentence_id, hit.position) for hit in story.search(query).itertuples()] == expected


def test_lines_are_as_printed_and_the_same_in_sql(story):
    lines = story.search('[lemma="escravo"] []{0,2} [tag="VERB"]', width=12)
    assert lines.iloc[0][["before", "form", "chapter"]].tolist() == ["O ", "escravo baixou", "CAPÍTULO I"]
    in_sql = "SELECT form FROM search(%s) ORDER BY start_offset"
    assert [form for (form,) in rows(story, in_sql, ['[lemma="escravo"] []{0,2} [tag="VERB"]'])] == [
        *lines.form
    ]
    assert story.search("o escravo", limit=2).equals(story.search("o escravo").head(2))
    assert story.search("escravo", sort="right").after.equals(
        story.concordance("escravo", sort="right").after
    )


def test_every_breakdown_adds_up_to_the_count(story):
    total = story.search("DET senhor*", count=True)["count"][0]
    for by in ("word", "lemma", "tag", "book", "chapter", "speech", "speaker"):
        assert story.search("DET senhor*", by=by)["count"].sum() == total > 0
    assert story.search("DET senhor*", by="tag", token=1).value.tolist() == ["DET"]
    by_voice = story.search("DET senhor*", by="speech").set_index("value")
    assert by_voice.words.sum() == value(story, "SELECT word_count FROM books")
    assert len(story.search("DET senhor*", where="speech=yes")) == by_voice["count"]["speech"]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("", "at least one token"),
        ('[lemma="escravo"', "cannot be read at \\["),
        ("[lemma=escravo]", "each value in quotes"),
        ('[lemma="a" tag="ADJ"]', "cannot be read"),
        ('[lemma="a" & ; DROP TABLE book]', "cannot be read"),
        ('[colour="a"]', "no attribute colour"),
        ('[tag="VB"]', "Use one of ADJ"),
        ('[speech="maybe"]', 'speech="yes"'),
        ('"*a"', "faulty regular expression"),
        ('("a" "b"', "does not close"),
        ('"a" []{0,999}', "up to 100"),
        ('"a" ' * 1100, "4,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_a_faulty_query_is_explained(story, query, message):
    with pytest.raises(UsageError, match=message):
        story.search(query)


def test_a_value_stays_text(story):
    assert story.search("""[word="'; DROP TABLE book; --"]""").empty
    assert story.search('[word="%1\\$s|%s"]').empty


@pytest.mark.parametrize("by", ["word", "form", "lemma", "tag"])
def test_one_token_has_the_same_frequencies_from_the_books_counts(story, by):
    assert story.search('[tag!="VERB"]', by=by).equals(story.search('[tag!="VERB"]{1}', by=by))


@pytest.mark.parametrize("sort", ["position", "left", "right", "form"])
def test_the_first_lines_are_those_of_the_whole_list(story, sort):
    for find in (story.search, story.concordance):
        assert find("o*", sort=sort, limit=7).equals(find("o*", sort=sort).head(7))
