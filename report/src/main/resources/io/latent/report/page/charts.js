// The charts that are drawn in SVG. Each takes its container, its width and its specification.

function drawLines(plot, width, spec) {
  const svg = addSvg(plot, width, spec.height ?? 250);
  const top = spec.series.length > 1 ? addKey(svg, spec.series.map(series => series.name)) : 22;
  const extent = axis => d3.extent(spec.series.flatMap(series => series[axis]));
  const [x, y] = addAxes(svg, spec, extent("x"), extent("y"), top);
  if (spec.mark) {
    const at = x(spec.mark.x);
    addLine(svg, at, y.range()[0], at, top, theme("soft")).attr("stroke-dasharray", "3 3");
    addText(svg, at, top - 10, spec.mark.label, at > width - 90 ? "end" : "middle").attr("fill", theme("ink"));
  }
  spec.series.forEach((series, index) => {
    const points = d3.zip(series.x, series.y).filter(point => point[1] !== null);
    svg.append("path").attr("d", d3.line(p => x(p[0]), p => y(p[1]))(points)).attr("fill", "none")
      .attr("stroke", colourOf(index)).attr("stroke-width", points.length > 500 ? 1 : 2);
    svg.append("g").selectAll("circle").data(points.length > 70 ? [] : points).join("circle")
      .attr("cx", p => x(p[0])).attr("cy", p => y(p[1])).attr("r", 3).attr("fill", colourOf(index))
      .call(withTip, p => `${spec.xLabel} ${formatNumber(p[0])}\n${series.name} ${formatNumber(p[1])}`);
  });
}

function drawBars(plot, width, spec) {
  const svg = addSvg(plot, width, 22 * spec.names.length + 12);
  const left = Math.min(0.45 * width, 7 * d3.max(spec.names, name => name.length) + 12);
  const x = d3.scaleLinear([Math.min(0, d3.min(spec.values)), Math.max(1e-300, d3.max(spec.values))], [left, width - 70]);
  spec.values.forEach((value, row) => {
    const y = 22 * row + 17;
    addText(svg, left - 8, y, clip(spec.names[row], left / 7), "end").attr("fill", theme("ink"));
    addLine(svg, x(0), y, x(value), y, colourOf(spec.byRow ? row : (spec.colour ?? 0)), 14).datum(row).call(withTip, () => spec.names[row]);
    addText(svg, x(Math.max(0, value)) + 6, y, formatNumber(+value.toPrecision(4)));
  });
}

// For each column, the middle half and the median of a group above those of the other rows.
function drawRanges(plot, width, spec) {
  const svg = addSvg(plot, width, 34 * spec.rows.length + 6);
  const left = Math.min(0.38 * width, 170);
  spec.rows.forEach((row, index) => {
    const y = 34 * index + 20;
    const ends = d3.extent([...row.group, ...row.others]);
    const scale = row.logarithmic ? d3.scaleSymlog().constant(d3.min([...row.group, ...row.others].filter(v => v > 0)) ?? 1) : d3.scaleLinear();
    const x = scale.domain(ends).range([left + 8, width - 78]);
    addText(svg, 0, y, clip(row.name, left / 6.6)).attr("fill", theme("ink"));
    for (const [who, quantiles, offset, colour] of [["This group", row.group, -6, colourOf(spec.colour)], ["The others", row.others, 7, theme("none")]]) {
      const strip = svg.append("g").call(withTip, () => `${row.name}\n${who}: half lie from ${formatNumber(quantiles[1])} to ${formatNumber(quantiles[3])}`);
      addLine(strip, x(quantiles[0]), y + offset, x(quantiles[4]), y + offset, colour, 1.5);
      addLine(strip, x(quantiles[1]), y + offset, x(quantiles[3]), y + offset, colour, 8);
      strip.append("circle").attr("cx", x(quantiles[2])).attr("cy", y + offset).attr("r", 3.5).attr("fill", theme("card")).attr("stroke", colour).attr("stroke-width", 1.5);
      addText(strip, width - 2, y + offset, formatNumber(+quantiles[2].toPrecision(4)), "end").attr("fill", theme(offset < 0 ? "ink" : "soft"));
    }
  });
}

// A small chart for each column: a histogram of numbers, or bars for the commonest values.
function drawColumns(plot, width, spec) {
  const across = Math.max(1, Math.min(Math.floor(width / 255), Math.max(2, spec.columns.length)));
  const [step, down] = [(width + 28) / across, 146];
  const room = step - 28;
  const svg = addSvg(plot, width, Math.ceil(spec.columns.length / across) * down);
  spec.columns.forEach((column, index) => {
    const cell = svg.append("g").attr("transform", `translate(${(index % across) * step},${Math.floor(index / across) * down + 20})`);
    addText(cell, 0, 0, clip(column.name, room / 7.2)).attr("fill", theme("ink")).attr("font-weight", 600).call(withTip, () => column.name);
    addText(cell, 0, 17, clip(column.note, room / 5.6)).attr("font-size", 11).call(withTip, () => column.note);
    column.counts?.forEach((count, bin) => {
      const [bar, x] = [room / column.counts.length, ((bin + 0.5) * room) / column.counts.length];
      addLine(cell, x, 96, x, 96 - (count && Math.max(1, (64 * count) / d3.max(column.counts))), colourOf(0), bar - 1).call(withTip, () => `${formatNumber(count)} rows`);
    });
    column.ends?.forEach((end, side) => addText(cell, side * room, 107, formatNumber(+end.toPrecision(4)), side ? "end" : "start"));
    column.values?.forEach((value, rank) => {
      const y = 38 + 17 * rank;
      addLine(cell, 0, y, Math.max(1, ((room - 44) * column.shares[rank]) / column.shares[0]), y, colourOf(4), 15).attr("opacity", 0.35);
      addText(cell, 4, y, clip(value, (room - 48) / 6.4)).attr("fill", theme("ink")).call(withTip, () => value);
      addText(cell, room, y, d3.format(column.shares[rank] > 0.99 ? ".3~p" : ".2~p")(column.shares[rank]), "end");
    });
  });
}

function drawHeatmap(plot, width, spec) {
  const [rows, columns] = [spec.cells.length, spec.cells[0].length];
  const room = names => (names ? Math.min(0.36 * width, 6.6 * d3.max(names, name => name.length) + 10) : 0);
  const [left, bottom] = [room(spec.rowNames), room(spec.columnNames) * 0.8];
  const cellWidth = Math.min(56, (width - left) / columns, spec.rowNames ? Infinity : 440 / rows);
  const cellHeight = spec.rowNames ? Math.max(13, Math.min(28, cellWidth)) : cellWidth;
  const svg = addSvg(plot, width, rows * cellHeight + bottom + 38);
  const [low, high] = d3.extent(spec.cells.flat());
  const reach = spec.reach ?? Math.max(-low, high);
  const colour = low < 0 || spec.reach ? d3.scaleSequential([reach, -reach], d3.interpolateRdBu) : d3.scaleSequential([low, high], d3.interpolateViridis);
  const valueAt = (row, column) => spec.cells[row]?.[column];
  addBitmap(svg, left, 6, columns * cellWidth, rows * cellHeight, bitmap(columns, rows, at => colour(valueAt(Math.floor(at / columns), at % columns)) ?? theme("card")))
    .on("pointermove", event => {
      const [x, y] = d3.pointer(event);
      const [row, column] = [Math.floor((y - 6) / cellHeight), Math.floor((x - left) / cellWidth)];
      const names = `${spec.rowNames?.[row] ?? "row " + row}, ${spec.columnNames?.[column] ?? "column " + column}`;
      showTip(event, valueAt(row, column) == null ? "" : `${names}\n${formatNumber(+valueAt(row, column).toPrecision(3))}`);
    })
    .on("pointerleave", event => showTip(event, ""));
  spec.rowNames?.forEach((name, row) => addText(svg, left - 6, 6 + (row + 0.5) * cellHeight, clip(name, left / 6.6), "end"));
  spec.columnNames?.forEach((name, column) => {
    if (column % Math.ceil(13 / cellWidth) > 0) return;
    addText(svg, 0, 0, clip(name, bottom / 5.3), "end").attr("transform", `translate(${left + (column + 0.5) * cellWidth},${rows * cellHeight + 13}) rotate(-50)`);
  });
  for (const [row, column] of cellWidth >= 36 ? d3.cross(d3.range(rows), d3.range(columns)) : []) {
    const value = valueAt(row, column);
    if (value === null) continue;
    addText(svg, left + (column + 0.5) * cellWidth, 6 + (row + 0.5) * cellHeight, formatNumber(+value.toFixed(2)), "middle")
      .attr("fill", d3.lab(colour(value)).l > 58 ? "#111" : "#fff").attr("pointer-events", "none");
  }
  const [from, to] = d3.extent(colour.domain());
  const y = rows * cellHeight + bottom + 26;
  addBitmap(svg, width / 2 - 60, y - 5, 120, 10, bitmap(64, 1, at => colour(from + ((to - from) * at) / 63)));
  addText(svg, width / 2 - 66, y, formatNumber(+from.toPrecision(3)), "end");
  addText(svg, width / 2 + 66, y, formatNumber(+to.toPrecision(3)));
}

function drawImages(plot, width, spec) {
  const across = Math.min(spec.across ?? Math.floor(width / 62), spec.images.length);
  const step = Math.min(spec.across ? 104 : 72, width / across);
  const down = step + (spec.labels ? 16 : 0);
  const svg = addSvg(plot, width, Math.ceil(spec.images.length / across) * down + 6);
  spec.images.forEach((pixels, index) => {
    const [x, y] = [(index % across) * step, Math.floor(index / across) * down + 6];
    addBitmap(svg, x, y, step - 3, step - 3, bitmap(spec.side, spec.side, at => d3.rgb(pixels[at], pixels[at], pixels[at])));
    if (spec.labels) addText(svg, x + step / 2 - 2, y + step + 4, spec.labels[index], "middle").attr("font-size", 11);
  });
}

function drawTree(plot, width, spec) {
  const svg = addSvg(plot, width, 320);
  const root = d3.hierarchy(spec.root);
  const leaves = root.leaves();
  const [x, y] = addAxes(svg, spec, [-0.5, leaves.length - 0.5], [0, spec.root.height]);
  root.eachAfter(node => (node.x = node.children ? d3.mean(node.children, child => child.x) : x(leaves.indexOf(node))));
  for (const { source, target } of root.links()) {
    svg.append("path").attr("d", `M${source.x},${y(source.data.height)}H${target.x}V${y(target.children ? target.data.height : 0)}`)
      .attr("fill", "none").attr("stroke", colourOf(target.data.cluster)).attr("stroke-width", 1.8)
      .call(withTip, () => `${formatNumber(target.data.size)} rows, joined at ${formatNumber(source.data.height)}`);
  }
  for (const leaf of width / leaves.length > 15 ? leaves : []) {
    addText(svg, 0, 0, formatNumber(leaf.data.size), "end").attr("font-size", 10).attr("transform", `translate(${leaf.x},${y(0) + 5}) rotate(-90)`);
  }
}

// States on a ring, with an arrow for each likely step.
function drawNetwork(plot, width, spec) {
  const svg = addSvg(plot, width, 380);
  const radius = Math.min(width, 380) / 2 - 52;
  const place = index => d3.pointRadial((2 * Math.PI * index) / spec.names.length + Math.PI / 2, radius);
  const ring = svg.append("g").attr("transform", `translate(${width / 2},190)`);
  spec.chances.forEach((row, from) => row.forEach((chance, to) => {
    if (from === to || chance < spec.least) return;
    const [[x1, y1], [x2, y2]] = [place(from), place(to)];
    const [bendX, bendY] = [(x1 + x2) / 2 + (y2 - y1) / 7, (y1 + y2) / 2 - (x2 - x1) / 7];
    const arrow = ring.append("g").attr("opacity", 0.8).call(withTip, () => `${spec.names[from]} → ${spec.names[to]}\n${d3.format(".2~p")(chance)}`);
    const path = arrow.append("path").attr("d", `M${x1},${y1}Q${bendX},${bendY} ${x2},${y2}`).attr("fill", "none")
      .attr("stroke", colourOf(from)).attr("stroke-width", 1 + 6 * chance).node();
    const tip = path.getPointAtLength(Math.max(0, path.getTotalLength() - 24));
    const angle = (Math.atan2(y2 - tip.y, x2 - tip.x) * 180) / Math.PI;
    arrow.append("path").attr("d", "M7,0L-6,6L-6,-6Z").attr("fill", colourOf(from)).attr("transform", `translate(${tip.x},${tip.y}) rotate(${angle})`);
  }));
  spec.names.forEach((name, index) => {
    const [x, y] = place(index);
    const stays = spec.chances[index][index];
    const outward = distance => [x * (1 + distance / radius), y * (1 + distance / radius)];
    if (stays >= spec.least) {
      ring.append("circle").attr("cx", outward(17)[0]).attr("cy", outward(17)[1]).attr("r", 9).attr("fill", "none")
        .attr("stroke", colourOf(index)).attr("stroke-width", 1 + 5 * stays).attr("opacity", 0.8);
    }
    ring.append("circle").attr("cx", x).attr("cy", y).attr("r", 15).attr("fill", theme("card")).attr("stroke", colourOf(index)).attr("stroke-width", 4)
      .call(withTip, () => `${name}\nstays with chance ${d3.format(".3~p")(stays)}`);
    addText(ring, ...outward(stays >= spec.least ? 38 : 27), clip(name, 12), Math.abs(x) < 20 ? "middle" : x > 0 ? "start" : "end").attr("fill", theme("ink"));
  });
}

// A state at each step, as a band of colour, under the series that was observed if there is one.
function drawTimeline(plot, width, spec) {
  const svg = addSvg(plot, width, spec.values ? 260 : 120);
  const top = addKey(svg, spec.names);
  const [x, y] = addAxes(svg, spec, [0, spec.states.length], spec.values ? d3.extent(spec.values) : null, top);
  addBitmap(svg, x(0), top, x(spec.states.length) - x(0), y.range()[0] - top, bitmap(spec.states.length, 1, step => colourOf(spec.states[step])))
    .attr("opacity", spec.values ? 0.4 : 1);
  if (spec.values) {
    const line = d3.line((value, step) => x(step + 0.5), y).defined(value => value !== null);
    svg.append("path").attr("d", line(spec.values)).attr("fill", "none").attr("stroke", theme("ink"));
  }
}
