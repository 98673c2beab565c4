// Every aircraft's altitude round by round, over the terrain beneath the selected one.

import { byId, show, svg } from "dom";
import { colourOf, eventsOf, replay, scenery } from "air-model";

const [LEFT, RIGHT, TOP, BOTTOM] = [24, 8, 14, 4];
const last = Math.max(replay.rounds.length - 1, 1);

const across = (round) => LEFT + ((byId("chart").clientWidth - LEFT - RIGHT) * round) / last;

export function roundAt(clientX) {
  const x = clientX - byId("chart").getBoundingClientRect().left;
  return Math.round((last * (x - across(0))) / (across(last) - across(0)));
}

export function drawChart(selected) {
  const { clientHeight } = byId("chart");
  const xs = replay.rounds.map((_, round) => across(round));
  const up = (altitude) => TOP + (clientHeight - TOP - BOTTOM) * (1 - altitude / scenery.ceiling);
  const ground = replay.rounds.map((round, number) => [xs[number], up(round.units[selected].terrain)]);

  show(
    byId("chart"),
    svg("text", { x: LEFT, y: 9 }, "altitude (dots: hit)"),
    svg("path", { d: `M${xs[0]},${up(0)}L${ground.join("L")}V${up(0)}z`, fill: "#d9cfb4" }),
    [0, scenery.ceiling / 2, scenery.ceiling].map((altitude) => [
      svg("line", { x1: LEFT, x2: xs.at(-1), y1: up(altitude), y2: up(altitude), stroke: "#ddd8ca" }),
      svg("text", { x: LEFT - 6, y: up(altitude) + 3, "text-anchor": "end" }, altitude),
    ]),
    replay.units.map((_, unit) => profile(unit, unit === selected, xs, up)),
    svg("line", { id: "cursor", y1: TOP, y2: clientHeight, stroke: "#2b2a26" }),
  );
}

export function moveCursor(time) {
  byId("cursor").setAttribute("transform", `translate(${across(time)})`);
}

function profile(unit, selected, xs, up) {
  const states = replay.rounds.map((round) => round.units[unit]);
  const lostIn = states.findIndex(({ status }) => status !== "flying" && status !== "away");
  const points = states.slice(0, lostIn + 1 || undefined).map((state, round) => [xs[round], up(state.altitude)]);
  const hit = (round) => eventsOf(round, "shot").some((shot) => shot.target === unit && shot.struck.length);
  const fill = colourOf(unit);
  return svg(
    "g",
    { opacity: selected ? 1 : 0.5 },
    svg("path", { d: `M${points.join("L")}`, fill: "none", stroke: fill, "stroke-width": selected ? 2.5 : 1.2 }),
    points.map(([cx, cy], round) => hit(round) && svg("circle", { cx, cy, r: 3, fill })),
  );
}
