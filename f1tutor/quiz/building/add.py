"""Adding to a built quiz: a late joiner's paper, a make-up, or one problem drawn again."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from f1tutor.errors import InputError, Option, excerpt
from f1tutor.problems.givens import Givens
from f1tutor.quiz.answer_sheets import KeyWriter, SheetWriter
from f1tutor.quiz.building.build import (
    Built,
    check_size,
    chosen_formats,
    format_writers,
    random_seed,
    sheet_in,
    write_all,
)
from f1tutor.quiz.building.draw import draw_paper, draw_patterns, in_usual_words
from f1tutor.quiz.building.large_print import in_large_print, large_versions, where_it_is
from f1tutor.quiz.building.newcomers import chosen_people, needing_papers
from f1tutor.quiz.files import FilePath, parsing
from f1tutor.quiz.manifest import (
    REMEDY,
    Manifest,
    ManifestWriter,
    Recipe,
    StoredPaper,
    stored_paper,
)
from f1tutor.quiz.papers import Paper, Student
from f1tutor.quiz.roster import Roster
from f1tutor.quiz.summary import OnProgress, OptionNotice
from f1tutor.saving import blaming
from f1tutor.scope import contained, enter
from f1tutor.wording import counted, listed

PERSONAL = ("students", "instructor/solutions", "instructor/large-print")  # a file for each paper
KEYS = ("instructor/key.csv", "instructor/letters.csv")  # which cover the whole class
UNCHANGED = (
    "Problem {} is the same for everyone, so it has not changed. Any feedback that you have handed "
    "back shows its answer."
)
# Version 1 does not list its formats, so its files must tell.
SIGNS = {
    "pdf": "**/*.pdf",
    "html": "**/*.html",
    "notebook": "**/*.ipynb",
    "markdown": "**/*.md",
    "moodle": "moodle.xml",
    "canvas": "canvas.zip",
}


@contained
def add(
    folder: FilePath,
    *,
    roster: FilePath | None = None,
    students: str | Iterable[str] = (),
    redraw: bool = False,
    problems: int | Iterable[int] = (),
    encoding: str | None = None,
    formats: str | Iterable[str] = (),
    large_print: str | Iterable[str] = (),
    progress: OnProgress | None = None,
) -> Built:
    """Give a paper to everyone on `roster` who has none in the built quiz `folder`.

    With `redraw`, replace the papers of those on the roster, or of the `students` with those ids:
    the whole paper, or only the `problems` with those numbers. No other paper changes.
    If the class shares versions, newcomers only join its roster.
    `large_print` has the ids or names of those who need it, whether they are new or not.
    """
    folder = Path(folder)
    Manifest(folder)  # before anything is made in it
    with workroom(folder) as made:
        manifest = Manifest(folder)
        enter(manifest.quiz.scope)
        if manifest.unloaded:
            raise InputError(" ".join(manifest.unloaded))
        numbers = chosen_problems(manifest, problems, redraw)
        people: Roster = {}
        notices: list[str] = []
        if roster or students or redraw or not large_print:
            people, notices = chosen_people(manifest, roster, students, encoding)
            people = needing_papers(manifest, people, redraw)
        everyone = dict.fromkeys([*(entry.student for entry in manifest.entries), *people])
        if not (people or formats) and large_print:
            formats = "pdf"
        recipe = full_recipe(manifest, folder, formats)
        large = in_large_print(large_print, everyone, recipe.formats)
        if not (people or large):
            if not manifest.versions:
                notices.append(OptionNotice("To replace papers, add ", Option("redraw"), "."))
            summary = ["Added nothing: everyone named has a paper."]
            return Built(summary, notices, folder, manifest.recipe.seed, [])
        entries = {entry.student: entry for entry in manifest.entries}
        withdrawn = [entries[student] for student in people if student in entries]
        check_size(len(entries | people), manifest.quiz)
        if manifest.versions:
            if large and not (folder / "instructor" / "large-print").exists():
                versions = [version.student for version in manifest.versions]
                writer = large_versions(manifest.quiz, versions, made)
                write_all([writer], map(manifest.paper, manifest.versions))
            summary = enrol(manifest, people, made, folder)
            summary += where_it_is(large, manifest.quiz, folder)
            return Built(summary, notices, folder, manifest.recipe.seed, list(people))
        ids = dict.fromkeys([*recipe.large_print, *(student.id for student in large)])
        recipe = recipe._replace(large_print=tuple(ids))
        reprinted = [student for student in large if student not in people]

        def papers() -> Iterator[Paper]:
            for student, identity in people.items():
                old = entries.get(student)
                paper = next_paper(manifest, recipe, student, old, numbers)
                entries[student] = new = stored_paper(paper, identity)
                # Grading knows a problem that stayed by its record, whichever release wrote it.
                for place, stored in enumerate(old.problems if old else ()):
                    if place + 1 not in numbers:
                        new.problems[place] = stored
                yield paper
            yield from (manifest.paper(entries[student]) for student in reprinted)

        writers = format_writers(manifest.quiz, [*people, *reprinted], made, recipe)
        notices += write_all(writers, papers(), progress)
        write_records(manifest, recipe, list(entries.values()), withdrawn, made)
        extras = move_in(made, folder, withdrawn)

    verb = "Redrew" if redraw else "Added" if people else "Reprinted"
    owners = list(people or reprinted)
    names = listed((student.label for student in owners), most=5)
    summary = [f"{verb} {counted(len(owners), 'paper')} ({', '.join(recipe.formats)}): {names}."]
    if any((folder / "students").glob("*")):
        summary.append(f"To hand out: their files in {folder / 'students'}")
    summary += where_it_is(large, manifest.quiz, folder)
    if extras.exists():
        summary.append(f"To keep private: {extras}")
    if withdrawn:
        notices.append("Answers to what was redrawn no longer count, so hand out the new papers.")
        unchanged = (n for n in numbers if not manifest.quiz.slots[n - 1].kinds)
        notices += map(UNCHANGED.format, unchanged)
    return Built(summary, notices, folder, recipe.seed, list(people))


def enrol(manifest: Manifest, people: Roster, made: Path, folder: Path) -> list[str]:
    """Put newcomers on the roster of a class that shares versions, with sheets of their own."""
    versions = [version.student for version in manifest.versions]
    if people:
        sheets = SheetWriter(manifest.quiz, versions, made, people)
        write_all([sheets], map(manifest.paper, manifest.versions))
    roster = {entry.student: entry.identity for entry in manifest.entries} | people
    write_records(manifest, manifest.recipe, manifest.versions, [], made, roster)
    extras = move_in(made, folder, [])
    if not people:
        return []
    names = listed((student.label for student in people), most=5)
    return [
        f"Added {counted(len(people), 'student')} to the roster: {names}.",
        f"To hand out: any version in {folder / 'students'}",
        f"To type answers into: {sheet_in(extras)}, or new rows of the class's sheet",
    ]


@contextmanager
def workroom(folder: Path) -> Iterator[Path]:
    """Where the new files are made. There is only one, so two runs cannot undo each other."""
    made = folder / "instructor" / "unfinished"
    try:
        made.mkdir()
    except FileExistsError:
        raise InputError(
            f"{made} shows that papers are being added, or that this was cut short. "
            "If nothing is running, delete that folder and run the same command again."
        ) from None
    try:
        with blaming(folder):
            yield made
    finally:
        shutil.rmtree(made, ignore_errors=True)


def chosen_problems(manifest: Manifest, problems: int | Iterable[int], redraw: bool) -> list[int]:
    every = list(range(1, len(manifest.quiz.slots) + 1))
    numbers = [problems] if isinstance(problems, int | str) else list(problems)
    if numbers and not redraw:
        raise InputError("A problem is named only to replace it. Add ", Option("redraw"), ".")
    for number in numbers:
        if number not in every:
            raise InputError(f"There is no problem {excerpt(number)}. Use 1 to {len(every)}.")
    if redraw and not any(manifest.quiz.slots[number - 1].kinds for number in numbers or every):
        raise InputError("That is the same for every student, so there is nothing to draw again.")
    return numbers or every


def full_recipe(manifest: Manifest, folder: Path, formats: str | Iterable[str]) -> Recipe:
    seed, built, patterns, large_print = manifest.recipe
    seed = seed or random_seed()  # it may have been taken out, to share the manifest
    private = folder / "instructor"
    found = [name for name, sign in SIGNS.items() if any(private.glob(sign))]
    names = chosen_formats(formats or built or found or "html")
    if not patterns:  # version 1
        drawn = zip(manifest.quiz.slots, draw_patterns(manifest.quiz, seed), strict=True)
        patterns = [[in_usual_words(slot, pattern)] for slot, [pattern] in drawn]
    return Recipe(seed, names, patterns, large_print)


def next_paper(
    manifest: Manifest,
    recipe: Recipe,
    student: Student,
    old: StoredPaper | None,
    redrawn: list[int],
) -> Paper:
    if old is None:
        return draw_paper(manifest.quiz, student, recipe)
    others = (number for number in range(1, len(old.problems) + 1) if number not in redrawn)
    kept = {number: manifest.question(old, number).problem for number in others}
    if manifest.changed:
        raise InputError(
            f"This release would not set the other problems of {student.label} as they were. "
            "Replace the whole paper."
        )
    earlier = [*(entry for entry in manifest.replaced if entry.student == student), old]
    with parsing(manifest.path, REMEDY):
        seen = [Givens.from_json(stored["givens"]) for e in earlier for stored in e.problems]
    return draw_paper(manifest.quiz, student, recipe, seen, kept)


def write_records(
    manifest: Manifest,
    recipe: Recipe,
    entries: list[StoredPaper],
    withdrawn: list[StoredPaper],
    made: Path,
    roster: Roster | None = None,
) -> None:
    """The keys and the manifest, for the whole class."""
    students = [entry.student for entry in entries]
    write_all([KeyWriter(manifest.quiz, students, made)], map(manifest.paper, entries))
    built = recipe._replace(formats=manifest.recipe.formats or recipe.formats)
    writer = ManifestWriter(manifest.quiz, roster or {}, made, built)
    writer.replaced = [*manifest.replaced, *withdrawn]
    with writer.cleanup:
        writer.start()
        for entry in entries:
            writer.keep(entry)
        writer.finish()


def move_in(made: Path, folder: Path, withdrawn: list[StoredPaper]) -> Path:
    """Put all the new files in place, or none. Returns the folder for this addition's own files.

    The manifest goes last: until then the quiz grades as before, and a second run draws the same.
    """
    taken = (path.name.removeprefix("added-") for path in folder.glob("instructor/added-*"))
    number = 1 + max((int(name) for name in taken if name.isdecimal()), default=0)
    extras = folder / "instructor" / f"added-{number}"
    personal = [path.relative_to(made) for name in PERSONAL for path in made.glob(f"{name}/*")]
    keys, manifest = list(map(Path, KEYS)), Path("instructor/manifest.json")
    stems = {entry.student.stem for entry in withdrawn}
    outdated = [
        path for name in PERSONAL for path in folder.glob(f"{name}/*") if path.stem in stems
    ]

    with ExitStack() as undo:

        def move(source: Path, target: Path) -> None:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
            undo.callback(target.replace, source)

        undo.callback(remove_if_empty, extras)
        # The first build's print-all.pdf and sheets stay as they are: marks may be typed in them.
        for path in sorted(made.glob("instructor/*.*")):
            if path.relative_to(made) not in (*keys, manifest):
                move(path, extras / path.name)
        for path in sorted({*outdated, *(folder / name for name in personal)}):
            if path.exists():
                move(path, extras / "replaced" / path.relative_to(folder))
        for name in personal:
            move(made / name, folder / name)
        for key in keys:
            if (folder / key).exists():
                move(folder / key, made / f"earlier-{key.name}")
            if (made / key).exists():
                move(made / key, folder / key)
        (made / manifest).replace(folder / manifest)
        undo.pop_all()
    return extras


def remove_if_empty(folder: Path) -> None:
    if folder.exists() and not any(path.is_file() for path in folder.rglob("*")):
        shutil.rmtree(folder)
