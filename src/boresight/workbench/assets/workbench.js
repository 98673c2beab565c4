// The frame of the page: its tabs, its notices, and the files that are dropped on it.

import * as air from "air-tab";
import { Refusal } from "ask";
import * as battle from "battle-tab";
import * as board from "board";
import * as dogfight from "dogfight-tab";
import { byId } from "dom";
import { keepFocus } from "focus";
import { reveal } from "forms";
import * as map from "map-tab";
import * as orbit from "orbit-tab";

const TABS = { air, map, dogfight, orbit, battle };
const NAMES = Object.keys(TABS);
// For each kind of file: the tabs that can show it, and what opens it.
const FILES = {
  ".board": [["air", "map"], board.open],
  ".blk": [["air"], air.open],
  ".json": [["orbit"], orbit.open],
};
const POLL = 500; // milliseconds

let current;

function choose(name) {
  current = name;
  for (const each of NAMES) {
    byId(each).hidden = each !== name;
    Object.assign(byId(`${each}-tab`), { ariaSelected: each === name, tabIndex: each === name ? 0 : -1 });
  }
  reveal("tabs", name);
  history.replaceState(null, "", `#${name}`);
  return TABS[name].enter();
}

function followAddress() {
  const name = location.hash.slice(1);
  return choose(NAMES.includes(name) ? name : NAMES[0]);
}

function stepTabs({ key }) {
  const step = { ArrowLeft: NAMES.length - 1, ArrowRight: 1 }[key];
  if (!step) return;
  choose(NAMES[(NAMES.indexOf(current) + step) % NAMES.length]);
  byId(`${current}-tab`).focus();
}

async function open(file, options = {}) {
  const kind = FILES[file.name.toLowerCase().match(/\.\w+$/)];
  if (!kind) throw new Refusal(`${file.name}: the workbench opens ${Object.keys(FILES).join(", ")} files`);
  const [tabs, opener] = kind;
  await opener(file, options);
  dismiss();
  if (!tabs.includes(current)) choose(tabs[0]);
}

function pick({ dataset }) {
  const picker = Object.assign(byId("picker"), { accept: dataset.open, value: "" });
  picker.onchange = () => open(picker.files[0], dataset);
  picker.click();
}

async function drop(event) {
  event.preventDefault();
  document.body.classList.remove("dropping");
  for (const file of [...event.dataTransfer.files]) await open(file);
}

// Any refusal that no tab has a place for ends up here.
function complain(event) {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  byId("alert").querySelector("p").textContent = event.reason.message;
  byId("alert").hidden = false;
}

const dismiss = () => (byId("alert").hidden = true);

// A complaint is about the last action, so the next one clears it.
function moveOn({ target, type, key }) {
  const acts = type !== "keydown" || /^(Enter|Arrow)/.test(key);
  if (key === "Escape" || (acts && !byId("alert").contains(target))) dismiss();
}

async function awaitCompiler() {
  byId("compiling").hidden = await fetch("/ready").then((reply) => reply.json(), () => false);
  if (!byId("compiling").hidden) setTimeout(awaitCompiler, POLL);
}

for (const name of NAMES) byId(`${name}-tab`).onclick = () => choose(name);
for (const opener of document.querySelectorAll("[data-open]")) opener.onclick = () => pick(opener);
document.querySelector("nav").onkeydown = stepTabs;
byId("alert").querySelector("button").onclick = dismiss;
for (const type of ["pointerdown", "click", "input", "keydown"]) addEventListener(type, moveOn, true);
addEventListener("submit", (event) => event.preventDefault());
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", drop);
addEventListener("unhandledrejection", complain);
addEventListener("hashchange", followAddress);
addEventListener("beforeunload", (event) => (board.hasUnsavedEdits() || orbit.hasUnsavedChanges()) && event.preventDefault());
board.events.addEventListener("change", () => TABS[current].enter());
keepFocus(document.querySelector("main"));
awaitCompiler();
followAddress();
