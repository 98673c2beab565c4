// The board that the Air and Map tabs share. Its file and its edits are kept here, in the page.

import { ask, upload } from "ask";
import { byId, download, html } from "dom";

export const events = new EventTarget();

/** The board on show: `version` names it to the server, and `facts` is what the server said. */
export let shown = null;

const menu = byId("boards");
const books = new Map(); // by source: each board's name, file, edits, undone edits and saved edits
let turn = Promise.resolve();

/** Changes take turns, so that each starts from the board that the last one left. */
function inTurn(change) {
  const done = turn.then(change);
  turn = done.catch(() => {});
  return done;
}

function bookOf(source) {
  if (!books.has(source)) books.set(source, { name: `${source}.board`, edits: [], undone: [], saved: "[]" });
  return books.get(source);
}

/** Asks about a board, and sends its file again if the server has let it go. */
export async function askAbout({ source }, topic, question) {
  try {
    return await ask(topic, question);
  } catch (error) {
    if (!error.evicted) throw error;
    await upload("board", bookOf(source).name, bookOf(source).file);
    return ask(topic, question);
  }
}

/** Nothing changes unless the server accepts the edits. */
async function turnTo(source, { edits, undone } = bookOf(source)) {
  const version = { source, edits };
  const facts = await askAbout(version, "board", version);
  Object.assign(bookOf(source), { edits, undone });
  shown = { version, facts, undone };
  menu.value = source;
  events.dispatchEvent(new Event("change"));
}

const revise = (revision) =>
  inTurn(() => turnTo(shown.version.source, revision(bookOf(shown.version.source))));

export const ready = () => inTurn(() => shown ?? turnTo(menu.value));

export const edit = (...more) => revise(({ edits }) => ({ edits: [...edits, ...more], undone: [] }));

export const undo = () =>
  revise(({ edits, undone }) => ({ edits: edits.slice(0, -1), undone: [...edits.slice(-1), ...undone] }));

export const redo = () =>
  revise(({ edits, undone }) => ({ edits: [...edits, ...undone.slice(0, 1)], undone: undone.slice(1) }));

export const hasUnsavedEdits = () => [...books.values()].some(({ edits, saved }) => JSON.stringify(edits) !== saved);

export async function open(picked) {
  const source = await upload("board", picked.name, picked);
  const file = new Blob([await picked.arrayBuffer()]); // a copy, as the one on disk may change
  if (!books.has(source)) menu.append(html("option", { value: source }, picked.name));
  Object.assign(bookOf(source), { name: picked.name, file });
  await inTurn(() => turnTo(source, reopened(bookOf(source))));
}

/** A file that is opened again may be wanted without its edits, which then wait under Redo. */
function reopened({ name, edits, undone }) {
  const question = `You have edited ${name} on this page. Undo the edits, and show the file as it is? Redo brings them back.`;
  return edits.length && confirm(question) ? { edits: [], undone: [...edits, ...undone] } : { edits, undone };
}

async function save() {
  const { version } = shown;
  const book = bookOf(version.source);
  download(book.name, await askAbout(version, "board-file", version));
  book.saved = JSON.stringify(version.edits);
}

menu.onchange = ({ target: { value } }) => inTurn(() => turnTo(value));
byId("save-board").onclick = () => ready().then(save);
