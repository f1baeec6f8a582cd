from entrelinhas.analysis.narrative import cast
from entrelinhas.analysis.narrative.names import find_names

STORY = """João Romão abriu a venda. O Romão contava o dinheiro, e João Romão sorria.
A D. Luiza chegou de Lisboa. Em Lisboa, Luísa cantava; nasceu em Lisboa,
e rezava a Nossa Senhora e a São José.
O Sr. Carlos da Maia saiu. O velho Afonso da Maia ficou. Depois Carlos voltou, e Afonso dormiu.
Então Bento riu. Bentinho era assim. Súbito, Bento calou-se.
— Meu Deus! exclamou Bom-Crioulo.
"""


def groups(text, settled=()):
    found = cast.group_aliases(cast.weigh(text, find_names(text)), settled)
    return {frozenset(alias.text for alias in group): cast.gender_of(group) for group in found}


def test_people_are_found_with_their_aliases_but_no_place_or_saint(read):
    assert groups(read(STORY)) == {
        frozenset({"João Romão", "Romão"}): "male",
        frozenset({"Luiza"}): "female",
        frozenset({"Carlos da Maia", "Carlos"}): "male",
        frozenset({"Afonso da Maia", "Afonso"}): "male",
        frozenset({"Bento", "Bentinho"}): "male",
        frozenset({"Bom-Crioulo"}): None,
    }


def test_two_names_that_keep_meeting_are_two_people(read):
    text = read("O Sr. Pedro Paulo morreu.\n" + "Então Pedro falou, e Paulo ouviu.\n" * 5)
    assert not any({"Pedro", "Paulo"} <= group for group in groups(text))


def test_settling_one_character_changes_no_other(read):
    text = read(STORY + "O Sr. Maia chegou.")
    others = {group for group in groups(text) if "Carlos" not in group}
    assert set(groups(text, {"carlos", "carlos da maia"})) == others
