// Pan and zoom, shared by SVG layers that lie over one another.

import { follow } from "drag";

export class Camera {
  x = 0;
  y = 0;
  unitsPerPixel = 1;
  closest = 1; // the limits of the zoom, in units to a pixel
  farthest = Infinity;
  headroom = 80; // pixels of the height that a fit leaves for what lies over the picture
  onHandled = () => {}; // the user has panned or zoomed
  #unfitted = null; // a fit that waits for a hidden stage to be shown

  constructor(stage, layers, onChange) {
    Object.assign(this, { stage, layers, onChange });
    const top = layers.at(-1);
    top.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    top.addEventListener("pointerdown", (event) => this.#drag(event));
    new ResizeObserver(() => (this.#unfitted ? this.fit(...this.#unfitted) : this.#apply())).observe(stage);
  }

  fit(points, margin) {
    this.#unfitted = this.stage.clientWidth ? null : [points, margin];
    if (this.#unfitted) return;
    const span = (axis) =>
      points.reduce(
        ([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])],
        [Infinity, -Infinity],
      );
    const [[left, right], [top, bottom]] = [span(0), span(1)];
    [this.x, this.y] = [(left + right) / 2, (top + bottom) / 2];
    this.unitsPerPixel = Math.max(
      (right - left + 2 * margin) / this.stage.clientWidth,
      (bottom - top + 2 * margin) / Math.max(this.stage.clientHeight - this.headroom, 80),
      this.closest,
    );
    this.#apply();
  }

  /** The left, top, width and height of what is in view. */
  get box() {
    const width = this.stage.clientWidth * this.unitsPerPixel;
    const height = this.stage.clientHeight * this.unitsPerPixel;
    return [this.x - width / 2, this.y - height / 2, width, height];
  }

  pointUnder({ clientX, clientY }) {
    const [frame, [left, top]] = [this.stage.getBoundingClientRect(), this.box];
    return [left + (clientX - frame.left) * this.unitsPerPixel, top + (clientY - frame.top) * this.unitsPerPixel];
  }

  moveTo([x, y]) {
    [this.x, this.y] = [x, y];
    this.onHandled();
    this.#apply();
  }

  /** Take in `factor` times as much, with one point held still. */
  zoom(factor, [x, y] = [this.x, this.y]) {
    const next = Math.max(Math.min(this.unitsPerPixel * factor, this.farthest), this.closest);
    const change = next / this.unitsPerPixel;
    this.unitsPerPixel = next;
    this.moveTo([x + (this.x - x) * change, y + (this.y - y) * change]);
  }

  #wheel(event) {
    event.preventDefault();
    this.zoom(Math.exp(event.deltaY / 500), this.pointUnder(event));
  }

  #drag(press) {
    const { x, y } = this;
    follow(press, { dragged: (dx, dy) => this.moveTo([x - dx * this.unitsPerPixel, y - dy * this.unitsPerPixel]) });
  }

  #apply() {
    const box = this.box.join(" ");
    for (const layer of this.layers) layer.setAttribute("viewBox", box);
    this.layers.at(-1).style.setProperty("--pixel", this.unitsPerPixel);
    this.onChange();
  }
}
