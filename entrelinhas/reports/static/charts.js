"use strict";
// Draws every element that has a data-chart, in the look that all charts share.

const COLOURS = ["#1f5f6b", "#d1622b", "#e0a823", "#7a4fa3", "#4c9a4a", "#c23b6e",
  "#3f8fd2", "#7d5a3c", "#2fb5a8", "#27324d", "#a3b532", "#e58fb3"];
const [THOUSANDS, DECIMAL] = (11111.1).toLocaleString(document.documentElement.lang).match(/\D/g);
const AXIS = { automargin: true, gridcolor: "#ebe8df", zerolinecolor: "#b9b6ac", ticklabelstandoff: 5, title: { standoff: 8 } };
const LOOK = {
  font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: "#24292d" },
  margin: { t: 26, r: 14, b: 24, l: 24 },
  colorway: COLOURS,
  separators: DECIMAL + THOUSANDS,
  legend: { orientation: "h", x: 0, y: 0, yref: "container", yanchor: "bottom", itemsizing: "constant" },
  hoverlabel: { bgcolor: "white", align: "left" },
  hovermode: "closest",
  xaxis: AXIS,
  yaxis: AXIS,
};

// Plotly reads tags in its labels.
const asLabel = (text) => String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const textOf = (element) => element?.textContent.replace(/\s+/g, " ").trim();
const wrapped = (text, width) => text.match(new RegExp(`\\S.{0,${width}}(?=\\s|$)|\\S+`, "g")).map(asLabel);

// What the page says around a chart: its headings, and each data-caption that it stands in, the nearest first.
function describe(plot) {
  const section = plot.closest("section");
  const headings = [section?.querySelector("h2"), plot.closest("div:has(> h3)")].filter((each) => section?.contains(each));
  const title = headings.map((each) => textOf(each.querySelector("h3") ?? each));
  const captions = [];
  for (let at = plot; at; at = at.parentElement) captions.push(...(at.dataset.caption?.split("\n") ?? []));
  const subject = plot.closest("[data-subject]")?.dataset.subject ?? textOf(document.querySelector("h1"));
  return { names: [subject, ...title].filter(Boolean), captions: captions.filter((line) => line.trim()) };
}

// A file has to stand alone in a paper, so it gets a title and says what it measures.
function save(plot, format) {
  const { names, captions } = describe(plot);
  const width = Math.max(plot.clientWidth, 720);
  const title = wrapped(names.join(" · ") || document.title, Math.floor(width / 10));
  const notes = captions.flatMap((line) => wrapped(line, Math.floor(width / 7)));
  const room = 30 + 22 * title.length + 16 * notes.length;
  const place = { x: 0, y: 1, xref: "container", yref: "container", yanchor: "top", pad: { t: 24, l: 14 }, automargin: false };
  const subtitle = { text: notes.join("<br>"), font: { size: 12, color: "#62686d" } };
  const layout = {
    ...plot.layout,
    title: { text: title.join("<br>"), font: { size: 16, weight: 600 }, subtitle, ...place },
    margin: { ...LOOK.margin, t: room + (plot.layout.xaxis?.side === "top" ? 70 : 20) },
  };
  const filename = (names.join(" - ") || document.title).replace(/[\\/:*?"<>|·]+/g, " ").replace(/\s+/g, " ").slice(0, 120);
  const size = { width, height: plot.clientHeight + room + 20, scale: format === "png" ? 3 : 1 };
  return Plotly.downloadImage({ data: plot.data, layout }, { format, filename, ...size });
}

function saveAs(format) {
  return {
    name: format,
    title: `${document.body.dataset.download} ${format.toUpperCase()}`,
    icon: format === "png" ? Plotly.Icons.camera : Plotly.Icons.disk,
    click: (plot) => save(plot, format),
  };
}

// In the workbench a passage opens in its chapter; in a file, its quotation appears under the chart.
function read(plot, passage) {
  if (document.querySelector("base")) {
    location.assign(`passages/${Number(passage.occurrence_id)}#here`);
    return;
  }
  const [mark, cite] = [document.createElement("mark"), document.createElement("cite")];
  mark.textContent = passage.form;
  cite.textContent = [passage.book, passage.chapter].filter(Boolean).join(", ");
  const quotation = plot.closest("section").querySelector(".reading");
  quotation.replaceChildren(passage.before, mark, passage.after, cite);
  quotation.hidden = false;
}

async function draw(plot, data, layout) {
  const buttons = [[saveAs("png"), saveAs("svg")]];
  const config = { responsive: true, displaylogo: false, showTips: false, modeBarButtons: buttons };
  // Dragging would keep a finger from scrolling the page.
  const touch = matchMedia("(pointer: coarse)").matches && !layout.scene ? { dragmode: false } : {};
  await Plotly.newPlot(plot, data, { template: { layout: LOOK }, ...touch, ...layout }, config);
  plot.on("plotly_click", ({ points: [point] }) => point.customdata && read(plot, point.customdata));
}

function drawCharts(root) {
  for (const plot of root.querySelectorAll("[data-chart]")) {
    const { data, layout } = JSON.parse(plot.dataset.chart);
    draw(plot, data, layout);
  }
}

// Paper is narrower than the screen, and the print styles apply only after this event.
function fitCharts(isPrinting) {
  document.documentElement.classList.toggle("printing", isPrinting);
  for (const plot of document.querySelectorAll(".js-plotly-plot")) {
    Plotly.relayout(plot, { width: isPrinting ? plot.clientWidth : null });
  }
}

addEventListener("beforeprint", () => fitCharts(true));
addEventListener("afterprint", () => fitCharts(false));
drawCharts(document);
