// Reading and writing forms, and the small pieces that a panel is made of.

import { html } from "dom";

const fields = (form) => [...form.elements].filter((field) => field.name);

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "number" || field.type === "range") return field.value ? field.valueAsNumber : null;
  return field.value;
}

/** A form's values by name. A slider's typed number comes after it, and so counts. */
export const read = (form) =>
  Object.fromEntries(
    fields(form)
      .filter((field) => field.type !== "radio" || field.checked)
      .map((field) => [field.name, valueOf(field)]),
  );

export function write(form, values, except = null) {
  for (const field of fields(form).filter((each) => each.name in values && each !== except)) {
    const value = values[field.name];
    if (field.type === "radio") field.checked = field.value === String(value);
    else if (field.type === "checkbox") field.checked = value;
    else field.value = value ?? "";
  }
}

/** Calls `changed(name, value)` for each valid entry, and keeps a slider and its number in step. */
export function watch(form, changed) {
  form.addEventListener("input", ({ target }) => {
    if (!target.validity.valid) return;
    write(form, { [target.name]: valueOf(target) }, target);
    changed(target.name, valueOf(target));
  });
}

/** Shows the elements whose `data-${key}` lists this word, and hides the others that have one. */
export function reveal(key, word) {
  for (const element of document.querySelectorAll(`[data-${key}]`)) {
    element.hidden = !element.dataset[key].split(" ").includes(word);
  }
}

export function button(words, onclick, attributes = {}) {
  return Object.assign(html("button", { type: "button", ...attributes }, words), { onclick });
}

export const verdict = (words, kind = "") => html("p", { class: `verdict ${kind}` }, words);

export const row = (tag, cells, attributes = {}) =>
  html("tr", attributes, cells.map((cell) => html(tag, {}, cell)));
