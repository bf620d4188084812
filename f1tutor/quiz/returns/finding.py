"""Finding the returned files, in folders and in zips. A zip is read in memory, never unpacked."""

import io
import os
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from f1tutor.errors import InputError, WrongFile
from f1tutor.quiz.files import FilePath, paths_in
from f1tutor.quiz.manifest import manifest_in
from f1tutor.quiz.returns.scripts import Upload
from f1tutor.quiz.returns.submissions import read_own_file
from f1tutor.quiz.returns.uploaders import ClassList, Uploader, upload_in
from f1tutor.saving import contents
from f1tutor.wording import one_line

MAX_MEGABYTES = 50
MAX_FILES = 50_000
MAX_UNPACKED_MEGABYTES = 2_000
MAX_FILES_IN_UPLOAD = 100
# A zip that has one of these is a workbook or another document.
OFFICE_FILES = {"[Content_Types].xml", "xl/workbook.xml", "mimetype"}
UNZIPPING = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class ReturnedFile(NamedTuple):
    name: str  # its path, which runs on into any zip that holds it
    is_named: bool = False  # by the instructor, rather than found in a folder or a zip
    is_chosen: bool = False  # named again, to make it count
    uploader: Uploader | None = None
    upload: Upload | None = None
    is_swept: bool = False  # named along with all else in its folder

    @property
    def folder(self) -> Path:
        return Path(self.name).absolute().parent


class Opened(NamedTuple):
    file: ReturnedFile
    data: bytes = b""
    fault: InputError | None = None  # why there is no data


class Pile:
    """The files to grade, once each in the order named, less the results that we wrote."""

    def __init__(self, answers: FilePath | Iterable[FilePath], ours: Iterable[Path]) -> None:
        skipped = {path.resolve() for path in ours}
        files: dict[str, Path] = {}
        self.named: set[str] = set()
        self.chosen: set[str] = set()
        self.unmet: dict[str, Path] = {}  # chosen in a zip, and not yet seen there
        self.unpacked = 0
        for given in paths_in(answers):
            key = file_key(given)
            if key in files:
                self.chosen.add(key)
                files[key] = files.pop(key)  # of two sheets, the last named counts
            elif any(file_key(parent) in files for parent in given.parents):
                self.chosen.add(key)
                self.unmet[key] = given
            elif given.is_dir():
                files |= {file_key(path): path for path in files_in(given, skipped)}
            elif given.exists():
                self.named.add(key)
                files[key] = given
            else:
                raise InputError(f"{given} does not exist. Check the path.")
        self.paths = list(files.values())
        self.swept = swept_up([path for key, path in files.items() if key in self.named])

    def opened(self, students: ClassList) -> Iterator[Opened]:
        """Each file in turn, with a zip's files in place of the zip."""
        files = [self.described(str(path), path.absolute().parts) for path in self.paths]
        are_many = len({file.uploader for file in files if file.uploader}) > 1
        for path, file in zip(self.paths, files, strict=True):
            # The instructor's own marks_2027_1_4.csv has the shape of a name from Canvas.
            is_lone = file.is_named and not are_many
            if is_lone and (uploader := file.uploader) and uploader.lms == "canvas":
                file = file if students.named_by(uploader) else ReturnedFile(*file[:3])
            try:
                if is_archive(path):
                    yield from self.unzipped(file, path)
                else:
                    yield Opened(file, contents(path, MAX_MEGABYTES * (4 if file.is_named else 1)))
            except InputError as error:
                yield Opened(file, fault=error)
        for given in self.unmet.values():
            raise InputError(f"{given} is not in that zip. Check the path.")

    def described(self, name: str, parts: Iterable[str]) -> ReturnedFile:
        key = file_key(name)
        self.unmet.pop(key, None)
        *folders, last = parts
        is_chosen = key in self.chosen
        uploader, upload = upload_in(folders, last) or (None, None)
        is_swept = key in self.swept and not is_chosen
        return ReturnedFile(
            name, is_chosen or key in self.named, is_chosen, uploader, upload, is_swept
        )

    def unzipped(self, outer: ReturnedFile, source: Path | io.BytesIO) -> Iterator[Opened]:
        with zipfile.ZipFile(source) as archive:
            members = members_of(archive)
            self.check_size(outer, members)
            for member, name in members.items():
                file = self.described(f"{outer.name}/{name}", name.split("/"))
                file = file._replace(is_named=file.is_chosen)  # it may call itself ../marks.csv
                if outer.uploader:
                    file = file._replace(uploader=outer.uploader, upload=outer.upload)
                try:
                    data = unzip(archive, member, file.name)
                    if isinstance(source, Path) and is_archive(inner := io.BytesIO(data)):
                        yield from self.unzipped(file, inner)
                    else:
                        yield Opened(file, data)
                except InputError as error:
                    yield Opened(file, fault=error)

    def check_size(self, file: ReturnedFile, members: Collection[zipfile.ZipInfo]) -> None:
        """By the sizes that the zip states, which reading never goes beyond."""
        size = sum(x.file_size for x in members if x.file_size <= MAX_MEGABYTES * 10**6)
        if file.uploader and (len(members) > MAX_FILES_IN_UPLOAD or size > MAX_MEGABYTES * 10**6):
            limits = f"{MAX_FILES_IN_UPLOAD} files or {MAX_MEGABYTES} MB"
            raise InputError(f"{file.name} holds over {limits}. Ask for the answers alone.")
        if len(members) > MAX_FILES or self.unpacked + size > MAX_UNPACKED_MEGABYTES * 10**6:
            raise InputError(
                f"{file.name} holds over {MAX_FILES:,} files, or takes the zips past "
                f"{MAX_UNPACKED_MEGABYTES:,} MB. Unpack it, and name the folder."
            )
        self.unpacked += size


def file_key(path: FilePath) -> str:
    """The same however the path is written, even as a notice prints it."""
    return one_line(os.path.realpath(path))


def is_archive(source: Path | io.BytesIO) -> bool:
    with suppress(*UNZIPPING), zipfile.ZipFile(source) as archive:
        return OFFICE_FILES.isdisjoint(archive.namelist())
    return False


def members_of(archive: zipfile.ZipFile) -> dict[zipfile.ZipInfo, str]:
    names = {x: member_name(x) for x in archive.infolist() if not x.is_dir()}
    return {x: name for x, name in names.items() if not any(map(is_clutter, name.split("/")))}


def member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    with suppress(UnicodeError):  # many programs write UTF-8 without the flag that says so
        return name.encode("cp437").decode()
    return name


def unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes:
    if member.file_size > MAX_MEGABYTES * 10**6:
        raise WrongFile(f"{name} is over {MAX_MEGABYTES} MB, which is too large for answers.")
    # Python unpacks the other methods in one piece, whatever size is asked for.
    if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        with suppress(*UNZIPPING), archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    raise InputError(f"{name} is damaged, locked or unusually packed. Unpack the zip yourself.")


def swept_up(named: Collection[Path]) -> set[str]:
    """The files that were named with the whole of their folder, as `returned/*` names them."""
    keys, swept = set(map(file_key, named)), set()
    for folder in {path.parent for path in named}:
        inside = {file_key(x) for x in folder.glob("*") if x.is_file() and not is_clutter(x.name)}
        if len(inside) > 1 and inside <= keys:
            swept |= inside
    return swept


def files_in(given: Path, skipped: Collection[Path]) -> list[Path]:
    found: list[Path] = []
    for root, folders, names in os.walk(given):
        here = Path(root)
        if here.resolve() in skipped:
            folders.clear()
            continue
        if "manifest.json" in names and "key.csv" in names:  # the instructor's own files
            folders.clear()
            names = [name for name in names if name.startswith(("answer-sheet", "responses"))]
        if here != given and here.name == "students" and manifest_in(here.parent).is_file():
            names = [name for name in names if not is_unanswered_handout(here / name)]
        folders[:] = [name for name in folders if not is_clutter(name)]
        paths = (here / name for name in names if not is_clutter(name))
        found += [path for path in paths if path.is_file() and path.resolve() not in skipped]
        if len(found) > MAX_FILES:
            raise InputError(f"{given} holds over {MAX_FILES:,} files. Name the answers' folder.")
    return sorted(found)


def is_unanswered_handout(path: Path) -> bool:
    """Whether the file is as we built it, and would give 0 to one who handed nothing in."""
    if path.suffix == ".ipynb":
        with suppress(InputError):
            answers = read_own_file(path.name, contents(path, MAX_MEGABYTES)).answers
            return not any(answer.text for answer in answers)
    return path.suffix in (".pdf", ".html", ".md")


def is_clutter(name: str) -> bool:
    """Checkpoints, lock files and the like."""
    is_hidden = name.startswith((".", "~$")) and name not in (".", "..")
    return is_hidden or name in ("__MACOSX", "Thumbs.db", "desktop.ini")
