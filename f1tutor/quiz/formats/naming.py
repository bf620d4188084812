"""What a paper calls its parts and their options, which is the same in every format."""

from collections.abc import Sequence
from string import ascii_uppercase

from f1tutor.problems.parts import Part
from f1tutor.quiz.papers import Paper, Question, key_text, letter, numbered_parts


class PartNames:
    """The parts of a paper, as its handout, its solutions and its feedback all name them."""

    def __init__(self, paper: Paper) -> None:
        self.numbers = {(x.number, part): n for n, (x, part) in numbered_parts(paper).items()}

    def mark(self, question: Question, part: Part) -> str:
        """What stands before the part: its number in the paper, or its letter in the problem."""
        if self.numbers:
            return f"{self.numbers[question.number, part]}."
        return letter(question.problem.parts.index(part))

    def letters(self, question: Question, part: Part) -> list[str]:
        is_lettered = self.numbers or question.problem.choices
        return [f"({x})" for x in ascii_uppercase[: len(part.options)]] if is_lettered else []

    def labels(self, question: Question, part: Part) -> list[str]:
        """Beside a printed letter, a described option does without a letter of its own."""
        labels = part.option_labels
        if self.letters(question, part):
            for place, (option, about) in enumerate(part.descriptions.items()):
                labels[place] = (
                    about if about and option in tuple(ascii_uppercase) else labels[place]
                )
        return labels

    def options(self, question: Question, part: Part) -> Sequence[str]:
        """Each option as it is shown, after its letter if it has one."""
        lettered = map("{} {}".format, self.letters(question, part), self.labels(question, part))
        return list(lettered) or part.option_labels

    def answer(self, question: Question, part: Part, typed: str) -> str:
        """What a student gave, with its letter if it is a lettered option."""
        if typed in part.options and self.letters(question, part):
            return self.options(question, part)[part.options.index(typed)]
        return typed

    def key(self, question: Question, part: Part, space: str = " ") -> str:
        if not self.letters(question, part):
            return key_text(part, space)
        options = zip(part.options, self.options(question, part), strict=True)
        return " or ".join(label for option, label in options if option in part.accepted)
