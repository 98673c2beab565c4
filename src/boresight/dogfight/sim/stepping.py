"""One step: every pilot thinks, then every craft fires and flies, then every shot flies."""

from boresight._base.compiling import kernel, rule
from boresight._base.vectors import along, moved, scaled
from boresight.dogfight.brain import arms, dice, senses, thinking
from boresight.dogfight.brain.steering import to_world
from boresight.dogfight.sim import firing, flying, grid, losses, orders, outside, shots
from boresight.dogfight.sim.state import STEP, UP, Chart, Rows, World
from boresight.dogfight.terms import Ending, Reason, Status

GOING_HOME_SECONDS = 15.0

_EITHER_SIDE = (-1.0, 1.0)
_SEARCH_SECONDS = 1.0  # between searches that find nothing
_CROWD = 64  # among more craft than this, the grid finds threats sooner than trying them all


@kernel
def advance(world: World, chart: Chart, steps: int) -> None:
    """Take each fight on by so many steps, or to its end."""
    for number in range(len(world.progress)):
        _advance(world, number, chart, steps)


@rule
def _advance(world: World, number: int, chart: Chart, steps: int) -> None:
    """In a rule, unlike a kernel, the views of one fight cost no counting of references."""
    fight = World(
        world.progress[number],
        world.ships[number],
        world.groups[number],
        world.teams[number],
        world.shots[number],
        world.spent[number],
        world.cells[number],
        world.links[number],
        world.near[number],
    )
    for _ in range(steps):
        if fight.progress.ending != Ending.NOT_YET:
            break
        _step(fight, chart)


@rule
def _step(fight: World, chart: Chart) -> None:
    progress, ships = fight.progress, fight.ships
    if len(chart.gridded) > 0 and progress.step % grid.FILL_EVERY == 0:
        grid.fill(fight, chart.gridded)
    # No craft moves until all have thought, or the first to think would be at a disadvantage.
    for number in range(len(ships)):
        ship = ships[number]
        if ship.in_play:
            due = thinking.is_due(ship, STEP)
            if ship.outside:
                outside.obey(ships, number)
            elif due:
                _think(fight, chart, number)
    for number in range(len(ships)):
        if ships[number].in_play:
            _fire(fight, chart, number)
    for number in range(len(ships)):
        if ships[number].solid:
            flying.fly(ships[number])
    shots.fly_shots(fight, chart)
    progress.step += 1
    if progress.changed or progress.step >= progress.last_step:
        losses.judge(fight)


@rule
def _think(fight: World, chart: Chart, number: int) -> None:
    ships = fight.ships
    ship, near, far = ships[number], chart.everyone, 0
    mind = ship.mind
    losses.count_attacker(ships, ship, -1)
    thinking.review(ship, ships)
    if thinking.is_free(ship):
        if orders.brief(fight, chart.points, number) and mind.clock >= ship.next_search:
            far, ship.next_search = len(ships), mind.clock + _SEARCH_SECONDS
        if len(chart.gridded) > _CROWD:
            radius = senses.THREAT_RANGE[ship.skill.tier]
            near = fight.near[: grid.gather(fight, ship.position, radius)]
    thinking.think(ship, ships, near, chart.everyone[:far], chart.large)
    losses.count_attacker(ships, ship, 1)
    if not thinking.is_free(ship):
        ship.next_search = 0.0


@rule
def _fire(fight: World, chart: Chart, number: int) -> None:
    ship = fight.ships[number]
    if arms.is_firing(ship):
        firing.fire_cannons(fight, chart.points, number)
    if ship.controls.launch:
        firing.fire_warhead(fight, number)
    if ship.gear.turrets > 0:
        firing.fire_turrets(fight, number)
    going = ship.mind.reason == Reason.GOING_HOME
    if going and ship.mind.clock >= ship.mind.until + GOING_HOME_SECONDS:
        losses.lose(fight, ship, Status.GONE_HOME)


@kernel
def deploy(all_ships: Rows, all_groups: Rows, fights: Rows) -> None:
    """Scatter these fights' flights by their dice, and spread out their pilots' thinks."""
    for fight in fights:
        ships, shift = all_ships[fight], (0.0, 0.0, 0.0)
        for number in range(len(ships)):
            ship = ships[number]
            mind, post = ship.mind, ship.post
            if number == all_groups[fight, ship.flight].first:
                x, y = dice.between(mind, _EITHER_SIDE), dice.between(mind, _EITHER_SIDE)
                shift = x, y, dice.between(mind, _EITHER_SIDE)
            centre = moved(post.anchor, shift, post.scatter)
            if post.faces_middle:
                ship.forward = along(scaled(centre, -1.0), ship.forward)
            ship.position = moved(centre, to_world(ship.forward, UP, post.slot), 1.0)
            ship.velocity, ship.controls.direction = scaled(ship.forward, ship.speed), ship.forward
            mind.next_think = -dice.roll(mind) * ship.skill.think_interval
