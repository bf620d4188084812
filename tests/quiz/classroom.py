"""What the quiz tests share: reading results, and answering as a student would."""

import csv
import json
from pathlib import Path

from f1tutor import quiz
from f1tutor.quiz.manifest import Manifest

SEED = "a seed that is long enough"


def build(out, **options):
    return quiz.build(out, **{"seed": SEED, **options}).folder


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def write(path, rows):
    with Path(path).open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)
    return Path(path)


def files(folder):
    paths = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def papers(folder):
    manifest = Manifest(Path(folder))
    return [manifest.paper(entry) for entry in manifest.entries]


def percents(graded):
    return {row["student"]: row["percent"] for row in graded.rows}


def saved(path, paper, /, answer=lambda part: part.key, **changes):
    """The file that the HTML quiz saves."""
    answers = [
        {"problem": question.number, "part": part.name, "answer": answer(part)}
        for question in paper.questions
        for part in question.problem.parts
    ]
    stored = {"version": 1, "student": paper.student.id, "paper": paper.code, "answers": answers}
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(json.dumps(stored | changes))
    return Path(path)


def filled_notebook(folder, paper, typing='"{}"'):
    document = json.loads((folder / "students" / f"{paper.student.stem}.ipynb").read_bytes())
    cells = [cell for cell in document["cells"] if cell["cell_type"] == "code"]
    for cell, question in zip(cells, paper.questions, strict=True):
        for name, key in question.problem.key.items():
            line = f'["{name}"] = '
            cell["source"] = cell["source"].replace(line + '""', line + typing.format(key))
    return document
