"""An instructor's story, in every kind."""

from fractions import Fraction

import pytest

from f1tutor import InputError, quiz
from f1tutor.authoring.searches import SEARCHES
from f1tutor.kinds import COURSE
from f1tutor.kinds.intervention_cost import ACTIONS
from f1tutor.kinds.multiclass_average import SORTINGS
from f1tutor.problems.stories import STORIES
from f1tutor.render.text import as_text
from tests.quiz.content.instructor import drawn, quiz_file, slot_of

STORY = "Lab 2P checks recall at one threshold, for $5 <b>a</b> {test}."
WORDS = f"""story = "{STORY}"
case = "eDNA vial"
positive = "pH high"
negative = "clean"
false_alarm = "a beach shut"
miss = "a bloom unseen"
"""


def all_text(problem):
    hints = [hint for part in problem.parts for hint in problem.hints_for(part)]
    return " ".join(as_text([*problem.blocks, *problem.solution.blocks, *hints]).split())


def built_in_phrases():
    told = [(x.opening, x.positives, x.negatives, x.false_alarm, x.miss) for x in STORIES.values()]
    told += [(opening, *(f"@{name}" for name in names)) for opening, names in SORTINGS.values()]
    phrases = {text for texts in told for text in texts}
    return phrases | {*SEARCHES.values(), *(f"for {action}" for action in ACTIONS.values())}


@pytest.mark.parametrize("kind", COURSE)
def test_their_words_stand_as_written_and_no_other_story_is_left(kind, here):
    worse = 'worse = "false negative"' if kind == "metric-choice" else ""
    for level in 1, 2, 3:
        [problem] = drawn(f'kind = "{kind}"\nlevel = {level}\n{WORDS}{worse}')
        text = all_text(problem)
        assert STORY in text
        assert text.lower().count("edna vial") == text.count("eDNA vial")
        assert [phrase for phrase in built_in_phrases() if phrase in text] == []


def test_a_story_alone_gets_neutral_words(here):
    [problem] = drawn('kind = "confusion-matrix"\nlevel = 1\nstory = "We test rivers"')
    text = all_text(problem)
    assert "We test rivers. A model scores each case. Each case is either positive or neg" in text
    assert "Predicted: positive" in text


def test_a_kind_that_restates_its_givens_in_their_story_is_built_and_graded(here):
    settings = quiz_file('kind = "multiclass-average"\nclasses = ["clear", "pea green", "toxic"]')
    built = quiz.build("quiz", settings, versions=2, formats="notebook")
    assert "pea green" in (built.folder / "students/1.ipynb").read_text("utf-8")
    graded = quiz.grade("quiz", "quiz/instructor/key.csv")
    assert [row["percent"] for row in graded.rows] == [100, 100] and not graded.notices


def test_three_classes_are_named_from_the_commonest(here):
    [problem] = drawn('kind = "multiclass-average"\nclasses = ["clear", "pea green", "toxic"]')
    sizes = [sum(n for x, n in problem.givens.items() if f"@{row}-" in x) for row in "ABC"]
    assert sizes == sorted(sizes, reverse=True)
    assert "“pea green”" in problem.part("f1@B").label


@pytest.mark.parametrize(
    ("worse", "measure", "beta"),
    [("false negative", "recall", "2"), ("false positive", "precision", "0.5")],
)
def test_the_worse_error_decides_the_answers_and_the_prices(worse, measure, beta, here):
    table = f'{WORDS}worse = "{worse}"\nkind = '
    assert {x.key["measure"] for x in drawn(table + '"metric-choice"', 3)} == {measure}
    assert {x.key["suited_beta"] for x in drawn(table + '"f-beta"', 3)} == {beta}
    for problem in drawn(table + '"cost-comparison"', 3):
        assert (problem.givens["cost_fn"] > problem.givens["cost_fp"]) == (measure == "recall")


def test_the_numbers_keep_to_their_prevalence_and_costs(here):
    table = 'kind = "cost-comparison"\nprevalence = 0.03\ncost_fp = 7\ncost_fn = [50, 90]'
    for problem in drawn(table, 4):
        tp, fp, fn, tn = (problem.givens[f"{cell}@A"] for cell in ("tp", "fp", "fn", "tn"))
        assert (tp + fn) / (tp + fp + fn + tn) == Fraction(3, 100)
        assert problem.givens["cost_fp"] == 7
        assert 50 <= problem.givens["cost_fn"] <= 90


def test_a_setting_that_does_nothing_is_pointed_out(here):
    settings = quiz_file('kind = "zero-denominator"\nprevalence = 0.03')
    assert any("prevalence has no effect" in x for x in quiz.build("out", settings).notices)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('kind = "metric-choice"\nstory = "S."', "story decides .* false_alarm, miss and worse"),
        ('kind = "f-beta"\ncase = "assay"\ncases = ""', "cases cannot be"),
        ('kind = "f-beta"\ncase = "policy"', "both case and cases"),
        ('kind = "f-beta"\npositive = "a"\nnegative = "A"', "are the same"),
        ('kind = "f-beta"\nclasses = ["a", "b"]', "use positive and negative"),
        ('kind = "f-beta"\nprevalence = 5', "from 0.01 to 0.4"),
        ('id = "f-beta-2-1"\nstory = "S."', "story cannot go with id"),
    ],
)
def test_a_story_that_cannot_be_used_says_why(table, message, here):
    with pytest.raises(InputError, match=message):
        slot_of(table)
