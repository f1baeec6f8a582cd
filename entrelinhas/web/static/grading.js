"use strict";
// The grade's form: its total, its verdicts, kept comments, and the keys that go through a queue.

const STEP = 40;
const CAPPED_BY_A_TANGENT = ["c2", "c3", "c5"];
const gradeForm = () => document.getElementById("grade");
const annuls = (form) => !["", "tangent"].includes(form.verdict.value);
const isAboveCap = (name, value) => CAPPED_BY_A_TANGENT.includes(name) && Number(value) > STEP;

function showTotal() {
  const form = gradeForm();
  if (!form) return;
  const radios = [...form.querySelectorAll("[type=radio]")];
  for (const radio of radios) radio.required = !annuls(form);
  form.classList.toggle("annulled", annuls(form));
  const marks = radios.filter((radio) => radio.checked && !annuls(form));
  form.querySelector("output").value = marks.reduce((sum, radio) => sum + Number(radio.value), 0);
}

// The marks that a tangent lowered, which come back if she takes it away.
let uncapped = {};

function followVerdict(form) {
  for (const [name, value] of Object.entries(uncapped)) form[name].value = value;
  uncapped = {};
  for (const name of form.verdict.value === "tangent" ? CAPPED_BY_A_TANGENT : []) {
    if (isAboveCap(name, form[name].value)) [uncapped[name], form[name].value] = [form[name].value, STEP];
  }
}

// A mark that the verdict does not allow takes the verdict away, so that what she sees is what is saved.
function followMark(form, { name, value }) {
  delete uncapped[name];
  if (annuls(form) ? value !== "0" : isAboveCap(name, value)) form.verdict.value = "";
  if (form.verdict.value === "") followVerdict(form);
}

function giveLevel(form, level) {
  const rows = [...form.querySelectorAll("fieldset")];
  const at = Math.max(0, rows.indexOf(document.activeElement.closest("fieldset")));
  rows[at].querySelector(`[value="${level * STEP}"]`).click();
  const next = rows[at + 1];
  (next ? (next.querySelector(":checked") ?? next.querySelector("input")) : form.querySelector(".confirm")).focus({ preventScroll: true });
}

function toggleVerdict(form, verdict) {
  form.verdict.value = form.verdict.value === verdict ? "" : verdict;
  form.verdict.dispatchEvent(new Event("change", { bubbles: true }));
}

const KEYS = {
  j: () => document.querySelector("[rel=next]")?.click(),
  k: () => document.querySelector("[rel=prev]")?.click(),
  t: (form) => form && toggleVerdict(form, "tangent"),
  f: (form) => form && toggleVerdict(form, "off_topic"),
  c: (form) => (adding.hidden ? form : adding)?.comment.focus(),
  ...Object.fromEntries([0, 1, 2, 3, 4, 5].map((level) => [level, (form) => form && giveLevel(form, level)])),
};

addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
  const form = gradeForm();
  const isTyping = target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  if (key === "Escape") return target.blur();
  if (key === "Enter") {
    // A key held down would confirm a whole class unread.
    if (repeat && target.name !== "comment") return event.preventDefault();
    if (target.name === "comment" && (ctrlKey || metaKey)) target.form.requestSubmit(target.form.querySelector(".confirm") ?? target.form.querySelector("[formaction]"));
    else if (target === document.body && adding.hidden) form?.requestSubmit();
    return;
  }
  const action = KEYS[key.toLowerCase()];
  if (!action || isTyping || ctrlKey || metaKey || altKey) return;
  event.preventDefault();
  action(form);
});

addEventListener("change", ({ target }) => {
  if (target.form?.id !== "grade") return;
  if (target.name === "verdict") followVerdict(target.form);
  if (target.type === "radio") followMark(target.form, target);
  showTotal();
});

addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("[data-here]")) {
    event.preventDefault();
    document.querySelector(target.hash).scrollIntoView();
  } else if (target.matches(".kept button")) {
    const { comment } = target.form;
    comment.value = `${comment.value} ${target.value}`.trim();
    comment.focus();
  }
});

addEventListener("beforeunload", (event) => {
  const form = gradeForm();
  if (form?.comment.value.trim() && !form.matches(".sending")) event.preventDefault();
});

addEventListener("refreshed", showTotal);
addEventListener("pageshow", showTotal);
showTotal();
