"""What an explanation says for each code that the grader stores."""

from typing import get_args

from entrelinhas.reports import Language
from entrelinhas.translation import Message

LANGUAGES: tuple[str, ...] = get_args(Language)
SECTIONS = {
    "grade": Message("Grade"),
    "ruling": Message("Ruling"),
    "reasons": Message("Reasons"),
    "rules": Message("Rules"),
    "errors": Message("Errors"),
    "paragraphs": Message("Paragraphs"),
    "theme": Message("Parts of the theme"),
    "measures": Message("Measurements"),
    "copied": Message("Copying"),
    "connectives": Message("Connectives"),
    "proposal": Message("Proposal"),
}
COMPETENCES = {
    "c1": Message("Competence I (formal writing): {mark}"),
    "c2": Message("Competence II (theme and type of text): {mark}"),
    "c3": Message("Competence III (argument): {mark}"),
    "c4": Message("Competence IV (cohesion): {mark}"),
    "c5": Message("Competence V (proposal): {mark}"),
}
RULES = {
    "blank": Message("The essay is blank."),
    "too_short": Message(
        "Words of its own: {measure:.0f}. The exam asks for more than seven lines, which hold 50 to 80 words."
    ),
    "too_long": Message(
        "It has {measure:.0f} words, more than fit on the exam's sheet, so the estimate is less sure."
    ),
    "copied": Message("{measure:.0%} of its words are copied from the prompt's texts."),
    "padded": Message(
        "{measure:.0%} of its words are repeats, empty sentences or strings of connectives, "
        "and were not read."
    ),
    "other_language": Message("{measure:.0%} of the words that reveal a language are not Portuguese."),
    "word_salad": Message("Much of it is hard to read as sentences."),
    "no_theme": Message("The prompt names no theme, so relevance was not checked."),
    "off_topic": Message("It seems to be about another theme."),
    "tangent": Message("It may only touch the theme: it is further from it than nearly all essays are."),
    "poem": Message("It seems to be in verse."),
    "story": Message("It seems to tell a story, and not to argue."),
    "disconnected": Message(
        "One passage seems to have nothing to do with the theme or the rest of the essay."
    ),
    "single_block": Message("The text is a single paragraph."),
    "lost_line_breaks": Message(
        "No essay of its file has a line break, so the file seems to have lost them."
    ),
    "human_rights": Message("The proposal seems to go against human rights."),
    "missing_part": Message("A part of the theme is never named."),
    "template": Message("Much of it is a template: the same phrases occur in essays on other themes."),
    "signed": Message("It seems to be signed."),
    "message_to_grader": Message("It has a message to the grader."),
    "insult": Message("It has an insult or a swear word."),
    "letter": Message("It is written as a letter."),
}
ANNULLED_IN_THE_EXAM = ("signed", "message_to_grader", "insult", "letter")
EXAM_WOULD_ANNUL = Message("The exam would annul this. Here the grade is kept; a teacher should look.")
NUMERALS = ("I", "II", "III", "IV", "V")
EFFECTS = {
    "annul": Message("This annuls the essay."),
    "cap": Message("This caps Competence {competence} at {cap}."),
    "review": Message("The grade is kept; a teacher should look."),
}
PARAGRAPHS = {
    "introduction": Message("Paragraph {number} (introduction, by its place)"),
    "development": Message("Paragraph {number} (development)"),
    "conclusion": Message("Paragraph {number} (conclusion, by its place)"),
    None: Message("Paragraph {number}"),
}
RELATIONS = {
    "addition": Message("addition"),
    "contrast": Message("contrast"),
    "cause": Message("cause"),
    "consequence": Message("consequence"),
    "conclusion": Message("conclusion"),
    "purpose": Message("purpose"),
    "condition": Message("condition or time"),
    "example": Message("example or emphasis"),
    "reference": Message("reference"),
    "sequence": Message("sequence"),
}
ELEMENTS = {
    "agent": Message("Agent"),
    "action": Message("Action"),
    "means": Message("Means"),
    "effect": Message("Effect"),
    "detail": Message("Detail"),
}
