// Space, and all that flies in it.

import { FRAME, bankAt, frameAt, isThere, lightOf, nameOf, replay, scenery, shotAt, shots, tracks } from "dogfight-model";
import { along, axes, cross, dot, length, minus, moved, placed } from "vectors";

const { paints } = scenery;
const SMALLEST = 11; // pixels from a craft's centre to its nose, however far away it is
const TRAIL = { seconds: 10, parts: 5 };
const GRID = { metres: 500, lines: 12 };
const [FLASH, BLAST] = [0.4, 2]; // seconds
const SUN = along([0.4, -0.3, 0.85]);

// Evenly spread by the golden angle, and jostled so that no pattern shows.
const STARS = Array.from({ length: 700 }, (_, number) => {
  const [z, turn] = [1 - (2 * number + 1) / 700, number * 2.39996 + Math.sin(number * number) / 3];
  return [Math.cos(turn) * Math.sqrt(1 - z * z), Math.sin(turn) * Math.sqrt(1 - z * z), z];
});

export function drawBackdrop(eye, centre) {
  eye.clear(paints.night);
  STARS.forEach((way, number) => eye.spot(moved(eye.position, way, 1e7), 0.8, "#fff", 0.12 + (number % 5) / 12));
  const { metres, lines } = GRID;
  const middle = centre.map((part) => Math.round(part / metres));
  for (let line = -lines; line <= lines; line++) {
    const half = Math.sqrt(lines * lines - line * line);
    for (const ends of [[[line, -half], [line, half]], [[-half, line], [half, line]]]) {
      const points = ends.map(([x, y]) => [(middle[0] + x) * metres, (middle[1] + y) * metres, 0]);
      eye.line(points, paints.dim, 0.09);
    }
  }
}

export function drawTrails(eye, time, states, selected) {
  const [now, each] = [frameAt(time), TRAIL.seconds / FRAME / TRAIL.parts];
  tracks.forEach((frames, unit) => {
    for (let part = 0; part < TRAIL.parts; part++) {
      const stop = now - part * each;
      const points = frames.slice(Math.max(stop - each, 0), Math.max(stop + 1, 0)).map((frame) => frame.position);
      if (part === 0 && points.length) points.push(states[unit].position);
      eye.line(points, lightOf(unit), 0.6 * (1 - part / TRAIL.parts), unit === selected ? 2.2 : 1.1);
    }
  });
}

export function drawCraft(eye, time, states, selected) {
  const farthestFirst = [...states.keys()].sort((a, b) => eye.depth(states[b].position) - eye.depth(states[a].position));
  for (const unit of farthestFirst) {
    const { position, status } = states[unit];
    const at = eye.project(position);
    if (status === "destroyed") blast(eye, unit, position, time - (tracks[unit].length - 1) * FRAME);
    if (!at || !isThere(states[unit])) continue;
    const radius = Math.max(replay.units[unit].box[2] * at.scale, SMALLEST);
    hull(eye, unit, states[unit], bankAt(unit, time), radius / at.scale);
    if (unit === selected && radius < 30) eye.spot(position, radius * 1.7, "#fff", 0.7, 1);
  }
}

export function drawNames(eye, states, selected) {
  const { target } = states[selected];
  for (const unit of new Set([selected, target < 0 ? selected : target, ...states.keys()])) {
    const at = isThere(states[unit]) && eye.project(states[unit].position);
    const below = at && Math.min(Math.max(replay.units[unit].box[1] * at.scale * 1.4 + 16, 29), 70);
    if (at) eye.label(states[unit].position, nameOf(unit), lightOf(unit), below);
  }
}

function hull(eye, unit, { position, forward, status }, bank, halfLength) {
  const { box, craft_class: kind } = replay.units[unit];
  const frame = axes(forward, bank);
  const corner = (mirror) => (shares) =>
    placed(position, frame, shares.map((share, axis) => ((axis ? 1 : mirror) * share * box[axis] * halfLength) / (box[2] || 1)));
  const shape = Object.hasOwn(scenery.shapes, kind) ? scenery.shapes[kind] : scenery.shapes.fighter;
  const faces = shape.flatMap((face) => [face.map(corner(1)), face.map(corner(-1))]);
  const depth = (face) => face.reduce((sum, point) => sum + eye.depth(point), 0) / face.length;
  for (const face of faces.sort((a, b) => depth(b) - depth(a))) {
    const lit = Math.abs(dot(along(cross(minus(face[1], face[0]), minus(face[2], face[0]))), SUN));
    const colour = status === "disabled" ? paints.dim : lightOf(unit);
    eye.face(face, colour);
    eye.face(face, paints.night, 0.6 * (1 - lit));
    eye.line([...face, face[0]], colour, 0.9, 0.7);
  }
}

function blast(eye, unit, position, age) {
  const at = eye.project(position);
  if (!at || age > BLAST) return;
  const share = Math.max(age, 0) / BLAST;
  const radius = Math.max(2 * length(replay.units[unit].box) * at.scale, 26) * (0.4 + share);
  eye.spot(position, radius, paints.fire, 0.35 * (1 - share));
  eye.spot(position, radius / 2.5, "#fff", 0.8 * (1 - share));
  eye.spot(position, radius * 1.25, lightOf(unit), 1 - share, 2);
}

export function drawShots(eye, time) {
  for (const shot of shots) {
    if (shot.from > time) break;
    if (time <= shot.to) {
      const streak = [shot.warhead ? 0.6 : 0.07, 0].map((ago) => shotAt(shot, time - ago));
      eye.line(streak, lightOf(shot.owner), shot.warhead ? 0.5 : 0.6, 3.5);
      if (shot.warhead) eye.spot(streak[1], 2.5, "#fff");
      else eye.line(streak, "#fff", 1, 1.2, shot.weapon.endsWith("ion") ? [1, 3] : []);
    } else if (shot.struck >= 0 && time < shot.to + FLASH) {
      const share = (time - shot.to) / FLASH;
      eye.spot(shot.path.at(-1), (shot.warhead ? 22 : 8) * (0.5 + share), "#fff", 0.8 * (1 - share));
    }
  }
}
