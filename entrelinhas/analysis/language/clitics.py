"""Takes the pronouns off a verb: conservava-se, amá-la, dir-me-á."""

import re

from entrelinhas.analysis.language.conjugation import verbs_of

PRONOUN = "(?:me|te|se|lhes?|n[oa]s?|vos?|l?[oa]s?|(?:m|t|lh)[oa]s?)"
_WITH_CLITICS = re.compile(
    rf"(?P<host>[^\W\d_]+)(?P<pronouns>(?:-{PRONOUN}){{1,3}})(?:-(?P<ending>ei|ás?|emos|eis|ão|ias?|íamos|íeis|iam))?"
)
_SHORTENED = {"fê": "fez", "fi": "fiz", "di": "diz", "fá": "faz", "trá": "traz", "pu": "pus", "qui": "quis",
              "pô": "pôr", "ei": "eis", "tem": "tens"}  # fmt: skip
_UNSTRESS = str.maketrans("áêíô", "aeio")


def split_clitics(word: str) -> tuple[str, str]:
    """Return the verb as it is written alone, and its pronouns. Any other word comes back with none."""
    match = _WITH_CLITICS.fullmatch(word)
    if not match:
        return word, ""
    host, pronouns, ending = match["host"], match["pronouns"][1:], match["ending"]
    # Before lo and la, the verb drops its last r, s or z.
    if re.match("l[oa]", pronouns):
        infinitive = host[:-1] + host[-1].translate(_UNSTRESS) + "r"
        if ending:
            host = infinitive
        elif host in _SHORTENED:
            host = _SHORTENED[host]
        elif host[-1] in "áêíôi":
            guesses = [infinitive, infinitive[:-1] + "z", host + "s"]
            host = next((guess for guess in guesses if verbs_of(guess)), infinitive)
        else:
            host += "s"
    elif host.endswith("mo") and pronouns.startswith("no") and verbs_of(host + "s"):
        host += "s"
    return host + (ending or ""), pronouns
