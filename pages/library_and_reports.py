"""Reports to sign and file, everything that the project holds, and the projects themselves."""

from widgets.common import show
from widgets.library_and_reports import library, offers
from widgets.shell import projects

views = {
    "Reports": offers.offer_all,
    "Library": library.shelves,
    "Projects": projects.manage,
    "Bin": library.bin_contents,
    "Sources and limits": library.sources,
}
views[show.tabs(list(views), "library")]()
