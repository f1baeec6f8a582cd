"use strict";
// Keeps a scholar's page true: its numbers current, its choices in the address, and what she was typing.

const WATCH_PAUSE = 2000;

// Books and words can change in another tab, or by a command.
async function watch() {
  const response = !document.hidden && (await fetch("books/revision").catch(() => null));
  const revision = response?.ok && (await response.text());
  for (const mark of revision ? document.querySelectorAll("[id^=live]:not(:has([data-busy])) [data-revision]") : []) {
    if (mark.dataset.revision !== revision) await refresh(mark.closest("[id^=live]"));
  }
  setTimeout(watch, WATCH_PAUSE);
}

// For choices that act without loading a page. Links and the toolbar then carry them too.
function keepInAddress(choices) {
  const changed = (address) => {
    const url = new URL(address);
    for (const [name, value] of Object.entries(choices)) url.searchParams.set(name, value);
    return url;
  };
  history.replaceState(null, "", changed(location.href));
  for (const link of document.querySelectorAll("a[data-keeps], a.language")) {
    link.href = link.matches(".language") ? `${link.pathname}?${new URLSearchParams({ back: location.href.slice(document.baseURI.length) })}` : changed(link.href);
  }
  const toolbar = document.getElementById("choices");
  for (const [name, value] of Object.entries(choices)) {
    const field = toolbar.elements[name] ?? toolbar.appendChild(document.createElement("input"));
    Object.assign(field, { type: "hidden", name, value });
  }
}

const draftKey = (form) => `draft ${form.dataset.draft} ${new URLSearchParams(location.search).get("topic")}`;

function restoreDraft(form) {
  for (const [name, value] of JSON.parse(sessionStorage.getItem(draftKey(form))) ?? []) {
    form.elements[name].value ||= value;
    if (value) form.closest("details")?.setAttribute("open", "");
  }
}

addEventListener("input", ({ target: { form } }) => {
  if (form?.dataset.draft) sessionStorage.setItem(draftKey(form), JSON.stringify([...new FormData(form)]));
});

// In the capturing phase, so that a refused form is not shown as being sent.
addEventListener("submit", (event) => {
  const form = event.target;
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  if (form.dataset.draft) sessionStorage.removeItem(draftKey(form));
  if ("stays" in form.dataset) sessionStorage.setItem(`scroll ${location.href}`, scrollY);
}, true);

// A list that is ruled on line by line opens again at the same line.
addEventListener("refreshed", () => {
  const key = `scroll ${location.href}`;
  if (sessionStorage.getItem(key) && !document.querySelector("[data-busy]")) {
    scrollTo(0, Number(sessionStorage.getItem(key)));
    sessionStorage.removeItem(key);
  }
});

// Paper cannot be unfolded.
addEventListener("beforeprint", () => document.querySelectorAll("details.more").forEach((each) => (each.open = true)));

addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("[data-draft]").forEach(restoreDraft);
  if (document.querySelector("[data-revision]")) setTimeout(watch, WATCH_PAUSE);
});
