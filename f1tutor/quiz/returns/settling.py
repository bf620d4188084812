"""Which of one student's answers count. Where that cannot be known, the student is held."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from fractions import Fraction

from f1tutor.quiz.manifest import StoredPaper
from f1tutor.quiz.returns.placing import Entered, Place, Placed, called, places
from f1tutor.quiz.returns.scripts import Script, Upload
from f1tutor.wording import listed

ADD_ITS_NAME = "add its name after the other files to grade"
MAKE_ONE_COUNT = f"To make one count, {ADD_ITS_NAME}, even if it is among them."
NEVER = datetime.min.replace(tzinfo=UTC)
SAY_CHECKED = "put yes in the column 'checked' on one of this student's rows"


class Held(Exception):
    """Why a student gets no grade, and what the instructor can do about it."""


def settle(
    papers: list[StoredPaper], own: list[Placed], sheets: list[Placed]
) -> dict[Place, Placed]:
    """The source of each answer that counts. `papers` ends with the student's present one."""
    present = papers[-1]
    own = [x for x in own if x.file.is_chosen] or own
    sources: dict[Place, Placed] = {}
    for paper in papers:
        saves = agreed([x for x in own if x.paper.code == paper.code])
        saves = {at: x for at, x in saves.items() if still_asks(present, paper, at)}
        redone = {number for number, _ in saves}
        sources = {at: x for at, x in sources.items() if at[0] not in redone} | saves
    for sheet in sheets:
        check_rows(sheet, papers)
        for place, entry in sheet.filled.items():
            if still_asks(present, sheet.paper, place):
                check_may_replace(sheet, sources.get(place), place, entry)
                sources[place] = sheet
    check_complete(present, own, sheets)
    return sources


def script_from(sources: dict[Place, Placed], upload: Upload | None) -> Script:
    sheets = {source.file.name for source in sources.values() if source.submission.is_sheet}
    script = Script({}, {}, upload, {source.file.name for source in sources.values()}, sheets)
    for (number, part), source in sources.items():
        entry = source.entered[number, part]
        if isinstance(entry, Fraction):
            script.points.setdefault(number, {})[part] = entry
        else:
            script.typed.setdefault(number, {})[part] = entry
    return script


def still_asks(present: StoredPaper, paper: StoredPaper, place: Place) -> bool:
    index = place[0] - 1
    return paper is present or paper.problems[index] == present.problems[index]


def agreed(saves: list[Placed]) -> dict[Place, Placed]:
    """The latest answers to one paper. Of several authors, one must repeat all the others."""
    by_author = defaultdict(list)
    for save in saves:
        if save.filled:
            by_author[save.author].append(save)
    fullest, *others = sorted(map(latest, by_author.values()), key=len, reverse=True) or [{}]
    for other in others:
        both = [*fullest.values(), *other.values()]
        is_repeated = answers_in(other).items() <= answers_in(fullest).items()
        # Nobody's upload is added to by a file that is not theirs.
        is_added_to = len(other) < len(fullest) and any(x.file.uploader for x in other.values())
        if is_added_to or not is_repeated:
            raise Held(
                f"{names_of(both)} answer this paper differently, and may be by different people. "
                + MAKE_ONE_COUNT
            )
    return fullest


def latest(saves: list[Placed]) -> dict[Place, Placed]:
    """Each problem as it stands in the last save that answers any of it."""
    sources: dict[Place, Placed] = {}
    for number in sorted({number for save in saves for number, _ in save.filled}):
        answering = [(x, {at: x for at in x.filled if at[0] == number}) for x in saves]
        answering = [(save, parts) for save, parts in answering if parts]
        times = [time for save, _ in answering if (time := save.submission.saved)]
        last = (None, max(times, default=None))
        standing = [parts for save, parts in answering if save.submission.saved in last]
        if any(answers_in(parts) != answers_in(standing[0]) for parts in standing):
            names = names_of(save for parts in standing for save in parts.values())
            raise Held(f"{names} differ, and do not say which was saved last. {MAKE_ONE_COUNT}")
        # Another browser starts empty, so a box that is blank there was not cleared.
        by_browser: dict[str, dict[Place, Placed]] = {}
        for save, parts in sorted(answering, key=lambda x: x[0].submission.saved or NEVER):
            by_browser.pop(save.submission.browser, None)
            by_browser[save.submission.browser] = parts
        for parts in by_browser.values():
            sources |= parts
        sources |= standing[0]
    return sources


def answers_in(sources: dict[Place, Placed]) -> Entered:
    return {place: source.entered[place] for place, source in sources.items()}


def names_of(some: Iterable[Placed]) -> str:
    return listed(dict.fromkeys(f'"{placed.file.name}"' for placed in some), most=4)


def check_rows(sheet: Placed, papers: list[StoredPaper]) -> None:
    name = sheet.file.name
    if sheet.faults:
        raise Held(f"{name} {sheet.faults[0]} Mend this student's rows, and grade again.")
    if not sheet.file.is_named and any(isinstance(x, Fraction) for x in sheet.entered.values()):
        raise Held(f'"{name}" gives points. If it is a marker\'s sheet, {ADD_ITS_NAME}.')
    redrawn = [at for at in sheet.filled if not all(still_asks(papers[-1], x, at) for x in papers)]
    is_answered = any(isinstance(sheet.entered[place], str) for place in redrawn)
    if is_answered and not (sheet.submission.code or sheet.submission.is_checked):
        raise Held(
            f"{name} has no paper code, and this student has had more than one paper. Put the "
            "code from their script in the column 'paper'."
        )


def check_may_replace(
    sheet: Placed, earlier: Placed | None, place: Place, entry: str | Fraction
) -> None:
    """A named sheet corrects any file before it. Nothing orders tabs, or sheets in a folder."""
    if earlier is None or earlier.entered[place] == entry:
        return
    if earlier.file == sheet.file:
        raise Held(f"{sheet.file.name} has different answers to {called([place])}. Keep one.")
    if not sheet.file.is_named:
        raise Held(f"{names_of([earlier, sheet])} differ on {called([place])}. {MAKE_ONE_COUNT}")


def check_complete(present: StoredPaper, own: list[Placed], sheets: list[Placed]) -> None:
    """A part that no file mentions may have been lost, so it is not taken to be blank."""
    covered: set[Place] = set()
    for placed in (*own, *sheets):
        is_whole = placed.submission.is_checked or not placed.submission.is_sheet
        told = places(placed.paper) if is_whole else placed.entered
        covered.update(place for place in told if still_asks(present, placed.paper, place))
    lacking = [place for place in places(present) if place not in covered]
    if not lacking:
        return
    if old := [x for x in (*own, *sheets) if not still_asks(present, x.paper, lacking[0])]:
        problems = listed(dict.fromkeys(f"problem {number}" for number, _ in lacking), most=3)
        raise Held(
            f"{names_of(old)} answers the paper {old[0].paper.code}, from before you redrew "
            f"{problems}. Add their answers to the new paper, or mark the old one "
            "yourself and give its points in an answer sheet, with no paper code."
        )
    raise Held(
        f"There is no row for {called(lacking)} in {names_of(sheets)}. Add the lost rows or, if "
        f"those parts were left blank, {SAY_CHECKED}."
    )
