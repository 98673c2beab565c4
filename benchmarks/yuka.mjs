// CPU seconds for one step of one Yuka vehicle that pursues another, for each fight size given.
// Vehicles are updated directly, which is quicker than through Yuka's EntityManager.

import { PursuitBehavior, Vehicle } from "yuka";

const [VEHICLES, STEPS, RUNS] = [256, 2000, 7];

function time(aSide) {
  const vehicles = Array.from({ length: VEHICLES }, (_, number) => {
    const vehicle = Object.assign(new Vehicle(), { maxSpeed: 111, maxForce: 160, maxTurnRate: 1.48 });
    vehicle.position.set(2000 * Math.sin(number), 400 * Math.cos(7 * number), 2000 * Math.cos(3 * number));
    return vehicle;
  });
  vehicles.forEach((vehicle, number) => vehicle.steering.add(new PursuitBehavior(vehicles[number ^ aSide])));
  const started = process.cpuUsage();
  for (let step = 0; step < STEPS; step++) for (const vehicle of vehicles) vehicle.update(1 / 30);
  return process.cpuUsage(started).user / 1e6 / (VEHICLES * STEPS);
}

const best = (aSide) => Math.min(...Array.from({ length: RUNS }, () => time(aSide)));
console.log(JSON.stringify(process.argv.slice(2).map((aSide) => best(Number(aSide)))));
