// The chosen hex of the Map tab: what it holds, and building or damaging there.

import { catalogue } from "ask";
import * as board from "board";
import { byId, html, quiet, show, svg } from "dom";
import { read, write } from "forms";

export const hexFacts = ({ label, contents, notes, problems }) => [
  html("p", {}, html("b", {}, `Hex ${label} `), html("span", { class: "quiet" }, contents)),
  notes.map((note) => quiet(`Note: ${note}`)),
  problems.map((problem) => html("p", {}, `Problem: ${problem}`)),
];

let [ways, common] = [[], {}]; // how a span might lie, and what every edit of this hex shares

export function showSite(hex, shared) {
  byId("site").hidden = !hex;
  if (!hex) return;
  // A late answer about the same hex must not take back the way that the user has chosen since.
  const same = JSON.stringify([ways, common.hex]) === JSON.stringify([hex.ways, shared.hex]);
  [ways, common] = [hex.ways, shared];
  show(byId("site-facts"), hexFacts(hex));
  if (!same) {
    show(byId("ways"), ways.map(wayButton));
    write(byId("span"), { exits: hex.likeliest });
  }
  showWay();
  byId("span").hidden = Boolean(hex.structure);
  byId("damage").hidden = !hex.structure;
}

const wayButton = ({ exits, name, deck, action }) =>
  html("label", { title: name, class: action ? "open" : "" },
    html("input", { type: "radio", name: "exits", value: exits, "aria-label": `${name}: ${action ?? "barred"}` }),
    svg("svg", { viewBox: "-44 -38 88 76" },
      svg("path", { d: catalogue.hexagon }),
      svg("path", { d: deck, class: "deck" })));

const chosenWay = () => ways.find(({ exits }) => exits === Number(read(byId("span")).exits));

function showWay() {
  const { reason, action } = chosenWay();
  byId("way-reason").textContent = reason;
  Object.assign(byId("place"), { disabled: !action, textContent: action === "repair" ? "Repair" : "Build" });
}

byId("ways").oninput = showWay;
byId("span").onsubmit = () => {
  const [{ action, exits }, { bridge_type, cf }] = [chosenWay(), read(byId("span"))];
  board.edit({ ...common, action, exits, cf, bridge_type: Number(bridge_type) });
};
byId("damage").onsubmit = () => {
  board.edit({ ...common, action: "damage", ...read(byId("damage")) });
};
