// The words beside the view: what the chosen pilot is doing and why, every craft, and the log.

import { bar, byId, html, quiet, show } from "dom";
import { clock, colourOf, metres, nameOf, replay, results, scenery, shots, sideColour } from "dogfight-model";
import { length } from "vectors";

const { legends } = replay;
const LONGEST_LOG = 40;

const losses = results.flatMap(({ lost_at: time, fate }, unit) =>
  time === null ? [] : [{ time, unit, kind: "loss", words: `${nameOf(unit)} is ${fate}.` }]);
const strikes = shots.filter((shot) => shot.warhead && shot.struck >= 0).map(({ to, owner, weapon, struck }) =>
  ({ time: to, unit: owner, kind: "hit", words: `${nameOf(owner)}'s ${weapon} hits ${nameOf(struck)}.` }));
const events = [...losses, ...strikes].sort((a, b) => b.time - a.time);

// The buttons are made once and refilled, so that they keep their focus while the fight plays.
const rows = replay.units.map((_, id) => html("button", { type: "button", "data-unit": id }));
show(byId("sides"), replay.result.sides.map(({ name }, side) =>
  html("div", { class: "side" },
    html("h2", { style: `color: ${sideColour(side)}` }, name),
    rows.filter((_, id) => replay.units[id].side === side))));

export function drawPanel(time, states, selected) {
  states.forEach((state, id) => fillRow(id, state, id === selected));
  show(byId("why"), why(selected, states[selected]));
  const past = events.filter((event) => event.time <= time + 0.01).slice(0, LONGEST_LOG);
  const entry = ({ time, unit, kind, words }) =>
    html("li", { class: kind, style: `border-color: ${colourOf(unit)}` }, html("time", {}, clock(time)), " ", words);
  show(byId("log"), html("h2", {}, "So far"), past.length ? html("ul", {}, past.map(entry)) : quiet("No craft is lost."));
}

function fillRow(id, state, selected) {
  const [row, flying] = [rows[id], state.status === "flying"];
  row.className = flying ? "unit" : "unit lost";
  row.setAttribute("aria-pressed", selected);
  show(
    row,
    html("span", {}, nameOf(id), " ", html("span", { class: "quiet" }, `${replay.units[id].craft} ${replay.units[id].skill}`)),
    html("span", { class: "quiet" }, flying ? legends.reason[state.reason] : state.status),
    html("span", {},
      bar("shields", state.shields, results[id].starting_shields, colourOf(id)),
      bar("hull", state.hull, results[id].starting_hull, "#2b2a26")),
  );
}

function why(id, state) {
  const unit = replay.units[id];
  const heading = html("h2", {}, html("span", { style: `color: ${colourOf(id)}` }, unit.name), " ",
    html("span", { class: "quiet" }, `${unit.craft_name}, ${unit.skill}`));
  if (state.status !== "flying") return [heading, html("p", {}, `It was ${results[id].fate}.`)];
  const facts = [
    ["flight", `${state.speed} m/s, at ${Math.round(100 * state.throttle)}% throttle`],
    ...(state.target < 0 ? [] : targetFacts(unit, state)),
  ];
  return [
    heading,
    html("p", { id: "reason" }, scenery.sentences[state.reason]),
    html("table", {}, facts.map(([name, words]) => html("tr", {}, html("th", {}, name), html("td", {}, words)))),
  ];
}

function targetFacts(unit, { target, aspect, distance, lead, fire }) {
  const [fires, breaks] = [unit.attack_range[aspect], replay.units[target].breakoff[aspect]];
  return [
    ["target", `${nameOf(target)} at ${metres(distance)}, from its ${legends.aspect[aspect]} cone`],
    ["from there", `fires within ${metres(fires)}, breaks off at ${metres(breaks)}`],
    ["lead", length(lead) ? metres(length(lead)) : "none"],
    ["trigger", fire ? html("b", {}, `${fire} fire`) : "up"],
  ];
}
