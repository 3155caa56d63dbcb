"""The job-mix formula's downloads, which its own step and Library and reports both offer."""

from engine.output.formula import page, workbook
from engine.output.formula.sheet import Sheet, sheet_of
from engine.project import submitting
from widgets.shell.state import workspace

from . import show


def downloads() -> None:
    """Each is made from the project as it stands at the click."""
    file = workspace().file

    def sheet() -> Sheet:
        return sheet_of(submitting.formula_of(file.project), file.project.system)

    def in_excel() -> bytes:
        return workbook.workbook(sheet(), is_letter=file.project.system == "US")

    show.download("Formula to print", lambda: page.page(sheet()), "job-mix formula.html")
    show.download("Formula in Excel", in_excel, "job-mix formula.xlsx")
