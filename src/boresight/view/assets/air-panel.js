// The words beside the map: each side's posture and aircraft, why a move was made, and the log.

import { bar, byId, html, quiet, show } from "dom";
import {
  colourOf, damageOf, moveOf, nameOf, percent, placeOf, reasonFor, replay, sideColour,
} from "air-model";

const SIDES = ["nose", "left", "right", "aft"];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export function drawPanel(round, selected) {
  const hadFocus = byId("sides").contains(document.activeElement);
  show(byId("sides"), replay.result.sides.map((_, side) => sideCard(round, side, selected)));
  if (hadFocus) byId("sides").querySelector("[aria-pressed=true]").focus();
  show(byId("why"), why(round, selected));
  show(byId("log"), log(round), notModelled());
}

function sideCard(round, side, selected) {
  const { name, bot } = replay.result.sides[side];
  const stance = replay.rounds[round].stances[side];
  return html(
    "div",
    { class: "side" },
    html("h2", { style: `color: ${sideColour(side)}` }, name, " ", html("span", { class: "quiet" }, bot)),
    stance && html("p", { class: "posture" }, html("b", {}, stance.posture), " ", reasonFor(stance)),
    !stance && round > 0 && html("p", { class: "posture quiet" }, "This bot takes no posture."),
    replay.units.map((unit, id) => unit.side === side && unitRow(round, id, id === selected)),
  );
}

function unitRow(round, id, selected) {
  const [state, start] = [round, 0].map((number) => replay.rounds[number].units[id]);
  const figures = `alt ${state.altitude} · vel ${state.velocity} · heat ${state.heat}`;
  return html(
    "button",
    { class: "unit", type: "button", "data-unit": id, "aria-pressed": selected },
    html("span", {}, nameOf(id), " ", html("span", { class: "quiet" }, replay.units[id].design)),
    html("span", { class: "quiet", style: "font-size: 11px" }, state.status === "flying" ? figures : state.status),
    html("span", {},
      bar("armor", sum(state.armor), sum(start.armor), colourOf(id)),
      bar("structure", state.structural_integrity, start.structural_integrity, "#2b2a26")),
    state.conditions.length > 0 && html("span", { class: "conditions" }, state.conditions.join(", ")),
  );
}

function why(round, id) {
  const [move, state] = [moveOf(round, id), replay.rounds[round].units[id]];
  const armor = SIDES.map((side, at) => `${side} ${state.armor[at]}`).join(", ");
  const heading = html("h2", {}, "Why this move ", html("span", { style: `color: ${colourOf(id)}` }, nameOf(id)));
  const condition = quiet(`Armor: ${armor}. Structure ${state.structural_integrity}.`);
  if (!move) {
    const words = round ? "It made no move this round." : "It has yet to move. Press Play.";
    return [heading, html("p", {}, words), condition, quiet(replay.units[id].weapons.join(", "))];
  }
  const choice = move.why.candidates ? ` Chosen from ${move.why.candidates.toLocaleString("en")} moves.` : "";
  return [
    heading,
    html("p", {}, reasonFor(move.why) || "The bot gave no reason."),
    quiet(`Orders: ${move.orders}. Thrust ${move.thrust}.${choice}`),
    condition,
    move.why.considered.length > 0 && scores(move.why.considered),
  ];
}

function scores(options) {
  const row = (name, cell, attributes = {}) =>
    html("tr", attributes, html("th", {}, name), options.map((option) => html("td", {}, cell(option))));
  const names = new Set(options.flatMap(({ terms }) => Object.keys(terms).filter((name) => terms[name])));
  return html(
    "table",
    {},
    html("tr", {}, html("th"), options.map((_, index) => html("th", {}, index ? `#${index + 1}` : "best"))),
    row("ends in", placeOf),
    row("altitude, velocity", (option) => `${option.altitude}, ${option.velocity}`),
    row("and", (option) => (option.evading ? "evades" : option.outcome)),
    [...names].map((name) => row(name, (option) => Number(option.terms[name] ?? 0).toFixed(1))),
    row("score", (option) => option.score.toFixed(1), { class: "total" }),
  );
}

function log(round) {
  if (!round) return null;
  const { initiative, events } = replay.rounds[round];
  const entry = (event) =>
    html("li", { class: event.topic ?? "shot", style: `border-color: ${colourOf(event.unit)}` },
      event.type === "shot" ? shotWords(event) : `${nameOf(event.unit)}: ${event.text}`);
  return [
    html("h2", {}, `Round ${round}`),
    quiet("Move order: ", initiative.map((side) => replay.result.sides[side].name).join(", then "), "."),
    html("ul", {}, events.filter((event) => event.type !== "move").map(entry)),
  ];
}

function shotWords(shot) {
  const places = shot.struck.map(([place]) => place).join(", ");
  const result = shot.struck.length ? html("b", {}, `${damageOf(shot)} damage (${places})`) : "miss";
  const parts = shot.modifiers.map(([name, value], index) => `${name} ${index && value > 0 ? "+" : ""}${value}`);
  return [
    `${nameOf(shot.unit)} → ${nameOf(shot.target)}, ${shot.weapon} at range ${shot.range}: `,
    result,
    quiet(`needed ${shot.needs} (${percent(shot.odds)}), rolled ${shot.roll}: ${parts.join(", ")}`),
  ];
}

function notModelled() {
  return Object.entries(replay.result.not_modelled).map(([design, items]) =>
    quiet(`Not modelled on the ${design}: ${items.join(", ")}.`));
}
