// Putting questions to the library.

import { byId } from "dom";

const SLOW = 400; // milliseconds, after which the page says that it is working

export const catalogue = JSON.parse(byId("catalogue").textContent);

/** The library's no, in words that are fit to show. */
export class Refusal extends Error {
  constructor(message, evicted = false) {
    super(message);
    this.evicted = evicted;
  }
}

export const ask = (topic, question) => post(`/ask/${topic}`, JSON.stringify(question));

export async function upload(kind, name, content) {
  const limit = catalogue.fileBytes[kind];
  if (content.size > limit) {
    const [size, most] = [content.size, limit].map((bytes) => bytes.toLocaleString("en"));
    throw new Refusal(`${name}: ${size} bytes is past the limit of ${most}`);
  }
  return post(`/open/${kind}?${new URLSearchParams({ name })}`, content);
}

/** For `catch`: a refusal becomes a value, and anything else stays an error. */
export function refused(error) {
  if (error instanceof Refusal) return { refusal: error.message };
  throw error;
}

/** Runs `work` one at a time. Calls that come meanwhile become one more run, so drags never lag. */
export function latest(work) {
  let [running, wanted] = [null, false];
  async function run() {
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    wanted = true;
    return (running ??= run());
  };
}

const slow = new Set();

async function post(url, body) {
  const timer = setTimeout(() => (byId("busy").hidden = !slow.add(timer).size), SLOW);
  try {
    const response = await fetch(url, { method: "POST", body }).catch(() => {
      throw new Refusal("The server does not answer. Run `boresight serve` again: this page keeps your work.");
    });
    if (!response.ok) throw new Refusal(`The server could not answer (${response.status}): ${await response.text()}`);
    const reply = await response.json();
    if ("refusal" in reply) throw new Refusal(reply.refusal, reply.evicted);
    return reply.answer;
  } finally {
    clearTimeout(timer);
    slow.delete(timer);
    byId("busy").hidden = !slow.size;
  }
}
