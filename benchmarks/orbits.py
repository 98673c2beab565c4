"""Elements, Kepler's equation, propagation, previews and real shots."""

import itertools

import numpy as np
from timing import best, under, versus

from boresight import orbit
from boresight.orbit import batch

MANY, MU = 1_000_000, 1100.0
LAUNCH = [0.0, 0.0, 11.0], [12.0, 0.0, 0.0]


def rows():
    rng = np.random.default_rng(0)
    yield from keplers(rng)
    yield from launches(rng.normal(0, 11, (MANY, 3)), rng.normal(0, 5, (MANY, 3)))
    yield from one_orbit()
    yield from previews()
    yield bodies(rng)


def keplers(rng):
    import exoplanet_core
    import kepler

    given = rng.uniform(0, 2 * np.pi, MANY), rng.uniform(0, 1, MANY)
    found = batch.solve_kepler(*given)
    assert np.abs(found - given[1] * np.sin(found) - given[0]).max() < 1e-14
    assert np.allclose(found, kepler.solve(*given))
    solvers = batch.solve_kepler, exoplanet_core.kepler, kepler.solve
    ours, *theirs = best(*(lambda solve=solve: solve(*given) for solve in solvers), repeat=5)
    for peer, taken in zip(("exoplanet-core", "kepler.py"), theirs, strict=True):
        yield versus("Kepler's equation, 1e6", ours, peer, taken, 2)


def launches(positions, velocities):
    from pykep import ic2par, propagate_lagrangian

    states = np.stack((positions, velocities), axis=1).tolist()

    def their_elements():
        for state in states:
            ic2par(state, MU)

    def their_states():
        for state in states:
            propagate_lagrangian(state, 1.0, MU)

    given, few = (positions, velocities, MU), states[:1000]
    assert np.allclose(batch.elements(*given)[1][:1000], [ic2par(s, MU)[1] for s in few])
    expected = [propagate_lagrangian(state, 1.0, MU)[0] for state in few]
    assert np.allclose(batch.propagate(*given, 1)[0][:1000], expected)
    ours, theirs = best(lambda: batch.elements(*given), their_elements, repeat=3)
    yield versus("state to elements, 1e6", ours, "pykep", theirs, 10)
    ours, theirs = best(lambda: batch.propagate(*given, 1), their_states, repeat=3)
    yield versus("propagate, 1e6", ours, "pykep", theirs, 2)


def one_orbit():
    from pykep import propagate_lagrangian_grid

    conic, times = orbit.Conic.from_launch(*LAUNCH, MU), np.linspace(0, 16, 240)
    calls = (
        lambda: batch.propagate(*LAUNCH, MU, times),
        lambda grid=times.tolist(): propagate_lagrangian_grid(LAUNCH, grid, MU),  # noqa: B008
    )
    assert np.allclose(calls[0]()[0], [state[0] for state in calls[1]()])
    ours, theirs = best(*calls, number=100)
    yield versus("240 points of one orbit", ours, "pykep", theirs, 2)
    for work, call in (
        ("one conic", lambda: orbit.Conic.from_launch(*LAUNCH, MU)),
        ("one state", lambda: conic.state_at(3.0)),
        ("finding that a shot stays up", lambda: conic.landing(10.3)),
    ):
        yield under(work, *best(call, number=1000), 10e-6)


def previews():
    path = orbit.ConicPath(galileo=True, ticks=12)
    cannon = orbit.Entity(orbit.MeshPrimitive(position=LAUNCH[0]), orbit.MassDriver(), path)
    scene = orbit.Scene({"Cannon": cannon, "Planet": planet(0, MU, 10)})
    speeds = itertools.cycle((12.0, 12.1))

    def changed():
        scene.update("Cannon", orbit.MassDriver, speed=next(speeds))
        scene.step(1 / 60)

    calls = lambda: orbit.preview(*LAUNCH, MU, 10, path), changed, lambda: scene.step(1 / 60)
    alone, whole, still = best(*calls, number=200)
    yield under("a preview, with Galileo and 12 ticks", alone, 200e-6)
    yield under("the same in a scene, with the update and event", whole, 200e-6)
    yield under("an unchanged frame", still, 10e-6)


def planet(x, mu, radius):
    mesh = orbit.MeshPrimitive(position=(x, 0, 0))
    return orbit.Entity(mesh, orbit.GravityMass(mass=mu, radius=radius))


def bodies(rng):
    import rebound

    scene = orbit.Scene({"Planet": planet(0, MU, 1), "Moon": planet(900, 1, 1)})
    peer = rebound.Simulation()
    peer.add(m=MU)
    peer.add(m=1, x=900)
    peer.N_active, peer.integrator, peer.dt = 2, "leapfrog", 1 / 120
    for number, y in enumerate(rng.uniform(20, 60, 10_000)):
        speed = (MU / y) ** 0.5
        parts = orbit.MeshPrimitive(position=(0, y, 0)), orbit.GravityBody(velocity=(speed, 0, 0))
        scene.add(str(number), orbit.Entity(*parts))
        peer.add(y=y, vx=speed)
    ours, theirs = best(lambda: scene.step(1 / 120), lambda: peer.steps(1), number=50)
    assert np.allclose(scene.position("0"), peer.particles[2].xyz, atol=0.2)  # the schemes differ
    return versus("10,000 bodies round 2 masses, one step", ours, "REBOUND", theirs, 5)
