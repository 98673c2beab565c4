"""What `boresight demo` shows. Each exhibit writes its own files."""

from pathlib import Path

from boresight import air, arena, board, bridges, dogfight, tournaments, view
from boresight._base import files
from boresight.orbit import Lesson
from boresight.view import orbit_page, orbits
from boresight.view.pages import Exhibit

_BATTLES = {
    "valley": "Doctrine against greedy, at low altitude over hills.",
    "canyon": "Fighters attack a spheroid that is ordered to defend.",
    "ground": "Over a ground map, where the dead zone is sixteen times as wide.",
}
_DOGFIGHTS = {
    "duel": "A top ace against a veteran, in 3D.",
    "furball": "Sixteen starfighters of mixed skill.",
    "strike": "Torpedo runs on a capital ship, through its turrets and escort.",
}
_GAMES = 100


def write_all(out: Path) -> list[Exhibit]:
    """Write every exhibit into a folder, in the order of the index."""
    return [
        *(_battle(name, out) for name in _BATTLES),
        *_dead_zones(out),
        _crossing(out),
        *(_dogfight(name, out) for name in _DOGFIGHTS),
        _tournament(out),
        _envelope(out),
        _cannon(out),
    ]


def _battle(name: str, out: Path) -> Exhibit:
    scenario = arena.AirScenario.built_in(name)
    replay = arena.record(scenario)
    view.save_replay(replay, out / f"{name}.html")
    files.write(out / f"{name}.toml", arena.built_in_scenarios()[name])
    markers = [view.Marker(*craft.pose[:2], side=craft.side) for craft in scenario.aircraft]
    view.draw(scenario.board, *markers).save(out / f"{name}.svg")
    text = f"{_BATTLES[name]} {replay.result.headline}"
    return Exhibit(scenario.title, text, f"{name}.html", f"{name}.svg")


def _crossing(out: Path) -> Exhibit:
    land = board.generate(16, 17, seed=5, hills=1, rivers=1, canyons=1, roads=0)
    land.save(out / "crossing.board")
    plan = bridges.plan_crossing(land, "0301", "1117", "tracked", tons=40)
    title = "A crossing for a 40-ton tank"
    view.draw_crossing(land, plan, title=title).save(out / "crossing.svg")
    text = f"A river and a canyon bar the way, and {plan.reason}."
    return Exhibit(title, text, "crossing.svg", "crossing.svg")


def _dogfight(name: str, out: Path) -> Exhibit:
    replay = arena.record(arena.Scenario.built_in(name))
    assert isinstance(replay, arena.DogfightReplay)
    view.save_replay(replay, out / f"{name}.html")
    files.write(out / f"{name}.toml", arena.built_in_scenarios()[name])
    view.draw_tracks(replay).save(out / f"{name}.svg")
    text = f"{_DOGFIGHTS[name]} {replay.result.headline}"
    return Exhibit(replay.title, text, f"{name}.html", f"{name}.svg")


def _tournament(out: Path) -> Exhibit:
    scenario = arena.matchup("2x T/I ace", "2x T/F ace")
    report = tournaments.play(scenario, _GAMES, workers=1, progress=False)
    view.save_report(report, out / "tournament.html")
    first = tournaments.record(scenario, 1)
    assert isinstance(first, arena.DogfightReplay)
    view.draw_tracks(first).save(out / "tournament.svg")
    text = f"{scenario.title}, {_GAMES} times over. {report.verdict}"
    return Exhibit("A tournament", text, "tournament.html", "tournament.svg")


def _envelope(out: Path) -> Exhibit:
    situation = dogfight.assess("T/I", "X-W", "ace", 1100, angle=100)
    view.draw_envelope(situation).save(out / "gunnery.svg")
    return Exhibit("Where a pilot fires", situation.headline, "gunnery.svg", "gunnery.svg")


def _cannon(out: Path) -> Exhibit:
    lesson = Lesson("earth", height=1500, galileo=True, ticks=12)
    orbits.draw_shots(Lesson("earth", height=1500).shots(), lesson.title).save(out / "cannon.svg")
    page = orbit_page.slider_page(lesson.title, lesson.shot, [6.0], "km/s")
    files.write(out / "cannon.html", page)
    text = "Raise the speed until the shot falls all the way round, and then until it escapes."
    return Exhibit(lesson.title, text, "cannon.html", "cannon.svg")


def _dead_zones(out: Path) -> list[Exhibit]:
    exhibits = []
    for venue, size, text in (
        (air.Venue.LOW_ALTITUDE, (16, 17), "Each level between two fighters hides one more hex."),
        (air.Venue.GROUND_MAP, (64, 68), "One level hides 16 hexes, and two hide most of the map."),
    ):
        name, middle = f"dead-zone-{venue.value}.svg", (size[0] // 2, size[1] // 2)
        title = f"The dead zone: {venue.value.replace('_', ' ')}"
        overlays = view.DeadZone(venue, middle, 5), view.Marker(middle, caption="altitude 5")
        view.draw(board.generate(*size, seed=2), *overlays, title=title).save(out / name)
        exhibits.append(Exhibit(title, text, name, name))
    return exhibits
