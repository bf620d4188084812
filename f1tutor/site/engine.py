"""Python for the browser: Pyodide, the standard library and the package, as a few small packs.

A pack is a list of files in xz, so it is as small on a host that compresses nothing. Node runs
Pyodide once here, since only that Python can write its own bytecode.
"""

import json
import lzma
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeAlias

from f1tutor.errors import InputError
from f1tutor.site.downloads import (
    NUMPY,
    PYODIDE,
    PYTHON,
    XZ_DECODER,
    node_program,
    npm_files,
    unzipped,
    wheel_files,
)
from f1tutor.site.trimming import trimmed

FileTree: TypeAlias = dict[str, bytes]

PACKAGE = Path(__file__).parents[1]
LIBRARY = f"lib/python{PYTHON}"
INSTALLED = f"{LIBRARY}/site-packages"
EFFORT = 4  # of xz, from 0 to 9. More takes longer, and saves little
# Pure Python, so the installed copies serve.
DEPENDENCIES = ("jinja2", "markupsafe", "fsrs", "typing_extensions", "platformdirs", "leather")
ENTRY, LOADER, BINARY = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
WORKER = PACKAGE / "site" / "assets" / "worker"
NOT_FOR_BROWSER = re.compile(
    r"(cli|quiz|widgets|notebooks|solutions)/|course\.py|site/(?!runtime/|__init__)|.*__pycache__"
)
NOT_PORTABLE = re.compile(r"^\.\./|\.dist-info/|\.(pyc|pyi|so|pyd|c)$")
# The parts that `import numpy` loads, and numpy.ma, which its functions import when they run.
NUMPY_IN_USE = re.compile(
    r"(?!.*(/tests/|_tests\.|conftest|testutils|recfunctions|mrecords|_simd|lapack_lite))"
    r"numpy/((_core|_typing|_utils|lib|linalg|ma|matrixlib|strings|typing)/)?[^/]+\.(py|so)$"
)
IMPORT = re.compile(rb"^[ \t]*(?:from (\w+)[\w.]* import|import ([\w., ]+))", re.MULTILINE)
# Python imports these by itself.
UNSEEN = ("encodings", "pyodide", "_pyodide", "site", "_strptime", "_pylong", "_sysconfigdata")
# The library names these only for networks, processes, tests, code pages, and to stand in for C.
UNUSED = re.compile(
    r"_py(datetime|decimal|io|repl)|argparse|configparser|doctest|email|ftplib|http|multiprocessing"
    r"|optparse|pdb|pickletools|plistlib|pydoc|smtplib|socketserver|tarfile|tracemalloc|unittest"
    r"|asyncio/(windows|proactor|tools|__main__)|concurrent/(interp|futures/(process|interp))"
    r"|importlib/metadata|logging/(config|handlers)|urllib/(request|robot)|xml/(dom|sax)"
    r"|encodings/(?!__init__|aliases|ascii|latin_1|utf_|cp437|cp1252|unicode_escape|raw_unicode)"
)


class Engine(NamedTuple):
    packs: dict[str, bytes]
    decoder: bytes  # a script, which defines self["xz-decompress"]
    report: dict[str, Any]  # from `runtime.prepare`
    licences: dict[str, str]


def build_engine(settings: Mapping[str, Any], own: FileTree) -> Engine:
    """`own` has the files that the settings name."""
    _, node = node_program("npm"), node_program("node")  # before anything is downloaded
    with ThreadPoolExecutor() as pool:
        wheel = pool.submit(wheel_files, NUMPY)
        [pyodide, xz], numpy = npm_files(PYODIDE, XZ_DECODER), wheel.result()
        lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
        numerical = {path: x for path, x in numpy.items() if NUMPY_IN_USE.match(path)}
        scripts = pyodide[ENTRY], *files_in(WORKER).values()
        compiled = (content for path, content in numerical.items() if path.endswith(".so"))
        smaller = trimmed(pyodide[LOADER], pyodide[BINARY], scripts, compiled)
        pyodide[LOADER], pyodide[BINARY] = smaller
        programs = {name: pyodide[name] for name in (ENTRY, LOADER, BINARY)}
        core = pool.submit(packed, programs | {"lock.json": json.dumps(lock).encode()})
        installed = package_files() | dependency_files()
        importers = installed | numerical | own
        library = needed_of(unzipped(pyodide["python_stdlib.zip"]), importers)
        sources = under(LIBRARY, library) | under(INSTALLED, installed | numerical)
        sources |= under("site", own | {"settings.json": json.dumps(settings).encode()})
        files, report = prepared(node, pyodide, sources)
        later = {x: files.pop(x) for x in list(files) if x.startswith(f"{INSTALLED}/numpy/")}
        python, numpy_pack = pool.map(packed, (files, later))
    packs = {"pyodide": core.result(), "python": python, "numpy": numpy_pack}
    decoder = b"(function () {\n%s\n}).call(self);\n" % xz["dist/package/xz-decompress.min.js"]
    return Engine(packs, decoder, report, licences(numpy))


def under(folder: str, files: FileTree) -> FileTree:
    return {f"{folder}/{path}": content for path, content in files.items()}


def files_in(folder: Path) -> FileTree:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def package_files() -> FileTree:
    files = {path: x for path, x in files_in(PACKAGE).items() if not NOT_FOR_BROWSER.match(path)}
    return under("f1tutor", files) | {"fastnumbers.py": files["site/runtime/plain_numbers.py"]}


def dependency_files() -> FileTree:
    paths = (path for name in DEPENDENCIES for path in distribution(name).files or ())
    wanted = (path for path in paths if not NOT_PORTABLE.search(path.as_posix()))
    files = {path.as_posix(): path.read_binary() for path in wanted}
    return files | {"leather/testcase.py": b"LeatherTestCase = None"}  # or it would load unittest


def licences(numpy: FileTree) -> dict[str, str]:
    """The terms of each package in the packs, by its name and version."""
    texts = {}
    for found in map(distribution, ("f1tutor", *DEPENDENCIES)):
        paths = (path for path in found.files or () if path.name.startswith(("LICENSE", "COPYING")))
        texts[f"{found.name} {found.version}"] = "\n".join(x.read_text("utf-8") for x in paths)
    for home in (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))):
        for path in home.glob("LICENSE.txt"):
            texts["Python"] = path.read_text("utf-8")
    terms = (text for path, text in numpy.items() if ".dist-info/licenses/" in path)
    return texts | {f"numpy {NUMPY.version}": b"\n".join(terms).decode(errors="replace")}


def needed_of(library: FileTree, importers: FileTree) -> FileTree:
    """The standard library's modules that these files import, at any remove and in any function."""
    modules: dict[str, FileTree] = {}
    for path, content in library.items():
        if not UNUSED.match(path):
            modules.setdefault(re.split(r"[./]|__emscripten", path)[0], {})[path] = content
    wanted = {*UNSEEN, *imported(importers.values())}
    kept: FileTree = {}
    while wanted:
        files = modules.pop(wanted.pop(), {})
        kept |= files
        wanted |= imported(files.values())
    return kept


def imported(sources: Iterable[bytes]) -> set[str]:
    statements = (found for source in sources for found in IMPORT.findall(source))
    names = (name for module, listed in statements for name in (module + listed).split(b","))
    return {re.split(r"\W", name.decode().strip())[0] for name in names}


def prepared(node: str, pyodide: FileTree, sources: FileTree) -> tuple[FileTree, dict[str, Any]]:
    """The files as `runtime.prepare` leaves them, and its report."""
    runtime = PACKAGE / "site" / "runtime"
    with TemporaryDirectory() as name:
        folder = Path(name)
        for path, content in (under("pyodide", pyodide) | under("root", sources)).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        command = [node, str(runtime / "prepare.mjs"), name, str(runtime / "prepare.py")]
        run = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if run.returncode:
            cause = ["Node stopped", *run.stderr.strip().splitlines()][-1][:400]
            raise InputError(
                f"The tutor failed in the browser's Python, so no site was built: {cause}"
            )
        return files_in(folder / "root"), json.loads((folder / "report.json").read_bytes())


def packed(files: FileTree) -> bytes:
    """A line of JSON that gives each file's path and size, and then their contents."""
    index = json.dumps([[path, len(content)] for path, content in files.items()])
    content = b"".join([index.encode(), b"\n", *files.values()])
    return lzma.compress(content, check=lzma.CHECK_CRC32, preset=EFFORT)
