"""Other ways to write a word: with other accents or letters, joined, hyphenated or split."""

import re
from collections.abc import Iterator

from entrelinhas.analysis.essays.corrector.edits import Edit
from entrelinhas.analysis.essays.corrector.words import usage
from entrelinhas.analysis.essays.corrector.words.lexicon import UNACCENTED, Lexicon
from entrelinhas.analysis.essays.corrector.words.speller import RAREST, Speller
from entrelinhas.analysis.language.clitics import split_clitics

PREFIX = re.compile("auto|anti|infra|socio|semi|super|inter|contra|micro|ultra|extra|sobre|multi|neuro|psico")
# A word that exists may still be a slip, if it is this rare.
RARE = 3.3
VERY_COMMON = 5.5
STRESSED = str.maketrans("aeoi", "áêôí")


class Respeller:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._speller, self._has = lexicon, Speller(lexicon), lexicon.dictionary.has

    def alone(self, word: str) -> Iterator[tuple[Edit, str | None]]:
        exists, zipf = self._has(word), self._lexicon.zipf(word)
        found = {Edit.ACCENT: self._accented(word), **self._regrouped(word, exists)}
        yield from ((edit, spelling) for edit, spelling in found.items() if spelling)
        is_mended = word in usage.SPLIT or any(found.get(edit) for edit in (Edit.ACCENT, Edit.JOIN))
        if word in self._lexicon.slips:
            yield Edit.RESPELL, self._lexicon.slips[word]
        elif not exists or zipf < RARE:
            needs_guess = not exists and not is_mended
            if guesses := self._guesses(word, search_far=needs_guess):
                score, guess = guesses[0]
                if needs_guess or score > zipf:
                    yield Edit.RESPELL, guess
            elif needs_guess and not any(found.values()):
                yield Edit.RESPELL, None

    def together(self, word: str, following: str) -> Iterator[tuple[Edit, str]]:
        if solid := self._solid(word, following):
            yield Edit.JOIN, solid
        if hyphenated := self._hyphenated([(word, following)]):
            yield Edit.HYPHENATE, hyphenated

    def _accented(self, word: str) -> str | None:
        if word in usage.ADDED_CRASE or word in usage.DROPPED_CRASE:
            return None
        lexicon, (verb, hyphen, pronoun) = self._lexicon, word.partition("-")
        spellings = [other for other in lexicon.with_other_accents(word) if lexicon.zipf(other) >= RAREST]
        if pronoun[:2] in ("lo", "la", "lá") and not self._has(word):
            stressed = verb[:-1] + verb[-1].translate(STRESSED) + hyphen + pronoun.translate(UNACCENTED)
            spellings += filter(self._has, [stressed])
        elif hyphen:
            spellings += filter(
                self._has, (host + hyphen + pronoun for host in lexicon.with_other_accents(verb))
            )
        # Whoever writes "è" wants an accent, only not that one.
        wanted = (
            [other for other in spellings if not other.isascii()] if re.search("[èìòù]", word) else spellings
        )
        return max(wanted, key=lexicon.zipf, default=None)

    def _regrouped(self, word: str, exists: bool) -> dict[Edit, str | None]:
        if "-" in word:
            return {Edit.JOIN: self._solid(*word.split("-", 1)), Edit.SPLIT: word.replace("-", " ")}
        cuts = [] if exists else [(word[:at], word[at:]) for at in range(1, len(word) - 1)]
        apart = [f"{left} {right}" for left, right in cuts if self._may_have_stuck(left, right)]
        return {
            Edit.HYPHENATE: self._hyphenated(cuts),
            Edit.SPLIT: max(apart, key=self._lexicon.zipf, default=None),
        }

    def _guesses(self, word: str, search_far: bool) -> list[tuple[float, str]]:
        verb, hyphen, pronoun = word.partition("-")
        if not split_clitics(word)[1]:
            return self._speller.guesses(word) or (self._speller.far_guesses(word) if search_far else [])
        whole = [(score, guess + hyphen + pronoun) for score, guess in self._speller.guesses(verb)]
        return [(score, guess) for score, guess in whole if self._has(guess)]

    def _solid(self, left: str, right: str) -> str | None:
        """As one word. An r or s doubles after a vowel, and a prefix loses its accent."""
        joins = [left + right, *([left + right[0] + right] if right[0] in "rs" else [])]
        spellings = [each for join in joins for each in (join, *self._lexicon.with_other_accents(join))]
        usual = self._lexicon.commonest(each for each in spellings if self._lexicon.entry(each).is_listed)
        return usual or (next(filter(self._has, joins), None) if PREFIX.fullmatch(left) else None)

    def _hyphenated(self, cuts: list[tuple[str, str]]) -> str | None:
        return next(filter(self._has, (f"{left}-{right}" for left, right in cuts if left != "não")), None)

    def _may_have_stuck(self, *words: str) -> bool:
        """Two common words, of which one is among the commonest: "apartir", "porisso"."""
        entries = [self._lexicon.entry(word) for word in words]
        are_words = all(len(word) > 1 or word in "aeoé" for word in words)
        are_common = all(entry.is_listed and entry.zipf >= RARE for entry in entries)
        return are_words and are_common and max(entry.zipf for entry in entries) >= VERY_COMMON
