"""Checks the parser on target words in novels: python -m benchmarks.books.novel_relations [--show | --draw]

novel_relations.txt has a model-labelled head and relation for 200 uses of the topic escravidao's words, drawn
at random from the four novels that training never reads. --show prints the errors in their sentences.
--draw prints 200 of the relations that sketches find for the other uses, for a reader to judge.
"""

import random
import re
import sys
from bisect import bisect_right
from collections import Counter
from pathlib import Path

from benchmarks.support import FIVE
from entrelinhas.analysis.language.syntax.relations import relations
from entrelinhas.analysis.language.tagger import Tagger

LABELS = Path(__file__).with_suffix(".txt")
TARGET = re.compile("(escrav|negr|mulat|crioul|criad|branc)(inh)?[oa]s?|senhor(a|as|es)?")


def described(sentences, labelled):
    for sentence in sentences:
        words = sentence.tokens
        for at, name, filler in relations(words):
            if TARGET.fullmatch(words[at].modern) and sentence.start + words[at].start not in labelled:
                marks = {at: "[{}]", filler: "<{}>"}
                near = range(max(min(marks) - 5, 0), min(max(marks) + 5, len(words)))
                yield f"{name}: " + " ".join(marks.get(each, "{}").format(words[each].form) for each in near)


def main():
    labels = [line.split() for line in LABELS.read_text(encoding="utf-8").splitlines() if line[0] != "#"]
    tagger, right, total, found = Tagger.load(), Counter(), Counter(), []
    for name in dict.fromkeys(label[0] for label in labels):
        text = (FIVE / f"{name}.txt").read_text(encoding="utf-8")
        sentences = list(tagger.read(text))
        found += described(sentences, {int(label[1]) for label in labels if label[0] == name})
        starts = [sentence.start for sentence in sentences]
        for _, offset, head_offset, deps in (label for label in labels if label[0] == name):
            sentence = sentences[bisect_right(starts, int(offset)) - 1]
            word = next(word for word in sentence.tokens if sentence.start + word.start == int(offset))
            head = word if word.head is None else sentence.tokens[word.head]
            is_right = sentence.start + head.start == int(head_offset) and word.dep in deps.split("|")
            dep = deps.partition("|")[0]
            total.update([dep, "all"])
            right.update([dep, "all"] * is_right)
            if "--show" in sys.argv and not is_right:
                print(f"{word.form}: {word.dep} of {head.form}, not {dep}, in: {sentence.text}")
    if "--draw" in sys.argv:
        print(*random.Random(0).sample(found, 200), sep="\n")
    for dep, count in total.most_common():
        print(f"{dep}: {right[dep]} of {count} ({right[dep] / count:.1%})")


if __name__ == "__main__":
    main()
