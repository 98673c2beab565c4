// What is drawn over a map, in a replay and in the workbench alike.

import { svg } from "dom";

/** Where a hex is drawn, in the layout that Python has given. */
export function centreIn({ origin: [left, top], step: [column, halfHeight] }, [x, y]) {
  return [left + column * x, top + halfHeight * (2 * y + (x & 1))];
}

/** The style that keeps a mark at a point, and at one size on the screen whatever the zoom. */
export const pinnedAt = ([x, y]) => `transform: translate(${x}px, ${y}px) scale(var(--pixel))`;

export const pin = (point, attributes, ...children) =>
  svg("g", { ...attributes, style: pinnedAt(point) }, children);

export const trace = (points, colour, kind = "path") =>
  svg("path", { d: `M${points.join("L")}`, class: kind, stroke: colour });

export const airframe = (d, colour, heading, size = 0.45) =>
  svg("path", { d, class: "hull", fill: colour, transform: `rotate(${heading}) scale(${size})` });
