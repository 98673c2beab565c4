// The small marks that the tabs share. Each is drawn about the origin, in pixels.

import { svg } from "dom";
import { trace } from "marks";

export const halo = (r) => svg("circle", { r, class: "halo" });

export const dot = (r, fill = "currentcolor") => svg("circle", { r, fill });

export const ring = (r = 5) => svg("circle", { r, class: "ring" });

export const cross = () => svg("path", { d: "M-4-4l8 8m0-8l-8 8", class: "cross" });

export const square = () => svg("path", { d: "M-5-5h10v10h-10z", fill: "currentcolor" });

/** Points so many degrees clockwise of up. */
export const dart = (heading, fill = "currentcolor") =>
  svg("path", { d: "M0-7L5 5 0 2-5 5z", fill, transform: `rotate(${heading})` });

export const caption = (words, y = 4, attributes = {}) => svg("text", { y, ...attributes }, words);

/** A line with a white edge, which can be followed over any terrain. */
export const route = (points, colour) =>
  points.length > 1 && ["path casing", "path"].map((kind) => trace(points, colour, kind));

/** A legend's sample of a mark. */
export const sample = (mark) => svg("svg", { viewBox: "-10 -10 20 20", class: "sky" }, mark);

export const lineSample = (colour, kind) => sample(trace([[-9, 0], [9, 0]], colour, kind));
