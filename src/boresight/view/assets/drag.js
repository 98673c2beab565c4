// Telling a drag from a click.

const LEAST = 4; // pixels that the pointer must move before a press is not a click

/** Follows a press to its end. `dragged` is given the pixels moved, and `clicked` the release. */
export function follow(press, { dragged = () => {}, clicked = () => {} }) {
  const released = new AbortController();
  let moving = false;
  const move = ({ clientX, clientY }) => {
    const [dx, dy] = [clientX - press.clientX, clientY - press.clientY];
    moving ||= Math.hypot(dx, dy) >= LEAST;
    if (moving) dragged(dx, dy);
  };
  const release = (event) => {
    released.abort();
    if (!moving && !press.button) clicked(event);
  };
  addEventListener("pointermove", move, { signal: released.signal });
  addEventListener("pointerup", release, { signal: released.signal });
}
