"""From scores to marks, with scores that the test sets."""

import numpy as np
import pytest

from entrelinhas.analysis.essays.corrector import findings
from entrelinhas.analysis.essays.corrector.edits import KIND_OF, Edit, Gap
from entrelinhas.analysis.essays.corrector.explanations import explain
from entrelinhas.analysis.essays.corrector.findings import Finding, Judged
from entrelinhas.analysis.essays.corrector.tokens import TOKEN


@pytest.fixture
def judge(proposer):
    def judge(text, wanted, controllers=None):
        forms = TOKEN.findall(text)
        edits, gaps = (np.eye(len(labels), dtype=np.float32)[[0] * len(forms)] for labels in (Edit, Gap))
        for form, (label, chance) in wanted.items():
            (gaps if isinstance(label, Gap) else edits)[forms.index(form), [0, label]] = 1 - chance, chance
        pointed = {form: forms.index(other) for form, other in (controllers or {}).items()}
        options = [proposer.options(forms, at) for at in range(len(forms))]
        return Judged(forms, options, edits, gaps, [pointed.get(form) for form in forms])

    return judge


@pytest.mark.parametrize(
    ("text", "form", "edit"),
    [
        ("Ele disse “a saude importa” ontem.", "saude", Edit.ACCENT),
        ("O escritor Antonio Candido pensava assim.", "Antonio", Edit.ACCENT),
        ("Segundo Ailton Krenac, a terra adoece.", "Krenac", Edit.RESPELL),
        ("O livro Vidas Secas mostra a fome.", "Secas", Edit.LOWER),
        ("Convém examinar por que a fome persiste.", "por", Edit.JOIN),
        ("Houve um lockdown na cidade.", "lockdown", Edit.RESPELL),
        ("A invisibilização dos idosos continua.", "invisibilização", Edit.RESPELL),
    ],
)
def test_quotations_names_titles_and_foreign_or_new_words_are_left_alone(judge, lexicon, text, form, edit):
    paragraph = judge(text, {form: (edit, 1.0)})
    paragraph.options[paragraph.forms.index(form)].setdefault(edit, ("outra", 1))
    assert list(findings.find(paragraph, lexicon)) == []


def test_one_disagreement_gets_one_mark(judge, lexicon):
    paragraph = judge("Vi os menino ontem.", {"os": (Edit.SINGULAR, 0.6), "menino": (Edit.PLURAL, 0.8)})
    kept = findings.without_clashes(list(findings.find(paragraph, lexicon)))
    assert [each.replacement for each in kept] == ["meninos"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Os menino sofre muito.", ["meninos", "sofrem"]), ("Os menino, e quem sofre.", ["O", "sofrem"])],
)
def test_a_subject_keeps_the_number_that_its_verb_is_given(judge, lexicon, text, expected):
    paragraph = judge(text, {"Os": (Edit.SINGULAR, 0.9), "sofre": (Edit.VERB_PLURAL, 0.8)})
    found = findings.in_one_number(paragraph, list(findings.find(paragraph, lexicon)))
    assert [each.replacement for each in found] == expected


def test_the_two_sides_of_a_noun_are_not_mended_in_opposite_ways(judge, lexicon):
    paragraph = judge("Vi os menino bonito.", {"os": (Edit.SINGULAR, 0.8), "bonito": (Edit.PLURAL, 0.6)})
    kept = findings.without_clashes(list(findings.find(paragraph, lexicon)))
    assert [each.replacement for each in kept] == ["o"]


@pytest.mark.parametrize(
    ("text", "form", "label", "controllers", "expected"),
    [
        (
            "Os jovens sofre muito.",
            "sofre",
            Edit.VERB_PLURAL,
            {"sofre": "jovens"},
            "O sujeito é *Os jovens*, no plural",
        ),
        # A subject in the singular would contradict the edit, so it is not named.
        (
            "A dor dos jovens cresce.",
            "cresce",
            Edit.VERB_PLURAL,
            {"cresce": "dor"},
            "Para concordar com o sujeito",
        ),
        ("Ontem houveram brigas.", "houveram", Edit.VERB_SINGULAR, {}, "*Haver*, no sentido de existir"),
        ("O aluno haviam chegado.", "haviam", Edit.VERB_SINGULAR, {}, "Aqui o verbo fica no singular"),
        ("Vi casas bonita.", "bonita", Edit.PLURAL, {"bonita": "casas"}, "A palavra concorda com *casas*"),
        ("Começou à chover.", "à", Edit.DROP_CRASE, {}, "Não há crase antes de verbo"),
        ("Amo à cidade.", "à", Edit.DROP_CRASE, {}, "A crase junta"),
        ("Tive uma idéia.", "idéia", Edit.ACCENT, {}, "Desde o Acordo"),
        (
            "O governo, deve agir.",
            ",",
            Edit.DROP_COMMA,
            {"deve": "governo"},
            "Não se separa com vírgula o sujeito",
        ),
        ("Além disso o país cresce.", "disso", Gap.COMMA, {}, "Depois de um conectivo como *Além disso*"),
        ("Mesmo sendo assim o país cresce.", "assim", Gap.COMMA, {}, "Falta uma vírgula entre *assim* e *o*"),
        ("Não pode-se fugir.", "pode-se", Edit.PROCLISIS, {}, "A palavra *Não* atrai"),
    ],
)
def test_a_rule_is_given_only_where_it_holds(judge, lexicon, text, form, label, controllers, expected):
    paragraph = judge(text, {form: (label, 0.9)}, controllers)
    [finding] = findings.find(paragraph, lexicon)
    assert explain(finding, paragraph, lexicon).translated("pt").startswith(expected)


def test_every_edit_on_offer_has_a_whole_explanation_in_both_languages(judge, lexicon):
    paragraph = judge(
        "Se nota que os Jovens tem * mais pressa; a gente não deve-se iludir: apartir de agora, por tanto, o "
        "bem estar está à espera das novas crianssas pra ficar na saude. Que assim sejam",
        {},
    )
    seen = set()
    for at, options in enumerate(paragraph.options):
        for edit, (replacement, width) in options.items():
            message = explain(Finding(at, width, edit, KIND_OF[edit], replacement, 1.0), paragraph, lexicon)
            assert message.translated("pt") != message
            assert "{" not in message + message.translated("pt")
            assert message.count("*") % 2 == 0
            seen.add(edit)
    assert seen == set(KIND_OF)
