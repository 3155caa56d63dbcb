"""`python run.py` opens the dashboard, and `python run.py test` runs the tests. Either sets up .venv first."""

import os
import subprocess
import sys
import venv
from pathlib import Path

HOME = Path(__file__).resolve().parent
ENVIRONMENT = HOME / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(requirements: str) -> None:
    """Does nothing, and needs no network, when the requirements are those last installed."""
    wanted = b"".join(path.read_bytes() for path in sorted(HOME.glob("requirements*.txt")))
    stamp = ENVIRONMENT / f"installed-{requirements}"
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing what Mixwright needs. The first time, this takes a few minutes.", flush=True)
    if Path(sys.prefix).resolve() != ENVIRONMENT:  # a running environment cannot be made afresh
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", requirements]
    if subprocess.call(pip, cwd=HOME):
        sys.exit("The installation failed. Check the internet connection, and run this again.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit("Mixwright needs Python 3.11 or newer, from python.org.")
    testing = arguments[:1] == ["test"]
    install("requirements-dev.txt" if testing else "requirements.txt")
    command = ["pytest", *arguments[1:]] if testing else ["streamlit", "run", "app.py", *arguments]
    try:
        return subprocess.call([str(PYTHON), "-m", *command], cwd=HOME)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
