// The Air tab: two aircraft to drag and turn, and what the library makes of them.

import { catalogue, latest, refused, upload } from "ask";
import { byId, html, show, svg } from "dom";
import { button, read, verdict, watch, write } from "forms";
import { caption, dart, halo, lineSample, route } from "glyphs";
import { HexStage } from "hex-stage";
import { centre } from "hexes";
import { Labels } from "labels";
import { airframe, pin, trace } from "marks";
import { moveReport, shotReport, showRoom } from "air-report";

const KNOB = 30; // pixels from an aircraft to the knob that turns it
const LEEWAY = 24; // pixels by which words may miss their point
// By venue: the units in view beyond the aircraft, and the units to a pixel that hide the labels.
const VIEWS = { low_altitude: { around: 320, far: 7 }, ground_map: { around: 1500, far: 60 } };

const stage = new HexStage(byId("air"), 0.5);
const forms = [...document.querySelectorAll(".craft")];
const colour = (side) => `var(--side-${side})`;
const mover = () => Number(read(byId("air-setup")).mover);
const opened = new Map(); // the text of each fighter from a file, by its place in the menu
const positions = [];
let marked = null; // the question and the answer that the marks show

export async function enter() {
  await stage.follow("air-start", ({ venue, aircraft }) => {
    write(byId("air-setup"), { venue });
    aircraft.forEach(setPose);
    frame();
  });
  return survey();
}

export async function open(file, { side = mover() }) {
  const { name, blk } = await upload("unit", file.name, file);
  const unit = `file ${opened.size}`;
  opened.set(unit, blk);
  for (const form of forms) form.elements.unit.append(html("option", { value: unit }, name));
  write(forms[side], { unit });
  survey();
}

const frame = () => stage.camera.fit(positions.map(centre), VIEWS[read(byId("air-setup")).venue].around);

function setPose({ position, facing, altitude, velocity }, side) {
  positions[side] = position;
  write(forms[side], { facing, altitude, velocity });
}

function craft(side) {
  const { unit, facing, ...rest } = read(forms[side]);
  const design = opened.has(unit) ? { blk: opened.get(unit) } : { unit };
  return { ...rest, ...design, facing: Number(facing), position: positions[side] };
}

function encounter() {
  const layers = Object.entries(read(byId("air-layers"))).filter(([, on]) => on).map(([name]) => name);
  const aircraft = [craft(0), craft(1)];
  return { ...read(byId("air-setup")), ...read(byId("air-bot")), mover: mover(), aircraft, layers };
}

function survey() {
  if (!stage.board) return;
  handles.forEach((put) => put());
  return answer();
}

const answer = latest(async () => {
  const question = encounter();
  const found = await stage.ask("air", question).catch(refused);
  forms.forEach((form, side) => showRoom(form, found.aircraft?.[side]));
  if (found.refusal) {
    stage.draw({});
    mark(null);
    show(byId("air-shots"), verdict(found.refusal, "refused"));
    return show(byId("air-best"));
  }
  const [me, enemy] = [question.mover, 1 - question.mover];
  stage.draw(found, { "a shot": lineSample("none", "ray"), "no shot": lineSample("none", "ray miss") });
  mark([question, found]);
  show(byId("air-shots"), shotReport(found, catalogue.sides[me], catalogue.sides[enemy]));
  show(
    byId("air-best"),
    html("div", { class: "row" },
      html("h2", {}, `Best of ${found.candidates.toLocaleString("en")} moves`),
      found.best.flies && button("Fly it", () => fly(found.best, me), { class: "primary" })),
    moveReport(found.best),
  );
  stage.explainAgain();
});

function fly(move, side) {
  setPose(move, side);
  write(byId("air-setup"), { mover: 1 - side });
  survey();
}

/** Words are set again whenever the camera moves, so that they stay whole in the view. */
function mark(shown = marked) {
  marked = shown;
  stage.mark(marked && marks(...marked));
}

function marks({ aircraft, mover: me, layers, venue }, { aircraft: room, labels, shot, best }) {
  const [from, to, edge] = [aircraft[me].position, aircraft[1 - me].position, room[me].last].map(centre);
  const sheet = new Labels(stage.camera);
  for (const point of [from, to]) sheet.keepClear(point, KNOB);
  const words = (point, text) => sheet.on(point, text, "var(--ink)", LEEWAY);
  return [
    trace([from, edge], colour(me), "guide"),
    words(edge, `edge in ${room[me].ahead}`),
    stage.camera.unitsPerPixel < VIEWS[venue].far && labels.map((label) => words(...label)),
    trace([from, to], "none", shot.can_fire ? "ray" : "ray miss"),
    layers.includes("moves") && flight(best, me, "best"),
  ];
}

function flight({ path, position, facing }, side, words = "") {
  return [
    route(path.map(centre), colour(side)),
    pin(centre(position), { class: "aircraft" },
      airframe(catalogue.aircraft, colour(side), 60 * facing, 0.36),
      caption(words, 24, { fill: colour(side) })),
  ];
}

/** An aircraft and its knob. Returns what puts them where its pose says. */
function addHandles(side) {
  const name = catalogue.sides[side];
  const turnTo = (facing) => {
    if ((facing + 6) % 6 === craft(side).facing) return;
    write(forms[side], { facing: (facing + 6) % 6 });
    survey();
  };
  const body = stage.hexHandle(`${name} aircraft`, () => positions[side], (hex) => {
    positions[side] = hex;
    survey();
  });
  const knob = stage.handle(`${name} facing`, {
    drag: ([x, y]) => {
      const [cx, cy] = centre(positions[side]);
      turnTo(Math.round(Math.atan2(x - cx, cy - y) / (Math.PI / 3)));
    },
    step: ([dx, dy]) => turnTo(craft(side).facing + dx + dy),
  });
  return () => {
    const { position, facing, altitude } = craft(side);
    const below = facing < 2 || facing > 4; // the words keep clear of the knob
    body.put(centre(position),
      halo(18),
      airframe(catalogue.aircraft, colour(side), 60 * facing),
      caption(`${name} · ${altitude}`, below ? 33 : -25, { fill: colour(side) }));
    knob.put(centre(position),
      svg("g", { transform: `rotate(${60 * facing}) translate(0 ${-KNOB})` }, halo(9), dart(0, colour(side))));
    forms[side].querySelector(".altitude").textContent = altitude;
  };
}

const handles = forms.map((_, side) => addHandles(side));

stage.onMoved = mark;
stage.explain = async (pointer) => {
  const question = { ...encounter(), pointer };
  const move = question.layers.includes("moves") && (await stage.ask("air-move", question));
  return move ? { words: moveReport(move), marks: flight(move, question.mover) } : {};
};
for (const form of byId("air").querySelectorAll("form")) watch(form, survey);
watch(byId("air-setup"), (name) => name === "venue" && stage.board && frame());
