// The replay's data, and ways to look things up in it.

import { byId } from "dom";
import { centreIn } from "marks";

export const replay = JSON.parse(byId("replay").textContent);
export const scenery = JSON.parse(byId("scenery").textContent);

export const sideColour = (side) => scenery.colours[side % scenery.colours.length];
export const colourOf = (unit) => sideColour(replay.units[unit].side);
export const nameOf = (unit) => replay.units[unit].name;
export const percent = (odds) => `${Math.round(100 * odds)}%`;
export const damageOf = (shot) => shot.struck.reduce((sum, [, points]) => sum + points, 0);

export const eventsOf = (round, type) =>
  replay.rounds[round].events.filter((event) => event.type === type);

const moves = replay.rounds.map(
  (_, round) => new Map(eventsOf(round, "move").map((move) => [move.unit, move])),
);
export const moveOf = (round, unit) => moves[round]?.get(unit);

const sentences = new Map(scenery.sentences);
export const reasonFor = ({ reason }) => sentences.get(reason);
export const placeOf = ({ position, facing }) => `${scenery.labels[position]} ${scenery.facings[facing]}`;

export const centre = (hex) => centreIn(scenery, hex);
