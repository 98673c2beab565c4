// A tab's picture: Python's drawing, with marks, handles, a tip and a legend, under a camera.

import { Camera } from "camera";
import { html, show, svg } from "dom";
import { follow } from "drag";
import { pinnedAt } from "marks";

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const PAN = 80; // pixels, for one press of a key
const ZOOMS = { "+": 1 / 1.4, "=": 1 / 1.4, "-": 1.4 };
const TIP_GAP = 18; // pixels
// A plain move is held back until the next frame, and its question with it.
const MOVE = "onpointerrawupdate" in window ? "pointerrawupdate" : "pointermove";

// Only Python's drawings are read as markup, and it escapes any words in them.
const parse = (markup) => Object.assign(html("div"), { innerHTML: markup }).firstElementChild;

/** Each sample is Python's SVG, or an element. */
export function showLegend(list, legend) {
  const entry = ([name, sample]) => html("li", {}, typeof sample === "string" ? parse(sample) : sample, name);
  show(list, Object.entries(legend).map(entry));
}

export class Stage {
  onClick = () => {};
  onFit = () => {};
  onDrop = () => {};
  onMoved = () => {};
  dragging = false; // whether a handle is held

  constructor(tab) {
    this.part = (selector) => tab.querySelector(selector);
    this.glass = this.part(".glass");
    this.camera = new Camera(this.part(".stage"), [this.glass], () => this.moved());
    const clicked = (release) => this.onClick(this.camera.pointUnder(release));
    this.glass.addEventListener("pointerdown", (press) => follow(press, { clicked }));
    this.glass.addEventListener("keydown", (event) => this.#press(event));
    for (const each of tab.querySelectorAll("[data-zoom]")) each.onclick = () => this.#zoom(each.dataset.zoom);
  }

  draw({ picture, legend = {} }, moreLegend = {}) {
    this.part(".picture").classList.remove("panned");
    this.part(".picture > g").replaceChildren(...(picture ? parse(picture).children : []));
    showLegend(this.part("footer .legend"), { ...legend, ...moreLegend });
  }

  mark(...marks) {
    show(this.part(".marks"), marks);
  }

  /** Words beside a point, on whichever side has the room. With no words, none. */
  tip(point, ...words) {
    const [tip, { stage, box, unitsPerPixel }] = [this.part(".tip"), this.camera];
    show(tip, words);
    tip.hidden = !tip.firstChild;
    if (tip.hidden) return;
    const place = (axis, length, room) => {
      const at = (point[axis] - box[axis]) / unitsPerPixel;
      return `${Math.max(at + TIP_GAP + length < room ? at + TIP_GAP : at - TIP_GAP - length, 0)}px`;
    };
    tip.style.left = place(0, tip.offsetWidth, stage.clientWidth);
    tip.style.top = place(1, tip.offsetHeight, stage.clientHeight);
  }

  /** Something to drag, or to step with the arrow keys. Its `put` places it and fills it. */
  handle(label, { drag, step }) {
    const handle = svg("g", { class: "handle", tabindex: 0, role: "button", "aria-label": label });
    handle.onpointerdown = (press) => {
      press.stopPropagation();
      handle.setPointerCapture(press.pointerId);
      this.dragging = true;
    };
    handle.onlostpointercapture = () => {
      this.dragging = false;
      this.onDrop();
    };
    handle.addEventListener(MOVE, (event) => {
      if (handle.hasPointerCapture(event.pointerId)) drag(this.camera.pointUnder(event));
    });
    handle.onkeydown = (event) => {
      if (!ARROWS[event.key] || event.shiftKey) return;
      event.preventDefault();
      step(ARROWS[event.key]);
    };
    handle.put = (point, ...children) => {
      handle.setAttribute("visibility", point ? "visible" : "hidden");
      if (point) handle.style.cssText = pinnedAt(point);
      show(handle, children);
    };
    handle.put(null);
    return this.glass.appendChild(handle);
  }

  moved() {
    const { box: [left, top], unitsPerPixel } = this.camera;
    const [picture, scale] = [this.part(".picture"), `scale(${1 / unitsPerPixel})`];
    const shift = [left, top].map((length) => `${Math.round(-length / unitsPerPixel)}px`);
    picture.style.transform = `translate(${shift})`;
    const zoomed = picture.firstChild.getAttribute("transform") !== scale;
    if (zoomed) picture.firstChild.setAttribute("transform", scale);
    picture.classList.toggle("panned", !zoomed);
    this.part(".tip").hidden = true;
    this.onMoved();
  }

  #press({ key, shiftKey, ctrlKey, metaKey }) {
    if (ctrlKey || metaKey) return;
    if (!shiftKey || !ARROWS[key]) return this.#zoom(key);
    const [{ x, y, unitsPerPixel }, [dx, dy]] = [this.camera, ARROWS[key]];
    this.camera.moveTo([x + dx * PAN * unitsPerPixel, y + dy * PAN * unitsPerPixel]);
  }

  #zoom(key) {
    if (key === "0") this.onFit();
    else if (ZOOMS[key]) this.camera.zoom(ZOOMS[key]);
  }
}
