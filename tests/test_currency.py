"""Another currency changes the sign on every amount, and nothing else."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from zipfile import ZipFile

import pytest
from pypdfium2 import PdfDocument

import f1tutor
from f1tutor import InputError, in_currency, quiz
from f1tutor.render.blocks import Figure
from f1tutor.render.text import as_text
from f1tutor.screens.card import PracticeCard
from f1tutor.study.exam.paper import Plan
from f1tutor.study.exam.sitting import Exam
from f1tutor.study.storage.progress import saved_progress
from tests.quiz import classroom
from tests.screens.hosting import Host

COST = "cost-comparison-1-1"
LEADS = {"R$": "R$", "CHF": "CHF\u00a0", "R": "R\u00a0"}  # R is also short for recall
LAYOUT = "(?:[ \n]|--+)+"  # a longer sign widens a table, or splits it
STRAY = re.compile(r"\$|dollar|(?<!per )\bcents?\b", re.IGNORECASE)


def all_that_is_said(problem):
    said = [str(problem), str(problem.solution), str(problem.multiple_choice(4))]
    said += [x.y_label for x in problem.solution.blocks if isinstance(x, Figure)]
    for part in problem.parts:
        said.append(as_text(problem.hints_for(part)))
        if part.unit == "money":
            said.append(str(problem.only(part.name).solution))
            for typed in ["?", "1", *part.mistakes.values()]:
                said.append(problem.check({part.name: typed})[part.name].message)
    return " ".join(said)


@pytest.mark.parametrize("kind", f1tutor.KINDS)
def test_only_the_sign_changes_in_any_kind(kind):
    for level, (seed, (sign, lead)) in product((1, 2, 3), enumerate(LEADS.items())):
        usual = f1tutor.generate(kind, seed, level)
        if not STRAY.search(f"{usual} {usual.solution}"):
            continue
        with in_currency(sign):
            problem = f1tutor.load(usual.id)
        expected = all_that_is_said(usual).replace("($", "(\0").replace("$", lead)
        expected = re.sub(r"\(\0(?=\d)", f"({lead}", expected).replace("\0", sign)
        expected = expected.replace("dollars, to the cent", f"{sign}, to two decimal places")
        said = all_that_is_said(problem)  # outside the block
        assert set(re.split(LAYOUT, said)) == set(re.split(LAYOUT, expected))
        assert not STRAY.search(said.replace(sign, ""))
        assert (problem.key, problem.givens) == (usual.key, usual.givens)


@pytest.mark.parametrize(
    ("sign", "typed"),
    [
        *(("CHF", text) for text in ("CHF 1,240", "chf1240", "1'240.00 CHF", "CHF 1200 + CHF 40")),
        *(("R$", text) for text in ("R$1,240", "R$ 1240", "1240 R$")),
        *(("kr", "1 240 kr."), ("kr.", "1240kr"), ("Rs", "Rs.1240"), ("S/", "S/ 1240")),
        *(("₹", "₹1,240"), ("¥", "￥1240"), ("zł", "1240 ZŁ"), ("E", "E 1.24e3"), ("円", "1240円")),
    ],
)
def test_a_typed_amount_may_carry_the_sign(sign, typed):
    with in_currency(sign):
        problem = f1tutor.solve(tp=5, fp=24, fn=10, cost_fp=10, cost_fn=100)
    assert problem.check({"cost": typed})["cost"].status == "correct"
    assert f"costs {sign}" in str(problem)


@pytest.mark.parametrize("sign", ["", " ", 5, "<b>", "1€", "€ €", "-", "Swissfrancs", "{", "."])
def test_what_is_no_currency_is_refused(sign):
    with pytest.raises(InputError, match="currency cannot be"):
        in_currency(sign)


def test_two_cards_keep_their_own_currency_on_any_thread():
    hosts = {}
    for sign in "€£":
        with in_currency(sign):
            hosts[sign] = Host(PracticeCard("cost-comparison", 1))

    def signs_after_next(host):
        host.press("next")
        return set(re.findall("[$€£]", host.html("question") + host.html("fields")))

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(signs_after_next, hosts.values())) == [{"€"}, {"£"}]


def test_the_usual_currency_reaches_other_threads(monkeypatch):
    monkeypatch.setattr("f1tutor.scope._usual", f1tutor.scope.Scope())
    f1tutor.use_currency("¥")
    with ThreadPoolExecutor(1) as thread:
        assert "¥" in str(thread.submit(f1tutor.load, COST).result())


def test_practice_remembers_the_currency_and_the_topics():
    f1tutor.practice(topics="costs", currency="£")
    assert "£" in f1tutor.practice(COST).model.state["html"]["question"]
    assert saved_progress().topics == ["core", "costs"]
    assert "£" not in str(f1tutor.load(COST))


def test_a_mock_paper_is_marked_in_the_currency_that_it_began_in():
    with in_currency("CHF"):
        exam = Exam.start(saved_progress(), Plan(1, level=1, kinds=["cost-comparison"]))
    part = next(part for part in exam.problems[0].parts if part.unit == "money")
    exam.paper.write(0, part.name, f"CHF {part.key}", exam.paper.started)
    exam.paper.hand_in(exam.paper.deadline)
    assert {row.part: row.verdict for row in exam.paper.marked_rows()}[part.name] == "correct"
    assert "CHF" in str(Exam.latest(saved_progress()).problems[0])


def text_of(path):
    if path.suffix == ".pdf":
        return " ".join(page.get_textpage().get_text_range() for page in PdfDocument(path))
    if path.suffix == ".zip":
        with ZipFile(path) as package:
            return b"".join(map(package.read, package.namelist())).decode()
    if path.suffix in (".json", ".ipynb"):
        return json.dumps(json.loads(path.read_bytes()), ensure_ascii=False)
    return re.sub(r"(?s)<(script|style).*?</\1>", "", path.read_text("utf-8"))


def test_a_quiz_is_built_added_to_and_graded_in_its_currency(tmp_path):
    (tmp_path / "quiz.toml").write_text(
        'currency = "₹"\ntitle = "Win $5"\n[[problems]]\nkind = "cost-comparison"\nlevel = 1\n',
        encoding="utf-8",
    )
    formats = "pdf,html,notebook,markdown,moodle,canvas"
    folder = classroom.build(tmp_path / "quiz", settings=tmp_path / "quiz.toml", formats=formats)
    quiz.add(folder, roster=classroom.write(tmp_path / "late.csv", [["id"], ["late"]]))
    answers = classroom.saved(tmp_path / "a.json", classroom.papers(folder)[0], lambda part: "?")
    graded = quiz.grade(folder, answers, tmp_path / "grades.csv")

    written = [*folder.glob("students/*"), *folder.glob("instructor/solutions/*")]
    written += [*folder.rglob("moodle.xml"), *folder.rglob("canvas.zip")]
    for path in [*written, *graded.feedback.glob("*.html")]:
        text = text_of(path).replace("<span>", "").replace("</span>", "").replace("\\", "")
        assert "₹" in text and "Win $5" in text, path
        if path.suffix not in (".md", ".ipynb"):  # whose maths stands between dollar signs
            assert not STRAY.search(re.sub(r"Win \$5|\$course\$|\$IMS-CC-FILEBASE\$", "", text))
    assert "₹" not in str(f1tutor.load(COST))
