// The dogfight replay: time and the chosen craft go in, and the view, chart and panel follow.

import { byId, download } from "dom";
import { Eye } from "eye";
import { Player } from "player";
import { drawChart, moveCursor, timeAt } from "dogfight-chart";
import { END, clock, frameAt, replay, stateAt } from "dogfight-model";
import { drawPanel } from "dogfight-panel";
import { drawBackdrop, drawCraft, drawNames, drawShots, drawTrails } from "dogfight-scene";
import { drawAim, drawCones } from "dogfight-sights";
import { along, axes, between, length, minus, moved, placed } from "vectors";

const SMOOTHING = Array.from({ length: 25 }, (_, step) => (step - 12) / 5); // seconds from now
const CLOSEST = 450; // metres in view round the centre
const PICK = 24; // pixels

let selected = 0;
let [panelFor, chartFor] = ["", 0];

const eye = new Eye(byId("space"), draw, pick);
const player = new Player(END, 1, draw);
const statesAt = (time) => replay.units.map((_, unit) => stateAt(unit, time));

function draw() {
  const { time } = player;
  const states = statesAt(time);
  const chasing = byId("view").value === "chase";
  const aiming = states[selected].status === "flying" && states[selected].target >= 0;
  const cones = aiming && byId("show-cones").checked;

  drawBackdrop(eye, chasing ? chase(time) : orbit(time));
  if (cones) drawCones(eye, states, selected);
  if (byId("show-trails").checked) drawTrails(eye, time, states, selected);
  drawCraft(eye, time, states, selected);
  drawShots(eye, time);
  if (aiming) drawAim(eye, states, selected, cones);
  if (byId("show-names").checked) drawNames(eye, states, selected);

  const now = [frameAt(time), selected].join();
  if (now !== panelFor) drawPanel(time, states, selected);
  if (byId("chart").clientWidth !== chartFor) drawChart();
  [panelFor, chartFor] = [now, byId("chart").clientWidth];
  byId("clock").value = `${clock(time)} of ${clock(END)}`;
  moveCursor(time);
}

// The ball that holds what is to be seen. Its mean over some seconds keeps the camera from jumping.
function ballAt(time) {
  const own = stateAt(selected, time);
  const pair = own.target < 0 ? [own] : [own, stateAt(own.target, time)];
  const all = byId("view").value === "all" ? statesAt(time).filter(({ status }) => status === "flying") : [];
  const points = (all.length ? all : pair).map((state) => state.position);
  const corner = (extreme) => [0, 1, 2].map((axis) => extreme(...points.map((point) => point[axis])));
  const [low, high] = [corner(Math.min), corner(Math.max)];
  return { centre: between(low, high, 0.5), radius: length(minus(high, low)) / 2 };
}

function orbit(time) {
  const balls = SMOOTHING.map((shift) => ballAt(time + shift));
  const centre = balls.reduce((sum, ball) => moved(sum, ball.centre, 1 / balls.length), [0, 0, 0]);
  const radius = balls.reduce((sum, ball) => sum + ball.radius / balls.length, 0);
  eye.orbit(centre, Math.hypot(radius, CLOSEST));
  return centre;
}

function chase(time) {
  const { position } = stateAt(selected, time);
  const way = along([0, 0.2, 0.4, 0.6].reduce((sum, ago) => moved(sum, stateAt(selected, time - ago).forward), [0, 0, 0]));
  const behind = 5 * length(replay.units[selected].box) * eye.zoom + 10;
  eye.look(placed(position, axes(way), [0, behind / 4, -behind]), moved(position, way, 6 * behind));
  return position;
}

function choose(unit) {
  selected = unit;
  draw();
}

function pick(x, y) {
  const gaps = statesAt(player.time).map(({ position }) => {
    const at = eye.project(position);
    return at ? Math.hypot(at.x - x, at.y - y) : Infinity;
  });
  const nearest = Math.min(...gaps);
  if (nearest <= PICK) choose(gaps.indexOf(nearest));
}

// A row is refilled during play, so a press must select: its target is gone before any click.
for (const type of ["pointerdown", "click"]) {
  byId("sides").addEventListener(type, (event) => {
    const row = event.target.closest("[data-unit]");
    if (row) choose(Number(row.dataset.unit));
  });
}
byId("chart").onclick = (event) => player.jump(timeAt(event.clientX));
byId("view").addEventListener("change", () => (eye.zoom = 1));
byId("tools").onchange = draw;
byId("download").onclick = () => download("replay.json", byId("replay").textContent);
byId("scrub").step = "any";
player.jump(0);
