"""Reports to sign and file, everything that the project holds, and the projects themselves."""

from widgets.common import reports, show
from widgets.library_and_reports import library
from widgets.shell import projects

views = {
    "Reports": reports.offer_all,
    "Library": library.shelves,
    "Projects": projects.manage,
    "Bin": library.bin_contents,
    "Sources and limits": library.sources,
}
views[show.tabs(list(views), "library")]()
