// From hexes to points of the drawing and back.

import { catalogue } from "ask";
import { svg } from "dom";
import { centreIn } from "marks";

export const centre = (hex) => centreIn(catalogue, hex);

export const same = (a, b) => String(a) === String(b);

/** The hex of a board of this size that is nearest to a hex. */
export const clamp = (hex, size) => hex.map((index, axis) => Math.min(Math.max(index, 0), size[axis] - 1));

/** The hex that a point is in: the nearer, of those in the columns on either side of it. */
export function hexAt([x, y]) {
  const { origin: [left, top], step: [column, halfHeight] } = catalogue;
  const west = Math.floor((x - left) / column);
  const [a, b] = [west, west + 1].map((each) => [each, Math.round(((y - top) / halfHeight - (each & 1)) / 2)]);
  const gap = (hex) => Math.hypot(centre(hex)[0] - x, centre(hex)[1] - y);
  return gap(a) <= gap(b) ? a : b;
}

export const outline = (hex, kind) =>
  svg("path", { d: catalogue.hexagon, class: kind, transform: `translate(${centre(hex)})` });
