// A stage that shows the board, with a cursor that the pointer or the arrow keys move.

import { latest, refused } from "ask";
import * as boards from "board";
import { show } from "dom";
import { centre, clamp, hexAt, outline, same } from "hexes";
import { ARROWS, showLegend, Stage } from "stage";
import { Terrain } from "terrain";

const CLOSE = 1.6; // units to a pixel, at which a hex is easily read

export class HexStage extends Stage {
  board = null;
  cursor = null;
  onHex = () => {};
  /** What there is to say of a hex, as `words` for the tip and `marks` for the map. */
  explain = async () => ({});

  constructor(tab, opacity) {
    super(tab);
    this.terrain = new Terrain(this.part(".terrain"), this.camera, opacity);
    this.camera.closest = 0.5;
    this.onFit = () => this.camera.fit([[0, 0], this.board.facts.extent], 12);
    this.onClick = (point) => this.#holds(hexAt(point)) && this.onHex(hexAt(point));
    this.glass.addEventListener("pointermove", (event) => {
      const free = !event.buttons && !event.target.closest(".handle");
      this.pointAt(free ? hexAt(this.camera.pointUnder(event)) : null);
    });
    this.glass.addEventListener("pointerleave", () => this.pointAt(null));
    this.glass.addEventListener("keydown", (event) => event.target === this.glass && this.#press(event));
  }

  /** Takes up the shared board. `start` is given the answer to `topic` if it is another board. */
  async follow(topic, start) {
    await boards.ready();
    const [before, board] = [this.board, boards.shown];
    if (board === before) return;
    if (board.version.source !== before?.version.source) {
      const opening = await boards.askAbout(board.version, topic, board.version);
      this.board = board;
      this.camera.farthest = Math.max(...board.facts.extent) / 200;
      this.draw({});
      this.pointAt(null);
      this.onFit();
      start(opening);
    }
    this.board = board;
    showLegend(this.part(".key .legend"), board.facts.legend);
    this.terrain.show(board);
  }

  /** Asks about the board that is on show. */
  ask(topic, question) {
    const { version } = this.board;
    return boards.askAbout(version, topic, { board: version, ...question });
  }

  /** A handle that goes from hex to hex. `where` gives its hex, and `move` takes the next. */
  hexHandle(label, where, move) {
    const go = (hex) => {
      const next = clamp(hex, this.board.facts.size);
      if (!same(next, where())) move(next);
    };
    return this.handle(label, {
      drag: (point) => go(hexAt(point)),
      step: (way) => go(where().map((index, axis) => index + way[axis])),
    });
  }

  zoomTo(hex) {
    this.camera.zoom(Math.min(CLOSE / this.camera.unitsPerPixel, 1));
    this.camera.moveTo(centre(hex));
  }

  pointAt(hex) {
    const next = hex && this.#holds(hex) ? hex : null;
    if (same(next, this.cursor)) return;
    this.cursor = next;
    this.#showCursor({});
    this.explainAgain();
  }

  explainAgain = latest(async () => {
    const hex = this.cursor;
    const told = hex && (await this.explain(hex).catch(refused));
    if (hex && hex === this.cursor) this.#showCursor(told);
  });

  moved() {
    super.moved();
    this.terrain.moved();
  }

  #showCursor({ words, marks }) {
    show(this.part(".pointed"), this.cursor && outline(this.cursor, "cursor"), marks);
    this.tip(this.cursor && centre(this.cursor), words);
  }

  #holds(hex) {
    return this.board && same(hex, clamp(hex, this.board.facts.size));
  }

  #press(event) {
    if (event.key === "Enter" && this.cursor) this.onHex(this.cursor);
    if (!ARROWS[event.key] || event.shiftKey || !this.board) return;
    event.preventDefault();
    const from = this.cursor ?? hexAt([this.camera.x, this.camera.y]);
    const hex = clamp(from.map((index, axis) => index + ARROWS[event.key][axis]), this.board.facts.size);
    const [[x, y], [left, top, width, height]] = [centre(hex), this.camera.box];
    if (x < left || x > left + width || y < top || y > top + height) this.camera.moveTo([x, y]);
    this.pointAt(hex);
  }
}
