// Words on a map, each set where it covers no aircraft and no other words.

import { svg } from "dom";
import { pin } from "marks";

const FONT = `700 11px ${getComputedStyle(document.body).fontFamily}`;
const HALF_HEIGHT = 7; // pixels, like every length here
const WAYS = [[0, 1], [1, 0], [-1, 0], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];
const FURTHER = [0, 15, 30, 45, 60];

const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: FONT });

// A box is its middle, and half of its width and height.
const overlap = (a, b) => Math.abs(a[0] - b[0]) < a[2] + b[2] && Math.abs(a[1] - b[1]) < a[3] + b[3];

/** The sheet of one frame. The first words to be set get the best places. */
export class Labels {
  #taken = [];

  constructor({ box, unitsPerPixel }) {
    this.onScreen = (point) => point.map((at, axis) => (at - box[axis]) / unitsPerPixel);
    this.size = box.slice(2).map((length) => length / unitsPerPixel);
  }

  keepClear(point, radius) {
    this.#taken.push([...this.onScreen(point), radius, radius]);
  }

  /** Words at least `gap` from a point, with a line back to it. */
  beside(point, gap, words, colour, attributes = {}) {
    const half = halfWidth(words);
    const spots = FURTHER.flatMap((more) => around(gap + more, half));
    const [x, y] = this.#claim(point, half, spots) ?? spots[0];
    const leader = svg("line", { x2: x - Math.sign(x) * half, y2: x ? y : y - Math.sign(y) * HALF_HEIGHT, stroke: colour });
    return pin(point, { class: "label", ...attributes }, leader, text([x, y], words, colour));
  }

  /** Words on a point or, with some `leeway`, that near to it. With no room there, none. */
  on(point, words, colour, leeway = 0) {
    const half = halfWidth(words);
    const spot = this.#claim(point, half, [[0, 0], ...(leeway ? [0, leeway].flatMap((gap) => around(gap, half)) : [])]);
    return spot && pin(point, { class: "label" }, text(spot, words, colour));
  }

  #claim(point, half, spots) {
    const [x, y] = this.onScreen(point);
    const boxAt = ([dx, dy]) => [x + dx, y + dy, half, HALF_HEIGHT];
    const spot = spots.find((each) => this.#free(boxAt(each)));
    if (spot) this.#taken.push(boxAt(spot));
    return spot;
  }

  #free(box) {
    const inView = this.size.every((length, axis) => box[axis] >= box[axis + 2] && box[axis] + box[axis + 2] <= length);
    return inView && !this.#taken.some((other) => overlap(box, other));
  }
}

const around = (gap, half) => WAYS.map(([dx, dy]) => [dx * (gap + half), dy * (gap + HALF_HEIGHT)]);

const halfWidth = (words) => ruler.measureText(words).width / 2 + 3;

const text = ([x, y], words, fill) => svg("text", { x, y: y + 4, fill, style: `font: ${FONT}` }, words);
