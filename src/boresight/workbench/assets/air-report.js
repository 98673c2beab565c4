// The Air tab's answers, in words.

import { catalogue } from "ask";
import { html, quiet } from "dom";
import { row, verdict } from "forms";

const signed = (value) => `${value > 0 ? "+" : ""}${value.toFixed(1)}`;

/** Fills in an aircraft's altitude gauge, and how much room it has. */
export function showRoom(form, room) {
  form.querySelector(".hex").textContent = room ? `hex ${room.label}` : "";
  form.querySelector(".ground").textContent = room ? `, terrain ${room.terrain}` : "";
  form.querySelector(".room").textContent = room ? roomInWords(room) : "";
  const [low, high] = room?.band ?? [1, 0];
  for (const [name, level] of Object.entries({ terrain: room?.terrain ?? 0, low: low - 1, high })) {
    form.style.setProperty(`--${name}`, `${(100 * level) / catalogue.ceiling}%`);
  }
}

const roomInWords = ({ band: [low, high], ahead, nearest }) =>
  `Can reach ${low} to ${high}\nEdge ahead in ${ahead}\nNearest edge in ${nearest}`;

export function shotReport({ shot, reply }, me, enemy) {
  const { effective_range: range, separation, levels_apart: levels } = shot;
  return [
    html("h2", {}, `${me} on ${enemy} `,
      html("span", { class: "quiet" }, `range ${range} = ${separation} + ${levels} for altitude`)),
    verdict(shot.headline, shot.can_fire ? "yes" : ""),
    shot.can_fire && html("table", {}, row("th", ["weapon", "needs", "odds", "damage"]), shot.weapons.map(weaponRow)),
    quiet(html("b", {}, `${enemy} on ${me}. `), reply.headline),
  ];
}

function weaponRow({ weapon, arc, issue, reason, needs, odds, damage, modifiers }) {
  const name = [weapon, html("span", { class: "quiet" }, ` ${arc.replaceAll("_", " ")}`)];
  if (needs === null) {
    return html("tr", { title: reason }, html("td", {}, name), html("td", { colspan: 3 }, issue.replaceAll("_", " ")));
  }
  const title = Object.entries(modifiers).map((pair) => pair.join(" ")).join(", ");
  return row("td", [name, needs, `${Math.round(100 * odds)}%`, damage], { title });
}

const term = ([name, value]) => html("span", {}, `${name} ${signed(value)}`);

export const moveReport = ({ label, facing, altitude, velocity, score, terms, reason, orders, thrust }) => [
  html("p", {}, html("b", {}, `${label} ${catalogue.facings[facing]}`),
    `, altitude ${altitude}, velocity ${velocity}: `, html("b", {}, signed(score))),
  html("p", {}, reason),
  html("p", { class: "terms" }, Object.entries(terms).map(term)),
  quiet(`Orders: ${orders || "none"}. Thrust ${thrust}.`),
];
