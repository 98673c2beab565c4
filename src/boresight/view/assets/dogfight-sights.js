// What the chosen pilot goes by: its target's cones, its own sights, and its lead point.

import { metres, replay, scenery } from "dogfight-model";
import { along, axes, dot, minus, moved, radians } from "vectors";

const { coneEdges, paints } = scenery;
const [FRONT, REAR, SIDE] = ["front", "rear", "side"].map((name) => replay.legends.aspect.indexOf(name));

const sweep = (from, to, point) =>
  Array.from({ length: 25 }, (_, step) => point(radians(from + ((to - from) * step) / 24)));

// The circle of points that are `degrees` off `way`, at a distance.
function rim(apex, way, degrees, distance) {
  const [right, up] = axes(way);
  const centre = moved(apex, way, distance * Math.cos(radians(degrees)));
  const radius = distance * Math.sin(radians(degrees));
  const circle = (turn) => moved(moved(centre, right, radius * Math.cos(turn)), up, radius * Math.sin(turn));
  return [...sweep(0, 180, circle), ...sweep(180, 360, circle)];
}

// The cones are cut by the plane that holds the target's nose and the attacker, on the attacker's side.
export function drawCones(eye, states, selected) {
  const me = states[selected];
  const { position, forward } = states[me.target];
  const [fires, breaks] = [replay.units[selected].attack_range, replay.units[me.target].breakoff];
  const offset = minus(me.position, position);
  const outward = along(moved(offset, forward, -dot(offset, forward)), axes(forward)[0]);
  const flank = me.aspect === FRONT || me.aspect === REAR ? SIDE : me.aspect;
  const arc = (from, to, radius) =>
    sweep(from, to, (angle) => moved(moved(position, forward, radius * Math.cos(angle)), outward, radius * Math.sin(angle)));

  [FRONT, flank, REAR].forEach((cone, band) => {
    const [from, to] = coneEdges.slice(band);
    const [edge, inside] = [arc(from, to, fires[cone]), cone === me.aspect];
    eye.face([position, ...edge], paints.fire, inside ? 0.14 : 0.05);
    eye.line([position, ...edge, position], paints.fire, inside ? 0.8 : 0.35);
    eye.face([position, ...arc(from, to, breaks[cone])], paints.breakoff, inside ? 0.45 : 0.22);
    eye.label(edge[12], `${replay.legends.aspect[cone]} ${metres(fires[cone])}`, paints.fire, -6);
    if (band !== 1) eye.line(rim(position, forward, band ? from : to, fires[cone]), paints.fire, 0.2, 1, [2, 5]);
  });
}

export function drawAim(eye, states, selected, withSights) {
  const me = states[selected];
  const target = states[me.target].position;
  const aim = moved(target, me.lead);
  if (withSights) {
    const reach = Math.min(me.distance, replay.units[selected].attack_range[me.aspect] ?? 0);
    const ring = rim(me.position, me.forward, scenery.sights, reach);
    eye.line(ring, paints.lead, 0.45);
    for (const at of [0, 12, 24, 37]) eye.line([me.position, ring[at]], paints.lead, 0.15);
  }
  eye.line([me.position, aim], paints.lead, 0.7, 1, [5, 4]);
  eye.line([target, aim], paints.lead, 0.7);
  eye.spot(aim, 5, paints.lead, 1, 2);
}
