// The air replay: time and the selected aircraft go in, and the map, chart and panel follow.

import { Camera } from "camera";
import { byId, download } from "dom";
import { Player } from "player";
import { drawChart, moveCursor, roundAt } from "air-chart";
import { drawMap } from "air-map";
import { centre, eventsOf, replay, scenery } from "air-model";
import { drawPanel } from "air-panel";

const SECONDS_A_ROUND = 2;
const last = replay.rounds.length - 1;
let selected = 0;
let shown = "";

const camera = new Camera(byId("map"), [byId("terrain").querySelector("svg"), byId("sky")], draw);
const player = new Player(last, SECONDS_A_ROUND, draw);

// Time n is the end of round n, so the round being shown is the time rounded up.
function draw() {
  const round = Math.ceil(player.time);
  const now = [round, selected, byId("chart").clientWidth].join();
  if (now !== shown) {
    shown = now;
    byId("clock").value = round ? `Round ${round} of ${last}` : "Deployment";
    drawPanel(round, selected);
    drawChart(selected);
    if (byId("follow").checked) fitRound();
  }
  moveCursor(player.time);
  drawMap({ round, phase: 1 - (round - player.time), selected, camera });
}

function select(event) {
  const chosen = event.target.closest("[data-unit]");
  if (!chosen) return;
  selected = Number(chosen.dataset.unit);
  draw();
}

function fitRound() {
  const hexes = eventsOf(Math.ceil(player.time), "move").flatMap((move) => move.path);
  if (hexes.length) camera.fit(hexes.map(centre), 2 * scenery.step[0]);
  else fitMap();
}

const stopFollowing = () => (byId("follow").checked = false);
const fitMap = () => camera.fit([[0, 0], scenery.extent], 10);

// The map is redrawn during play, so a press must select: its target is gone before any click.
byId("sky").addEventListener("pointerdown", select);
byId("sides").addEventListener("click", select);
byId("chart").onclick = (event) => player.jump(roundAt(event.clientX));
byId("show-dead-zone").onchange = byId("show-trails").onchange = draw;
byId("follow").onchange = () => byId("follow").checked && fitRound();
byId("fit-map").onclick = () => {
  stopFollowing();
  fitMap();
};
Object.assign(camera, { headroom: 24, onHandled: stopFollowing });
byId("download").onclick = () => download("replay.json", byId("replay").textContent);
player.jump(0);
