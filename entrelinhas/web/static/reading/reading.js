"use strict";
// Controls that act at once, pictures that are saved, and citations that are copied.

const PICTURE_SCALE = 3;

// A saved picture keeps its title and units, and loses its links.
async function savePicture(picture, kind) {
  const svg = picture.querySelector("svg").cloneNode(true);
  const { width, height } = picture.querySelector("svg").viewBox.baseVal;
  for (const link of svg.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  svg.removeAttribute("style");
  svg.setAttribute("width", width);
  svg.setAttribute("height", height);
  let file = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  if (kind === "png") {
    const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
    await image.decode();
    const canvas = new OffscreenCanvas(width * PICTURE_SCALE, height * PICTURE_SCALE);
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    file = await canvas.convertToBlob();
  }
  const name = picture.dataset.name.replace(/ \([^()]*\d\)/g, "").replace(/[\\/:*?"<>|\s]+/g, " ").slice(0, 150).trim();
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: `${name}.${kind}` }).click();
}

// Through the selection, which keeps the bold title and also works where the page is not served over HTTPS.
function copy(button) {
  getSelection().selectAllChildren(button.previousElementSibling);
  if (!document.execCommand("copy")) return;
  getSelection().empty();
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.copies;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

async function cite(sentence) {
  const address = new URL(sentence.closest("article").dataset.link, document.baseURI);
  address.searchParams.set("sentence", sentence.dataset.sentence);
  document.getElementById("here")?.removeAttribute("id");
  sentence.id = "here";
  const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  if (sentence.id !== "here" || !page.getElementById("citation")) return;
  history.replaceState(null, "", address);
  for (const id of ["citation", "asking"]) document.getElementById(id).replaceWith(page.getElementById(id));
}

addEventListener("click", ({ target }) => {
  const { saves, copies, unticks } = target.dataset ?? {};
  const follows = (each) => target.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (saves) savePicture([...document.querySelectorAll(".picture")].find(follows), saves);
  if (copies) copy(target);
  if (unticks !== undefined) target.closest(".picker").querySelectorAll("input").forEach((box) => (box.checked = false));
  const sentence = target.closest(".reader [data-sentence]");
  if (sentence && !target.closest("a") && getSelection().isCollapsed) cite(sentence);
  // A list that is left with changes applies them, so that its ticks never disagree with the results.
  const left = document.querySelector(".picker details[open]");
  if (left && !left.contains(target)) left.open = false;
});

addEventListener("toggle", ({ target }) => {
  const isChanged = [...target.querySelectorAll("input")].some((box) => box.checked !== box.defaultChecked);
  if (target.matches(".picker details:not([open])") && isChanged) target.closest("form").requestSubmit();
}, true);

addEventListener("change", ({ target }) => {
  if ("submits" in target.dataset) target.form.requestSubmit();
  if ("goes" in target.dataset) location.assign(new URL(target.value, document.baseURI));
});

addEventListener("input", ({ target }) => target.name === "q" && document.querySelector("[data-of-query]")?.remove());

// Empty fields would only lengthen the address.
addEventListener("formdata", ({ target, formData }) => {
  if (target.id === "asking") for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
}, true);

// After Back, the controls show what the address says, and not what was last chosen.
addEventListener("pageshow", ({ persisted }) => persisted && document.getElementById("asking")?.reset());

addEventListener("DOMContentLoaded", () => document.getElementById("here")?.scrollIntoView({ block: "center" }));

addEventListener("refreshed", () => {
  if (document.querySelector("[data-reloads]:not(:has([data-busy]))")) location.reload();
  const line = /^#s\d+$/.test(location.hash) && document.querySelector(`li[data-sentence="${location.hash.slice(2)}"]`);
  line?.classList?.add("visited");
  line?.scrollIntoView?.({ block: "center" });
});
