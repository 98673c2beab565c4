// The Dogfight tab: an attacker to move round a target.

import { ask, catalogue, latest, refused } from "ask";
import { byId, html, show } from "dom";
import { read, row, verdict, watch, write } from "forms";
import { cross, halo, ring, sample } from "glyphs";
import { airframe, pin, trace } from "marks";
import { Stage } from "stage";

const STEP = { metres: 20, degrees: 3 }; // for one press of an arrow key
const LABELS = 30; // units beyond the rim

const stage = new Stage(byId("dogfight"));
const form = byId("attack");
let last = null; // the latest answer

const reason = ([name, words]) => html("p", {}, html("b", {}, `${name}. `), words);
const metres = (length) => Math.round(length).toLocaleString("en");

export const enter = latest(async () => {
  const question = { ...read(form), ...read(byId("dogfight-cut")) };
  const found = await ask("dogfight", question).catch(refused);
  if (found.refusal) return show(byId("gunnery"), verdict(found.refusal, "refused"));
  const first = !last;
  last = found;
  if (first) stage.onFit();
  draw(found);
  form.elements.target_speed.placeholder = `${found.target_speed}, flat out`;
  show(byId("gunnery"), verdict(found.headline, found.fires ? "yes" : ""), ladder(found.skills, question.skill));
  show(byId("reasons"), Object.entries(found.reasons).map(reason));
});

function draw(found) {
  const { place, heading, lead, intercept, fires } = found;
  stage.draw(found, { "lead point": sample(ring()), "exact intercept": sample(cross()) });
  stage.mark(
    trace([place, lead], "var(--lead)", fires ? "path" : "guide"),
    pin(lead, {}, ring()),
    intercept && pin(intercept, {}, cross()),
  );
  attacker.put(place, halo(18), airframe(catalogue.aircraft, "var(--attacker)", heading));
}

const ladder = (skills, chosen) =>
  html("table", {},
    row("th", ["from here", "", "range", "breakoff", "lead"]),
    Object.entries(skills).map(([skill, { does, range, breakoff, lead }]) =>
      row("td", [skill, does, ...[range, breakoff, lead].map(metres)], skill === chosen ? { class: "chosen" } : {})));

function put(distance, angle) {
  write(form, { distance: Math.max(Math.round(distance), 0), angle: ((Math.round(angle) + 540) % 360) - 180 });
  enter();
}

const moveTo = ([x, y]) => last && put(Math.hypot(x, y) / last.scale, (Math.atan2(-y, x) * 180) / Math.PI);

const attacker = stage.handle("Attacker", {
  drag: moveTo,
  step: ([dx, dy]) => put(read(form).distance - dy * STEP.metres, read(form).angle - dx * STEP.degrees),
});

Object.assign(stage.camera, { closest: 0.2, farthest: 5 });
stage.onClick = moveTo;
stage.onFit = () => last && stage.camera.fit([[-last.rim, -last.rim], [last.rim, last.rim]], LABELS);
watch(form, enter);
watch(byId("dogfight-cut"), enter);
