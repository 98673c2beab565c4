// Vectors as arrays of three numbers, with z up.

const UP = [0, 0, 1];

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const moved = (a, way, far = 1) => [a[0] + way[0] * far, a[1] + way[1] * far, a[2] + way[2] * far];
export const between = (a, b, share) => moved(a, minus(b, a), share);
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
export const length = (a) => Math.hypot(...a);
export const radians = (degrees) => (degrees * Math.PI) / 180;

export function along(a, otherwise = [1, 0, 0]) {
  const size = length(a);
  return size > 1e-6 ? a.map((part) => part / size) : otherwise;
}

// The right, up and forward of something that points this way, rolled by `bank` to the right.
export function axes(forward, bank = 0) {
  const right = along(cross(forward, UP));
  const up = cross(right, forward);
  const turned = (a, b, sign) => moved(a.map((part) => part * Math.cos(bank)), b, sign * Math.sin(bank));
  return [turned(right, up, -1), turned(up, right, 1), forward];
}

export const placed = (origin, [right, up, forward], [x, y, z]) =>
  moved(moved(moved(origin, right, x), up, y), forward, z);
