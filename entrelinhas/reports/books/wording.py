"""What the pictures and the tables call the things that the database knows by a code."""

from collections import defaultdict
from collections.abc import Iterable

from entrelinhas.translation import Message, translate

RELATIONS = {
    "does": Message("What it does"),
    "undergoes": Message("What is done to it"),
    "done_by": Message("Who does it"),
    "done_to": Message("To whom it is done"),
    "described_as": Message("How it is described"),
    "describes": Message("What it describes"),
    "owns": Message("What it owns"),
    "owned_by": Message("Who owns it"),
    "and_or": Message("Beside it, with “and” or “or”"),
}
KINDS = {
    "group": Message("the group {name}"),
    "topic": Message("the topic {name}"),
    "character": Message("the character {name}"),
    "lemma": Message("every form of {name}"),
    "word": Message("the word {name}"),
}
FACETS = {
    "word": Message("Wording"),
    "lemma": Message("Lemma"),
    "tag": Message("Part of speech"),
    "book": Message("Book"),
    "author": Message("Author"),
    "movement": Message("Movement"),
    "decade": Message("Decade"),
    "chapter": Message("Chapter"),
    "speech": Message("Narration or speech"),
    "speaker": Message("Speaker"),
}
VOICES = {
    "narration": Message("Narration"),
    "speech": Message("Direct speech"),
    "narrator": Message("The narrator, speaking"),
    "unknown": Message("Not identified"),
}
SPOKEN = {"yes": "speech", "no": "narration"}
OTHER_FACETS = {"year": Message("Year"), "part": Message("Part of the book")}
GENDERS = {"female": Message("female"), "male": Message("male")}


class Wording:
    def __init__(self, language: str) -> None:
        self.language = language

    def say(self, text: object) -> str:
        return translate(text, self.language)

    def relation(self, relation: str, node: str) -> str:
        """One through a preposition is shown as the phrase itself, such as "… com escravo"."""
        if relation in RELATIONS:
            return self.say(RELATIONS[relation])
        return f"… {relation[2:]} {node}" if relation.startswith("X ") else f"{node} {relation[:-2]} …"

    def node(self, kind: str, name: str) -> str:
        attribute, equals, value = name.partition("=")
        if equals:
            return self.say(
                Message("the characters with {attribute}", attribute=self.attribute(attribute, value))
            )
        return self.say(KINDS[kind].filled(name=name))

    def name(self, name: str) -> str:
        """What a title calls a sketched word, group or character, or those with an attribute."""
        attribute, equals, value = name.partition("=")
        return self.attribute(attribute, value) if equals else name

    def facet(self, facet: str) -> str:
        return self.say(FACETS.get(facet, facet))

    def value(self, facet: str | None, value: str | None) -> str:
        if value is None:
            return self.say(Message("(edge of the sentence)"))
        if facet in ("speech", "speaker"):
            book, dot, voice = value.rpartition(" · ")
            return book + dot + self.say(VOICES.get(voice, voice))
        return (
            self.say(Message("unknown")) if value == "unknown" and facet not in ("word", "lemma") else value
        )

    def attribute(self, name: str, value: str) -> str:
        if name == "gender":
            name, value = self.say(Message("gender")), self.say(GENDERS.get(value, value))
        return f"{name}: {value}"

    def condition(self, condition: str) -> str:
        facet, _, value = condition.partition("=")
        if facet.startswith("speaker."):
            attribute = self.attribute(facet.removeprefix("speaker."), value)
            return self.say(Message("Speech of characters with {attribute}", attribute=attribute))
        return self.value(facet, value)

    def stated(self, conditions: Iterable[str]) -> str:
        """As a method states them, each with its facet: "Author: José de Alencar; Narration"."""
        said = []
        for condition in conditions:
            facet, _, value = map(str.strip, condition.partition("="))
            if facet == "speech":
                said.append(self.value(facet, SPOKEN.get(value, value)))
            elif facet.startswith("speaker."):
                said.append(self.condition(condition))
            else:
                said.append(
                    f"{self.say(OTHER_FACETS.get(facet, self.facet(facet)))}: {self.value(facet, value)}"
                )
        return "; ".join(said)

    def corpus(self, conditions: Iterable[str]) -> str:
        """Such as "Romantismo + Realismo, Narration"."""
        by_facet = defaultdict(list)
        for condition in conditions:
            by_facet[condition.partition("=")[0]].append(self.condition(condition))
        return ", ".join(map(" + ".join, by_facet.values())) or self.say(Message("All the books"))
