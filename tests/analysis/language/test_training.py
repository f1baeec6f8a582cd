"""The treebank and the book here are model-written."""

import lzma
from random import Random

import pytest
import spacy
import torch

from entrelinhas.analysis.language.neural.annotator import Annotator
from entrelinhas.analysis.language.tagger import Tagger
from entrelinhas.analysis.language.training import corpora
from entrelinhas.analysis.language.training.__main__ import save_pipeline
from entrelinhas.analysis.language.training.fitting import fit
from entrelinhas.analysis.language.training.labels import row_maker, take_inventory
from entrelinhas.analysis.language.training.novel_starts import label_by_rules
from entrelinhas.analysis.language.training.novel_style import recast
from entrelinhas.analysis.language.training.novel_syntax import as_in_a_novel
from entrelinhas.analysis.language.training.parser_fitting import fit_parser

PRESENT = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
SENTENCE = f"""
1 Homem homem NOUN _ Gender=Masc|Number=Sing 2 nsubj
2-3 cala-se _ _ _ _ _ _
2 cala calar VERB _ {PRESENT} 0 root
3 se se PRON _ Case=Acc 2 expl
4-5 na _ _ _ _ _ _
4 em em ADP _ _ 6 case
5 a o DET _ Definite=Def 6 det
6 PLACE PLACE NOUN _ Gender=Fem|Number=Sing 2 obl
7 . . PUNCT _ _ 2 punct
""".replace(" ", "\t").lstrip()


@pytest.fixture
def treebanks(tmp_path):
    (tmp_path / "treebanks").mkdir()
    training = [name for names in corpora.TREEBANKS.values() for name in names]
    for name in (*corpora.HELD_OUT, *training):
        places = ["sala", "rua"] * 20 if name in training else ["sala"]
        text = "\n".join(SENTENCE.replace("PLACE", place) for place in places)
        (tmp_path / "treebanks" / f"{name}.conllu.xz").write_bytes(lzma.compress(text.encode()))
    return corpora.read_treebanks(tmp_path)


def test_subtokens_are_merged(treebanks):
    assert treebanks["bosque"][0][1:3] == [
        ("cala-se", "calar", "VERB", PRESENT, False, 1, "root"),
        ("na", "em o", "ADP", "Definite=Def", False, 3, "case"),
    ]


def test_held_out_sentences_stay_out_of_every_treebank(treebanks):
    assert {words[3].form for sentences in treebanks.values() for words in sentences} == {"rua"}


def test_recasting_changes_the_people_and_keeps_the_tags(treebanks):
    sentence = treebanks["bosque"][0]
    for seed in range(20):
        changed = recast(sentence, Random(seed))
        assert "Homem" not in [word.form for word in changed]
        assert "NOUN VERB ADP NOUN PUNCT" in " ".join(word.pos for word in changed)
        assert [word.starts_sentence for word in changed] == [True] + [False] * (len(changed) - 1)


def test_rules_label_only_what_is_sure_in_a_novel():
    (words,) = label_by_rules("— Oh! disse Ana. Vem cá.")
    assert [word.form for word in words if word.starts_sentence] == ["—", "Vem"]


def test_a_trained_pipeline_is_saved_and_loads_as_a_tagger(treebanks, tmp_path):
    inventory = take_inventory(treebanks, [], [""])
    torch.manual_seed(0)
    network = inventory.new_network()
    fit(network, list(treebanks.values()), [], row_maker(inventory), epochs=15, bfloat16=False)
    save_pipeline(Annotator(inventory, network), tmp_path / "pipeline")
    (unparsed,) = Tagger.load(str(tmp_path / "pipeline")).read("Homem cala-se na rua.")
    assert {word.dep for word in unparsed.tokens} == {None}
    assert len(list(spacy.load(tmp_path / "pipeline")("Homem cala-se. Homem cala-se.").sents)) == 2
    parser = inventory.new_parser()
    fit_parser(parser, network, inventory, list(treebanks.values()), epochs=6, bfloat16=False)
    save_pipeline(Annotator(inventory, network, parser), tmp_path / "pipeline")
    (sentence,) = Tagger.load(str(tmp_path / "pipeline")).read("Homem cala-se na rua.")
    assert [word.pos for word in sentence.tokens] == ["NOUN", "VERB", "ADP", "NOUN", "PUNCT"]
    assert [word.head for word in sentence.tokens] == [1, None, 3, 1, 1]


def test_a_sentence_rebuilt_as_in_a_novel_is_still_one_tree(treebanks):
    sentence, orders = treebanks["bosque"][0], set()
    for seed in range(200):
        words = as_in_a_novel(sentence, sentence, Random(seed))
        (root,) = (place for place, word in enumerate(words) if word.head == place)
        assert [word.dep == "root" for word in words] == [place == root for place in range(len(words))]
        for place, word in enumerate(words):
            if word.dep == "nsubj":
                assert words[word.head].pos == "VERB"
                orders.add(place < word.head)
    assert orders == {True, False}
