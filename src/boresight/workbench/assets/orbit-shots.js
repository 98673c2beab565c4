// Real shots, played back from the trails that the library has stepped.

import { show, svg } from "dom";
import { dot } from "glyphs";
import { pin, trace } from "marks";

const LONGEST = 4; // seconds that a shot takes on the screen; a longer flight is sped up
const KEPT = 12; // trails

export class Shots {
  fired = 0;

  constructor(layer) {
    this.layer = layer;
  }

  /** Plays rows of time, x and y, and resolves at the last of them. */
  async fly(trail) {
    this.fired += 1;
    const shot = this.layer.appendChild(svg("g", { class: "shot" }));
    if (this.layer.children.length > KEPT) this.layer.firstChild.remove();
    const [started, [end]] = [performance.now(), trail.at(-1)];
    const instant = matchMedia("(prefers-reduced-motion)").matches;
    for (let time = -1; time < end && shot.isConnected; ) {
      await new Promise(requestAnimationFrame);
      time = instant ? end : ((performance.now() - started) / 1000) * Math.max(end / LONGEST, 1);
      const points = trail.filter(([at]) => at <= time).map(([, ...point]) => point);
      show(shot, trace(points, "var(--lead)", "path trail"), pin(points.at(-1), {}, dot(4, "var(--lead)")));
    }
  }

  clear() {
    this.layer.replaceChildren();
  }
}
