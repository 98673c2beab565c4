// Each side's shields and hull through the fight, as a share of what it started with.

import { byId, show, svg } from "dom";
import { END, colourOf, replay, results, sideColour, stateAt } from "dogfight-model";

const [LEFT, RIGHT, TOP, BOTTOM] = [24, 8, 16, 5];
const POINTS = 300;

const across = (time) => LEFT + ((byId("chart").clientWidth - LEFT - RIGHT) * time) / END;
const up = (share) => TOP + (byId("chart").clientHeight - TOP - BOTTOM) * (1 - share);

export function timeAt(clientX) {
  const x = clientX - byId("chart").getBoundingClientRect().left;
  return (END * (x - across(0))) / (across(END) - across(0));
}

function strength(side, time) {
  const left = (at) =>
    replay.units.reduce((sum, unit, id) => {
      const state = unit.side === side && stateAt(id, at);
      return sum + (state.status === "flying" ? state.shields + state.hull : 0);
    }, 0);
  return left(time) / (left(0) || 1);
}

export function drawChart() {
  const times = Array.from({ length: POINTS + 1 }, (_, point) => (END * point) / POINTS);
  const line = (side) => `M${times.map((time) => [across(time), up(strength(side, time))]).join("L")}`;
  const loss = ({ lost_at: time }, unit) =>
    time !== null &&
    svg("circle", { cx: across(time), cy: up(strength(replay.units[unit].side, time + 0.2)), r: 3, fill: colourOf(unit) });
  show(
    byId("chart"),
    svg("text", { x: LEFT, y: 9 }, "shields and hull left, % (dots: a craft lost)"),
    [0, 50, 100].map((percent) => [
      svg("line", { x1: LEFT, x2: across(END), y1: up(percent / 100), y2: up(percent / 100), stroke: "#ddd8ca" }),
      svg("text", { x: LEFT - 4, y: up(percent / 100) + 3, "text-anchor": "end" }, percent),
    ]),
    replay.result.sides.map((_, side) => svg("path", { d: line(side), fill: "none", stroke: sideColour(side), "stroke-width": 2 })),
    results.map(loss),
    svg("line", { id: "cursor", y1: TOP, y2: up(0), stroke: "#2b2a26" }),
  );
}

export function moveCursor(time) {
  byId("cursor").setAttribute("transform", `translate(${across(time)})`);
}
