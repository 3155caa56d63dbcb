"""Reports to sign and file, everything that the project holds, and the projects themselves."""

from widgets import library, projects, reports, show

views = {
    "Reports": reports.offer_all,
    "Library": library.shelves,
    "Projects": projects.manage,
    "Bin": library.bin_contents,
    "Sources and limits": library.sources,
}
views[show.tabs(list(views), "library")]()
