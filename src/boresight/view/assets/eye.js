// A perspective camera on a canvas. The user turns and zooms it, and it draws lines and faces.

import { follow } from "drag";
import { along, axes, between, dot, minus, moved } from "vectors";

const NEAR = 2; // metres; nothing closer is drawn
const FOCUS = 1.1; // the focal length, for the canvas's shorter side
const FONT = '600 11px system-ui, "DejaVu Sans", sans-serif';

export class Eye {
  azimuth = -2.2;
  elevation = 0.6;
  zoom = 1;
  #labels = [];

  constructor(canvas, onChange, onClick) {
    Object.assign(this, { canvas, onChange, onClick, pen: canvas.getContext("2d") });
    canvas.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
    canvas.addEventListener("pointerdown", (event) => this.#drag(event));
    new ResizeObserver(onChange).observe(canvas);
  }

  // Stand off far enough to see a ball whole.
  orbit(centre, radius) {
    const level = Math.cos(this.elevation);
    const outward = [level * Math.cos(this.azimuth), level * Math.sin(this.azimuth), Math.sin(this.elevation)];
    this.look(moved(centre, outward, 2.5 * FOCUS * radius * this.zoom), centre);
  }

  look(from, at) {
    this.position = from;
    this.axes = axes(along(minus(at, from)));
  }

  clear(colour) {
    const { canvas, pen } = this;
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    const [width, height] = [this.width, this.height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#labels = [];
    this.focus = FOCUS * Math.min(this.width, this.height);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    Object.assign(pen, { fillStyle: colour, globalAlpha: 1, font: FONT, textAlign: "center", lineCap: "round", lineJoin: "round" });
    pen.fillRect(0, 0, this.width, this.height);
  }

  depth(point) {
    return dot(minus(point, this.position), this.axes[2]);
  }

  // A point's pixel, and the pixels to a metre there; or null, if it is behind the eye.
  project(point) {
    return this.depth(point) < NEAR ? null : this.#pixel(point);
  }

  line(points, colour, opacity = 1, width = 1, dashes = []) {
    const { pen } = this;
    pen.beginPath();
    for (const { x, y, returns } of this.#clipped(points)) returns ? pen.moveTo(x, y) : pen.lineTo(x, y);
    Object.assign(pen, { strokeStyle: colour, globalAlpha: opacity, lineWidth: width });
    pen.setLineDash(dashes);
    pen.stroke();
  }

  face(corners, colour, opacity = 1) {
    const { pen } = this;
    pen.beginPath();
    for (const { x, y } of this.#clipped([...corners, corners[0]])) pen.lineTo(x, y);
    Object.assign(pen, { fillStyle: colour, globalAlpha: opacity });
    pen.fill();
  }

  // A disc of so many pixels, or a ring if it has a `width`.
  spot(point, radius, colour, opacity = 1, width = 0) {
    const [{ pen }, at] = [this, this.project(point)];
    if (!at || at.x < -radius || at.y < -radius || at.x > this.width + radius || at.y > this.height + radius) return;
    pen.beginPath();
    pen.arc(at.x, at.y, radius, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: colour, strokeStyle: colour, globalAlpha: opacity, lineWidth: width });
    pen.setLineDash([]);
    width ? pen.stroke() : pen.fill();
  }

  // Words that would lie over earlier ones are left out.
  label(point, words, colour, below = 0) {
    const [{ pen }, at] = [this, this.project(point)];
    if (!at) return;
    const [x, y, half] = [at.x, at.y + below, pen.measureText(words).width / 2 + 2];
    if (this.#labels.some((old) => Math.abs(old.x - x) < old.half + half && Math.abs(old.y - y) < 12)) return;
    this.#labels.push({ x, y, half });
    Object.assign(pen, { fillStyle: colour, globalAlpha: 1 });
    pen.fillText(words, x, y);
  }

  #pixel(point) {
    const [[right, up, forward], offset] = [this.axes, minus(point, this.position)];
    const scale = this.focus / dot(offset, forward);
    return { x: this.width / 2 + dot(offset, right) * scale, y: this.height / 2 - dot(offset, up) * scale, scale };
  }

  // The pixels of a path, cut where it passes behind the eye.
  #clipped(points) {
    const pixels = [];
    let last = 0;
    points.forEach((point, at) => {
      const depth = this.depth(point) - NEAR;
      if (at > 0 && depth < 0 !== last < 0) {
        pixels.push({ ...this.#pixel(between(point, points[at - 1], depth / (depth - last))), returns: last < 0 });
      }
      if (depth >= 0) pixels.push(this.#pixel(point));
      last = depth;
    });
    return pixels;
  }

  #zoom(event) {
    event.preventDefault();
    this.zoom = Math.min(Math.max(this.zoom * Math.exp(event.deltaY / 600), 0.03), 30);
    this.onChange();
  }

  #drag(press) {
    const { azimuth, elevation } = this;
    const dragged = (dx, dy) => {
      this.azimuth = azimuth - dx / 200;
      this.elevation = Math.min(Math.max(elevation + dy / 200, -1.55), 1.55);
      this.onChange();
    };
    follow(press, { dragged, clicked: () => this.onClick(press.offsetX, press.offsetY) });
  }
}
