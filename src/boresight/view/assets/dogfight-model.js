// The replay's data, and where everything is between two of its frames. Times are seconds.

import { byId } from "dom";
import { along, between, cross } from "vectors";

export const replay = JSON.parse(byId("replay").textContent);
export const scenery = JSON.parse(byId("scenery").textContent);
export const results = replay.result.sides.flatMap((side) => side.units);

const { stepsASecond, stepsAFrame } = scenery;
export const END = replay.steps / stepsASecond;
export const FRAME = stepsAFrame / stepsASecond;

const pick = (colours, side) => colours[side % colours.length];
export const sideColour = (side) => pick(scenery.colours, side);
export const colourOf = (unit) => sideColour(replay.units[unit].side);
export const lightOf = (unit) => pick(scenery.lights, replay.units[unit].side);
export const nameOf = (unit) => replay.units[unit].name;
export const metres = (distance) => `${Math.round(distance).toLocaleString("en")} m`;
export const clock = (time) => `${Math.floor(Math.round(time) / 60)}:${String(Math.round(time) % 60).padStart(2, "0")}`;

const { legends } = replay;
export const tracks = replay.units.map((unit) =>
  unit.frames.map(([position, forward, speed, throttle, shields, hull, status, reason, target, distance, aspect, lead, mode]) => ({
    position, forward, speed, throttle, shields, hull, reason, target, distance, aspect, lead,
    status: legends.status[status],
    fire: legends.fire_mode[mode],
  })),
);

export const shots = replay.shots.map(([owner, weapon, first, last, struck, path]) => ({
  owner, struck, path,
  weapon: legends.weapon[weapon],
  warhead: ["torpedo", "missile"].includes(legends.weapon[weapon]),
  from: first / stepsASecond,
  to: last / stepsASecond,
}));

export const isThere = ({ status }) => status === "flying" || status === "disabled";
export const frameAt = (time) => (time > END - 1e-6 ? Math.ceil(END / FRAME - 1e-6) : Math.floor(time / FRAME + 1e-6));

export function stateAt(unit, time) {
  const frames = tracks[unit];
  const number = Math.min(frameAt(Math.max(time, 0)), frames.length - 1);
  const [now, next] = [frames[number], frames[number + 1] ?? frames[number]];
  const span = Math.min(FRAME, END - number * FRAME);
  const share = span > 0 ? Math.min(Math.max(time - number * FRAME, 0) / span, 1) : 0;
  const blend = (name) => between(now[name], next[name], share);
  return { ...now, position: blend("position"), forward: along(blend("forward")) };
}

// Craft bank into their turns, though only for show.
export function bankAt(unit, time) {
  const [before, after] = [-0.5, 0.5].map((shift) => stateAt(unit, time + shift).forward);
  return -Math.asin(Math.max(Math.min(cross(before, after)[2], 1), -1)) * 0.8;
}

// A warhead has a point at each frame that it lived through. A bolt has only its two ends.
export function shotAt({ path, from, to }, time) {
  const first = Math.floor(from / FRAME + 1e-6);
  const timeOf = (at) => (at === 0 ? from : at === path.length - 1 ? to : (first + at) * FRAME);
  const at = Math.min(Math.max(Math.floor(time / FRAME) - first, 0), path.length - 2);
  const share = (time - timeOf(at)) / (timeOf(at + 1) - timeOf(at) || 1);
  return between(path[at], path[at + 1], Math.min(Math.max(share, 0), 1));
}
