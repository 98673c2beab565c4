// Reading and writing forms, and the small pieces that a panel is made of.

import { html } from "dom";

const fields = (form) => [...form.elements].filter((field) => field.name);

const lastGood = new WeakMap(); // the text of each number field, which holds while its entry is not valid

function goodText(field) {
  if (field.validity.valid) lastGood.set(field, field.value);
  return lastGood.get(field) ?? field.defaultValue;
}

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "number" || field.type === "range") return goodText(field) ? Number(goodText(field)) : null;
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
    else lastGood.set(field, (field.value = String(value ?? "")));
  }
}

/**
 * Calls `changed(name, value)` for each valid entry, and keeps a slider and its number in step.
 * A field that is left with a bad entry goes back to the value in use.
 */
export function watch(form, changed = () => {}) {
  form.addEventListener("focusout", ({ target }) => {
    if (target.type === "number" && !target.validity.valid) target.value = goodText(target);
  });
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
