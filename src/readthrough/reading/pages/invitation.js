"use strict";
const root = document.getElementById("invitation");
const passages = [...root.querySelectorAll("template")];
const key = `readthrough-${root.dataset.draft}`;
const field = (id) => document.getElementById(id);
const TYPED = ["name", "note", "why", "remembered"];

function blank() {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { id, step: "welcome", taps: [], quit: false, name: "", note: "", why: "", remembered: "" };
}

// Some phones allow a file no storage. The reading still works there, in one sitting.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

let state = blank();
const keep = () => stored((storage) => storage.setItem(key, JSON.stringify(state)));

function reply() {
  const { id, name, taps, quit, remembered } = state;
  const data = { format: Number(root.dataset.format), draft: root.dataset.draft, id, name, taps, quit, remembered };
  const bytes = new TextEncoder().encode(JSON.stringify({ ...data, why: quit ? state.why : "" }));
  const code = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replaceAll("=", "");
  return `READTHROUGH REPLY\n${code.replace(/.{60}/g, "$&\n")}\n.END\n`;
}

function go(step) {
  state.step = step;
  keep();
  for (const section of root.querySelectorAll("[data-step]")) section.hidden = section.dataset.step !== step;
  for (const id of TYPED) field(id).value = state[id];
  field("why-label").hidden = !state.quit;
  field("back").hidden = state.taps.length === 0;
  if (step === "reading") {
    field("position").textContent = `Passage ${state.taps.length + 1} of ${passages.length}`;
    field("passage").replaceChildren(passages[state.taps.length].content.cloneNode(true));
  } else if (step === "send") {
    field("reply").value = reply();
    field("save").href = URL.createObjectURL(new Blob([reply()], { type: "text/plain" }));
    field("save").download = `reply-${state.name.replace(/[^\p{L}\d]+/gu, "-") || "friend"}.txt`;
  }
  root.querySelector(`[data-step="${step}"] [tabindex]`)?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

// A double tap would rate the next passage unseen.
function pause() {
  const buttons = root.querySelectorAll("[data-needle], #stop, #back");
  for (const button of buttons) button.disabled = true;
  setTimeout(() => buttons.forEach((button) => (button.disabled = false)), 500);
}

function tap(needle, quit) {
  pause();
  state.taps.push({ passage: JSON.parse(passages[state.taps.length].dataset.sketch), needle, note: state.note });
  Object.assign(state, { note: "", quit });
  go(quit || state.taps.length === passages.length ? "after" : "reading");
}

function undo() {
  Object.assign(state, { note: state.taps.pop().note, quit: false });
  go("reading");
}

const ACTIONS = {
  begin: () => {
    pause();
    go("reading");
  },
  back: undo,
  resume: undo,
  stop: () => tap(-2, true),
  finish: () => go("send"),
  copy: () => {
    field("reply").select();
    field("copy").textContent = document.execCommand("copy") ? "Copied" : "Now copy the selected text";
  },
  afresh: () => {
    if (!confirm("This clears the reply. Has it been sent?")) return;
    state = blank();
    go("welcome");
  },
};
for (const [id, action] of Object.entries(ACTIONS)) field(id).addEventListener("click", action);
for (const button of root.querySelectorAll("[data-needle]")) {
  button.addEventListener("click", () => tap(Number(button.dataset.needle), false));
}
for (const id of TYPED) {
  field(id).addEventListener("input", () => {
    state[id] = field(id).value;
    keep();
  });
}

// A page that reaches for localStorage before Chromium has registered the page is cut off from it without a word,
// and all that it keeps is lost. Any answer from the browser to this page, even a refusal, comes after that moment.
async function start() {
  await Promise.allSettled([navigator.permissions?.query({ name: "persistent-storage" })]);
  state = stored((storage) => JSON.parse(storage.getItem(key))) ?? state;
  field("name").disabled = false;
  field("begin").disabled = false;
  go(state.step);
}

field("no-script").hidden = true;
start();
