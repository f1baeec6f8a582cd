"""What a teacher can rule of a whole essay. The view `ruled_grades` applies it to her marks."""

from entrelinhas.translation import Message

OFF_TOPIC, TANGENT = "off_topic", "tangent"
# The grounds for a zero. Where the model has a rule for one, it has that rule's name.
GROUNDS = {
    OFF_TOPIC: Message("it is off the theme"),
    "not_argumentative": Message("it is not an argumentative text"),
    "too_short": Message("it is too short"),
    "blank": Message("it is blank"),
    "copied": Message("it is copied from the prompt's texts"),
    "plagiarism": Message("it is copied from someone else"),
    "disconnected": Message("a passage has nothing to do with the theme"),
    "signed": Message("it is signed"),
    "insult": Message("it has insults"),
    "other_language": Message("it is in another language"),
    "other": Message("it breaks another of the exam's rules"),
}
VERDICTS = (TANGENT, *GROUNDS)
GROUND_OF_RULE = {"poem": "not_argumentative", "story": "not_argumentative"}


def ruling(verdict: str) -> Message:
    """For the student."""
    if verdict == TANGENT:
        return Message(
            "The teacher ruled that the essay only touches the theme, which caps Competences II, III and V "
            "at 40."
        )
    return Message("The teacher annulled the essay: {ground}.", ground=GROUNDS[verdict])
