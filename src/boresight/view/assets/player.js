// Play, pause, step and scrub through a time that runs from 0 to `end`.

import { byId } from "dom";

export class Player {
  time = 0;
  #frame = null;

  constructor(end, secondsPerStep, onTime) {
    Object.assign(this, { end, secondsPerStep, onTime });
    byId("scrub").max = end;
    byId("scrub").oninput = (event) => this.jump(Number(event.target.value));
    byId("play").onclick = () => this.toggle();
    byId("back").onclick = () => this.step(-1);
    byId("forward").onclick = () => this.step(1);
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  jump(time) {
    this.#pause();
    this.#seek(time);
  }

  step(by) {
    this.jump(by > 0 ? Math.floor(this.time) + by : Math.ceil(this.time) + by);
  }

  toggle() {
    if (this.#frame) return this.#pause();
    if (this.time >= this.end) this.#seek(0);
    byId("play").textContent = "Pause";
    let last = performance.now();
    const tick = (now) => {
      const seconds = Math.max(now - last, 0) / 1000;
      last = now;
      this.#seek(this.time + (seconds * byId("speed").value) / this.secondsPerStep);
      if (this.time < this.end) this.#frame = requestAnimationFrame(tick);
      else this.#pause();
    };
    this.#frame = requestAnimationFrame(tick);
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    byId("play").textContent = "Play";
  }

  #seek(time) {
    this.time = Math.min(Math.max(time, 0), this.end);
    byId("scrub").value = this.time;
    this.onTime(this.time);
  }

  #onKey(event) {
    const ownsSpace = event.target.matches("button, select, [type=checkbox]");
    const action = {
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      " ": !ownsSpace && (() => this.toggle()),
    }[event.key];
    if (!action || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}
