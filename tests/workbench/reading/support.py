"""A model-written novel, and the reading of the pages about it."""

import csv
import io

from bs4 import BeautifulSoup

FAZENDA = "book=A <b>Fazenda</b>"
LONG_SENTENCE = (
    "Muito depois de se apagarem as luzes da casa, quando já ninguém se lembrava dela nem do que lhe haviam "
    "prometido, a pobre escrava fugiu pela estrada que leva ao rio, sem olhar uma só vez para trás."
)
NOVEL = f"""CAPÍTULO I
A escrava Isaura entrou na sala. Leôncio olhou para ela, e Leôncio sorriu.
— Fica aqui, Isaura, disse Leôncio, porque és minha escrava.
— Não fico, respondeu Isaura.
O senhor castigou o escravo. O escravo fugiu. Um escravo velho fugiu também.
CAPÍTULO II
{LONG_SENTENCE}
No Recife, D. Elvira cantava. Elvira sorria pouco. O senhor cruel castigou a escrava.
— Onde está Isaura? bradou Leôncio.
"""


def visit(site, path, **parameters):
    response = site.get(path, **parameters)
    assert response.status_code == 200, response.text
    return BeautifulSoup(response.text, "lxml").main


def found(markup):
    return [mark.get_text() for mark in markup.select(".concordance mark")]


def total(markup):
    return int(markup.select_one(".total-found").get_text().split()[0].replace(".", ""))


def numbers(markup):
    """Each number of a picture that is a link, with its address."""
    return [(int(text.get_text()), text.parent["href"]) for text in markup.select("svg a > .count")]


def table(site, path, **parameters):
    content = site.get(path, **parameters, file="csv").content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(content), delimiter=";"))
