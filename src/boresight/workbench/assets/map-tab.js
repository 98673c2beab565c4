// The Map tab: a board's problems, and the tools that ask about its ground.

import { latest, refused } from "ask";
import * as board from "board";
import { byId, html, quiet, show } from "dom";
import { button, read, reveal, verdict, watch } from "forms";
import { caption, dart, dot, halo, route, square } from "glyphs";
import { HexStage } from "hex-stage";
import { centre, outline } from "hexes";
import { hexFacts, showSite } from "map-site";

const HINTS = {
  bridges: "Point at any hex for the reason. Click one to build, repair or damage there.",
  crossing: "Click the start, and then the goal. Either can be dragged.",
  reach: "Click or drag to place the unit. Point at a hex for the route to it.",
  sight: "Click or drag to place the unit. Point at a hex for what lies between.",
};

const stage = new HexStage(byId("map"), 1);
const form = byId("map-task");
const places = { start: null, goal: null };
let chosen = null; // the hex that the panel is about
let nextPlace = "start";

export async function enter() {
  await stage.follow("map-start", (opening) => {
    Object.assign(places, opening);
    [chosen, nextPlace] = [null, "start"];
  });
  if (!stage.board) return;
  const { version, facts, undone } = stage.board;
  byId("undo").disabled = !version.edits.length;
  byId("redo").disabled = !undone.length;
  byId("outcome").value = facts.outcome;
  showProblems(facts);
  return survey();
}

/** Another tool's numbers are left out, so that none of them can be refused. */
function task() {
  const { facing, ...values } = read(form);
  for (const { name } of form.querySelectorAll("[hidden] > .field > [type=number]")) delete values[name];
  return { ...values, ...places, facing: Number(facing) };
}

function survey() {
  const { tool } = read(form);
  reveal("tools", tool);
  stage.part("footer .quiet").textContent = HINTS[tool];
  if (!stage.board) return;
  putHandles(task());
  return answer();
}

const answer = latest(async () => {
  const question = task();
  const found = await stage.ask("map", question).catch(refused);
  stage.draw(found);
  show(byId("finding"), found.refusal ? verdict(found.refusal, "refused") : finding(found));
  chosen ??= found.example;
  stage.explainAgain();
  await inspect();
});

const finding = ({ words, plan }) => [
  verdict(words, plan.length ? "yes" : ""),
  plan.length > 0 && [
    html("ol", {}, plan.map((step) => html("li", {}, step.words))),
    button("Build the plan", () => board.edit(...plan.map((step) => step.edit)), { class: "primary" }),
  ],
];

const inspect = latest(async () => {
  const [pointer, { tool, shallow_banks }] = [chosen, task()];
  const hex = pointer && tool === "bridges" && (await stage.ask("hex", { ...task(), pointer }).catch(refused));
  stage.mark(pointer && tool === "bridges" && outline(pointer, "cursor chosen"));
  showSite(hex?.ways ? hex : null, { hex: pointer, shallow_banks });
});

function showProblems({ size, tally, words, problems, unlisted }) {
  const visit = (hex) => {
    stage.zoomTo(hex);
    stage.pointAt(hex);
    chosen = hex;
    inspect();
  };
  const entry = ({ severity, hex, place, message }) =>
    button([html("b", {}, `${severity}${place && `, ${place}`}: `), message], () => visit(hex),
      { class: `problem ${severity}`, ...(hex ? {} : { disabled: "" }) });
  show(
    byId("problems"),
    html("h2", {}, "Problems ", html("span", { class: "quiet" }, tally)),
    problems.map(entry),
    unlisted > 0 && quiet(`And ${unlisted.toLocaleString("en")} more, which \`boresight board check\` lists.`),
    quiet([`${size.join("×")} hexes`, ...words].join(" · ")),
  );
}

function place(name, hex) {
  places[name] = hex;
  survey();
}

const [start, goal] = ["start", "goal"].map((name) =>
  stage.hexHandle(`The unit's ${name}`, () => places[name], (hex) => place(name, hex)));

function putHandles({ tool, facing }) {
  const body = tool === "reach" ? dart(60 * facing) : dot(5);
  start.put(tool !== "bridges" && centre(places.start), halo(11), body, tool === "crossing" && caption("start", -17));
  goal.put(tool === "crossing" && centre(places.goal), halo(11), square(), caption("goal", -17));
}

stage.onHex = (hex) => {
  const { tool } = read(form);
  if (tool === "bridges") {
    chosen = hex;
    return inspect();
  }
  const name = tool === "crossing" ? nextPlace : "start";
  nextPlace = tool === "crossing" && name === "start" ? "goal" : "start";
  place(name, hex);
};

stage.explain = async (pointer) => {
  const hex = await stage.ask("hex", { ...task(), pointer });
  return {
    words: [hexFacts(hex), hex.remark && html("p", {}, hex.remark)],
    marks: route(hex.path.map(centre), "var(--ink)"),
  };
};

watch(form, survey);
byId("undo").onclick = board.undo;
byId("redo").onclick = board.redo;
addEventListener("keydown", (event) => {
  const undoing = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
  if (undoing && !byId("map").hidden && event.target.type !== "number") byId(event.shiftKey ? "redo" : "undo").click();
});
