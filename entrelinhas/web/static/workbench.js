"use strict";
// The pages are ordinary forms and links. This adds progress, and controls that act at once.

const PAUSE = 1000;
const backlogs = {};

// The server marks what is unfinished with data-busy, and the page asks for itself again until nothing is.
async function refresh(live) {
  const response = await fetch(location.href, { headers: { "X-Live": live.id } }).catch(() => null);
  document.body.classList.toggle("offline", !response || response.status === 503);
  if (document.body.classList.contains("offline")) return setTimeout(refresh, 3 * PAUSE, live);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // The answer to a form may have no address to ask again.
  if (response.status === 405) return;
  live.replaceChildren(...(page.getElementById(live.id) ?? page.querySelector("main") ?? page.body).childNodes);
  // What stands outside the part, but follows its results.
  for (const old of document.querySelectorAll("[data-follows]")) {
    const other = page.getElementById(old.id);
    if (other && other.innerHTML !== old.innerHTML) old.replaceWith(other);
  }
  live.querySelectorAll("[data-stage]").forEach(showProgress);
  window.drawCharts?.(live);
  window.drawMaps?.(live);
  dispatchEvent(new Event("refreshed"));
  if (live.querySelector("[data-busy]")) setTimeout(refresh, PAUSE, live);
}

// A bar measures the backlog that this page has seen, not all the work ever done.
function showProgress(bar) {
  const { stage, pending } = bar.dataset;
  backlogs[stage] = Math.max(backlogs[stage] ?? 0, pending);
  if (pending < backlogs[stage]) bar.value = 1 - pending / backlogs[stage];
}

function showFiles(input) {
  const files = [...input.files];
  const isTooLarge = files.reduce((sum, file) => sum + file.size, 0) > Number(input.dataset.largest);
  input.setCustomValidity(isTooLarge ? input.dataset.tooLarge : "");
  const names = files.slice(0, 3).map((file) => file.name).join(", ");
  input.nextElementSibling.value = files.length > 3 ? `${names} +${files.length - 3}` : names;
}

addEventListener("input", ({ target }) => {
  if (target.type === "range") {
    const written = Number(target.value).toLocaleString(document.documentElement.lang, { minimumFractionDigits: 3 });
    target.closest("label").querySelector("output").value = written;
  }
});

addEventListener("change", ({ target }) => {
  const { form, dataset } = target;
  if (target.type === "file") showFiles(target);
  if (dataset.sets) form.elements[dataset.sets].value = target.value;
  if (dataset.clears) form.elements[dataset.clears].value = "";
  if (form && "instant" in form.dataset) form.requestSubmit();
});

addEventListener("submit", ({ target }) => target.classList.add("sending"));
// After Back, a control that acted at once would show the choice of the page that was left.
addEventListener("pageshow", () => {
  const sent = document.querySelector(".sending");
  sent?.classList.remove("sending");
  if (sent?.matches("[data-instant]") && sent.method === "get") location.reload();
});

addEventListener("DOMContentLoaded", () => {
  for (const form of document.querySelectorAll("[data-instant]")) form.autocomplete = "off";
  document.querySelectorAll("[data-stage]").forEach(showProgress);
  for (const live of document.querySelectorAll("[id^=live]:has([data-busy])")) {
    setTimeout(refresh, live.querySelector("[data-busy=now]") ? 0 : PAUSE, live);
  }
});
