"""A craft obeys its controls, within its limits. It does not matter who set them."""

from boresight._base.compiling import rule
from boresight._base.vectors import moved, scaled
from boresight.dogfight.brain import steering
from boresight.dogfight.sim.state import STEP, UP, Ship

_BRAKING = 8.9
_SHIELDS_A_STEP, _SHIELDS_LOW, _SHIELDS_VERY_LOW = 20.0, 0.75, 0.25  # a second; shares
_CHARGE_A_STEP, _CHARGE_LOW, _CHARGE_VERY_LOW = 2.0, 96.0, 32.0


@rule
def fly(ship: Ship) -> None:
    controls = ship.controls
    if controls.yaw_rate != ship.yaw_rate:
        ship.yaw_rate, ship.yaw = controls.yaw_rate, steering.arc(controls.yaw_rate * STEP)
    ship.forward = steering.turned(ship.forward, UP, controls.direction, ship.yaw, ship.pitch)

    wanted = controls.throttle * ship.model.top_speed * _recharge(ship)
    slowest, fastest = ship.speed - _BRAKING * STEP, ship.speed + ship.gear.acceleration * STEP
    ship.speed = min(max(wanted, slowest), fastest)
    ship.velocity = scaled(ship.forward, ship.speed)
    ship.position = moved(ship.position, ship.velocity, STEP)


@rule
def _recharge(ship: Ship) -> float:
    """Recharge shields and cannons as they need it. Gives the share of top speed that is left."""
    gear = ship.gear
    if not ship.in_play:
        return 1.0
    full = gear.shields if gear.recharges_shields else 0.0
    for_shields = _steps(ship.shields, _SHIELDS_LOW * full, _SHIELDS_VERY_LOW * full)
    for_cannons = _steps(ship.charge, _CHARGE_LOW, _CHARGE_VERY_LOW)
    ship.shields += for_shields * _SHIELDS_A_STEP * STEP
    ship.charge += for_cannons * _CHARGE_A_STEP * STEP
    return 1.0 - gear.recharge_cost * (for_shields + for_cannons)


@rule
def _steps(left: float, low: float, very_low: float) -> float:
    return 2.0 if left < very_low else 1.0 if left < low else 0.0
