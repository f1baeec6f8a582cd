"use strict";
// The interactive map. Its coordinates come with the page, or from the workbench when they are first chosen.

// The commonest values get a colour each, and the rest share a grey that is drawn underneath.
function colourGroups(values, otherName) {
  const places = new Map();
  values.forEach((value, at) => (places.get(value) ?? places.set(value, []).get(value)).push(at));
  const named = [...places].filter(([value]) => value !== null).sort((a, b) => b[1].length - a[1].length);
  const rest = [...(places.get(null) ?? []), ...named.slice(COLOURS.length).flatMap(([, each]) => each)];
  const groups = named.slice(0, COLOURS.length).map(([name, each], at) => ({ name, places: each, colour: COLOURS[at] }));
  return rest.length ? [{ name: otherName, places: rest, colour: "#cfcdc6" }, ...groups] : groups;
}

async function coordinates(map, data, choice) {
  if (choice.projection === "axis") {
    const [from, to] = [choice.from, choice.to].map((word) => new Map(data.words).get(word));
    return [to.map((closeness, at) => closeness - from[at]), ...data.projections.pca2];
  }
  const key = choice.projection + choice.dimensions;
  if (!data.projections[key]) {
    const source = new URL(map.dataset.source, document.baseURI);
    source.searchParams.set("projection", choice.projection);
    source.searchParams.set("dimensions", choice.dimensions);
    const response = await fetch(source);
    const found = response.ok && (await response.json());
    // More books were mined meanwhile, so the page's points are out of date.
    if (found[0]?.length !== data.points.text.length) location.reload();
    data.projections[key] = found;
  }
  return data.projections[key];
}

function mapLayout(data, choice) {
  const ends = choice.projection === "axis" && `← ${choice.from}   ·   ${choice.to} →`;
  const bare = { showticklabels: false, zeroline: false, title: { text: "" } };
  const xaxis = ends ? { title: { text: asLabel(ends) } } : bare;
  const axes = choice.dimensions === "3" ? { scene: { xaxis, yaxis: bare, zaxis: bare, aspectmode: "cube" } } : { xaxis, yaxis: bare };
  return { showlegend: true, ...axes };
}

async function showMap(map, data) {
  const form = map.querySelector("form");
  const chosen = () => Object.fromEntries(new FormData(form));
  const choice = chosen();
  form.querySelectorAll(".end").forEach((end) => (end.hidden = choice.projection !== "axis"));
  form.querySelector(".working").hidden = false;
  const [x, y, z] = await coordinates(map, data, choice);
  if (JSON.stringify(choice) !== JSON.stringify(chosen())) return;
  const { points } = data;
  const shown = [...form.querySelectorAll("label:not([hidden])")];
  map.dataset.caption = shown.map((label) => `${textOf(label.firstChild)}: ${label.control.selectedOptions[0].text}`).join("; ");
  const isSolid = choice.dimensions === "3";
  const traces = colourGroups(points[choice.colour], map.dataset.other).map(({ name, places, colour }) => ({
    type: isSolid ? "scatter3d" : "scatter",
    mode: "markers",
    name: asLabel(String(name).slice(0, 44)),
    x: places.map((at) => x[at]),
    y: places.map((at) => y[at]),
    z: isSolid ? places.map((at) => z[at]) : undefined,
    marker: { color: colour, size: isSolid ? 2.5 : 6, opacity: 0.75 },
    hoverinfo: "text",
    text: places.map((at) => `${asLabel(points.text[at].slice(0, 90))}<br><i>${asLabel(points.book[at])}</i>`),
    customdata: places.map((at) => Object.fromEntries(Object.keys(points).map((key) => [key, points[key][at]]))),
  }));
  await draw(map.querySelector("figure"), traces, mapLayout(data, choice));
  form.querySelector(".working").hidden = true;
}

function drawMaps(root) {
  for (const map of root.querySelectorAll(".map")) {
    const data = JSON.parse(map.querySelector("script").textContent);
    const form = map.querySelector("form");
    for (const [name, value] of new URLSearchParams(location.search)) {
      const option = [...(form.elements[name]?.options ?? [])].find((each) => each.value === value);
      if (option) option.selected = true;
    }
    form.addEventListener("change", ({ target }) => {
      // A drawn plot refers to its own parts by the address that the page had then.
      Plotly.purge(map.querySelector("figure"));
      window.keepInAddress?.({ [target.name]: target.value });
      showMap(map, data);
    });
    showMap(map, data);
  }
}

drawMaps(document);
