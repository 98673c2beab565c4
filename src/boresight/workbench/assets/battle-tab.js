// The Battle tab: orders for a battle, over its replay.

import { ask, catalogue } from "ask";
import { byId, html, show } from "dom";
import { read, write } from "forms";

const [form, frame] = [byId("orders"), byId("replay")];

export function enter() {
  if (!byId("save-replay").href && !byId("run").disabled) return run(false);
}

function showPlayers() {
  const { seed, role, players, sides } = catalogue.scenarios[read(form).scenario];
  const menu = ([side, own]) =>
    html("label", { class: "field" },
      html("span", {}, `${side} ${role}`),
      html("select", {},
        html("option", { value: "" }, own || "as written"),
        players.filter((player) => player !== own).map((player) => html("option", {}, player))));
  show(byId("players"), sides.map(menu));
  write(form, { seed });
}

async function run(play) {
  const players = [...byId("players").querySelectorAll("select")].map((menu) => menu.value);
  const battle = { ...read(form), players };
  Object.assign(byId("run"), { disabled: true, textContent: "Fighting…" });
  try {
    frame.title = `Replay. ${await ask("battle", battle)}`;
    await load(`/replay?${new URLSearchParams({ battle: JSON.stringify(battle) })}`);
    if (play) frame.contentDocument.getElementById("play").click();
  } finally {
    Object.assign(byId("run"), { disabled: false, textContent: "Run" });
  }
}

async function load(href) {
  frame.contentWindow.location.replace(href); // leaves no step for the Back button
  await new Promise((resolve) => (frame.onload = resolve));
  frame.contentDocument.querySelector(".brand").hidden = true; // the page has its own
  Object.assign(byId("save-replay"), { href, hidden: false });
}

form.elements.scenario.onchange = showPlayers;
form.onsubmit = () => {
  if (!byId("run").disabled) run(true);
};
byId("next-seed").onclick = () => {
  form.elements.seed.stepUp();
  form.requestSubmit();
};
showPlayers();
