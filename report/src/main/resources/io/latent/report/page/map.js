// The map of rows, on a canvas: zoom, hover, and colour by any column.

const MAP_ARCS = 6000; // Past this many points, they are written straight into the pixels.
const RAMP_STEPS = 64;

const cellText = (column, row) =>
  column.levels ? (column.levels[column.codes[row]] ?? "missing") : column.values[row] === null ? "missing" : formatNumber(column.values[row]);

// Returns each point's place in a palette, the palette, and what the legend should say.
function colouring(column, count) {
  if (!column) return { palette: [colourOf(0)], places: new Uint8Array(count) };
  if (column.levels) {
    const shown = column.cycles ? column.levels.length : Math.min(column.levels.length, PALETTE_SIZE);
    const palette = [...d3.range(shown).map(colourOf), theme("none")];
    const names = column.levels.slice(0, Math.min(shown, 2 * PALETTE_SIZE));
    const places = Uint16Array.from(column.codes, code => (code < 0 || code >= shown ? shown : code));
    return { palette, places, names, rest: places.includes(shown) && (column.rest ?? "other or missing") };
  }
  // Colours follow rank, so that a few giant values do not leave all the others alike.
  const sorted = Float64Array.from(column.values.filter(value => value !== null)).sort();
  const rank = value => (d3.bisectLeft(sorted, value) + d3.bisectRight(sorted, value)) / 2 / sorted.length;
  const palette = [...d3.quantize(t => d3.interpolateViridis(0.08 + 0.88 * t), RAMP_STEPS), theme("none")];
  const places = Uint16Array.from(column.values, value => (value === null ? RAMP_STEPS : Math.floor(rank(value) * RAMP_STEPS)));
  return { palette, places, title: column.name, ends: [sorted[0], d3.quantileSorted(sorted, 0.5), sorted.at(-1)] };
}

function fillLegend(legend, { palette, names, rest, title, ends }) {
  legend.selectChildren().remove();
  const entry = (colour, name) => {
    const span = legend.append("span");
    span.append("i").attr("class", "dot").style("background", colour);
    span.append("span").text(clip(name, 28));
  };
  const brief = value => formatNumber(+value.toPrecision(4));
  names?.forEach((name, index) => entry(palette[index], name));
  if (rest) entry(palette.at(-1), rest);
  if (ends?.[0] !== undefined) {
    legend.append("span").text(`${clip(title, 28)}: ${brief(ends[0])}`);
    legend.append("span").attr("class", "ramp").style("background", `linear-gradient(90deg,${palette.slice(0, RAMP_STEPS)})`);
    legend.append("span").text(`${brief(ends[2])} (median ${brief(ends[1])})`);
  }
}

function drawMap(plot, width, spec) {
  const height = Math.min(Math.round(0.76 * width), 520);
  const density = Math.min(2, devicePixelRatio);
  const rows = d3.range(spec.x.length);
  const controls = plot.append("div").attr("class", "controls");
  const canvas = plot.append("canvas").attr("width", width * density).attr("height", height * density).attr("role", "img").attr("aria-label", spec.caption);
  const legend = plot.append("div").attr("class", "legend");
  const pen = canvas.node().getContext("2d");

  const [[left, right], [low, high]] = spec.bounds ?? [d3.extent(spec.x), d3.extent(spec.y)];
  const [across, down] = [(width - 36) / (right - left || 1), (height - 36) / (high - low || 1)];
  const [unitX, unitY] = spec.stretch ? [across, down] : [Math.min(across, down), Math.min(across, down)];
  const baseX = x => width / 2 + (x - (left + right) / 2) * unitX;
  const baseY = y => height / 2 - (y - (low + high) / 2) * unitY;
  const [xs, ys] = [Float32Array.from(spec.x, baseX), Float32Array.from(spec.y, baseY)];
  let [view, colours, labels, tree, frame] = [d3.zoomIdentity, null, [], null, 0];
  const radius = () => Math.min(4.5, Math.max(0.7, 16 / rows.length ** 0.27) * view.k ** 0.4);
  const outlines = () => (spec.outlines ?? []).map(points => d3.line(p => view.applyX(baseX(p[0])), p => view.applyY(baseY(p[1])))(points) + "Z");

  function paintPixels() {
    const [w, h, size] = [pen.canvas.width, pen.canvas.height, Math.max(1, Math.round(2 * radius() * density))];
    const pack = colour => (({ r, g, b }) => (255 << 24) | (b << 16) | (g << 8) | r)(d3.rgb(colour));
    const packed = colours.palette.map(pack);
    const image = new ImageData(w, h);
    const pixels = new Uint32Array(image.data.buffer).fill(pack(theme("card")));
    for (let row = 0; row < xs.length; row++) {
      const x = Math.round((xs[row] * view.k + view.x) * density - size / 2);
      const y = Math.round((ys[row] * view.k + view.y) * density - size / 2);
      if (x < 0 || y < 0 || x + size > w || y + size > h) continue;
      for (let cell = 0; cell < size * size; cell++) pixels[(y + ((cell / size) | 0)) * w + x + (cell % size)] = packed[colours.places[row]];
    }
    pen.putImageData(image, 0, 0);
  }

  function paintArcs() {
    pen.fillStyle = theme("card");
    pen.fillRect(0, 0, width, height);
    pen.globalAlpha = 0.8;
    for (const row of rows) {
      pen.beginPath();
      pen.arc(view.applyX(xs[row]), view.applyY(ys[row]), radius(), 0, 2 * Math.PI);
      pen.fillStyle = colours.palette[colours.places[row]];
      pen.fill();
    }
    pen.globalAlpha = 1;
  }

  function paint() {
    frame = 0;
    pen.setTransform(density, 0, 0, density, 0, 0);
    (rows.length > MAP_ARCS ? paintPixels : paintArcs)();
    outlines().forEach((outline, index) => Object.assign(pen, { strokeStyle: colourOf(index), lineWidth: 2 }).stroke(new Path2D(outline)));
    Object.assign(pen, { font: `600 13px ${getComputedStyle(document.body).fontFamily}`, textAlign: "center", lineWidth: 4, lineJoin: "round" });
    Object.assign(pen, { strokeStyle: theme("card"), fillStyle: theme("ink") });
    for (const { text, x, y } of visibleLabels()) {
      pen.strokeText(text, x, y);
      pen.fillText(text, x, y);
    }
    canvas.attr("data-zoom", view.k);
  }

  // Earlier labels win where two would overlap, so zooming in shows more.
  function visibleLabels() {
    const shown = [];
    for (const label of labels) {
      const [at, y, half] = [view.applyX(label.x), view.applyY(label.y) - 5, 3.7 * label.text.length];
      const x = Math.max(half, Math.min(width - half, at));
      const clashes = other => Math.abs(other.y - y) < 14 && Math.abs(other.x - x) < 4 * (other.text.length + label.text.length) + 2;
      if (at > 0 && at < width && y > 0 && y < height && shown.length < 250 && !shown.some(clashes)) shown.push({ text: label.text, x, y });
    }
    return shown;
  }

  function colourBy(column) {
    colours = colouring(column, rows.length);
    const members = d3.group(colours.names ? rows : [], row => column.codes[row]);
    labels = spec.labels?.map((text, row) => ({ text, x: xs[row], y: ys[row] })) ?? [];
    members.forEach((group, code) => {
      const [x, y] = [d3.median(group, row => xs[row]), d3.median(group, row => ys[row])];
      const central = d3.least(group, row => Math.hypot(xs[row] - x, ys[row] - y));
      if (code >= 0 && code < colours.palette.length - 1 && !spec.labels) labels.push({ text: clip(column.levels[code], 18), x: xs[central], y: ys[central] });
    });
    fillLegend(legend, colours);
    paint();
  }

  const zoom = d3.zoom().scaleExtent([0.05, 400]).on("zoom", event => {
    view = event.transform;
    frame ||= requestAnimationFrame(paint);
  });
  // One finger scrolls the page past the map until it has been zoomed.
  zoom.filter(event => !event.button && (!event.touches || event.touches.length > 1 || view.k !== 1));
  canvas.call(zoom).style("touch-action", "pan-y");
  canvas.on("pointermove pointerdown", event => {
    tree ??= d3.quadtree(rows, row => xs[row], row => ys[row]);
    const row = tree.find(...view.invert(d3.pointer(event)), 14 / view.k);
    const lines = row === undefined ? [] : [spec.names[row], ...spec.columns.slice(0, 16).map(column => `${clip(column.name, 30)}: ${clip(cellText(column, row), 60)}`)];
    showTip(event, lines.join("\n"));
  }).on("pointerleave", event => showTip(event, ""));

  if (spec.columns.length > 1) {
    const select = controls.append("label").text("Colour by ").append("select").on("change", event => colourBy(spec.columns[(spec.chosen = event.target.selectedIndex)]));
    select.selectAll("option").data(spec.columns).join("option").text(column => column.name);
    select.property("selectedIndex", spec.chosen ?? 0);
  }
  for (const [label, step] of [["+", 2], ["−", 0.5]]) {
    controls.append("button").text(label).attr("aria-label", step > 1 ? "Zoom in" : "Zoom out").on("click", () => canvas.call(zoom.scaleBy, step));
  }
  controls.append("button").text("Reset").on("click", () => canvas.call(zoom.transform, d3.zoomIdentity));
  colourBy(spec.columns[spec.chosen ?? 0]);

  return function toSvg() {
    const svg = addSvg(d3.create("div"), width, height);
    d3.group(rows, row => colours.places[row]).forEach((group, place) => {
      const dots = group.map(row => `M${view.applyX(xs[row]).toFixed(1)},${view.applyY(ys[row]).toFixed(1)}h0`).join("");
      svg.append("path").attr("d", dots).attr("stroke", colours.palette[place]).attr("stroke-width", 2 * radius()).attr("stroke-linecap", "round").attr("opacity", 0.85);
    });
    outlines().forEach((outline, index) => svg.append("path").attr("d", outline).attr("fill", "none").attr("stroke", colourOf(index)).attr("stroke-width", 2));
    for (const { text, x, y } of visibleLabels()) {
      addText(svg, x, y, text, "middle").attr("fill", theme("ink")).attr("stroke", theme("card")).attr("stroke-width", 4).attr("paint-order", "stroke").attr("font-weight", 600);
    }
    return svg.node();
  };
}
