"""What a story is, and the stories that problems can be set in."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from f1tutor.problems.givens import Givens
from f1tutor.render.blocks import Paragraph
from f1tutor.scope import Registry

OWN = "own story"  # the name of an instructor's story, and the word of the givens that holds it


class Story(NamedTuple):
    name: str
    opening: str
    case: str
    cases: str
    positives: str  # a plural noun phrase
    negatives: str
    positive: str  # a class label for tables
    negative: str
    false_alarm: str  # completes "Each false positive (...)"
    miss: str
    group: str = "region"  # a sub-population, as in "region A"
    prevalence: Sequence[int] = (5, 25)  # percent: lowest, highest
    cost_fp: Sequence[int] = (10, 60, 5)  # money: lowest, highest, step
    cost_fn: Sequence[int] = (20, 300, 10)
    field: Literal["general", "medicine", "retrieval"] = "general"  # decides its vocabularies
    # Only an instructor's story has these. For the others, the kinds that need them have a table.
    action: str = ""  # what a flag leads to
    worse: str = ""  # "false positive", "false negative" or "neither"
    classes: Sequence[str] = ()  # for a problem with three, from the commonest to the rarest
    has_class_names: bool = True

    @property
    def introduced(self) -> str:
        """The opening and the positive class. An instructor's opening may not speak of a model."""
        scoring = f"A model scores each {self.case}." if self.name == OWN else ""
        classes = f"The positive class is {self.positives}."
        if not self.has_class_names:
            classes = f"Each {self.case} is either {self.positive} or {self.negative}."
        return " ".join(filter(None, [self.opening, scoring, classes]))

    def told(self) -> Paragraph:
        """The opening of a statement, with the positive class and the decision rule."""
        flagging = f"Any {self.case} whose score is at least the threshold is flagged."
        return Paragraph(f"{self.introduced} {flagging}")

    def turned(self) -> "Story":
        """Its words with the other class as the positive one."""
        return self._replace(
            positives=self.negatives,
            negatives=self.positives,
            positive=self.negative,
            negative=self.positive,
            false_alarm=self.miss,
            miss=self.false_alarm,
        )


STORIES: Registry[Story] = Registry("story", {})  # `authoring` fills it


@lru_cache
def story_from(stored: str) -> Story:
    return Story(OWN, **json.loads(stored))


def own_story(givens: Givens) -> Story | None:
    return story_from(givens.words[OWN]) if OWN in givens.words else None


def known_story(givens: Givens) -> Story | None:
    """None where a kind tells a story that is not among these, or the numbers are a user's."""
    return own_story(givens) or STORIES.get(givens.words.get("setting", ""))


def retold(givens: Givens, stored: str) -> Givens:
    """The same numbers in an instructor's story, which goes with them wherever they are kept."""
    return Givens(givens, givens.level, **{**givens.words, "setting": OWN, OWN: stored})
