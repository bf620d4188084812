"""Whole files: reading one up to a limit, and writing one that appears whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from f1tutor.errors import InputError, Option, WrongFile


def contents(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(megabytes * 10**6 + 1)
    except OSError as error:
        raise WrongFile(f"{path} cannot be read: {str(error.strerror).lower()}.") from None
    if len(data) > megabytes * 10**6:
        raise WrongFile(
            f"{path} is over {megabytes} MB, which is too large for a file of its kind."
        )
    return data


def check_vacant(path: Path | None, force: bool) -> None:
    """For every file that the user names, before any of the work is done."""
    if path and path.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
    if path and path.exists() and not force:
        remedy = ["Give another name, or add ", Option("force", is_switch=True), " to replace it."]
        raise InputError(f"{path} already exists. ", *remedy)


def unused_name(folder: Path) -> Path:
    """A hidden name for unfinished work. `tempfile` would make what goes there owner-only."""
    return folder / f".f1tutor-{os.urandom(6).hex()}"


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """A full disk's error names no file, and others name a draft. Make them name this one."""
    try:
        yield
    except OSError as error:
        named = OSError(error.errno, error.strerror or str(error), str(path))
        # What a notebook shows in place of a traceback. A class of ours could not also be a
        # PermissionError, or whichever the number calls for.
        vars(named)["_render_traceback_"] = [f"{type(named).__name__}: {named}"].copy
        raise named from error


def write_whole(path: Path, content: bytes) -> None:
    """If this fails, whatever was at `path` is still there. The OSError then names `path`."""
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = unused_name(target.parent)
    try:
        with blaming(path):
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    finally:
        if os.path.lexists(draft):
            draft.unlink()
