// Building elements. Strings become text nodes, so no name from a file is ever read as markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const quiet = (...words) => html("p", { class: "quiet" }, words);

export const bar = (title, left, full, colour) =>
  html("span", { class: "bar", title: `${title} ${left} of ${full}` },
    html("i", { style: `width: ${(100 * left) / (full || 1)}%; background: ${colour}` }));

export function show(parent, ...children) {
  parent.replaceChildren();
  fill(parent, {}, children);
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
}
