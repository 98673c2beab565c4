// Keeps the keyboard's place when the control that has it is redrawn, hidden or disabled.

let trail = []; // the focused control, and the elements round it from the nearest out

const usable = (element) => element.checkVisibility() && !element.disabled;

/** The focus goes to a new button with the same words, or else to the panel that held the old. */
function recover() {
  const [control, ...around] = trail;
  if (!control || ![control, document.body].includes(document.activeElement) || usable(control)) return;
  const panel = around.find(usable);
  const twin = [...panel.querySelectorAll("button")].find((each) => each.textContent === control.textContent && usable(each));
  if (!twin) panel.tabIndex = -1;
  (twin ?? panel).focus({ preventScroll: true });
}

export function keepFocus(root) {
  addEventListener("focusin", (event) => (trail = event.target.matches("button, input") ? event.composedPath() : []));
  addEventListener("pointerdown", () => (trail = []), true);
  new MutationObserver(recover).observe(root, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled"] });
}
