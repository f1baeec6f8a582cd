"""Says what a finished upgrade moved."""

from typing import Any

from entrelinhas.translation import Message
from entrelinhas.workers.models import taggers


def report(role: str, outcome: dict[str, Any]) -> list[Message]:
    if role == taggers.ROLE:
        return [
            Message(
                "Books tagged again: {books}. Sentences went from {sentences_before} to {sentences}, "
                "occurrences from {occurrences_before} to {occurrences}, and families from "
                "{families_before} to {families}.",
                **outcome,
            )
        ]
    sentences = {
        "essays": Message("Essays graded again: {essays}. Totals that changed: {changed}.", **outcome),
        "changed": Message(
            "The mean total moved by {mean_change:+d} points, and no total by more than {largest_change}.",
            **outcome,
        ),
        "annulments": Message("Annulments made or lifted: {annulments}.", **outcome),
        "retrained": Message("The grader trained here was trained again from the stored grades."),
        "not_retrained": Message(
            "The grader trained here could not be trained again, so the shipped one took its place."
        ),
        "calibrations": Message("The calibration was fitted again on the human grades."),
        "not_calibrated": Message("A calibration could not be fitted again, for lack of human grades."),
        "kept": Message("Essays that failed, and keep their earlier grade: {kept}.", **outcome),
    }
    return [sentence for name, sentence in sentences.items() if outcome[name]]
