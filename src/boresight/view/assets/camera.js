// Pan and zoom, shared by SVG layers that lie over one another.

const CLOSEST = 1; // drawing units to a pixel
const DRAG = 4; // pixels that the pointer must move before a press is not a click

export class Camera {
  x = 0;
  y = 0;
  unitsPerPixel = 1;
  onHandled = () => {}; // the user has panned or zoomed

  constructor(stage, layers, onChange) {
    Object.assign(this, { stage, layers, onChange });
    const top = layers.at(-1);
    top.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
    top.addEventListener("pointerdown", (event) => this.#drag(event));
    new ResizeObserver(() => this.#apply()).observe(stage);
  }

  fit(points, margin) {
    const span = (axis) =>
      points.reduce(
        ([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])],
        [Infinity, -Infinity],
      );
    const [[left, right], [top, bottom]] = [span(0), span(1)];
    [this.x, this.y] = [(left + right) / 2, (top + bottom) / 2];
    this.unitsPerPixel = Math.max(
      (right - left + 2 * margin) / this.stage.clientWidth,
      (bottom - top + 2 * margin) / Math.max(this.stage.clientHeight - 80, 80),
      CLOSEST,
    );
    this.#apply();
  }

  #zoom(event) {
    event.preventDefault();
    const box = this.stage.getBoundingClientRect();
    const next = Math.max(this.unitsPerPixel * Math.exp(event.deltaY / 500), CLOSEST);
    const change = this.unitsPerPixel - next;
    this.x += (event.clientX - box.left - box.width / 2) * change;
    this.y += (event.clientY - box.top - box.height / 2) * change;
    this.unitsPerPixel = next;
    this.onHandled();
    this.#apply();
  }

  #drag(press) {
    const [startX, startY] = [this.x, this.y];
    const released = new AbortController();
    const follow = (event) => {
      const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
      if (Math.hypot(dx, dy) < DRAG) return;
      [this.x, this.y] = [startX - dx * this.unitsPerPixel, startY - dy * this.unitsPerPixel];
      this.onHandled();
      this.#apply();
    };
    window.addEventListener("pointermove", follow, { signal: released.signal });
    window.addEventListener("pointerup", () => released.abort(), { signal: released.signal });
  }

  #apply() {
    const width = this.stage.clientWidth * this.unitsPerPixel;
    const height = this.stage.clientHeight * this.unitsPerPixel;
    const box = [this.x - width / 2, this.y - height / 2, width, height].join(" ");
    for (const layer of this.layers) layer.setAttribute("viewBox", box);
    this.onChange();
  }
}
