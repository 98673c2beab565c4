// Everything drawn over the terrain at one moment of the battle.

import { byId, show, svg } from "dom";
import { airframe, pin, trace } from "marks";
import {
  centre, colourOf, damageOf, eventsOf, moveOf, nameOf, percent, replay, scenery,
} from "air-model";

const MOVING = 0.65; // the share of a round's time that goes to movement; fire has the rest
const TRAIL_ROUNDS = 3;
const USUAL_LEVELS = [1, 2, 3];

export function drawMap({ round, phase, selected }) {
  const flown = Math.min(phase / MOVING, 1);
  const poses = replay.units.map((_, unit) => poseAt(round, unit, flown, phase >= 1));

  show(
    byId("sky"),
    byId("show-dead-zone").checked && deadZone(poses, selected),
    byId("show-trails").checked && trails(round),
    flown === 1 && alternatives(round, selected),
    poses.map((pose, unit) => pose.trace && line(pose.trace, unit, "path")),
    flown === 1 && rays(round, poses, selected),
    poses.map((pose, unit) => aircraft(pose, unit, unit === selected)),
  );
}

function poseAt(round, unit, flown, ended) {
  const [state, move] = [replay.rounds[round].units[unit], moveOf(round, unit)];
  if (!move) return { ...state, point: centre(state.position), heading: 60 * state.facing };

  const points = move.path.map(centre);
  const along = flown * (points.length - 1);
  const [from, to] = [points[Math.floor(along)], points[Math.ceil(along)]];
  const point = from.map((start, axis) => start + (to[axis] - start) * (along % 1));
  const course = (Math.atan2(to[0] - from[0], from[1] - to[1]) * 180) / Math.PI;
  return {
    point,
    trace: [...points.slice(0, Math.ceil(along)), point],
    heading: from === to ? 60 * move.facing : course,
    altitude: move.altitude, // as it was for the firing
    fellTo: ended && state.altitude < move.altitude ? `↘${state.altitude}` : "",
    status: ended ? state.status : "flying",
  };
}

const line = (points, unit, kind) => trace(points, colourOf(unit), kind);

function trails(round) {
  const first = Math.max(round - TRAIL_ROUNDS, 0);
  return replay.rounds.slice(first, round).map((_, offset) =>
    eventsOf(first + offset, "move").map((move) => line(move.path.map(centre), move.unit, "path old")),
  );
}

function hull(unit, heading) {
  const round = replay.units[unit].kind.startsWith("spheroid");
  const d = round ? "M0-34L9-22A24 24 0 1 1-9-22z" : scenery.aircraft;
  return airframe(d, colourOf(unit), heading);
}

function aircraft(pose, unit, selected) {
  const flying = pose.status === "flying";
  const wrecked = pose.status === "destroyed" || pose.status === "crashed";
  const fill = colourOf(unit);
  return pin(
    pose.point,
    { class: flying ? "aircraft" : "aircraft gone", "data-unit": unit },
    svg("title", {}, `${nameOf(unit)}, ${replay.units[unit].design}: ${pose.status}`),
    selected && svg("circle", { r: 17, class: "halo" }),
    wrecked ? svg("path", { d: "M-7-7L7 7M7-7L-7 7", stroke: fill, "stroke-width": 4 }) : hull(unit, pose.heading),
    flying && svg("text", { x: 14, y: -8, fill, style: "text-anchor: start" }, `${pose.altitude}${pose.fellTo ?? ""}`),
    (flying || selected) && svg("text", { y: 28, fill, style: "font-size: 10px" }, nameOf(unit)),
    !flying && !wrecked && svg("text", { y: -16, fill }, pose.status),
  );
}

function alternatives(round, unit) {
  const others = moveOf(round, unit)?.why.considered.slice(1) ?? [];
  return others.map((option, index) => [
    line(option.path.map(centre), unit, "path ghost"),
    pin(centre(option.position), { class: "aircraft ghost" }, svg("text", { y: 4, fill: colourOf(unit) }, `#${index + 2}`)),
  ]);
}

function deadZone(poses, selected) {
  const own = poses[selected];
  if (own.status !== "flying") return null;
  const gaps = poses
    .filter((pose, unit) => pose.status === "flying" && replay.units[unit].side !== replay.units[selected].side)
    .map((pose) => Math.abs(pose.altitude - own.altitude));
  const [x, y] = own.point;
  const rings = [...new Set([...USUAL_LEVELS, ...gaps])].filter((gap) => gap && scenery.deadZones[gap]);
  return svg("g", { class: "dead-zone" }, rings.map((gap) => {
    const { radius, outline } = scenery.deadZones[gap];
    return [
      svg("path", { d: outline, transform: `translate(${x} ${y})` }),
      pin([x - radius * scenery.step[0], y], {}, svg("text", { y: 4, style: "font-size: 9px" }, `±${gap}`)),
    ];
  }));
}

function rays(round, poses, selected) {
  const salvos = Map.groupBy(eventsOf(round, "shot"), (shot) => `${shot.unit} ${shot.target}`);
  return [...salvos.values()].map((shots) => {
    const { unit, target } = shots[0];
    const [[x1, y1], [x2, y2]] = [poses[unit].point, poses[target].point];
    const damage = shots.reduce((sum, shot) => sum + damageOf(shot), 0);
    const odds = Math.max(...shots.map((shot) => shot.odds));
    const words = `${percent(odds)}: ${damage || "miss"}`;
    const captioned = salvos.size <= 3 || unit === selected || target === selected;
    return [
      svg("line", { x1, y1, x2, y2, class: damage ? "ray" : "ray miss" }),
      captioned && pin([(x1 + x2) / 2, (y1 + y2) / 2], {}, svg("text", { y: unit < target ? -4 : 12, fill: "#b3001b" }, words)),
    ];
  });
}
