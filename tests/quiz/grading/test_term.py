"""Joining several quizzes' grades."""

from pathlib import Path

import pytest

from f1tutor import InputError, quiz
from tests.quiz.classroom import build, table, write

HEADER = ["student", "name", "points", "out_of"]
SETTINGS = 'choices = 4\n[[problems]]\nkind = "confusion-matrix"\nparts = ["precision", "recall"]\n'

pytestmark = pytest.mark.usefixtures("here")


def graded(name, settings, typed):
    Path("quiz.toml").write_text(settings)
    roster = write("roster.csv", [["id", "name"], *([f"00{n}", f"S {n}"] for n in (1, 2, 3))])
    folder = build(name, settings="quiz.toml", roster=roster, versions=1, formats="html", seed=name)
    key = table(folder / "instructor/letters.csv")[1][1]
    rows = ([n, 1, letters.replace("KK", key).replace("K", key[0])] for n, letters in typed.items())
    answers = write("r.csv", [["student", "version", "answers"], *rows])
    return quiz.grade(folder, answers, f"{name}.xlsx").out


def test_only_final_grades_count_and_each_total_says_so():
    first = graded("one", SETTINGS, {1: "K-", 2: "ABC"})
    second = graded("two", SETTINGS + '[[problems]]\ntext = "Why?"\n', {1: "KK", 22: "KK"})
    third = write(
        "three.csv", [HEADER, [1, "S 1", "27,5", 30], [3, "S 3", 0, 30], [4, "", "ill", 9]]
    )
    quiz.term([first, second, third])
    header, *rows = table("term.csv")
    assert header[2:] == [
        *("one %", "two %", "three %", "points", "out_of", "percent"),
        *("quizzes_counted", "not_counted"),
    ]
    assert [row[:-1] for row in rows] == [
        ["001", "S 1", "50", "not final", "91.67", "32.5", "40", "81.25", "2 of 3"],
        ["002", "S 2", "held", "absent or held", "not on roster", "", "", "", "0 of 3"],
        ["003", "S 3", "absent", "absent or held", "0", "0", "30", "0", "1 of 3"],
        ["4", "", "not on roster", "not on roster", "ill", "", "", "", "0 of 3"],
    ]
    assert rows[0][-1] == "two: not final"

    with pytest.raises(InputError, match="already exists"):
        quiz.term([first, third])
    with pytest.raises(InputError, match="is one of the quizzes"):
        quiz.term([first, third], third, force=True)
    _, held, absent, _ = quiz.term([first, third], absent_as_zero=True, force=True).rows
    assert (held["one %"], held["out_of"]) == ("held", None)
    assert (absent["one %"], absent["out_of"]) == ("absent (0)", 40)
    again = quiz.grade("two", "r.csv", "again.csv").out
    with pytest.raises(InputError, match="for one quiz"):
        quiz.term([second, again], "other.csv")


def test_ids_keep_their_zeros_where_two_students_need_them():
    Path("a").mkdir()
    one = write("a/grades.csv", [HEADER, ["07", "A B", 1, 2], ["7", "C D", 2, 2], [8, "E F", 0, 2]])
    two = write("grades.csv", [HEADER, ["7", "C D-G", 0, 2], [9, "F, E", 1, 2]])
    joined = quiz.term([one, two], "term.xlsx")
    assert [(x["student"], x["percent"]) for x in joined.rows] == [
        *(("07", 50), ("7", 50), ("8", 0), ("9", 50))
    ]
    assert joined.rows[1]["a/grades %"] == 100
    assert "7 (C D and C D-G)" in joined.notices[-2]
    assert "E F (8) and F, E (9)" in joined.notices[-1]


def test_a_stated_percentage_stands_until_its_points_are_edited():
    rows = [[*HEADER, "percent"], [5, "", 41.67, 50, 83.33], [6, "", 45, 50, 83.33]]
    rows.append([7, "", 5.83, 6.67, 87.5])  # 35/6 of 20/3, where a part is void
    rows.append(["Average", "", 43.34, 50, 86.67])
    assert [row["one %"] for row in quiz.term(write("one.csv", rows)).rows] == [83.33, 90, 87.5]


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ([HEADER, [5, "X Y", 1, 2]], "make the names agree"),
        ([HEADER, [5, "", 1, 2], [5, "", 2, 2]], "row 3 has an id"),
        ([HEADER, [5, "", "1/2", 2]], "plain number"),
        ([HEADER, [5, "", "50%", 2]], "plain number"),
        ([HEADER, [5, "", 1, 0]], "plain number"),
        ([HEADER, [1, "", 1, 2], [2, "", 1, 2]], "numbered papers"),
        ([["Full name", "ID number", "Week 1"], ["A B", 5, 1]], "A gradebook serves only"),
    ],
)
def test_a_table_that_could_give_a_wrong_total_is_refused(rows, why):
    with pytest.raises(InputError, match=why):
        quiz.term([write("one.csv", [HEADER, [5, "A B", 1, 2]]), write("two.csv", rows)])
    assert not Path("term.csv").exists()


def test_a_total_is_not_rounded_twice():
    table = write("one.csv", [[*HEADER, "percent"], [1, "S 1", "17.33", 20, "86.67"]])  # 17⅓
    assert quiz.term(table).rows[0]["percent"] == 86.67


def test_a_gradebook_serves_and_a_table_from_before_a_regrade_does_not():
    first = graded("one", SETTINGS, {1: "K-", 2: "KK"})
    quiz.grade("one", "r.csv", "canvas.csv", gradebook="canvas")
    assert quiz.term(first).rows[0]["percent"] == 50
    write("more.csv", [["student", "problem", "points"], ["001", 1, 1]])
    quiz.grade("one", "r.csv", "canvas.csv", gradebook="canvas", adjust="more.csv")
    with pytest.raises(InputError, match=r"out of date.*canvas\.csv, where 001 got"):
        quiz.term(first, force=True)
    assert [x["percent"] for x in quiz.term("canvas.csv", force=True).rows] == [60, 100, None]
    Path("canvas.csv").write_text(Path("canvas.csv").read_text().replace(",6", ",7"))
    with pytest.raises(InputError, match="only if it is unedited"):
        quiz.term("canvas.csv", force=True)


def test_copies_of_two_gradings_are_suspected_by_their_grades():
    rows = [[f"s{n}", "", n, 10] for n in range(1, 6)]
    tables = [write("a.csv", [HEADER, *rows]), write("b.csv", [HEADER, *rows[1:]])]
    assert "two gradings of one quiz" in "".join(quiz.term(tables).notices)
    write("b.csv", [HEADER, *([*row[:2], 9 - row[2], 10] for row in rows)])
    assert quiz.term(tables, force=True).notices == []


def test_a_table_that_was_put_back_is_read_as_it_stands():
    graded("one", SETTINGS, {1: "KK"})
    quiz.grade("one", "r.csv", "g.csv")
    write("r.csv", [["student", "version", "answers"], [1, 1, "--"]])
    quiz.grade("one", "r.csv", "g.csv", gradebook="canvas")
    Path("g-earlier/1/g.csv").replace("g.csv")
    assert quiz.term("g.csv").rows[0]["percent"] == 100


def test_a_latecomer_graded_apart_outdates_the_table_until_they_are_typed_in():
    graded("one", SETTINGS, {1: "KK", 2: "KK"})
    quiz.grade("one", "r.csv", "g.csv")
    late = write("late.csv", [["student", "version", "answers"], [3, 1, "--"]])
    quiz.grade("one", late, "apart.csv")
    with pytest.raises(InputError, match=r"003 got another grade.*g\.csv again\.$"):
        quiz.term("g.csv", absent_as_zero=True)
    Path("g.csv").write_text(Path("g.csv").read_text().replace("S 3,,", "S 3,0,"))
    assert [row["percent"] for row in quiz.term("g.csv").rows] == [100, 100, 0]


def test_a_make_up_takes_the_place_and_the_weight_of_the_missed_quiz():
    rows = [[1, "S 1", 10, 20], [2, "S 2", "absent", 20], [3, "S 3", "absent", 20]]
    exam = write("exam.csv", [HEADER, *rows])
    other = write("other.csv", [HEADER, *([n, f"S {n}", 5, 10] for n in (1, 2, 3))])
    make_up = write("make-up.csv", [HEADER, ["002", "S 2", 3, 4]])
    with pytest.raises(InputError, match=r"only those absent from exam\.csv.*make_up"):
        quiz.term([exam, other, make_up], absent_as_zero=True)
    joined = quiz.term([exam, other], make_up=[(exam, make_up)], absent_as_zero=True)
    totals = [(row["exam %"], row["points"], row["out_of"]) for row in joined.rows]
    assert totals == [(50, 15, 30), (75, 20, 30), ("absent (0)", 5, 30)]
    write(make_up, [HEADER, [1, "S 1", "absent", 4], [2, "S 2", 3, 4], [3, "S 3", "absent", 4]])
    with pytest.raises(InputError, match="only those absent"):
        quiz.term([exam, make_up], "whole-roster.csv", absent_as_zero=True)
    faults = {(1, "S 1"): "already has a grade", (9, "S 9"): "but not in", (2, "Z"): "names agree"}
    for student, fault in faults.items():
        write(make_up, [HEADER, [*student, 3, 4]])
        with pytest.raises(InputError, match=fault):
            quiz.term([exam], make_up=[(exam, make_up)], force=True)


def test_sections_are_told_apart_while_their_grades_are_not_final():
    first = graded("one", SETTINGS + '[[problems]]\ntext = "Why?"\n', {1: "KK"})
    key = table("r.csv")[1][2]
    quiz.grade("one", write("b.csv", [["student", "version", "answers"], [2, 1, key]]), "b-out.csv")
    with pytest.raises(InputError, match="left out students"):
        quiz.grade("one", out=first)
    with pytest.raises(InputError, match="nothing from 002"):
        quiz.term(first, absent_as_zero=True)
