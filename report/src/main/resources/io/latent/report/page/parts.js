// What every chart shares: colours, axes, legends, the tooltip and saving. Data reaches the page only as text nodes.

const PALETTE_SIZE = 12;
const theme = name => getComputedStyle(document.documentElement).getPropertyValue("--" + name).trim();
const colourOf = index => theme(index < 0 ? "none" : "c" + (index % PALETTE_SIZE));
const clip = (text, length) => (text.length > length ? text.slice(0, length - 1) + "…" : text);

function formatNumber(value) {
  const size = Math.abs(value);
  if (size >= 1e6 && size < 1e15) return d3.format(".4~s")(value).replace("G", "B");
  return d3.format(size !== 0 && (size < 1e-4 || size >= 1e15) ? ".3~e" : ",.6~r")(value);
}

function showTip(event, text) {
  const tip = document.getElementById("tip");
  tip.hidden = !text;
  if (!text) return;
  tip.textContent = text;
  const fit = (at, size, room) => Math.max(4, at + size + 18 < room ? at + 14 : at - size - 14) + "px";
  tip.style.left = fit(event.clientX, tip.offsetWidth, innerWidth);
  tip.style.top = fit(event.clientY, tip.offsetHeight, innerHeight);
}

function withTip(selection, describe) {
  selection.on("pointermove", (event, datum) => showTip(event, describe(datum))).on("pointerleave", event => showTip(event, ""));
}

// Styles are attributes, so that a saved picture looks as it does on the page.
function addSvg(plot, width, height) {
  const svg = plot.append("svg").attr("width", width).attr("height", height).attr("viewBox", [0, 0, width, height]);
  svg.attr("font-family", getComputedStyle(document.body).fontFamily).attr("font-size", 12).attr("fill", theme("soft"));
  svg.append("rect").attr("width", width).attr("height", height).attr("fill", theme("card"));
  return svg;
}

function addText(parent, x, y, text, anchor = "start") {
  return parent.append("text").attr("x", x).attr("y", y).attr("dy", "0.35em").attr("text-anchor", anchor).text(text);
}

function addLine(parent, x1, y1, x2, y2, colour, width = 1) {
  return parent.append("line").attr("x1", x1).attr("y1", y1).attr("x2", x2).attr("y2", y2).attr("stroke", colour).attr("stroke-width", width);
}

// Draws a grid with its labels, and returns the scales. A y domain of null leaves that axis out.
function addAxes(svg, spec, xDomain, yDomain, top = 12) {
  const [width, height] = [+svg.attr("width"), +svg.attr("height")];
  const widen = ([low, high]) => (low < high ? [low, high] : [low - 1, high + 1]);
  const x = d3.scaleLinear(widen(xDomain), [yDomain ? 66 : 14, width - 18]);
  const y = d3.scaleLinear(widen(yDomain ?? [0, 1]), [height - 40, top]).nice(5);
  const whole = xDomain.every(Number.isInteger) && xDomain[1] - xDomain[0] > 1;
  for (const tick of spec.xLabel ? x.ticks(width / 90).filter(value => !whole || Number.isInteger(value)) : []) {
    addText(svg, x(tick), height - 28, formatNumber(tick), "middle");
  }
  for (const tick of yDomain ? y.ticks(5) : []) {
    addLine(svg, x.range()[0], y(tick), x.range()[1], y(tick), theme("line"));
    addText(svg, x.range()[0] - 6, y(tick), formatNumber(tick), "end");
  }
  addText(svg, d3.mean(x.range()), height - 9, spec.xLabel ?? "", "middle");
  addText(svg, -d3.mean(y.range()), 7, spec.yLabel ?? "", "middle").attr("transform", "rotate(-90)");
  return [x, y];
}

// Draws names in a row, wrapping as needed, and returns the height that they take.
function addKey(svg, names) {
  let [x, y] = [8, 12];
  names.forEach((name, index) => {
    const label = clip(name, 24);
    if (x + 7 * label.length + 16 > +svg.attr("width")) [x, y] = [8, y + 17];
    svg.append("circle").attr("cx", x).attr("cy", y).attr("r", 5).attr("fill", colourOf(index));
    x += addText(svg, x + 9, y, label).node().getComputedTextLength() + 26;
  });
  return y + 16;
}

function download(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10000);
}

const svgBlob = svg => new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });

function savePng(svg, name) {
  const image = new Image();
  image.onload = () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2 * image.width, height: 2 * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    canvas.toBlob(blob => download(blob, name));
  };
  image.src = URL.createObjectURL(svgBlob(svg));
}

// Returns a data URL of a picture, from a function that gives each pixel's colour.
function bitmap(width, height, colourAt) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pixels = new ImageData(width, height);
  for (let at = 0; at < width * height; at++) {
    const { r, g, b } = d3.rgb(colourAt(at));
    pixels.data.set([r, g, b, 255], 4 * at);
  }
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return canvas.toDataURL();
}

function addBitmap(svg, x, y, width, height, url) {
  return svg.append("image").attr("x", x).attr("y", y).attr("width", width).attr("height", height).attr("href", url)
    .attr("preserveAspectRatio", "none").attr("style", "image-rendering:pixelated");
}
