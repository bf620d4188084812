"""Settling a class: who has a script, who is held, and what the instructor is told of it."""

from collections import defaultdict
from collections.abc import Iterable

from f1tutor.quiz.manifest import Manifest
from f1tutor.quiz.papers import Student
from f1tutor.quiz.returns.finding import Pile
from f1tutor.quiz.returns.mismatch import mistyped
from f1tutor.quiz.returns.notices import Mention, roll, told
from f1tutor.quiz.returns.placing import Place, Placed, called, places
from f1tutor.quiz.returns.screening import Refusal, Screening
from f1tutor.quiz.returns.scripts import Notice, Returns, Script, Upload
from f1tutor.quiz.returns.settling import (
    ADD_ITS_NAME,
    Held,
    names_of,
    script_from,
    settle,
)
from f1tutor.quiz.returns.uploaders import Uploader

ASK_OR_TYPE = "Ask for their saved answers, or type their answers or points into an answer sheet."


def take_in(manifest: Manifest, pile: Pile, encoding: str | None = None) -> Returns:
    """Read the returned files, and settle what counts for each student."""
    intake = Intake(manifest, Screening(manifest, pile, encoding))
    intake.settle_class()
    intake.hold_refused()
    intake.hold_mistyped()
    intake.hold_uploaders()
    unknown = intake.files.uploads.keys() - intake.files.uploaders.keys()
    unknown -= {placed.file.uploader for placed in intake.files.placed if placed.file.uploader}
    has_strays = any(not intake.files.class_list.named_by(uploader) for uploader in unknown)
    has_strays |= bool(intake.files.responses.strays)
    return Returns(intake.scripts, intake.held, intake.notices(), has_strays)


class Intake:
    def __init__(self, manifest: Manifest, files: Screening) -> None:
        self.manifest, self.files = manifest, files
        self.sources: dict[Student, dict[Place, Placed]] = {}
        self.scripts: dict[Student, Script] = {}
        self.held = dict(files.uncorrected)
        self.remarks = list(files.remarks)  # on files that do count
        self.duplicates: list[Mention] = []
        self.unconfirmed = dict(files.responses.unconfirmed)

    def settle_class(self) -> None:
        returned, papers, uploaders = defaultdict(list), defaultdict(list), defaultdict(list)
        for placed in self.files.placed:
            returned[placed.paper.student].append(placed)
        for paper in (*self.manifest.replaced, *self.manifest.entries):
            papers[paper.student].append(paper)
        for uploader, student in self.files.uploaders.items():
            uploaders[student].append(uploader)
        refused = defaultdict(list)
        for refusal in self.files.refusals:
            refused[self.files.sender(refusal.file) or refusal.owner].append(refusal)
        for student, *_ in self.manifest.entries:
            own = [x for x in returned[student] if not x.submission.is_sheet]
            sheets = self.usable_sheets(returned[student], has_own=bool(own))
            try:
                if (own or sheets) and student not in self.held:
                    sources = settle(papers[student], own, sheets)
                    check_nothing_unread(own, sources, refused[student])
                    self.sources[student] = sources
                    upload = self.upload_of(sources.values(), uploaders[student])
                    self.scripts[student] = script_from(sources, upload)
                    self.remark_on(student, own, sheets)
            except Held as reason:
                self.held[student] = str(reason)

    def hold_refused(self) -> None:
        """Hold those who have only refused files, for a reason about their own paper if any."""
        senders = [self.files.sender(x.file) for x in self.files.refusals]
        owners = [x.owner or sender for x, sender in zip(self.files.refusals, senders, strict=True)]
        for student, refusal in zip([*owners, *senders], self.files.refusals * 2, strict=True):
            if student and student not in self.scripts:
                self.held.setdefault(student, with_remedy(refusal))
        # An uploader who shares a name may be any of its bearers who has handed in nothing else.
        for refusal in self.files.refusals:
            uploader = refusal.file.uploader
            if uploader and uploader not in self.files.uploaders:
                for student in sorted(self.files.class_list.named_by(uploader) - {*self.scripts}):
                    doubt = f"An upload by {uploader.label} may be theirs."
                    self.held.setdefault(student, f"{doubt} {with_remedy(refusal)}")

    def hold_uploaders(self) -> None:
        """Something came in from them, even if all of it now counts for others."""
        for student in self.files.uploaders.values():
            if student not in self.scripts:
                self.held.setdefault(student, f"Their upload has no paper of theirs. {ASK_OR_TYPE}")

    def hold_mistyped(self) -> None:
        """A script that rests on a marker's typing alone may not be the one that was written."""
        typed = {
            student: sources
            for student, sources in self.sources.items()
            if sources and all(source.submission.is_sheet for source in sources.values())
        }
        doubts, unconfirmed = mistyped(self.manifest, typed)
        self.unconfirmed |= unconfirmed
        for student, reason in doubts.items():
            del self.scripts[student]
            self.held[student] = reason

    def usable_sheets(self, returned: list[Placed], has_own: bool) -> list[Placed]:
        """One student's rows in sheets, with those last that may correct the others."""
        sheets = sorted(
            (x for x in returned if x.submission.is_sheet),
            key=lambda x: (x.file.is_named, x.file not in self.files.responses.files),
        )
        filled = [sheet for sheet in sheets if not sheet.submission.is_blank]
        if has_own:
            for file in (sheet.file for sheet in filled if not sheet.file.is_named):
                self.files.refuse(
                    file,
                    f'"{file.name}" is a sheet that you did not name, so it changes no answers '
                    f"that students handed in. If it is a marker's, {ADD_ITS_NAME}.",
                )
            return [sheet for sheet in filled if sheet.file.is_named]
        # Empty rows say that parts were left blank, unless they are another marker's spare copy.
        typed_in = {place for sheet in filled for place in sheet.entered}
        blank = [x for x in sheets if x.submission.is_blank and typed_in.isdisjoint(x.entered)]
        return [*blank, *filled] if filled else []

    def upload_of(self, sources: Iterable[Placed], theirs: list[Uploader]) -> Upload | None:
        """The upload that feedback should go to, which must be known to be the student's own."""
        for file in (source.file for source in sources):
            if file.uploader in theirs:
                return file.upload
        return self.files.uploads[theirs[0]] if len(theirs) == 1 else None

    def remark_on(self, student: Student, own: list[Placed], sheets: list[Placed]) -> None:
        sources, label = self.sources[student], student.label
        counting = {source.file for source in sources.values()}
        for file, _, paper, entered, faults in (x for x in own if x.file in counting):
            if lost := [place for place in places(paper) if place not in entered]:
                faults = [*faults, f"has lost the lines for {called(lost)}."]
            self.remarks += [Mention(file.name, f"{file.name} {fault}") for fault in faults]
        overruled = [
            placed.file.name
            for placed in (*own, *sheets)
            if any(
                at not in sources or sources[at].entered[at] != x for at, x in placed.filled.items()
            )
        ]
        if overruled:
            used = ", ".join(sorted(f.name for f in counting if f.name not in overruled))
            sentence = f"for {label}, {used or 'another file'} overrules {', '.join(overruled)}."
            self.duplicates.append(Mention(label, sentence))
        elif shorter := added_to(own, sources):
            sentence = (
                f"for {label}, {names_of(sources.values())} counts, as it repeats and adds to "
                f"{names_of(shorter)}. Nothing shows that one person made them."
            )
            self.duplicates.append(Mention(label, sentence))

    def unconfirmed_notices(self) -> list[Notice]:
        findings = {x.label: why for x, why in self.unconfirmed.items() if x in self.scripts}
        sign = "version" if self.manifest.versions else "name"
        heading = f"Graded, but check the {sign} on the script, as the letters do not confirm it"
        cases = tuple(f"{label}: {why}" for label, why in findings.items())
        return [notice._replace(cases=cases) for notice in roll(heading, list(findings))]

    def notices(self) -> list[Notice]:
        """What to look into, with what may change a grade first."""
        students = [paper.student for paper in self.manifest.entries]
        held = [Mention(x.label, f"{x.label}. {self.held[x]}") for x in students if x in self.held]
        reasons = "\n".join(self.held.values())
        # A student's paper, or a sheet that was named, matters more than a photo or a PDF.
        refusals = sorted(self.files.refusals, key=lambda x: not (x.owner or x.file.is_named))
        refused = [x.mention for x in refusals if x.mention.sentence not in reasons]
        uploads = {x: script.upload for x, script in self.scripts.items() if script.upload}
        late = [x.label for x, upload in uploads.items() if upload.is_late]
        unchecked = [
            f"{uploader.label} as {student.label}"
            for uploader, student in self.files.uploaders.items()
            if student in self.scripts and len(self.files.class_list.named_by(uploader)) != 1
        ]
        blank = [x.label for x in self.scripts if not self.sources[x]]
        missing = [x.label for x in students if x not in self.scripts and x not in self.held]
        if (quiz := self.manifest.quiz).is_all_written:
            missing = []  # their marks may yet show that they answered on paper
        given = " for all that is not written" * any(slot.is_written for slot in quiz.slots)
        return [
            *in_section(told("Held", held)),
            *told("Not graded", refused),
            *in_section(roll("Late, with no penalty unless you give one", late)),
            *roll(f"Answered nothing, so given 0{given}", blank),
            *self.unconfirmed_notices(),
            *told("Note", self.remarks),
            *told("Duplicate answers", self.duplicates),
            *roll("Matched by paper code, as the name does not settle it", unchecked),
            *in_section(roll("Missing, so left without a grade", missing if self.scripts else [])),
        ]


def with_remedy(refusal: Refusal) -> str:
    sentence = refusal.mention.sentence
    return sentence if refusal.has_remedy else f"{sentence} {ASK_OR_TYPE}"


def added_to(own: list[Placed], sources: dict[Place, Placed]) -> list[Placed]:
    """Files with fewer answers than those that count, which may be by someone else."""
    counting = [source for source in sources.values() if not source.submission.is_sheet]
    authors = {source.author for source in counting}
    return [x for x in own if x.author not in authors and 0 < len(x.filled) < len(counting)]


def check_nothing_unread(
    own: list[Placed], sources: dict[Place, Placed], refusals: list[Refusal]
) -> None:
    """A damaged file may be their last save, and any file may hold what a blank one lacks."""
    is_marked = bool(sources) and all(x.submission.is_sheet for x in sources.values())
    unread = [x.mention.sentence for x in refusals if x.is_damaged or not sources]
    if own and unread and not is_marked and not any(x.file.is_chosen for x in own):
        raise Held(
            f"{unread[0]} It may hold answers that are not in {names_of(own)}. To grade a file "
            f"that can be read all the same, {ADD_ITS_NAME}."
        )


def in_section(notices: list[Notice]) -> list[Notice]:
    return [notice._replace(has_section=True) for notice in notices]
