"""The sentences here are model-written."""

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.tagger import accuracy
from entrelinhas.analysis.language.pipeline import SHIPPED
from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.language.tagger import LONGEST_SENTENCE, Tagger
from entrelinhas.errors import ModelError

PIECES = [
    "O",
    "negro",
    "elle",
    "amá-la",
    "Sr.",
    ".",
    "...",
    "!",
    "—",
    '"',
    "»",
    "\n",
    "CAPÍTULO",
    "I",
    "II",
    "1",
]


def token(tagger, text, form):
    return next(word for sentence in tagger.read(text) for word in sentence.tokens if word.form == form)


@pytest.mark.parametrize(
    "sentences",
    [
        "O Sr. Leôncio falou a D. Ester.|V. Ex.ª não o ouviu.",
        "— Vamos! — disse ele.|— Já é tarde.",
        "— Que queres? perguntou a moça.|Ninguém respondeu.",
        "Eu... eu não sei.|Que mal faz?...|Estamos sós.",
        "Ele gritou «Foge!»|A porta bateu.",
        'Ela disse "adeus."|"Volta", pediu ele.',
        "Todos se levantam; Isaura porém não.",
    ],
)
def test_splits_the_sentences_of_novels(tagger, sentences):
    assert [sentence.text for sentence in tagger.read(sentences.replace("|", " "))] == sentences.split("|")


@pytest.mark.parametrize(
    ("text", "form", "lemma", "pos", "feature"),
    [
        ("O negro conservava-se calado.", "conservava-se", "conservar", "VERB", "Tense=Imp"),
        ("O senhor dir-me-á a verdade.", "dir-me-á", "dizer", "VERB", "Tense=Fut"),
        ("Jurou amá-la para sempre.", "amá-la", "amar", "VERB", "VerbForm=Inf"),
        ("Jurou amal-a para sempre.", "amal-a", "amar", "VERB", "VerbForm=Inf"),
        ("Elle amára aquella mulher.", "amára", "amar", "VERB", "Tense=Pqp"),
        ("Elle amára aquella mulher.", "aquella", "aquele", "DET", "Gender=Fem"),
        ("Por que fugiste de mim?", "fugiste", "fugir", "VERB", "Person=2"),
        ("Os escravos fugiram de noite.", "fugiram", "fugir", "VERB", "Tense=Past"),
        ("O negro conservava-se calado.", "negro", "negro", "NOUN", "Gender=Masc"),
        ("Tinha os cabelos negros.", "negros", "negro", "ADJ", "Number=Plur"),
        ("O criado abriu a porta.", "criado", "criado", "NOUN", "Number=Sing"),
        ("O menino foi criado pela avó.", "criado", "criar", "VERB", "VerbForm=Part"),
        ("Não tinha a menor duvida.", "duvida", "dúvida", "NOUN", "Gender=Fem"),
        ("Saiu da casa.", "da", "de o", "ADP", "Definite=Def"),
        ("Vi Simeão no terreiro.", "Simeão", "Simeão", "PROPN", "Number=Sing"),
    ],
)
def test_tags_and_lemmatises(tagger, text, form, lemma, pos, feature):
    word = token(tagger, text, form)
    assert (word.lemma, word.pos) == (lemma, pos)
    assert feature in word.morph.split("|")


def test_a_sentence_knows_its_place(tagger):
    book = "Um romance\nPRIMEIRA PARTE\nCAPÍTULO I. A fuga\nEra noite. Chovia."
    places = [
        (it.text, it.paragraph, it.part, it.chapter, it.division, it.is_heading) for it in tagger.read(book)
    ]
    assert places == [
        ("Um romance", 0, None, None, 0, False),
        ("PRIMEIRA PARTE", 1, "PRIMEIRA PARTE", None, 1, True),
        ("CAPÍTULO I. A fuga", 2, "PRIMEIRA PARTE", "CAPÍTULO I. A fuga", 2, True),
        ("Era noite.", 3, "PRIMEIRA PARTE", "CAPÍTULO I. A fuga", 2, False),
        ("Chovia.", 3, "PRIMEIRA PARTE", "CAPÍTULO I. A fuga", 2, False),
    ]


@settings(max_examples=200)
@given(st.text() | st.lists(st.sampled_from([*PIECES, *" " * 8]), max_size=40).map("".join))
def test_every_character_is_in_one_token_of_one_sentence(tagger, book):
    sentences = list(tagger.read(book))
    assert "".join(word.form for it in sentences for word in it.tokens) == "".join(book.split())
    assert "".join("".join(it.text.split()) for it in sentences) == "".join(book.split())
    divisions = [it.division for it in sentences]
    assert sorted(set(divisions)) == list(range(len(set(divisions))))
    assert divisions == sorted(divisions)
    for it in sentences:
        assert book[it.start : it.start + len(it.text)] == it.text
        for word in it.tokens:
            assert it.text[word.start : word.start + len(word.form)] == word.form
            assert word.modern == modernise(word.form)
            assert word.lemma
            assert word.pos


def test_a_line_without_marks_is_cut_into_bounded_sentences(tagger):
    sizes = [len(sentence.tokens) for sentence in tagger.read("o negro saiu de casa " * 700)]
    assert sum(sizes) == 3500
    assert max(sizes) <= LONGEST_SENTENCE


def test_a_long_line_is_cut_only_between_sentences(tagger):
    texts = [sentence.text for sentence in tagger.read("O Sr. Lopes saiu de casa. " * 400)]
    assert texts == ["O Sr. Lopes saiu de casa."] * 400


def test_the_shipped_model_is_a_small_spacy_pipeline():
    doc = spacy.load(SHIPPED)("Ella chorava. O pae sahiu.")
    assert [[word.lemma_ for word in sentence][-2] for sentence in doc.sents] == ["chorar", "sair"]
    assert sum(path.stat().st_size for path in SHIPPED.parent.rglob("*")) < 25_000_000


def test_another_pipeline_reads_modern_spelling_and_keeps_our_tokens(tagger, tmp_path):
    nlp = spacy.blank("pt")
    nlp.add_pipe("attribute_ruler").add([[{"ORTH": "Falava-se"}]], {"LEMMA": "Falar se", "POS": "VERB"})
    nlp.to_disk(tmp_path)
    other = Tagger.load(str(tmp_path))
    first, second = other.read("Fallava-se d'elle. Sim.")
    assert first.tokens[0] == (0, "Fallava-se", "falava-se", "falar", "VERB", "")
    assert second.text == "Sim."
    assert other.fingerprint == Tagger.load(str(tmp_path)).fingerprint != tagger.fingerprint


def test_a_missing_pipeline_is_reported_with_the_remedy():
    with pytest.raises(ModelError, match=r"'pt_nenhum'.*spacy download"):
        Tagger.load("pt_nenhum")


def test_beats_the_published_small_pipeline_on_bosque(tagger, data_folder):
    scores = accuracy(tagger, data_folder / "treebanks" / "pt_bosque-ud-dev.conllu.xz")
    assert scores["POS"] > 96.4
    assert scores["Lemma, letter for letter"] > 96.9
    assert scores["Sentences"] > 92.2
