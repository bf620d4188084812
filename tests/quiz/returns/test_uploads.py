"""An LMS's download: whose each file is, and how the zip is read."""

import zipfile
from pathlib import Path

import pytest

from f1tutor import InputError, quiz
from f1tutor.quiz.manifest import Manifest, StoredPaper
from f1tutor.quiz.papers import Student
from f1tutor.quiz.returns import finding
from f1tutor.quiz.returns.intake import take_in
from f1tutor.quiz.returns.uploaders import ClassList, Uploader, upload_in
from tests.quiz.classroom import build, papers, write
from tests.quiz.returns.handing_in import QUIZ, answers, folder, grade, offered, sheet, zipped

LAYOUTS = {
    "Moodle's folders": "Student {0}_7{0}_assignsubmission_file/{1}",
    "Moodle's prefixes": "Student {0}_7{0}_assignsubmission_file_{1}",
    "Canvas": "{0}student_90{0}_5{0}_{1}",
}
COSTS = ["19755", "84000", "20080"]
MOODLE = LAYOUTS["Moodle's folders"].format


@pytest.fixture(params=LAYOUTS)
def upload(request):
    return LAYOUTS[request.param].format


@pytest.mark.parametrize("pack", [zipped, folder])
def test_a_copy_in_anothers_upload_costs_its_owner_nothing(handed, upload, pack):
    one, two, three = handed
    files = {
        upload(1, "a.json.txt"): answers(one, at="10:00Z"),
        upload(2, "mine"): answers(two),
        upload(2, "z.json"): answers(one, right=False, at="11:00Z"),
        upload(2, "marks.csv"): f"student,problem,part,points,paper\n1,1,,0,{one.code}\n",
        upload(3, "a.json"): answers(three)[:200],
    }
    grades, notices = grade(pack("download", files))
    assert grades == [100, 100, None]
    assert "is the paper of Student 1 (001), uploaded by Student 2 (002)" in notices
    assert notices.startswith("Held: Student 3 (003). download/")
    assert "damaged" in notices.splitlines()[0]


def test_swapped_files_are_held_until_they_are_named(handed, upload):
    one, two, three = map(answers, handed)
    zipped("d.zip", {upload(1, "a"): two, upload(2, "a"): one, upload(3, "a"): three})
    grades, notices = grade("d.zip")
    assert grades == [None, None, 100]
    returns = take_in(Manifest(QUIZ), finding.Pile(["d.zip", *offered(notices)], []))
    assert [script.typed[2]["cost@A"] for script in returns.scripts.values()] == COSTS
    for number, script in enumerate(returns.scripts.values(), 1):
        assert upload(number, "a").startswith(script.upload.name)  # where their feedback goes
    with pytest.raises(InputError, match="not in that zip"):
        grade("d.zip", "d.zip/other")


def test_a_strangers_upload_gives_an_absent_student_no_grade(handed):
    files = {MOODLE(1, "a"): answers(handed[0]), MOODLE(9, "a"): answers(handed[1])}
    grades, notices = grade(zipped("d.zip", files))
    assert grades == [100, None, None]
    assert grade("d.zip", *offered(notices))[0] == [100, 100, None]


def test_an_uploaded_sheet_is_never_a_markers_even_if_it_is_named(handed, upload, key):
    folder("in", {upload(1, "a.json"): answers(handed[0], right=False)})
    own = sheet(key[:19], name=Path("in", upload(1, "b.csv")))
    assert grade(*Path("in").iterdir())[0] == grade("in", own)[0] == [0, None, None]


def test_a_markers_sheet_may_have_a_date_in_its_name(key):
    assert grade(sheet(key, name="marks_2027_1_4_a.csv")) == ([100, 100, 100], "")


def test_late_files_are_reported_and_zips_opened_within_an_upload(handed):
    inner = Path(zipped("inner", {f"work/{MOODLE(1, 'a')}": answers(handed[1])})).read_bytes()
    files = {"1student_901_5_a.ipynb.json": answers(handed[0]), "2student_LATE_902_6_a.zip": inner}
    grades, notices = grade(zipped("submissions.zip", files | {"__MACOSX/._a": "x"}))
    assert grades == [100, 100, None]
    assert notices.splitlines()[0] == "Late, with no penalty unless you give one: Student 2 (002)."


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("A B_7_assignsubmission_file/c_1_2_d", ("A B", "7", "A B_7_assignsubmission_file", False)),
        ("A B_7_assignsubmission_file_/d", ("A B", "7", "A B_7_assignsubmission_file", False)),
        ("ba_LATE_9_5_C_8_assignsubmission_file_d", ("ba", "9", None, True)),
        ("ba_late_9_5_3_4_d", ("ba", "9", None, True)),
        ("ba_9_text.html", ("ba", "9", None, False)),
        ("anon_x7Yq2_5_d", ("", "anon_x7Yq2", None, False)),
        ("LATE_anon_x7Yq2_5_d", ("", "anon_x7Yq2", None, True)),
        ("001_Student-1-answers.json", None),
        ("week_3_2027_all/a.json", None),
    ],
)
def test_what_an_lms_writes_into_a_path(path, expected):
    *folders, name = path.split("/")
    found = upload_in(folders, name)
    if expected:
        who, number, prefix, is_late = expected
        assert (found[0][1:], found[1][1:]) == ((who, number), (prefix or name, is_late))
    else:
        assert found is None


@pytest.mark.parametrize(
    ("on_roster", "uploader", "is_same"),
    [
        ("O'Élève, Une", "Une OÉlève", True),
        ("Une de la Classe", "delaclasseune", True),
        ("Une Élève", "Une E\u0301le\u0300ve", True),
        ("Une Autre Élève", "élèveune", True),
        ("Une Élève", "Une Autre Élève", True),
        ("Une Ёlиve", "Une Élève", True),  # as a wrong encoding spells it
        ("Une ?l?ve", "élèveune", True),
        ("Słuchacz Første", "Sluchacz Forste", True),
        ("Une Élève", "Deux Élève", False),
        ("Student 1", "Student 12", False),
    ],
)
def test_names_are_matched_however_they_are_written(on_roster, uploader, is_same):
    students = ClassList([StoredPaper(Student("1", on_roster), {}, "", [])])
    assert bool(students.named_by(Uploader("moodle", uploader, "7"))) == is_same


def test_moodles_grading_worksheet_tells_namesakes_apart():
    rows = [["Identifier", "Full name"], *([f"Participant {n}", "Sam Lee"] for n in "123")]
    built = build("q", roster=write("r.csv", rows), kinds="f-beta", formats="notebook")
    one, two, three = map(answers, papers(built))
    files = {f"Sam Lee_{n}_assignsubmission_file/a": x for n, x in enumerate([one, three, two], 1)}
    assert grade(zipped("d.zip", files), built=built)[0] == [100, None, None]


def test_canvas_ids_tell_namesakes_apart():
    rows = [["Student", "ID", "SIS User ID"], *(["One, Student", f"90{n}", n] for n in "123")]
    built = build("q", roster=write("r.csv", rows), kinds="f-beta", formats="notebook")
    one, two, three = map(answers, papers(built))
    files = {"onestudent_901_5_a": one, "onestudent_902_6_a": three, "onestudent_999_7_a": two}
    assert grade(zipped("d.zip", files), built=built)[0] == [100, None, None]


@pytest.mark.parametrize(
    ("roster", "names"),
    [
        ("id,name\n1,A B\n2,A B\n3,A B\n", ["A B"] * 4),
        ("id,name\n1,A\n2,B\n3,C\n", ["Participant"] * 4),
        (None, ["A", "B", "C", "D"]),
    ],
    ids=["namesakes", "anonymous", "versions"],
)
def test_where_names_tell_nothing_the_papers_decide(roster, names):
    students = {"roster": folder(".", {"r.csv": roster}) + "/r.csv"} if roster else {"versions": 3}
    built = build("q", kinds="f-beta", formats="notebook", **students)
    one, two, three = papers(built)
    a, b, c, d = (f"{name}_{n}_assignsubmission_file/" for n, name in enumerate(names))
    files = {
        a + "mine": answers(one, at="10:00Z"),
        b + "mine": answers(two),
        b + "copy": answers(one, right=False, at="11:00Z"),
        c + "a": answers(three, at="10:00Z"),
        d + "a": answers(three, right=False, at="11:00Z"),
    }
    grades, notices = grade(zipped("d.zip", files), built=built)
    assert grades == [100, 100, None]
    assert "may be by different people" in notices.splitlines()[0]
    assert "Matched by paper code" in notices
    assert grade("d.zip", offered(notices)[0], built=built)[0] == [100, 100, 100]


def test_a_name_in_utf8_needs_no_flag():
    member = zipfile.ZipInfo("élève".encode().decode("cp437"))
    assert finding.member_name(member) == "élève"


def test_a_zip_writes_nothing_and_one_bad_member_spoils_no_other(handed, here, monkeypatch):
    monkeypatch.setattr(finding, "MAX_MEGABYTES", 1)
    many = Path(zipped("many", {f"{n}": "" for n in range(101)})).read_bytes()
    files = {
        "../" + MOODLE(1, "a"): answers(handed[0]),
        MOODLE(2, "a"): " " * 10**6 + answers(handed[1]),
        MOODLE(3, "a.zip"): many,
    }
    grades, notices = grade(zipped("d.zip", files))
    assert grades == [100, None, None]
    assert "is over 1 MB" in notices
    assert "holds over 100 files" in notices
    assert not list(here.parent.rglob("*assignsubmission*"))


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_UNPACKED_MEGABYTES"])
def test_a_zip_past_a_limit_is_refused(handed, monkeypatch, limit):
    monkeypatch.setattr(finding, limit, 0)
    with pytest.raises(InputError, match="zip holds over"):
        grade(zipped("d.zip", {"a": answers(handed[0])}))


def test_a_damaged_zip_is_called_so(handed):
    data = Path(zipped("d.zip", {"a": answers(handed[0])})).read_bytes()
    for damaged in (data[:-30], data[:50] + b"\0" * 20 + data[70:]):
        with pytest.raises(InputError, match="is damaged"):
            grade(folder("in", {"d.zip": damaged}))


def test_an_unusable_upload_holds_whoever_may_have_made_it():
    roster = [["id", "name"], ["1", "S Twin"], ["2", "S Twin"], ["3", "S Three"], ["4", "S Four"]]
    built = build("q", roster=write("roster.csv", roster), kinds="confusion-matrix")
    files = {
        "S Twin_71_assignsubmission_file/a.pdf": "%PDF",
        "S Three_73_assignsubmission_file/a.json": answers(papers(built)[2]),
    }

    def term(files):
        graded = quiz.grade(built, zipped("d.zip", files))
        joined = quiz.term(graded.out, absent_as_zero=True, force=True)
        return [row["grades %"] for row in joined.rows], graded.notices[0]

    cells, notice = term(files)
    assert cells == ["held", "held", 100, "absent (0)"]
    assert "may be theirs" in notice and "Ask for their saved answers" in notice
    files["Nickname Four_74_assignsubmission_file/a.pdf"] = "%PDF"
    assert term(files)[0][3] == "absent or held"


def test_the_key_gives_nobody_full_marks_beside_real_returns(handed):
    returned = folder("in", {"1.json": answers(handed[0], right=False)})
    grades, notices = grade(returned, QUIZ / "instructor/key.csv")
    assert grades == [0, None, None]
    assert "is a copy of the key" in notices


def test_adjustments_named_as_answers_stop_the_grading(handed):
    write("late.csv", [["student", "problem", "points"], ["001", 1, -2]])
    with pytest.raises(InputError, match="If it holds adjustments"):
        grade(folder("in", {"1.json": answers(handed[0])}), "late.csv")


def test_one_who_uploaded_anothers_paper_stays_held_when_that_counts_for_its_owner(handed, upload):
    zipped("d.zip", {upload(n, "a.json"): answers(handed[0]) for n in (1, 2)})
    _, notices = grade("d.zip")
    assert "Ask Student 2 (002) for their own" in notices
    grades, notices = grade("d.zip", *offered(notices))
    assert grades == [100, None, None] and notices.startswith("Held: Student 2 (002)")
