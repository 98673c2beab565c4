"""`boresight tournament`."""

import json

import pytest
from install_kit import run

from boresight import tournaments


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--games 0", "games must be at least 1"),
        ("--workers 0", "workers must be at least 1"),
        ("--timeout nan", "timeout must"),
        ("--bot doctrine", "bots to compare must be at least 2"),
        ("--bot doctrin --bot greedy", "Did you mean 'doctrine'"),
        ("--bot doctrine(thret=1) --bot greedy", "Did you mean 'threat'"),
        ("--bot doctrine(threat) --bot greedy", "not a list of parameters"),
        ("--bot greedy(a=1) --bot random", "takes no params"),
        ("--bot nobody:Bot --bot greedy", "there is no nobody.py"),
        ("--sweep Blue.gunery=1,2", "Did you mean 'gunnery'"),
        ("--sweep Blue.gunnery=1,99", "Blue.gunnery = 99"),
        ("--sweep rounds=1,2 --sweep Red.count=1,2", "only one key"),
        ("--sweep seed=1,2", "Sweep another key"),
        ("--sweep Red.bot=greedy --bot random --bot greedy", "would override"),
        ("--out air.toml", "writes one .csv file"),
        ("--out mine.csv", "not the columns of a tournament"),
        ("--scheduler x --workers 2", "one or the other"),
    ],
)
def test_bad_input_is_refused_before_any_game(folder, capsys, words, message):
    (folder / "mine.csv").write_text("my,own\n1,2\n")
    code, _, error = run(capsys, "tournament", "air.toml", *words.split())
    assert (code, message in error) == (2, True), error
    assert (folder / "mine.csv").read_text() == "my,own\n1,2\n"


def test_the_command_reports_and_battle_replays_any_row(folder, capsys):
    words = "tournament air.toml --games 4 --workers 1 --out g.csv --out r.html"
    code, text, _ = run(capsys, *words.split())
    assert code == 0 and "95% interval" in text and "Win rates" in (folder / "r.html").read_text()
    report = json.loads(run(capsys, *words.split(), "--json")[1])
    assert report["games"] == report["resumed"] == sum(report["wins"].values()) + report["draws"]
    for game in tournaments.read("g.csv"):
        swap = ["--swap"] * game.swapped
        alone = run(capsys, "battle", "air.toml", "--seed", game.seed, *swap, "--json")[1]
        assert alone == run(capsys, "tournament", "air.toml", "--replay", game.number, "--json")[1]
        assert json.loads(alone)["shot_share"] == pytest.approx(game.shot_share, abs=1e-4)
