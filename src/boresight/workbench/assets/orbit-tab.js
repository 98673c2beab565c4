// The Orbit tab: a cannon to drag and aim, its moons, and its scene.

import { ask, catalogue, latest, upload } from "ask";
import { byId, download, html, quiet, show } from "dom";
import { button, read, row, verdict, watch, write } from "forms";
import { caption, cross, dart, dot, halo, lineSample, ring } from "glyphs";
import { pin, trace } from "marks";
import { Stage } from "stage";
import { Shots } from "orbit-shots";

const ARROW = 2400; // its length in units, at the speed of a circular orbit
const FASTEST = 1.6; // the end of the slider, against that speed
const NUDGE = { speed: 0.01, degrees: 1, units: 100 }; // for one press of an arrow key
const MARGIN = 200; // units

const stage = new Stage(byId("orbit"));
const form = byId("cannon");
const shots = new Shots(stage.part(".pointed"));
const moonHandles = new Map();
let file = "scene.json";
let saved = null; // the scene as it was opened, or last saved
let next = { scene: catalogue.scene }; // a scene or a cannon to take up
let changes = {}; // what the user has done since the last question
let last = null; // the latest answer
let edition = 0; // counts the answers that changed something
let news = "";
let following = true; // whether the camera keeps the orbit in view

const rounded = (value) => Number(value.toPrecision(5));

export const enter = latest(async () => {
  if (byId("orbit").hidden) return;
  const [fresh, sent] = [next, changes];
  [next, changes] = [null, {}];
  const found = await ask("orbit", { ...(fresh ?? last.setting), changes: sent }).catch((error) => {
    if (!last) next ??= fresh;
    throw error;
  });
  last = found;
  if (fresh) shots.clear();
  if (fresh && !fresh.cannon) saved = found.setting.scene;
  if (fresh || Object.keys(sent).length) [edition, news] = [edition + 1, found.aim?.words ?? ""];
  following ||= Boolean(fresh);
  follow();
  showControls(found, fresh ? {} : { ...sent, ...changes });
  draw(found);
  report();
});

export const hasUnsavedChanges = () => last !== null && last.setting.scene !== saved;

export const open = async (picked) => takeUp(picked.name, await upload("scene", picked.name, picked));

function takeUp(name, scene) {
  if (hasUnsavedChanges() && !confirm(`Your changes to ${file} are not saved. Discard them?`)) return;
  [file, next, changes] = [name, { scene }, {}];
  return enter();
}

async function save() {
  await enter();
  saved = last.setting.scene;
  download(file, saved);
}

function follow() {
  if (last && following && !stage.dragging) stage.camera.fit([...last.corners, arrowTip(last)], MARGIN);
}

function arrowTip({ base, circling, controls: { speed, angle } }) {
  const [length, turn] = [(ARROW * speed) / circling, (angle * Math.PI) / 180];
  return [base[0] + length * Math.cos(turn), base[1] - length * Math.sin(turn)];
}

function change(more) {
  Object.assign(changes, more);
  return enter();
}

/** Values that the user has just set are left as they were typed. */
function showControls({ name, cannons, setting, controls, circling, masses }, set) {
  byId("scene-name").textContent = name || file;
  show(form.elements.cannon, cannons.map((id) => html("option", { value: id }, id)));
  Object.assign(form.elements.cannon, { value: setting.cannon, hidden: cannons.length < 2 });
  const step = 10 ** Math.floor(Math.log10(circling / 100));
  Object.assign(form.elements.speed[0], { max: rounded(FASTEST * circling), step });
  const values = { ...controls, speed: rounded(controls.speed), angle: Number(controls.angle.toFixed(2)) };
  write(form, Object.fromEntries(Object.entries(values).filter(([key]) => !(key in set))));
  const moons = masses.filter(({ moon }) => moon);
  show(byId("moons"),
    moons.map(({ id }) => button(`Remove ${id}`, () => change({ removed: id }))),
    moons.length > 0 && quiet("The dashes feel only the planet. Real shots feel every mass."));
}

function draw(found) {
  const { base, controls: { angle }, aim, masses } = found;
  const end = arrowTip(found);
  stage.draw(found, { "real shots": lineSample("var(--lead)") });
  stage.mark(
    trace([base, end], "var(--starlight)", "path arrow"),
    pin(base, {}, dot(4)),
    aim && pin(aim.point, {}, aim.hits ? ring(7) : cross()),
    masses.map(({ id, point, moon }) => !moon && pin(point, {}, caption(id, 4, { style: "stroke: none" }))),
  );
  tip.put(end, halo(14), dart(90 - angle));
  putMoons(masses.filter(({ moon }) => moon));
}

function putMoons(moons) {
  for (const handle of moonHandles.values()) handle.put(null);
  for (const { id, point } of moons) {
    if (!moonHandles.has(id)) moonHandles.set(id, moonHandle(id));
    moonHandles.get(id).put(point, halo(12), caption(id, -18));
  }
}

function moonHandle(id) {
  const drag = (point) => change({ moved: { ...changes.moved, [id]: point } });
  const where = () => last.masses.find((mass) => mass.id === id).point;
  return stage.handle(id, { drag, step: (way) => drag(where().map((at, axis) => at + NUDGE.units * way[axis])) });
}

function report() {
  const { caption: fate, undrawn, numbers, warnings } = last;
  show(
    byId("conic"),
    verdict(fate, "yes"),
    undrawn && verdict(undrawn, "refused"),
    news && verdict(news),
    html("table", {}, row("th", ["conicpath.changed", ""]), Object.entries(numbers).map((pair) => row("td", pair))),
    warnings.map((warning) => quiet(warning)),
  );
}

function launch(speed, angle) {
  const values = {
    speed: Number(Math.max(speed, 0).toPrecision(4)),
    angle: Math.min(Math.max(Math.round(10 * angle) / 10, -180), 180),
  };
  write(form, values);
  change(values);
}

const tip = stage.handle("Speed and angle", {
  drag: (point) => {
    const [dx, dy] = point.map((at, axis) => at - last.base[axis]);
    launch((Math.hypot(dx, dy) * last.circling) / ARROW, (Math.atan2(-dy, dx) * 180) / Math.PI);
  },
  step: ([dx, dy]) => {
    const { speed, angle } = read(form);
    launch(speed + dx * NUDGE.speed * last.circling, angle - dy * NUDGE.degrees);
  },
});

async function fire() {
  await enter();
  const [firedIn, { seconds }] = [edition, read(byId("shooting"))];
  const { trail, fate } = await ask("orbit-fire", { ...last.setting, seconds, seed: shots.fired });
  if (edition === firedIn) await shots.fly(trail);
  if (edition !== firedIn) return; // its fate belongs to an orbit that is no longer on show
  news = fate;
  report();
}

stage.camera.farthest = 2000;
stage.camera.onHandled = () => (following = false);
stage.onDrop = follow;
stage.onFit = () => {
  following = true;
  follow();
};
stage.onClick = (point) => last && change({ aim_at: point, aim_by: read(byId("shooting")).aim_by });
watch(form, (name, value) => {
  if (name !== "cannon") return change({ [name]: value });
  next = { scene: last.setting.scene, cannon: value };
  enter();
});
watch(byId("shooting"));
byId("fire").onclick = fire;
byId("add-moon").onclick = () => change({ add_moon: true });
byId("clear-shots").onclick = () => shots.clear();
byId("save-scene").onclick = save;
byId("reset-scene").onclick = () => takeUp("scene.json", catalogue.scene);
