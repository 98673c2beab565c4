// Everything drawn over the terrain at one moment of the battle.

import { byId, show, svg } from "dom";
import { Labels } from "labels";
import { airframe, pin, trace } from "marks";
import {
  centre, colourOf, damageOf, eventsOf, moveOf, nameOf, percent, replay, scenery,
} from "air-model";

const MOVING = 0.65; // the share of a round's time that goes to movement; fire has the rest
const TRAIL_ROUNDS = 3;
const WIDEST_RING = 4; // radii, which has room for twelve aircraft
const USUAL_LEVELS = [1, 2, 3];
const HULL = { least: 9, most: 15, drawn: 33 }; // its radius in pixels, and in its own path

export function drawMap({ round, phase, selected, camera }) {
  const flown = Math.min(phase / MOVING, 1);
  // Over small hexes aircraft shrink, so that neighbours can be told apart.
  const radius = Math.min(Math.max(scenery.step[0] / camera.unitsPerPixel, HULL.least), HULL.most);
  const [before, after] = [Math.max(round - 1, 0), round].map(berths);
  const poses = replay.units.map((_, unit) => {
    const pose = poseAt(round, unit, flown, phase >= 1);
    const aside = between(before[unit], after[unit], flown).map((radii) => radii * radius * camera.unitsPerPixel);
    return { ...pose, over: pose.point, point: pose.point.map((at, axis) => at + aside[axis]) };
  });
  const labels = new Labels(camera);
  for (const { point } of poses) labels.keepClear(point, radius);
  const names = poses.map((pose, unit) => name(pose, unit, unit === selected, labels, radius + 2));
  const fire = flown === 1 && rays(round, poses, selected, labels);
  const others = flown === 1 && alternatives(round, selected, labels);

  show(
    byId("sky"),
    byId("show-dead-zone").checked && deadZone(poses, selected, labels),
    byId("show-trails").checked && trails(round),
    others,
    poses.map((pose, unit) => pose.trace && line(pose.trace, unit, "path")),
    fire,
    names,
    poses.map((pose, unit) => aircraft(pose, unit, unit === selected, radius)),
  );
}

const between = (from, to, share) => from.map((start, axis) => start + (to[axis] - start) * share);

/** How far each aircraft stands off its hex's middle after a round, in radii. Those that share one form a ring. */
function berths(round) {
  const states = replay.rounds[round].units;
  const sharing = Map.groupBy(states.keys(), (unit) => String(states[unit].position));
  return states.map(({ position }, unit) => {
    const ring = sharing.get(String(position));
    const [step, place] = [(2 * Math.PI) / ring.length, ring.indexOf(unit)];
    const out = ring.length > 1 ? Math.min(1 / Math.sin(step / 2), WIDEST_RING) : 0;
    return [-out * Math.cos(step * place), -out * Math.sin(step * place)];
  });
}

function poseAt(round, unit, flown, ended) {
  const [state, move] = [replay.rounds[round].units[unit], moveOf(round, unit)];
  if (!move) return { ...state, point: centre(state.position), heading: 60 * state.facing };

  const points = move.path.map(centre);
  const along = flown * (points.length - 1);
  const [from, to] = [points[Math.floor(along)], points[Math.ceil(along)]];
  const point = between(from, to, along % 1);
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

function hull(unit, heading, radius) {
  const round = replay.units[unit].kind.startsWith("spheroid");
  const d = round ? "M0-34L9-22A24 24 0 1 1-9-22z" : scenery.aircraft;
  return airframe(d, colourOf(unit), heading, radius / HULL.drawn);
}

const wrecked = ({ status }) => status === "destroyed" || status === "crashed";

function aircraft(pose, unit, selected, radius) {
  const flying = pose.status === "flying";
  const fill = colourOf(unit);
  return pin(
    pose.point,
    { class: flying ? "aircraft" : "aircraft gone", "data-unit": unit },
    svg("title", {}, `${nameOf(unit)}, ${replay.units[unit].design}: ${pose.status}`),
    selected && svg("circle", { r: radius + 2, class: "halo" }),
    wrecked(pose) ? svg("path", { d: "M-7-7L7 7M7-7L-7 7", stroke: fill, "stroke-width": 4 }) : hull(unit, pose.heading, radius),
  );
}

function name(pose, unit, selected, labels, gap) {
  if (wrecked(pose) && !selected) return null;
  const state = pose.status === "flying" ? `${pose.altitude}${pose.fellTo ?? ""}` : pose.status;
  return labels.beside(pose.point, gap, `${nameOf(unit)} · ${state}`, colourOf(unit), { "data-unit": unit });
}

function alternatives(round, unit, labels) {
  const others = moveOf(round, unit)?.why.considered.slice(1) ?? [];
  return others.map((option, index) => [
    line(option.path.map(centre), unit, "path ghost"),
    labels.beside(centre(option.position), 0, `#${index + 2}`, colourOf(unit), { opacity: 0.6 }),
  ]);
}

function deadZone(poses, selected, labels) {
  const own = poses[selected];
  if (own.status !== "flying") return null;
  const gaps = poses
    .filter((pose, unit) => pose.status === "flying" && replay.units[unit].side !== replay.units[selected].side)
    .map((pose) => Math.abs(pose.altitude - own.altitude));
  const [x, y] = own.over;
  const rings = [...new Set([...USUAL_LEVELS, ...gaps])].filter((gap) => gap && scenery.deadZones[gap]);
  return svg("g", { class: "dead-zone" }, rings.map((gap) => {
    const { radius, outline } = scenery.deadZones[gap];
    return [
      svg("path", { d: outline, transform: `translate(${x} ${y})` }),
      labels.on([x - radius * scenery.step[0], y], `±${gap}`, "var(--dead)"),
    ];
  }));
}

function rays(round, poses, selected, labels) {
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
      captioned && labels.beside([(x1 + x2) / 2, (y1 + y2) / 2], 0, words, "#b3001b"),
    ];
  });
}
