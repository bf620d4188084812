"""Each kind and level as a student reads it. A sentence that changes shows up here as a diff.

After a change that is meant, `python -m tests.kinds.test_snapshots` writes them again. Read the
diff before you commit it: these files hold the wording, and other tests hold the numbers.
"""

import re
from collections import Counter
from functools import partial
from itertools import product
from pathlib import Path

import pytest

from f1tutor import KINDS, MISTAKES, generate
from f1tutor.authoring.stories import STORIES
from f1tutor.render.blocks import Figure, Paragraph
from f1tutor.render.text import as_text

FOLDER = Path(__file__).with_name("snapshots")


def described(block):
    if not isinstance(block, Figure):
        return block
    axes = " against ".join(filter(None, (block.y_label, block.x_label)))
    ends = (
        f"{s.label or s.style}: {round(s.ys[0], 3)} to {round(s.ys[-1], 3)}" for s in block.series()
    )
    return Paragraph(f"[Figure of {axes}. {'; '.join(ends)}.] {block.caption}")


def snapshot(kind, level):
    problem = generate(kind, level, level)
    hints = dict.fromkeys(as_text(problem.hints_for(part)[:1]) for part in problem.parts)
    blocks = [*problem.blocks, *(Paragraph(hint, "Hint:") for hint in hints)]
    return as_text(map(described, [*blocks, *problem.solution.blocks]), width=100) + "\n"


def shape(text, problem):
    """A paragraph without its numbers, names and story, so that only a new wording differs."""
    story = STORIES.get(problem.givens.words.get("setting"), ())
    words = sorted((word for word in story if isinstance(word, str)), key=len, reverse=True)
    return re.sub("|".join([*map(re.escape, words), r"“.*?”|\b[A-C]\b|[^a-z]"]), "", text)


def other_wordings(kind):
    """What only some numbers bring out, such as each sort of advice, with how often it comes."""
    seen, firsts = Counter(), {}
    for seed, level in [(1, 1), (2, 2), (3, 3), *product(range(4, 30), (1, 2, 3))]:
        problem = generate(kind, seed, level)
        blocks = [*problem.statement, *problem.solution.blocks]
        for text in (as_text([block]) for block in blocks if isinstance(block, Paragraph)):
            wording = shape(text, problem)
            if not seen[wording] and seed > 3:
                firsts[wording] = problem.id, text
            seen[wording] += 1
    lines = (Paragraph(text, f"{first} (1 of {seen[x]}):") for x, (first, text) in firsts.items())
    return as_text(lines, width=100) + "\n"


def mistakes():
    return as_text((Paragraph(x.feedback, f"{x.title}.") for x in MISTAKES.values()), 100) + "\n"


def stories():
    lines = (
        f"{x.told().text} Its {x.cases} are {x.positives} ({x.positive}) or {x.negatives} "
        f"({x.negative}), by {x.group}. False alarm: {x.false_alarm}. Miss: {x.miss}."
        for x in STORIES.values()
    )
    return as_text(map(Paragraph, lines), 100) + "\n"


TEXTS = {
    **{f"{kind}-{level}": partial(snapshot, kind, level) for kind in KINDS for level in (1, 2, 3)},
    **{f"{kind}-other": partial(other_wordings, kind) for kind in KINDS},
    "mistakes": mistakes,
    "stories": stories,
}


@pytest.mark.parametrize("name", TEXTS)
def test_it_reads_as_it_did(name):
    assert TEXTS[name]() == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


if __name__ == "__main__":
    for name, text in TEXTS.items():
        (FOLDER / f"{name}.txt").write_text(text(), encoding="utf-8")
