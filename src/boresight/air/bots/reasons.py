"""Putting a scored move into words."""

from msgspec.structs import replace

from boresight.air import shots
from boresight.air.bots.contract import Scored, View
from boresight.air.bots.firefight import nearest_enemies
from boresight.air.fire_rules import OUT_OF_RANGE
from boresight.air.flight import Outcome
from boresight.air.moves import Move
from boresight.air.salvos import default_attacks
from boresight.hexes import Coords, Edge

_LAST_RESORTS = {
    Outcome.STALLS: "stalls, as nothing better keeps it in the air",
    Outcome.LEAVES: "flies off the map, as nothing better keeps it on",
    Outcome.CRASHES: "no legal move clears the terrain",
}


def account(
    view: View, move: Move, scored: Scored, exit_edge: Edge | None, held_ground: Coords | None
) -> str:
    """What the move is for, and what shelter it has."""
    on_its_way = move.outcome is Outcome.LEAVES and view.sky.edge_ahead(move.end) is exit_edge
    if move.outcome in _LAST_RESORTS and not on_its_way:
        return _LAST_RESORTS[move.outcome]
    if exit_edge:
        cause = "as ordered" if view.force.orders.destination_edge else f"as {view.me.crippled}"
        verb = "makes for" if move.outcome is Outcome.FLIES else "leaves by"
        return f"{verb} the {exit_edge.value} edge, {cause}"
    if move.outcome is Outcome.FLEES:
        return "flees, as nothing else is left"
    purpose = _shot(view, move) if scored.terms["attack"] > 0 else ""
    if scored.evade and not purpose:
        purpose = "evades, as no shot is worth the fire that it would draw"
    idle = f"holds the ground round hex {held_ground}" if held_ground else "closes on the enemy"
    return ", and ".join(filter(None, [purpose or idle, _shelter(view, move)]))


def _shot(view: View, move: Move) -> str:
    me, enemies = replace(view.me, pose=move.end), nearest_enemies(view)
    for targets in ([enemy for enemy in enemies if enemy.moved], enemies):
        if attacks := default_attacks(view.sky, me, targets):
            target = next(enemy for enemy in targets if enemy.id == attacks[0].target)
            sighting = shots.sight(view.sky.venue, me, target)
            where = f"the {sighting.side.words} of {target.name} at range {sighting.range}"
            return f"takes a shot at {where}" if target.moved else f"covers {where}, yet to move"
    return "covers the altitudes that an unmoved enemy can reach"


def _shelter(view: View, move: Move) -> str:
    me = replace(view.me, pose=move.end)
    for enemy in nearest_enemies(view):
        if not enemy.moved or enemy.kind.is_spheroid:
            continue
        sighting = shots.sight(view.sky.venue, enemy, me)
        if sighting.dead and sighting.bracket != OUT_OF_RANGE:
            return f"shelters in the dead zone of {enemy.name}"
    return ""
