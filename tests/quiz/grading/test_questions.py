"""The class report's figures for each question."""

import html
import random
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from f1tutor import quiz
from f1tutor.quiz.grading.questions import discrimination
from f1tutor.quiz.manifest import Manifest
from f1tutor.subject.mistakes import MISTAKES
from tests.quiz.classroom import build, table, write

SETTINGS = """choices = 4
[[problems]]
kind = "confusion-matrix"
parts = ["precision", "recall", "f1"]
points = 3
[[problems]]
kind = "confusion-matrix"
parts = ["accuracy"]
points = 2
"""
SEED = "a seed that gives the ranges: 5"


def text_of(path):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", path.read_text())).split())


def test_the_figures_are_those_of_the_letters(here, monkeypatch):
    monkeypatch.setattr("f1tutor.quiz.grading.grade.page", lambda *_, **__: "")
    Path("quiz.toml").write_text(SETTINGS)
    roster = write("roster.csv", [["id"], *([n] for n in range(20))])
    folder = build("q", settings="quiz.toml", roster=roster, versions=2, formats="html")
    keys = [letters for _, letters in table(folder / "instructor/letters.csv")[1:]]
    dice = random.Random(1)
    typed = [
        [x if dice.random() < n / 20 else dice.choice("ABCD-") for x in keys[n % 2]]
        for n in range(20)
    ]
    rows = [["id", "version", "answers", "checked"]]
    rows += ([n, n % 2 + 1, "".join(letters), "yes"] for n, letters in enumerate(typed))
    bonus = write("a.csv", [["student", "problem", "part", "points"], ["all", 1, "a", "set 100%"]])
    report = text_of(quiz.grade(folder, write("r.csv", rows), adjust=bonus).report)

    right = np.array([np.array(x) == list(keys[n % 2]) for n, x in enumerate(typed)])
    points = right * [1, 1, 1, 2]
    shown = re.findall(r"(\d+)% of 20 (\S+)", report.replace("−", "-"))
    assert len(shown) == 4
    for place, (correct, found) in enumerate(shown):
        rest = points.sum(axis=1) - points[:, place]
        assert int(correct) == 5 * right[:, place].sum()
        assert float(found) == pytest.approx(np.corrcoef(points[:, place], rest)[0, 1], abs=0.005)

    options = report[report.index("Choice of options") :]
    behind = Counter()
    for version, paper in enumerate(Manifest(folder).versions):
        picks = Counter(letters[0] for letters in typed[version::2])
        line = re.search(f"Version {version + 1} (.*?) None (\\d+)", options)
        assert re.findall(r"([A-D]) .*?\) (\d+)", line[1]) == [(x, str(picks[x])) for x in "ABCD"]
        assert int(line[2]) == picks["-"]
        stored = paper.problems[0]
        for letter, option in zip("ABCD", stored["options"]["precision"], strict=True):
            if "precision-recall-swapped" in stored["offered"]["precision"][option]:
                behind.update(chosen=picks[letter], offered=10)
    title = MISTAKES["precision-recall-swapped"].title
    counts = re.search(f"{title}\\D*(\\d+) of (\\d+)", options).groups()
    assert counts == (str(behind["chosen"]), str(behind["offered"]))

    few = text_of(quiz.grade(folder, write("r.csv", rows[:1] + rows[-3:])).report)
    assert few.count("Too few to tell") == 4


def test_the_interval_is_fishers_and_a_constant_has_no_correlation():
    # These have a correlation of 0.6 exactly, and atanh(0.6) is ln 2.
    found = discrimination([1, 1, 0, 0] * 7, [7, -1, 1, -7] * 7)
    assert found == pytest.approx((0.6, np.tanh(np.log(2) - 0.392), np.tanh(np.log(2) + 0.392)))
    assert discrimination([0.1] * 21, range(21)) is None
    assert discrimination(range(21), range(21)).value == pytest.approx(1)


def test_each_versions_letters_stand_under_the_question_that_it_printed(here):
    Path("quiz.toml").write_text('choices = 4\n[[problems]]\nkind = "what-changes"\nlevel = 1')
    roster = write("roster.csv", [["id"], *([n] for n in range(4))])
    folder = build("q", settings="quiz.toml", roster=roster, versions=4, formats="html", seed=SEED)
    letters = table(folder / "instructor/letters.csv")[1:]
    rows = [["id", "version", "answers"], *([n, *row] for n, row in enumerate(letters))]
    report = text_of(quiz.grade(folder, write("r.csv", rows)).report)
    manifest = Manifest(folder)
    firsts = [manifest.paper(x).questions[0].problem.parts[0].label for x in manifest.versions]
    assert len(set(firsts)) > 1 and "like it, as papers differ" in report
    for version, label in enumerate(firsts, 1):
        assert f"{label} Version {version}" in report
    handout = text_of(next((folder / "students").glob("*.html")))
    assert "(A) 0 at worst" in handout and "A: " not in handout
