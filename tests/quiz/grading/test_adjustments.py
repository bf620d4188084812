import html
import json
import re
import shutil
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from f1tutor import InputError, quiz
from f1tutor.cli.quiz import quiz as command
from f1tutor.quiz.manifest import Manifest
from tests.quiz.classroom import build, files, papers, saved, table, write

pytestmark = pytest.mark.usefixtures("here")
HEADER = "student,problem,part,points,comment"
SETTINGS = """
[[problems]]
kind = "confusion-matrix"
points = 12
[[problems]]
kind = "harmonic-mean"
level = 1
points = 8
"""
SHARED = """
choices = 4
[[problems]]
kind = "confusion-matrix"
points = 20
parts = ["precision", "recall", "f1", "fpr", "accuracy"]
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Every part is worth 2. Of 12 + 8, 001 has it all, 002 has 6 + 4, and 003 is missing."""
    folder = tmp_path_factory.mktemp("course")
    (folder / "quiz.toml").write_text(SETTINGS)
    roster = write(folder / "roster.csv", [["id", "name"], *([f"00{n}", f"S {n}"] for n in "123")])
    built = build(folder / "q", settings=folder / "quiz.toml", roster=roster, formats="markdown")
    first, second, _ = papers(built)
    parts = [question.problem.parts for question in second.questions]
    assert [*map(len, parts)] == [6, 4]
    right = [*parts[0][:3], *parts[1][:2]]
    typed = {parts[0][3]: "about half"} | {part: part.key for part in right}
    saved(folder / "in/1.json", first)
    saved(folder / "in/2.json", second, lambda part: typed.get(part, ""))
    return folder


@pytest.fixture(autouse=True)
def own_copy(course, here):
    shutil.copytree(course / "q/instructor", "q/instructor")
    shutil.copytree(course / "in", "in")


def adjusted(*rows, **options):
    Path("a.csv").write_text("\n".join([HEADER, *rows]), encoding="utf-8")
    return quiz.grade("q", "in", adjust="a.csv", **options)


def points(graded):
    return [row["points"] for row in graded.rows]


def text_of(path):
    body = Path(path).read_text(encoding="utf-8").partition("<body")[2]
    return " ".join(html.unescape(re.sub("<.*?>", "", body, flags=re.DOTALL)).split())


def feedback(number):
    return text_of(f"grades-feedback/00{number}_S-{number}.html")


@pytest.mark.parametrize(
    ("rows", "first", "second"),
    [
        (["002,1,,+1.5,"], 20, 11.5),
        (["2,Q1,,1.5,"], 20, 11.5),  # as a spreadsheet saves the row above
        (['002,1,,"−0,5",'], 20, 9.5),
        (["002,1,,set 1.5,"], 20, 5.5),
        (["002,1,(d),1,", "002,1,PRECISION,set 0,"], 20, 9),
        (["002,,,-10%,"], 20, 8),
        (["002,1,d,set 100%,"], 20, 12),
        (["002,,,-1,", "002,1,,set 3,", "002,1,e,2,"], 20, 6),  # the narrowest goes first
        (["002,2,,1,", "all,2,,set 5,"], 17, 12),  # and the class's before a student's
        (["all,1,f,+2,", "001,,,+1,"], 20, 12),  # nothing passes full marks
        (["002,2,,-8,"], 20, 6),  # or takes from another problem
        (["002,,,,Come and see me", "003,,,5,"], 20, 10),
    ],
)
def test_what_each_row_means(rows, first, second):
    assert points(adjusted(*rows)) == [first, second, None]


def test_adjustments_last_count_once_and_can_be_changed_and_withdrawn():
    assert points(adjusted("002,1,d,1,Method", "001,,,-2,Late")) == [18, 11, None]
    assert points(quiz.grade("q", "in", adjust="a.csv")) == [18, 11, None]
    Path("a.csv").unlink()
    assert points(quiz.grade("q", "in", "other.csv")) == [18, 11, None]
    changed = adjusted("2,1,fpr,0.5,The same part by its name")
    assert points(changed) == [18, 10.5, None]
    assert "(was +1, now +0.5)" in " ".join(changed.notices)
    assert "withdraw them: the paper of 001" in " ".join(changed.notices)
    with pytest.raises(InputError, match=r"row 2: its points are blank.*already has -2"):
        adjusted("001,,,,Well done")
    for _ in range(2):
        assert points(adjusted("001,,,withdraw,")) == [20, 10.5, None]
    assert points(quiz.grade("q", "in")) == [20, 10.5, None]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("009,1,,1,", "no student has the id '009'"),
        (",1,,void,", "names no student"),
        ("001,3,,1,", "no problem '3'"),
        ("001,1,z,1,", "has no part 'z'"),
        ("001,,a,1,", "but no problem"),
        ("001,1,,,", "neither points nor a comment"),
        ("001,1,,=3,", "cannot be read"),
        ("001,1,,2027-01-02,", "cannot be read"),
        ("001,1,a,2.5,", "from 0 to 2"),
        ("001,1,,set -1,", "from 0 to 12"),
        ("001,,,-101%,", "from 0 to 100%"),
        ("all,,,void,", "a whole paper cannot be void"),
        ("2,1,Precision,1,", "a.csv, row 2 is also for"),
    ],
)
def test_a_bad_row_is_named_and_nothing_changes(row, message):
    Path("a.csv").write_text(f"{HEADER}\n002,1,a,-1,\n{row}")
    before = files(".")
    with pytest.raises(InputError, match=f"^a.csv, row 3: .*{message}"):
        quiz.grade("q", "in", adjust="a.csv")
    assert files(".") == before


def test_a_void_problem_leaves_the_total_and_the_gradebook_keeps_its_maximum():
    adjusted("all,2,,void,It had a misprint", "002,1,,3,")
    assert table("grades.csv")[1:] == [
        ["001", "S 1", "12", "12", "100", "12", ""],
        ["002", "S 2", "9", "12", "75", "9", ""],
        ["003", "S 3", "", "12", "", "", ""],
    ]
    assert "9 of 12 points (75%)" in feedback(2)
    assert "Your percentage is of the others. It had a misprint" in feedback(2)
    quiz.grade("q", "in", "canvas.csv", gradebook="canvas")
    assert [row[-1] for row in table("canvas.csv")[1:]] == ["20", "20", "15"]
    with pytest.raises(InputError, match="Every problem would be void for 002"):
        adjusted("002,1,,void,")


def test_a_void_part_leaves_its_problem_and_the_total():
    adjusted("all,1,a,void,", "001,Q2,,-50%,")  # with no numbered questions, Q2 is problem 2
    assert table("grades.csv")[1:3] == [
        ["001", "S 1", "14", "18", "77.78", "10", "4"],
        ["002", "S 2", "8", "18", "44.44", "4", "4"],
    ]
    assert "This part does not count" in feedback(2)


def test_the_feedback_and_report_show_them_and_no_student_sees_anothers():
    graded = adjusted("002,1,e,1.5,<b>Good</b> method", "001,,,+1,Neat", "003,1,,1,Oral")
    assert "(e) Accuracy 1.5 of 2" in feedback(2)
    assert "Adjusted from 0 to 1.5 (+1.5). <b>Good</b> method" in feedback(2)
    assert "Adjusted from 20 to 20 (+1, stopping at full marks). Neat" in feedback(1)
    assert "Good" not in feedback(1)
    assert "Neat" not in feedback(2)
    report = text_of(graded.report)
    assert "S 2 (002), problem 1 part e: +1.5, from 0 to 1.5. <b>Good</b> method" in report
    assert "S 3 (003), problem 1: +1, not applied. Oral" in report
    for words in ("full marks", "until there is a paper to grade"):
        assert any(words in notice for notice in graded.notices)


def test_the_reports_advice_on_unreadable_answers_works():
    lines = re.search("(?s)<pre>(.*)</pre>", quiz.grade("q", "in").report.read_text())[1]
    Path("adjustments.csv").write_text(html.unescape(lines))
    result = CliRunner().invoke(command, ["grade", "q", "in", "--adjust", "adjustments.csv"])
    assert "1 adjustment, kept in" in result.output
    assert "unreadable" not in result.output
    assert table("grades.csv")[2][2] == "12"


def test_a_markers_points_count_and_can_be_adjusted():
    rows = [["student", "problem", "part", "answer", "points"], ["002", 1, "f", "", 1.5]]
    Path("a.csv").write_text(f"{HEADER}\n002,1,f,-0.25,")
    graded = quiz.grade("q", ["in", write("marker.csv", rows)], adjust="a.csv")
    assert points(graded) == [20, 11.25, None]
    assert "(f) F1 1.25 of 2 Points from the marker" in feedback(2)


def test_what_was_made_for_a_problem_does_not_pass_to_its_redrawn_one(course):
    shutil.copytree(course / "q/students", "q/students")
    rows = ["001,1,a,-1,", "001,2,,-2,", "001,,,-4,Late", "all,1,,-3,Misprint"]
    assert points(adjusted(*rows)) == [10, 7, None]
    quiz.add("q", students=["001"], redraw=True, problems=[1])
    quiz.add("q", roster=write("late.csv", [["id"], ["004"]]))
    redrawn, *_, joined = papers("q")
    saved("in/1.json", redrawn)
    saved("in/4.json", joined)
    for graded in (quiz.grade("q", "in"), adjusted(*rows)):
        assert points(graded) == [14, 7, None, 17]
        assert any(re.search("redrawn.*problem 1 part a of S 1", x) for x in graded.notices)
    assert points(adjusted("001,1,a,-1,Again"))[0] == 13


def test_the_classs_adjustment_to_a_redrawn_problem_is_settled_as_advised(course):
    shutil.copytree(course / "q/students", "q/students")
    adjusted("all,1,d,void,")
    quiz.add("q", students=["001"], redraw=True, problems=[1])
    saved("in/1.json", papers("q")[0])
    assert "give that student a row" in " ".join(quiz.grade("q", "in").notices)
    settled = adjusted("001,1,,,Your make-up had no misprint")
    assert "redrawn" not in " ".join(settled.notices)
    assert [row["out_of"] for row in settled.rows[:2]] == [20, 18]


def test_only_a_comment_may_rest_on_a_guessed_encoding():
    Path("a.csv").write_text(f"{HEADER}\n002,1,,1,Très bien", encoding="cp1252")
    assert any("guessed" in x for x in quiz.grade("q", "in", adjust="a.csv").notices)
    Path("a.csv").write_text(f"{HEADER}\n002,1,,–1,Très bien", encoding="cp1252")
    with pytest.raises(InputError, match=r"row 2: .*give encoding"):
        quiz.grade("q", "in", adjust="a.csv")
    assert points(quiz.grade("q", "in", adjust="a.csv", encoding="cp1252")) == [20, 9, None]
    assert "Très bien" in feedback(2)


def test_every_tab_of_a_workbook_counts_and_none_is_taken_for_answers():
    book = openpyxl.Workbook()
    first, second = book.active, book.create_sheet()
    for tab, row in ((first, [2, 1, 1, "Très bien"]), (second, [1, None, -0.1])):
        tab.append(["Student ID", "Problem", "Points", "Comment"])
        tab.append(row)
    second["C2"].number_format = "0%"
    book.save("in/a.xlsx")
    graded = quiz.grade("q", "in", adjust="in/a.xlsx")
    assert points(graded) == [18, 11, None]
    assert not any("a.xlsx" in notice for notice in graded.notices)


@pytest.mark.parametrize(
    ("change", "message"), [({"version": 2}, "newer"), ({"adjustments": [{}]}, "damaged")]
)
def test_kept_adjustments_that_cannot_be_read_stop_the_grading(change, message):
    stored = {"version": 1, "adjustments": []} | change
    Path("q/instructor/adjustments.json").write_text(json.dumps(stored))
    with pytest.raises(InputError, match=message):
        quiz.grade("q", "in")


def test_a_void_for_the_class_takes_out_one_question_where_papers_have_different_kinds():
    Path("mixed.toml").write_text(
        '[[problems]]\nkind = ["confusion-matrix", "harmonic-mean"]\nlevel = 1\npoints = 28'
    )
    folder = build("mixed", settings="mixed.toml", versions=6, formats="markdown")

    def voided(part):
        rows = [HEADER.split(","), ["all", 1, part, "void", ""]]
        return quiz.grade(folder, folder / "instructor/key.csv", adjust=write("a.csv", rows))

    with pytest.raises(InputError, match="as papers differ"):
        voided("a")
    keys = [paper.questions[0].problem.key for paper in papers(folder)]
    left = [28 - 28 * ("tp" in key) / len(key) for key in keys]
    graded = voided("tp")
    assert len(set(left)) == 2 and "redrawn" not in str(graded)
    assert [row["out_of"] for row in graded.rows] == pytest.approx(left, abs=0.005)


@pytest.fixture
def shared():
    """Four students on three versions of five 4-point questions. The last is absent."""
    Path("shared.toml").write_text(SHARED)
    roster = write("roster.csv", [["id"], *([n] for n in "abcd")])
    folder = build("s", settings="shared.toml", roster=roster, versions=3, formats="markdown")
    keys = table(folder / "instructor/letters.csv")[1:]
    write(
        "r.csv",
        [["id", "version", "answers"], *([n, *x] for n, x in zip("abc", keys, strict=True))],
    )

    def graded(*rows, header="student,problem,points,version"):
        return quiz.grade(folder, "r.csv", adjust=write("a.csv", [header.split(","), *rows]))

    return graded


@pytest.mark.parametrize("heading", ["version", "Form", "Exam version"])
def test_a_row_for_one_version_reaches_only_those_who_sat_it(shared, heading):
    graded = shared(["all", "Q2", "void", "B"], header=f"student,problem,points,{heading}")
    assert [row["out_of"] for row in graded.rows] == [20, 16, 20, 20]
    assert "Version 2</bdi>" in graded.report.read_text()
    graded = shared(["all", "Q3", "set 0", ""], ["all", "Q3", "1", "3"])
    assert [row["points"] for row in graded.rows] == [16, 12, 17, None]
    graded = shared(["all", "Q2", "withdraw", "2"])
    assert [row["out_of"] for row in graded.rows] == [20] * 4


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (["a", "Q2", "void", "2"], "a did not sit version 2"),
        (["all", "Q2", "void", "7"], "no version '7'"),
    ],
)
def test_a_version_that_does_not_fit_is_refused(shared, row, cause):
    with pytest.raises(InputError, match=cause):
        shared(row)


def test_a_row_for_an_absent_student_counts_only_on_its_version(shared):
    shared(["d", "Q2", "set 0", "2"])
    rows = table("r.csv")
    for version, points in ((2, 16), (1, 20)):
        graded = quiz.grade("s", write("late.csv", [*rows, ["d", *rows[version][1:]]]))
        assert graded.rows[3]["points"] == points
        assert ("another version was sat" in str(graded)) == (version == 1)


def test_a_row_that_changes_nothing_is_named(shared):
    graded = shared(
        ["all", "Q2", "void", ""], ["all", "Q2", "set 1", "3"], ["b", "Q1", "withdraw", ""]
    )
    told = " ".join(str(graded).split())
    assert "fall on a void: question 2 of version 3" in told
    assert "nothing is kept for question 1 of b" in told


def test_a_number_that_is_another_question_on_each_version_is_not_voided_unasked():
    Path("x.toml").write_text('choices = 4\n[[problems]]\nkind = "threshold-direction"')
    roster = write("roster.csv", [["id"], ["a"]])
    folder = build("x", settings="x.toml", roster=roster, versions=6, formats="markdown")
    [_, key, *_] = table(folder / "instructor/letters.csv")
    answers = write("r.csv", [["id", "version", "answers"], ["a", *key]])
    adjust = write("a.csv", [["student", "problem", "points"], ["all", "Q2", "void"]])
    with pytest.raises(InputError, match=r"as papers differ.*just one version"):
        quiz.grade(folder, answers, adjust=adjust)


def test_an_absence_with_every_problem_void_counts_for_nothing_in_the_term(shared):
    graded = shared(["d", 1, "void", ""])
    [*_, absent] = quiz.term(graded.out, absent_as_zero=True).rows
    assert (absent["quizzes_counted"], absent["not_counted"]) == ("0 of 1", "grades: void")


def test_voids_on_papers_of_different_kinds_stay_with_their_own_papers():
    Path("mixed.toml").write_text(
        '[[problems]]\nkind = ["confusion-matrix", "class-swap"]\npoints = 60'
    )
    folder = build("mixed", settings="mixed.toml", versions=6, formats="markdown")
    every = papers(folder)
    sizes = [len(paper.questions[0].problem.parts) for paper in every]
    place = sizes.index(max(sizes))
    saved("one/1.json", every[place])
    last = "abcdefgh"[max(sizes) - 1]
    assert min(sizes) < max(sizes) and every[place].questions[0].problem.parts[-1].name == "f1"

    def graded(*row, header=HEADER):
        return quiz.grade(folder, "one", adjust=write("a.csv", [header.split(","), row]))

    left = [60 - 60 / size for size in sizes]  # those who are absent too
    assert [row["out_of"] for row in graded("all", 1, "f1", "void", "").rows] == left
    with pytest.raises(InputError, match="on only some papers"):
        graded("all", 1, last, "void", "")
    with pytest.raises(InputError, match="a paper of their own"):
        graded("all", 2, 1, "void", header="student,version,problem,points")
    assert [row["out_of"] for row in quiz.grade(folder, "one").rows] == left


@pytest.mark.parametrize(
    ("mark", "advice", "second"),
    [
        ("002,1,,set 9,", "set 75% for 9 of 12 or set 90% for 9 of 10", 7.5 + 4),
        ("002,,,set 19,", "set 95% for 19 of 20.", 17.1),
    ],
)
def test_a_void_never_changes_what_a_mark_is_out_of_unasked(mark, advice, second):
    before = points(adjusted(mark))
    for rows in (["all,1,b,void,"], [mark, "all,1,b,void,"]):
        with pytest.raises(InputError, match=re.escape(advice)):
            adjusted(*rows)
    assert points(quiz.grade("q", "in")) == before
    as_advised = re.sub(r"set \d+", advice.partition(" for")[0], mark)
    assert points(adjusted(as_advised, "all,1,b,void,")) == [18, second, None]


def test_a_missing_student_with_a_mark_is_not_counted_as_zero():
    graded = adjusted("003,,,set 7,Handed in on paper")
    *_, third = quiz.term(graded.out, absent_as_zero=True).rows
    assert (third["grades %"], third["points"]) == ("absent but given a mark", None)


def test_a_regrade_does_not_end_a_penalty_for_another_reason():
    adjusted("002,,,-10%,Late")
    with pytest.raises(InputError, match="already has -10%, for “Late”"):
        adjusted("002,,,+1,Regrade")
    assert adjusted("002,1,,+1,Regrade").rows[1]["points"] == 10 + 1 - 2
    assert adjusted("002,,,+1,Late").rows[1]["points"] == 10 + 1 + 1


def test_a_question_is_the_same_one_whatever_its_story_calls_the_options():
    Path("x.toml").write_text(
        'choices = 4\n[[problems]]\nkind = "prevalence-shift"\nparts = ["highest_f1"]'
    )
    roster = write("roster.csv", [["id"], ["a"]])
    folder = build("x", settings="x.toml", roster=roster, versions=8, formats="markdown")
    manifest = Manifest(folder)
    labels = {manifest.paper(x).questions[0].problem.parts[0].label for x in manifest.versions}
    assert len(labels) > 1
    [_, key, *_] = table(folder / "instructor/letters.csv")
    answers = write("r.csv", [["id", "version", "answers"], ["a", *key]])
    adjust = write("a.csv", [["student", "problem", "points"], ["all", "Q1", "set 50%"]])
    assert quiz.grade(folder, answers, adjust=adjust).rows[0]["percent"] == 50
