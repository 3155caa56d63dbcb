"""`python run.py` opens the dashboard, and `python run.py test` runs the tests. Either sets up .venv first."""

import os
import subprocess
import sys
import venv
from pathlib import Path

HOME = Path(__file__).resolve().parent
ENVIRONMENT = HOME / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 14)  # clevercsv has no wheel for 3.15 on Windows or macOS


def install(requirements: str) -> None:
    """Does nothing, and needs no network, when the requirements are those last installed."""
    wanted = b"".join(path.read_bytes() for path in sorted(HOME.glob("requirements*.txt")))
    stamp = ENVIRONMENT / f"installed-{requirements}"
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        oldest, newest, own = (
            ".".join(map(str, each[:2])) for each in (OLDEST_PYTHON, NEWEST_PYTHON, sys.version_info)
        )
        sys.exit(f"Mixwright needs Python {oldest} to {newest}, and this is {own}. Install {newest} from python.org.")
    print("Installing what Mixwright needs. The first time, this takes a few minutes.", flush=True)
    if Path(sys.prefix).resolve() != ENVIRONMENT:  # a running environment cannot be made afresh
        # What another Python left there would not load.
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt", clear=not _is_of_this_python())
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    result = subprocess.run([*pip, "-r", requirements], cwd=HOME, stderr=subprocess.PIPE, text=True, errors="replace")
    if result.returncode:
        sys.exit(f"The installation failed. This is the reason that pip gave:\n\n{result.stderr.strip()}")
    stamp.write_bytes(wanted)


def _is_of_this_python() -> bool:
    settings = ENVIRONMENT / "pyvenv.cfg"
    version = f"version = {sys.version_info.major}.{sys.version_info.minor}."
    return settings.exists() and version in settings.read_text("utf-8")


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    install("requirements-dev.txt" if testing else "requirements.txt")
    command = ["pytest", *arguments[1:]] if testing else ["streamlit", "run", "app.py", *arguments]
    try:
        return subprocess.call([str(PYTHON), "-m", *command], cwd=HOME)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
