"""Reading and writing whole files, with the limits and version checks that they share."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from f1tutor.errors import InputError, excerpt
from f1tutor.marking.choices import as_number
from f1tutor.saving import blaming, contents

FilePath: TypeAlias = str | os.PathLike[str]
UNFINISHED = "unfinished-f1tutor-"


def paths_in(given: FilePath | Iterable[FilePath]) -> list[Path]:
    return [*map(Path, [given] if isinstance(given, str | os.PathLike) else given)]


@contextmanager
def parsing(path: FilePath, remedy: str, fault: type[InputError] = InputError) -> Iterator[None]:
    """Stored JSON of the wrong shape fails in many ways, and each means the same to its owner."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise fault(f"{path} is damaged or cut off. {remedy}") from None


def read_json(path: Path, megabytes: int) -> Any:
    return json.loads(contents(path, megabytes))


def check_version(path: FilePath, found: object, newest: int) -> None:
    if as_number(str(found)) not in range(1, newest + 1):
        raise InputError(
            f"{path} is in format {excerpt(found)}, and this f1tutor reads up to {newest}. "
            "It may come from a newer release: upgrade f1tutor."
        )


def write_text(path: Path, text: str) -> None:
    """For a scratch folder. A student's text may hold half of a surrogate pair."""
    path.write_bytes(text.encode(errors="replace"))


def make_folder_for(path: Path) -> None:
    with blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)


def nearest_folder(target: Path) -> Path:
    return target if target.is_dir() else next(filter(Path.exists, target.parents))


def unfinished_notices(target: Path) -> list[str]:
    return [
        f"{path} is from a run that was killed, or is still going. It may hold keys: delete it."
        for path in sorted(nearest_folder(target).glob(f"{UNFINISHED}*"))
    ]


@contextmanager
def scratch_beside(target: Path) -> Iterator[Path]:
    """A folder on the target's disk, so that finished work moves into place in one step.

    It is in plain view, as a kill that nothing can catch leaves it behind with keys in it.
    """
    nearest = nearest_folder(target)
    scratch = nearest / f"{UNFINISHED}{os.urandom(4).hex()}"
    try:
        # Only its owner can read what a kill leaves. On Windows, though, that mode would pass
        # to the files, and stay with them when they move out.
        scratch.mkdir(mode=0o700 if os.name == "posix" else 0o777)
    except OSError as error:
        raise InputError(f"Cannot write in {nearest}: {str(error.strerror).lower()}.") from None
    try:
        with blaming(target):
            yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
