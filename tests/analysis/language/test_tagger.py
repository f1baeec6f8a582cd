"""The sentences here are model-written."""

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.language import Language

from benchmarks.books.tagger import accuracy
from entrelinhas.analysis.language.pipeline import SHIPPED
from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.language.syntax.trees import choose_heads
from entrelinhas.analysis.language.tagger import LONGEST_SENTENCE, Tagger, Token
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
        ("A rapariga saiu.", "rapariga", "rapariga", "NOUN", "Gender=Fem"),
        ("As mães choravam.", "mães", "mãe", "NOUN", "Number=Plur"),
        ("Subiu ao palco a duquesa.", "duquesa", "duquesa", "NOUN", "Gender=Fem"),
        ("Viu as patas do cavalo.", "patas", "pata", "NOUN", "Number=Plur"),
        ("Chamou as escravas.", "escravas", "escravo", "NOUN", "Gender=Fem"),
        ("Chamou as mucamas.", "mucamas", "mucama", "NOUN", "Gender=Fem"),
        ("Passou o serão em casa.", "serão", "serão", "NOUN", "Gender=Masc"),
        ("Passou o serão em casa.", "o", "o", "DET", "Gender=Masc"),
        ("Eram longos os serões.", "serões", "serão", "NOUN", "Number=Plur"),
        ("Eles serão livres.", "serão", "ser", "AUX", "Tense=Fut"),
        ("A ama saiu com o menino.", "ama", "amo", "NOUN", "Gender=Fem"),
        ("Ele não a ama.", "ama", "amar", "VERB", "Tense=Pres"),
        ("Os ESCRAVOS fugiram.", "ESCRAVOS", "escravo", "NOUN", "Number=Plur"),
        ("A MOÇA FUGIU DE CASA.", "FUGIU", "fugir", "VERB", "Tense=Past"),
        ("Chamou por SIMEÃO.", "SIMEÃO", "Simeão", "PROPN", "Number=Sing"),
        ("Vi Simeão no terreiro.", "Simeão", "Simeão", "PROPN", "Number=Sing"),
    ],
)
def test_tags_and_lemmatises(tagger, text, form, lemma, pos, feature):
    word = token(tagger, text, form)
    assert (word.lemma, word.pos) == (lemma, pos)
    assert feature in word.morph.split("|")


@pytest.mark.parametrize(
    ("text", "form", "dep", "head"),
    [
        ("O feitor castigou o escravo.", "escravo", "obj", "castigou"),
        ("— Sim, senhor, respondeu o escravo.", "escravo", "nsubj", "respondeu"),
        ("Prenderam a escrava fugida da fazenda.", "escrava", "obj", "Prenderam"),
        ("Castigou-a o feitor.", "feitor", "nsubj", "Castigou-a"),
        ("A escrava foi vendida pelo senhor.", "escrava", "nsubj:pass", "vendida"),
        ("A escrava foi vendida pelo senhor.", "senhor", "obl:agent", "vendida"),
        ("Entrou na sala a pobre escrava.", "pobre", "amod", "escrava"),
        ("— Não sei de nada, meu senhor.", "senhor", "vocative", "sei"),
    ],
)
def test_parses_the_grammar_of_novels(tagger, text, form, dep, head):
    (sentence,) = tagger.read(text)
    word = token(tagger, text, form)
    assert (word.dep, sentence.tokens[word.head].form) == (dep, head)


def assert_is_one_tree(tokens):
    assert [word.dep for word in tokens if word.head is None] == ["root"]
    for word in tokens:
        for _ in tokens:
            word = word if word.head is None else tokens[word.head]
        assert word.head is None


@given(st.lists(st.integers(1, 9), min_size=1, max_size=4), st.integers(0, 1000))
def test_any_scores_give_one_tree_for_each_sentence(lengths, seed):
    scores = np.random.default_rng(seed).normal(size=(len(lengths), 9, 9)).astype(np.float32)
    for row, length in zip(scores, lengths, strict=True):
        row[:, length:] = -1e4
    for heads, length in zip(choose_heads(scores, np.array(lengths)), lengths, strict=True):
        tokens = [Token(0, *"fflpm", None if head == at else head, "root") for at, head in enumerate(heads)]
        assert_is_one_tree(tokens[:length])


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
        assert_is_one_tree(it.tokens)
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
    assert [(word.text, word.head.text) for word in doc if word.dep_ == "nsubj"] == [
        ("Ella", "chorava"),
        ("pae", "sahiu"),
    ]
    assert sum(path.stat().st_size for path in SHIPPED.parent.rglob("*")) < 25_000_000


def test_another_pipeline_reads_modern_spelling_and_keeps_our_tokens(tagger, tmp_path):
    nlp = spacy.blank("pt")
    nlp.add_pipe("attribute_ruler").add([[{"ORTH": "Falava-se"}]], {"LEMMA": "Falar se", "POS": "VERB"})
    nlp.to_disk(tmp_path)
    other = Tagger.load(str(tmp_path))
    first, second = other.read("Fallava-se d'elle. Sim.")
    assert first.tokens[0] == (0, "Fallava-se", "falava-se", "falar", "VERB", "", None, None)
    assert second.text == "Sim."
    assert other.fingerprint == Tagger.load(str(tmp_path)).fingerprint != tagger.fingerprint


@Language.component("chain_of_heads")
def chain_of_heads(doc):
    for word in doc:
        word.head, word.dep_ = doc[max(word.i - 1, 0)], "conj" if word.i else "ROOT"
    return doc


def test_another_pipelines_trees_are_cut_at_our_sentences(tmp_path):
    nlp = spacy.blank("pt")
    nlp.add_pipe("chain_of_heads")
    nlp.to_disk(tmp_path)
    trees = [[word[-2:] for word in it.tokens] for it in Tagger.load(str(tmp_path)).read("Sim. Vamos já.")]
    assert trees == [[(None, "root"), (0, "conj")], [(None, "root"), (0, "conj"), (1, "conj")]]


def test_a_missing_pipeline_is_reported_with_the_remedy():
    with pytest.raises(ModelError, match=r"'pt_nenhum'.*spacy download"):
        Tagger.load("pt_nenhum")


def test_beats_the_published_small_pipeline_on_bosque(tagger, data_folder):
    scores = accuracy(tagger, data_folder / "treebanks" / "pt_bosque-ud-dev.conllu.xz")
    assert scores["POS"] > 96.4
    assert scores["Lemma, letter for letter"] > 96.9
    assert scores["Sentences"] > 92.2
    assert scores["Heads and relations (LAS)"] > 86
