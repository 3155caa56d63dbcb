// Two things that Streamlit's own page does not do. The listeners are added once, however often this is drawn.
if (!window.hasMixwrightRules) {
  window.hasMixwrightRules = true;

  // A link that is opened in a new tab keeps this tab's project.
  for (const type of ["pointerdown", "keydown"]) {
    document.addEventListener(type, (event) => {
      const link = event.target.closest?.("a[href]");
      if (link && link.origin === location.origin && !link.hash && !link.hasAttribute("download")) {
        link.search = location.search;
      }
    }, true);
  }

  // The page is redrawn between the two clicks of a double click, so the second could press another button.
  document.addEventListener("click", (event) => {
    const isButton = event.target.closest?.("[data-testid=stButton], [data-testid=stFormSubmitButton]");
    if (event.detail > 1 && isButton && !event.target.closest(".st-key-history")) {
      event.stopPropagation();
    }
  }, true);
}
