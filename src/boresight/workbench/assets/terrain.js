// A board's terrain as two bitmaps, which keeps panning smooth on any board: all of it roughly,
// and over that the hexes in view, drawn again whenever the camera comes to rest.

import { catalogue, latest } from "ask";
import { askAbout } from "board";
import { html } from "dom";
import { clamp, hexAt } from "hexes";

const REST = 150; // milliseconds
const MARGINS = [0.3, 0]; // beyond the view, as a share of it: the first that is not too many hexes
const LEGIBLE = 2.6; // units to a pixel, past which a hex's label cannot be read

export class Terrain {
  #board = null;
  #overview = null;
  #detail = null;
  #timer = null;

  constructor(canvas, camera, opacity) {
    Object.assign(this, { canvas, camera, opacity });
  }

  async show(board) {
    if (board.version.source !== this.#board?.version.source) this.#overview = this.#detail = null;
    this.#board = board;
    this.canvas.ariaBusy = true;
    await this.#sharpen();
    const image = await askAbout(board.version, "overview", board.version).then(decoded).then(createImageBitmap);
    if (board !== this.#board) return;
    this.#overview = { image, box: [0, 0, ...board.facts.extent] };
    this.#paint();
    this.canvas.ariaBusy = false;
  }

  moved() {
    this.#paint();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#sharpen, REST);
  }

  #sharpen = latest(async () => {
    const [board, { unitsPerPixel }] = [this.#board, this.camera];
    if (!board || !this.canvas.clientWidth) return;
    if (this.#detail?.board === board && this.#detail.unitsPerPixel === unitsPerPixel && this.#covered()) return;
    const window = MARGINS.map((margin) => this.#window(margin)).find(fits);
    const detail = window && (await detailOf(board, window, unitsPerPixel));
    if (board !== this.#board) return;
    this.#detail = detail;
    this.#paint();
  });

  /** The first and last hex of the view, with a margin round it. */
  #window(margin) {
    const [left, top, width, height] = this.camera.box;
    const corner = (share, more) =>
      clamp(hexAt([left + share * width, top + share * height]).map((index) => index + more), this.#board.facts.size);
    return { first: corner(-margin, -2), last: corner(1 + margin, 2) };
  }

  #covered() {
    const { first, last } = this.#window(0);
    return [0, 1].every((axis) => this.#detail?.first[axis] <= first[axis] && last[axis] <= this.#detail.last[axis]);
  }

  #paint() {
    const { canvas, camera: { box: [left, top], unitsPerPixel } } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(onDevice);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    pen.clearRect(0, 0, width, height);
    pen.globalAlpha = this.opacity;
    const layers = this.#detail && this.#covered() ? [this.#detail] : [this.#overview, this.#detail];
    for (const { image, box: [x, y, across, down] } of layers.filter(Boolean)) {
      const frame = [x - left, y - top, across, down].map((length) => onDevice(length / unitsPerPixel));
      pen.clearRect(...frame);
      pen.drawImage(image, ...frame);
    }
  }
}

const onDevice = (pixels) => Math.round(pixels * devicePixelRatio);

const fits = ({ first, last }) => (last[0] - first[0] + 1) * (last[1] - first[1] + 1) <= catalogue.windowHexes;

async function detailOf(board, window, unitsPerPixel) {
  const question = { board: board.version, ...window, labelled: unitsPerPixel < LEGIBLE };
  const { picture, box } = await askAbout(board.version, "detail", question);
  const url = URL.createObjectURL(new Blob([picture], { type: "image/svg+xml" }));
  const [width, height] = box.slice(2).map((length) => onDevice(length / unitsPerPixel) || 1);
  const canvas = html("canvas", { width, height });
  canvas.getContext("2d").drawImage(await decoded(url), 0, 0, width, height);
  URL.revokeObjectURL(url);
  return { board, unitsPerPixel, ...window, box, image: await createImageBitmap(canvas) };
}

async function decoded(src) {
  const image = html("img", { src });
  await image.decode();
  return image;
}
