"use strict";
const draft = document.getElementById("draft");
const controls = draft.querySelector(".controls");
const { play, step, stop, position } = controls.elements;
const total = Number(draft.dataset.passages);
const MILLISECONDS_A_WORD = 45;
let shown = null;
let timer = null;

function filter() {
  const only = controls.elements.reader?.value ?? "";
  draft.dataset.lens = controls.elements.lens.value;
  for (const part of document.querySelectorAll("[data-reader]")) {
    part.hidden = only !== "" && part.dataset.reader !== only;
  }
  for (const words of draft.querySelectorAll(".noted, .stuck")) {
    words.classList.toggle("not-noted", only !== "" && !words.classList.contains(`by-${only}`));
    words.classList.toggle("not-kept", only !== "" && !words.classList.contains(`kept-${only}`));
  }
}

// Show the read as far as passage `upTo`, or all of it for null.
function show(upTo) {
  shown = upTo;
  for (const part of document.querySelectorAll("[data-passage]")) {
    part.classList.toggle("ahead", upTo !== null && Number(part.dataset.passage) > upTo);
  }
  step.hidden = stop.hidden = upTo === null;
  position.value = upTo === null ? "" : `${upTo} of ${total}`;
  if (upTo !== null) document.getElementById(`passage-${upTo}`).scrollIntoView({ block: "center" });
}

function pause() {
  clearTimeout(timer);
  timer = null;
  play.textContent = shown === null ? "Replay" : "Play";
}

function advance() {
  show(shown === total ? null : (shown ?? 0) + 1);
  pause();
}

function run() {
  advance();
  if (shown === null) return;
  const words = document.getElementById(`passage-${shown}`).textContent.split(/\s+/).length;
  timer = setTimeout(run, 1500 + words * MILLISECONDS_A_WORD);
  play.textContent = "Pause";
}

function showAll() {
  show(null);
  pause();
}

function pointAt(note, on) {
  const passage = note.closest(".passage");
  for (const words of passage.querySelectorAll(`.by-${note.dataset.reader}`)) words.classList.toggle("lit", on);
}

controls.hidden = false;
controls.addEventListener("change", filter);
play?.addEventListener("click", () => (timer === null ? run() : pause()));
step?.addEventListener("click", advance);
stop?.addEventListener("click", showAll);
for (const note of draft.querySelectorAll(".note")) {
  for (const event of ["mouseenter", "focus"]) note.addEventListener(event, () => pointAt(note, true));
  for (const event of ["mouseleave", "blur"]) note.addEventListener(event, () => pointAt(note, false));
}
for (const link of document.querySelectorAll('a[href^="#passage-"], a[data-finding]')) {
  link.addEventListener("click", () => {
    for (const words of draft.querySelectorAll(".t")) {
      words.classList.toggle("found", words.classList.contains(`at-${link.dataset.finding}`));
    }
    draft.closest("details")?.setAttribute("open", "");
    if (shown !== null) showAll();
  });
}
filter();
