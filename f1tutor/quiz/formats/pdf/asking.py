"""How one paper asks for its answers: the parts, their options, the grid, and the directions."""

from collections.abc import Iterator
from itertools import groupby

from f1tutor.problems.parts import Part
from f1tutor.quiz.formats.naming import PartNames
from f1tutor.quiz.formats.pdf.layouts import Layout
from f1tutor.quiz.papers import Paper, Question, Quiz
from f1tutor.render.typst import array, em, string, strings

INDENT, RING, LETTER, GAP = 2, 1, 1.7, 0.5  # em
USUAL_OPTION = 3.8  # em, enough for 0.1234 or $12,345
USUAL_COUNT = 4  # of options, and the most parts on a line
PROSE = 0.9  # words are narrower than the figures that `em` allows for
GROUP = 5  # boxes of the grid
LETTER_BOX, NUMBER_BOX = 2.5, 5  # the least width of one, in em


class PrintedParts(PartNames):
    """The parts of a paper, with the boxes, circles or grid that take their answers."""

    def __init__(self, quiz: Quiz, paper: Paper) -> None:
        super().__init__(paper)
        self.parts = [(x, part) for x in paper.questions for part in x.problem.parts]
        self.has_grid = bool(self.numbers or (self.parts and quiz.layout == "compact"))

    def directions(self) -> str:
        """How to give an answer and how to change it, where the page does not make that plain."""
        if self.numbers:
            return (
                "Choose one option for each numbered part, and write its capital letter in the "
                "grid. To change it, cross it out and write the new letter in the same box. "
                "A choice counts only in the grid, so work in any free space."
            )
        if self.has_grid:
            has_letters = any(self.letters(*asked) for asked in self.parts)
            return (
                "Write each answer in the grid, where 1a is part (a) of problem 1. "
                + "Where the options have capital letters, write one letter. " * has_letters
                + "To change an answer, cross it out and write the new one in the same box. "
                "Work in any free space."
            )
        if any(part.options for _, part in self.parts):
            return "To choose an option, fill in its circle. To change it, cross that circle out."
        return ""

    def grid(self, layout: Layout) -> str:
        if self.numbers:
            names, least = list(map(str, self.numbers.values())), LETTER_BOX
        else:
            names = [f"{x.number}{self.mark(x, part).strip('()')}" for x, part in self.parts]
            least = NUMBER_BOX
        across = GROUP * int(layout.column.width / least / GROUP)
        groups = (strings(names[start : start + GROUP]) for start in range(0, len(names), GROUP))
        return f"answer-grid({across}, {array(groups)})"

    def asked(self, question: Question, layout: Layout) -> Iterator[str]:
        def is_listed(part: Part) -> bool:
            is_plain = part.option_labels == list(part.options) and not self.letters(question, part)
            return self.has_grid and is_plain

        for are_listed, run in groupby(question.problem.parts, is_listed):
            if are_listed:
                yield self.listed(question, list(run), layout)
            else:
                yield from (self.answer_line(question, part, layout) for part in run)

    def listed(self, question: Question, parts: list[Part], layout: Layout) -> str:
        """Parts that need no room of their own, as their answers go in the grid."""
        widest = INDENT + max(em(part.prompt) for part in parts) * PROSE + GAP
        across = max(1, int(layout.column.width / widest)) if layout.is_compact else 1
        named = (strings([self.mark(question, part), part.prompt]) for part in parts)
        return f"listed({min(across, USUAL_COUNT)}, {array(named)})"

    def answer_line(self, question: Question, part: Part, layout: Layout) -> str:
        """A box, or options: beside the label if they fit, and otherwise in columns below it."""
        name = strings([self.mark(question, part), part.label])
        if not part.options:
            sign = f"{part.quantity.currency}\u00a0" if part.unit == "money" else ""
            return f"blank(..{name}, {string(sign)})"
        labels, letters = self.labels(question, part), self.letters(question, part)
        width = max(USUAL_OPTION, *map(em, labels)) + GAP
        width += LETTER * bool(letters) + RING * (not self.has_grid)
        line = layout.column.width - INDENT - 0.1
        if layout.is_compact and line / 2 < width < line * 0.6:  # the guess is generous
            width = line / 2
        width = min(width, line)
        style = f"letters: {strings(letters)}, has-rings: {str(not self.has_grid).lower()}"
        options = f"options({strings(labels)}, {width:.2f}, {style})"
        if (room := line - em(part.label) * PROSE - width * len(labels)) < 0:
            return f"below(..{name}, {options})"
        spare = min(room, width * max(0, USUAL_COUNT - len(labels))) if letters else 0
        return f"beside(..{name}, {spare:.2f}, {options})"

    def answered(self, question: Question) -> Iterator[str]:
        """The right letters, which the worked solution does not mention."""
        for part in question.problem.parts:
            if self.letters(question, part):
                name = strings([self.mark(question, part), part.lead(":")])
                yield f'part(..{name}, " " + strong({string(self.key(question, part))}))'
