// Draws every figure, and again whenever the page's width or its colour scheme changes.

const DRAWERS = {
  lines: drawLines, bars: drawBars, ranges: drawRanges, heatmap: drawHeatmap, images: drawImages,
  columns: drawColumns, tree: drawTree, network: drawNetwork, timeline: drawTimeline, map: drawMap,
};
const SPECS = JSON.parse(document.getElementById("charts").textContent);

function drawFigure() {
  const figure = d3.select(this);
  const spec = SPECS[this.dataset.chart];
  figure.selectAll(".tools, .plot").remove();
  const tools = figure.insert("div", "figcaption").attr("class", "tools");
  const plot = figure.append("div").attr("class", "plot");
  const toSvg = DRAWERS[spec.kind](plot, Math.floor(plot.node().clientWidth), spec) ?? (() => plot.select("svg").node());
  plot.select("svg").attr("role", "img").attr("aria-label", spec.caption);
  const name = `${spec.kind}-${+this.dataset.chart + 1}`;
  tools.append("button").text("SVG").attr("title", "Save as SVG").on("click", () => download(svgBlob(toSvg()), name + ".svg"));
  tools.append("button").text("PNG").attr("title", "Save as PNG").on("click", () => savePng(toSvg(), name + ".png"));
}

let drawnWidth = 0;

function drawAll() {
  drawnWidth = document.body.clientWidth;
  d3.selectAll("figure[data-chart]").each(drawFigure);
}

drawAll();
new ResizeObserver(() => requestAnimationFrame(() => document.body.clientWidth !== drawnWidth && drawAll())).observe(document.body);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
