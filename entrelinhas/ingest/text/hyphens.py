"""Decides whether the hyphen at a line's end belongs to the word."""

import re
from collections import Counter

from entrelinhas.ingest.text.vocabulary import is_listed, is_word

LETTERS = r"[^\W\d_]+"
WORD = re.compile(rf"{LETTERS}(?:-{LETTERS})*")
BROKEN = re.compile(rf"(?<!\w)({WORD.pattern})-\n({WORD.pattern})")
PRONOUN = re.compile(r"me|te|se|[nv]os|lhes?|(?:l|n|m|t|lh)?[oa]s?")
# A pronoun is also many a word's last syllable ("dis-se", "gen-te", "ca-sa"), so a verb must come before it.
VERB_END = re.compile(r"(?:[aeiou]r|[aeiou]m|ou|eu|iu|ei|ndo|ava|ia|sse|ão|õe|mos?|[áéêíô]|iz|ez|az|ôs)$")
PREFIX = re.compile(r"(?:bem|mal|recém|além|aquém|vice|pós|pré|pró|grão|guarda|meia|meio)")
# Compounds lost these hyphens in 2009: "pé-de-moleque", "dia-a-dia".
LINKED = re.compile(rf"{LETTERS}-(?:d[aeo]s?|[ae]|em|sem)-{LETTERS}")


class Spelling:
    """A text's own spelling elsewhere decides; failing that, the dictionary; and then grammar."""

    def __init__(self, text: str) -> None:
        self._uses = Counter(WORD.findall(BROKEN.sub(" ", text).lower()))

    def mend(self, text: str) -> str:
        """Joins the words that a line's end broke in two."""
        # Portuguese typesetters repeat a word's own hyphen on the next line.
        text = re.sub(r"(?<=\w-)\n-(?=[a-zà-ÿ])", "", text)
        while (mended := BROKEN.sub(self._whole, text)) != text:
            text = mended
        return re.sub(r"(?<=\w-)\n", "", text)

    def _whole(self, broken: re.Match[str]) -> str:
        return broken[1] + "-" * self._keeps_hyphen(broken[1], broken[2]) + broken[2]

    def _keeps_hyphen(self, head: str, tail: str) -> bool:
        if tail[0].isupper() and not head.isupper():
            return True
        head, tail = head.lower(), tail.lower()
        last, first = head.rpartition("-")[2], tail.partition("-")[0]
        for apart, joined in ((f"{head}-{tail}", head + tail), (f"{last}-{first}", last + first)):
            if self._uses[apart] != self._uses[joined]:
                return self._uses[apart] > self._uses[joined]
        if LINKED.fullmatch(f"{head}-{tail}") and is_word(last) and is_word(first):
            return True
        is_compound = is_listed(f"{head}-{tail}") or is_listed(f"{last}-{first}")
        if is_compound != (is_listed(head + tail) or is_word(last + first)):
            return is_compound
        if PRONOUN.fullmatch(first):
            return self._takes_pronoun(last, first)
        if is_word(last + first):
            return False
        are_words = len(last) > 3 and len(first) > 3 and self._uses[last] > 0 and self._uses[first] > 0
        is_prefixed = PREFIX.fullmatch(last) and (self._uses[first] or last in ("bem", "recém"))
        return bool(is_prefixed) or (are_words and first != "mente")

    def _takes_pronoun(self, head: str, pronoun: str) -> bool:
        is_verb, is_known = bool(VERB_END.search(head)) and len(head) > 1, self._uses[head] > 0
        if pronoun in ("lo", "la", "los", "las"):
            is_infinitive = head.endswith("i") and self._uses[f"{head}r"] > 0
            return is_infinitive or head.endswith(("á", "ê", "í", "ô", "mo"))
        if pronoun in ("no", "na", "nas"):
            return head.endswith(("m", "ão", "õe"))
        if pronoun in ("mo", "ma", "mos", "mas", "to", "ta", "tos", "tas", "lho", "lha", "lhos", "lhas"):
            return is_verb and is_known and len(head) > 4
        return is_verb or pronoun.startswith("lhe") or (is_known and len(head) > 3)
