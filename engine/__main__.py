"""The command line: `python -m engine VERB`. With no verb it starts the dashboard."""

import io
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from . import HOME, __version__
from .errors import InputError, NoDesignError

# Where each verb is, unless it is in `modulus`. Imports are slow, so only the one that is needed is made.
_MODULES = {
    "check": "checking",
    "design": "designing",
    "optimum": "optimum",
    "performance": "performance",
    "pavement": "pavement",
}


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="mixwright",
        description="Predict an asphalt mix's dynamic modulus, and design for it. With no verb, the dashboard starts.",
    )
    parser.add_argument("--version", action="version", version=f"Mixwright {__version__}")
    parser.add_argument("--port", type=int, help="for the dashboard (default: 8501, or the next free one)")
    reads, learns, uses, judges, anchors = (ArgumentParser(add_help=False) for _ in range(5))
    reads.add_argument("files", nargs="+", type=Path, metavar="FILE", help="CSV, text or a workbook")
    reads.add_argument("--sheet", action="append", metavar="NAME", help="a sheet to read (default: all that hold data)")
    reads.add_argument("--layout", type=Path, metavar="FILE", help="where the table stands, as the dashboard saves it")
    learns.add_argument(
        "--target", default="e_star_mpa", metavar="COLUMN", help="what to predict (default: |E*| or |G*|)"
    )
    learns.add_argument("--group", metavar="COLUMN", help="what to hold out whole (default: the mix or binder)")
    learns.add_argument("--inputs", nargs="+", metavar="COLUMN", help="what to predict it from")
    learns.add_argument("--seed", type=int, default=0, choices=range(1000), metavar="N", help="for folds and restarts")
    uses.add_argument(
        "--model", default="reference", metavar="M",
        help="a model file, witczak-1-37a, witczak-1-40d, hirsch or al-khateeb (default: the reference model)",
    )  # fmt: skip

    judges.add_argument(
        "--specification", default="m323", metavar="SPEC",
        help="a file, or m323, marshall, morth or sma (default: m323)",
    )  # fmt: skip
    judges.add_argument("--esals-million", required=True, type=float, metavar="N", help="the design traffic")
    anchors.add_argument("--measured", type=Path, metavar="FILE", help="moduli or tensile strength to anchor on")
    anchors.add_argument("--measured-sheet", action="append", metavar="NAME", help="that file's sheet")
    anchors.add_argument("--measured-layout", type=Path, metavar="FILE", help="that file's layout")

    verb = parser.add_subparsers(dest="verb", metavar="VERB").add_parser
    verb("screen", parents=[reads], help="print the tidy table, and report what is wrong with it")
    train = verb("train", parents=[reads, learns], help="fit a model and save it")
    train.add_argument("--out", required=True, type=Path, metavar="MODEL.json")
    train.add_argument("--kind", type=str.lower, help="curve, pcnn, pcr, ann, nlr... (default: the best held out)")
    verb("compare", parents=[reads, learns], help="score every model on held-out mixes")
    verb("predict", parents=[reads, uses, anchors], help="predict each row, with its 90%% interval")
    curve = verb("curve", parents=[reads], help="fit a master curve to each mix or binder")
    curve.add_argument("--method", type=str.lower, choices=["r84", "r62"], help="default: R 84 where volumetrics allow")
    curve.add_argument("--ea", type=float, metavar="J/MOL", help="hold R 84's activation energy at this value")
    verb("grade", parents=[reads], help="give each binder's continuous and nominal grades")
    verb("check", parents=[reads, judges], help="check each mix against a specification")
    design = verb("design", parents=[uses, anchors], help="find mixes that meet a brief")
    design.add_argument("brief", type=Path, metavar="BRIEF.toml")
    optimum = verb("optimum", parents=[reads, judges], help="give each mix at its optimum binder content")
    optimum.add_argument(
        "--mean-of-three", action="store_true",
        help="Marshall: the mean of the contents at design voids, peak stability and peak density",
    )  # fmt: skip
    verb("performance", parents=[reads], help="reduce raw IDEAL-CT and Hamburg curves")
    pavement = verb("pavement", parents=[uses], help="give strains and damage in a pavement section")
    pavement.add_argument("section", type=Path, metavar="SECTION.toml")
    pavement.add_argument("--mixes", type=Path, metavar="FILE", help="recipes or tests; the first mix is the baseline")
    pavement.add_argument("--sheet", action="append", metavar="NAME", help="that file's sheet")
    pavement.add_argument("--layout", type=Path, metavar="FILE", help="that file's layout")
    return parser


def _start_dashboard(port: int | None) -> int:
    command = [sys.executable, "-m", "streamlit", "run", str(HOME / "app.py")]
    if port:
        command.append(f"--server.port={port}")
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 0


def _run(options: Namespace) -> None:
    module = import_module(f".verbs.{_MODULES.get(options.verb, 'modulus')}", __package__)
    getattr(module, options.verb)(options)
    sys.stdout.flush()  # a full disk may not show until now


def _discard_output() -> None:
    """Python would otherwise try the failed write again as it exits, and print a traceback."""
    sys.stdout = io.StringIO()


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a verb or the dashboard. Exits 2 for refused input or a failed write, and 1 for a brief that no mix meets."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # Windows would otherwise choke on δ
    options = _parser().parse_args(arguments)
    if options.verb is None:
        return _start_dashboard(options.port)
    try:
        _run(options)
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except NoDesignError as error:
        print(f"No design: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # the reader, such as `head`, has all it wants
        _discard_output()
    except OSError as error:
        _discard_output()
        print(f"error: {error.filename or 'The results'} could not be written: {error.strerror}.", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
