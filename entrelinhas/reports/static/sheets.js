"use strict";
// Shrinks each sheet until it fits one A4 page. One that would become hard to read takes a second page instead.

// A4 less its margins, and a little less, since a printer's lines do not break exactly as the screen's do.
const PAGE_HEIGHT = (269 / 25.4) * 96;
// At the smallest, the essay is in 8.3 points and its notes in 7.
const SIZES = [0.9, 0.86, 0.82, 0.78, 0.75, 0.72, 0.69, 0.66];
// Below this, the notes on the errors run on, as in a paragraph.
const ROOMY = 0.78;
// Two pages hold less than twice one, as the second repeats the heading.
const PAGES = [1, 1.8];

function resize(paper, size) {
  paper.style.setProperty("--fit", size);
  paper.classList.toggle("dense", size < ROOMY);
}

function fitSheets() {
  let tooLong = [...document.querySelectorAll(".paper")];
  document.documentElement.classList.add("measuring");
  for (const pages of PAGES) {
    for (const size of SIZES) {
      tooLong.forEach((paper) => resize(paper, size));
      tooLong = tooLong.filter((paper) => paper.getBoundingClientRect().height > pages * PAGE_HEIGHT);
    }
  }
  document.documentElement.classList.remove("measuring");
}

addEventListener("refreshed", fitSheets);
document.querySelector("[data-print]")?.addEventListener("click", () => print());
fitSheets();
