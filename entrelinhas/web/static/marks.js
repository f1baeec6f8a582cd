"use strict";
// An essay's marks: a note on touch or hover, and a teacher's own marks and comments on the words that she selects.

const note = document.getElementById("mark-note");
const adding = document.getElementById("new-mark");
let leaving;

function showBeside(panel, box) {
  panel.hidden = false;
  const room = document.documentElement.clientWidth - panel.offsetWidth - 8;
  panel.style.left = `${scrollX + Math.max(8, Math.min(box.left, room))}px`;
  const isAbove = box.bottom + panel.offsetHeight > innerHeight && box.top > panel.offsetHeight;
  panel.style.top = `${scrollY + (isAbove ? box.top - panel.offsetHeight - 6 : box.bottom + 6)}px`;
}

function followPointer({ target, buttons }) {
  const error = target.closest?.("[data-mark]");
  clearTimeout(leaving);
  if (error && !buttons && adding.hidden) {
    note.replaceChildren(...document.getElementById(`mark-${error.dataset.mark}`).cloneNode(true).childNodes);
    showBeside(note, error.getBoundingClientRect());
  } else if (!note.contains(target)) {
    // The pointer needs a moment to get from the mark to its note.
    leaving = setTimeout(() => (note.hidden = true), 250);
  }
}

// The essay's own characters inside the selection, and their offset. The server counts code points.
function selected() {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  const parts = [...document.querySelectorAll("#corrections [data-at]")]
    .filter((piece) => piece.firstChild && range.intersectsNode(piece.firstChild))
    .map(({ firstChild: text, dataset }) => {
      const from = text === range.startContainer ? range.startOffset : 0;
      const to = text === range.endContainer ? range.endOffset : text.length;
      return { start: Number(dataset.at) + [...text.data.slice(0, from)].length, text: text.data.slice(from, to) };
    });
  const passage = parts.map((part) => part.text).join("");
  return passage.trim() ? { start: parts[0].start, passage, box: range.getBoundingClientRect() } : null;
}

function offerToMark() {
  const found = selected();
  // Typing in the panel moves the selection, and must not start it afresh.
  if (!found || (!adding.hidden && adding.contains(document.activeElement))) return;
  adding.reset();
  adding.start.value = found.start;
  adding.passage.value = adding.querySelector("q").textContent = found.passage;
  note.hidden = true;
  showBeside(adding, found.box);
  adding.scrollIntoView({ block: "nearest" });
}

async function save(form, button) {
  const body = new URLSearchParams(new FormData(form, button));
  body.set("grader", document.querySelector("#grade [name=grader]")?.value ?? "");
  const address = button.getAttribute("formaction") ?? form.action;
  const response = await fetch(address, { method: "POST", body }).catch(() => null);
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  const corrections = document.getElementById("corrections");
  form.classList.remove("sending");
  if (!response?.ok) return alert(page.querySelector("[role=alert]")?.textContent.trim() ?? corrections.dataset.failed);
  note.hidden = adding.hidden = true;
  getSelection().removeAllRanges();
  corrections.replaceWith(page.getElementById("corrections"));
  for (const kept of document.querySelectorAll(".kept")) kept.replaceWith(page.querySelector(".kept").cloneNode(true));
  if (!form.comment) return;
  form.comment.value = "";
  form.keep.checked = false;
}

for (const name of ["mouseover", "click", "focusin"]) addEventListener(name, followPointer);

// A finger selects with handles, which send no other event.
let selecting, isPressed;
document.addEventListener("selectionchange", () => {
  clearTimeout(selecting);
  if (!isPressed) selecting = setTimeout(offerToMark, 300);
});
addEventListener("mousedown", ({ target }) => {
  isPressed = true;
  if (!adding.contains(target)) adding.hidden = true;
});
addEventListener("mouseup", ({ target }) => {
  isPressed = false;
  if (!adding.contains(target)) setTimeout(offerToMark);
});
addEventListener("keydown", ({ key }) => key === "Escape" && (note.hidden = adding.hidden = true));

addEventListener("submit", (event) => {
  if (!("marks" in event.target.dataset || "marks" in (event.submitter?.dataset ?? {}))) return;
  event.preventDefault();
  save(event.target, event.submitter);
});
