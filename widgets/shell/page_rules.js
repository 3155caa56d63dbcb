// Three things that Streamlit's own page does not do. The listeners are added once, however often this is drawn.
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

  // A saved chart is dark on white in either theme. It takes a font that the picture can reach: the page's own is
  // measured but not drawn there, which cuts off the ends of labels.
  const forPaper = (key, value) => {
    if (key === "family") return "Arial, Helvetica, sans-serif";
    if (key === "color") return "#222222";
    if (key.endsWith("bgcolor")) return "#FFFFFF";
    if (["gridcolor", "zerolinecolor", "tickcolor"].includes(key)) return "#DDDDDD";
    return value;
  };
  document.addEventListener("click", (event) => {
    const chart = event.target.closest?.(".modebar-btn[data-title^='Download plot']")?.closest(".js-plotly-plot");
    if (chart) {
      event.stopPropagation();
      const template = { layout: JSON.parse(JSON.stringify(chart.layout.template.layout, forPaper)) };
      const size = { width: chart.clientWidth, height: chart.clientHeight };
      const picture = { data: chart.data, layout: { ...chart.layout, template } };
      window.Plotly.downloadImage(picture, { format: "png", ...size, ...chart._context.toImageButtonOptions });
    }
  }, true);
}
