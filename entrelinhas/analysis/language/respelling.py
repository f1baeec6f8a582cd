"""The changes between the older Portuguese orthographies and today's, as rules."""

import re
from collections.abc import Callable, Iterator, Sequence

Rule = tuple[re.Pattern[str], str]

_VOWEL = "[aeiouáéíóúâêôãõ]"
PLAIN_VOWELS = str.maketrans("áéíóúâêôàèìòù", "aeiouaeoaeiou")
_ACCENTED = {"a": "áâ", "e": "éê", "i": "í", "o": "óô", "u": "ú"}
_KEEP_ACCENT = frozenset({"pôde", "pôr", "dêmos", "fôrma", "fôrmas"})
_NEEDLESS_ACCENT = re.compile(
    r"""
      (?:(?!ámos$)[áéóâêô]|(?<![aeiou])[íú]|(?<=[gq]u)í)
        (?=[b-df-hj-np-tv-zç]+(?:[aeo]s?|[ae]m|(?<=[gq])ue[sm]?)$)
    | [éêô](?=r$) | ô(?=os?$|[aei]\w*$(?<!nei)) | ê(?=em$) | [éó](?=ic?[ao]s?$|iam$)
    | (?<=[aeou])í(?=u$|r$|ndo$) | [àèìòùáéíóúâêô](?=\w*(?:mente|zinh[oa]s?)$) | [èìòù]
    """,
    re.VERBOSE,
)


def _rules(changes: str) -> list[Rule]:
    pairs = (change.replace("V", _VOWEL).split(">") for change in changes.split())
    return [(re.compile(old), new) for old, new in pairs]


# No modern Portuguese word has these.
CERTAIN = _rules(r"ph>f th>t y>i (?<=r)rh>r ^rh>r ch(?=[rl])>c ([bdfglmnptv])\1+>\1 cc(?=[aouáóúlr])>c")
SILENT_CONSONANT = _rules("(?<=V)[cp](?=[tç])>")
# These need the result to be a known word, and rarely turn one modern word into another.
LIKELY = SILENT_CONSONANT + _rules(
    r"""
    mp(?=[tç])>n nc(?=[tç])>n cc>c mn>n (?<=^au)gm>m ^sc>c
    (?<=V)hi>í (?<=V)hu>ú (?<=V)h(?=V)> (?<=^in)h> (?<=^des)h> (?<=^ex)h>
    ^cre(?=[aáo])>cri éa>eia (?<=V)z(?=V)>s (?<=V)s(?=V)>z (?<=...)eo$>eu (?<=...)io$>iu ae(?=s?$)>ai
    ou(?=[dt])>oi (?<=...)eia(?=[vrdn])>ea áu$>au [oó]e(?=s?$)>ói (?<=n)c(?=[ei])>s (?<=a)ç(?=[aou])>ss
    """
)
# These do, so they apply only in training, to words that the old books alone use.
POSSIBLE = _rules(
    r"""
    az$>ás ez$>ês ez$>és oz$>ôs oz$>ós (?<=[iu])z$>s s$>z ^h> ^(?=V)>h
    ch>c ch>qu ch>x x>ch x>s s>x ç>ss ss>ç ns>nç nç>ns ns>nc ss>c c(?=[ei])>ss gn>n bd>d bt>t sc>c
    g(?=[ei])>j j>g (?<=[aóô])e(?=s?$)>i (?<=u)e(?=s?$)>i (?<=[aeéi])o(?=s?$)>u ão$>am am$>ão ou>oi
    an(?=s?$)>ã ãa>ã ãi>ãe e(?=[ao])>ei ê(?=[ao])>ei e(?=\w{3})>i i(?=\w{3})>e o(?=\w{3})>u u(?=\w{3})>o
    m(?=[cdfqstv])>n (?<=V)s(?=V)>ss
    """
)
# Model-written: modern words that the rules would turn into other words.
ONLY_LOOKS_OLD = re.compile(
    "connosco|comummente|ás|factos?|dilação|legação|mergulhão|gaja|profetisas?|(capt|opt)(?!i[vm]).*|(pact|apt|inapt"
    "|rapt|rept|cact|fict|facç|ficç|secç|contact|intact|fret|garup|compriment|esfuzi).*"
)


def drop_needless_accents(word: str) -> str:
    """Remove the accents that the reforms abolished: amára, êle, idéia, vôo, sòmente, freqüente."""
    if word in _KEEP_ACCENT:
        return word
    return _NEEDLESS_ACCENT.sub(
        lambda match: match[0].translate(PLAIN_VOWELS), re.sub("(?<=[gq])ü", "u", word)
    )


def apply_certain(word: str) -> str:
    for old, new in CERTAIN:
        word = old.sub(new, word)
    return word


def _accentuations(word: str) -> Iterator[str]:
    """Yield the word with one accent added, or with the one that it has changed or dropped."""
    marked = [at for at, letter in enumerate(word) if letter in "áéíóúâêô"]
    plain = word.translate(PLAIN_VOWELS)
    # The old spelling marked a stressed last vowel too, so none is added there.
    for at in marked[-1:] or range(len(re.sub("[aeo]s?$", "", word))):
        yield from (plain[:at] + vowel + plain[at + 1 :] for vowel in _ACCENTED.get(plain[at], ""))
    yield drop_needless_accents(word)


def respell(word: str, rules: Sequence[Rule], rank: Callable[[str], float | None], depth: int) -> str | None:
    """Return the known word that the fewest changes reach. `rank` is lower for commoner words, or None."""
    level = [apply_certain(word)]
    for changes in range(depth + 1):
        spellings = dict.fromkeys(form for guess in level for form in (guess, *_accentuations(guess)))
        known = {form: place for form in spellings if form != word and (place := rank(form)) is not None}
        if known:
            return min(known, key=known.__getitem__)
        if changes < depth:
            level = [
                guess[: match.start()] + new + guess[match.end() :]
                for guess in dict.fromkeys(level)
                for old, new in rules
                for match in old.finditer(guess)
            ]
    return None
