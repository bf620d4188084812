"""The feedback pages as one zip, named so that Moodle or Canvas hands each to its student."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from f1tutor.quiz.papers import Student
from f1tutor.quiz.returns.notices import roll
from f1tutor.quiz.returns.scripts import Notice, Script, Upload

# Canvas shows the page under the name of the student's own file, such as answers.json.
# One who opens it as that sees this first, even in Jupyter's brief complaint.
CANVAS_OPENING = b"<!-- Rename this to feedback.html -->\n"
CANVAS_ADVICE = (
    "Canvas gives each feedback page the name of the student's own file. Tell the class to "
    "download it and rename it to feedback.html."
)


def write_feedback_zip(path: Path, pages: Path, scripts: Mapping[Student, Script]) -> list[Notice]:
    """Nothing is written unless some answers came in an LMS's download."""
    uploads = {student: script.upload for student, script in scripts.items() if script.upload}
    if not uploads:
        return []
    if uploads := addressed(uploads):
        with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for student, upload in uploads.items():
                opening = CANVAS_OPENING if upload.lms == "canvas" else b""
                page = (pages / f"{student.stem}.html").read_bytes()
                archive.writestr(name_in_zip(upload), opening + page)
    left_out = [student.label for student in scripts if student not in uploads]
    notices = roll("Not in the feedback zip, as no upload is known to be theirs", left_out)
    if any(upload.lms == "canvas" for upload in uploads.values()):
        notices.append(Notice(CANVAS_ADVICE))
    return notices


def addressed(uploads: Mapping[Student, Upload]) -> dict[Student, Upload]:
    """Less any that one account handed in for several students, as it would get all their pages."""
    shared = Counter(map(account, uploads.values()))
    return {student: upload for student, upload in uploads.items() if shared[account(upload)] == 1}


def account(upload: Upload) -> tuple[str, str]:
    """Both systems go by the first number between underscores, and not by the person's name."""
    found = re.search(r"^anon_[^_]+|(?<=_)\d+(?=_)", upload.name)
    return upload.lms, found[0] if found else upload.name


def name_in_zip(upload: Upload) -> str:
    """Each system reads what it put at the start of the name, and skips a hidden file."""
    start = upload.name if upload.lms == "moodle" else Path(upload.name).stem
    return f"{start.lstrip('.~')}_feedback.html"
