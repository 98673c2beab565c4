import json
import subprocess
import sys
from importlib import resources

import pytest
import typer
from support import run_python

from boresight import cli
from boresight.board import Board, Hex, generate

SCENARIO = """\
board = "map.board"
rounds = 3
[[sides]]
name = "Blue"
bot = "doctrine"
units = [{ file = "fighter.blk", altitude = 6 }]
[[sides]]
name = "Red [bold]\\u001b[2J"
bot = "greedy"
units = [{ file = "fighter.blk" }]
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command beside a scenario, and gives its exit code, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.delitem(sys.modules, "mine", raising=False)
    generate(16, 17, seed=1).save("map.board")
    fighter = resources.files("boresight.air").joinpath("data/avocet.blk").read_text("utf-8")
    (tmp_path / "fighter.blk").write_text(fighter)
    (tmp_path / "fight.toml").write_text(SCENARIO)

    def command(line):
        monkeypatch.setattr(sys, "argv", ["boresight", *line.split()])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, *capsys.readouterr()

    return command


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_a_battle_gives_a_verdict_and_a_replay(run, tmp_path):
    code, out, _ = run("battle fight.toml --seed 2 --json --out a.html --out a.json")
    result = json.loads(out)
    assert code == 0
    assert {"winner", "reason", "sides", "rounds", "shot_share"} <= set(result)
    assert json.loads(run("replay a.json --json --out b.html")[1]) == result
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()


def test_a_name_stays_text_in_the_terminal(run):
    out = run("battle fight.toml")[1]
    assert "[bold]" in out and "\x1b" not in out


def use_bot(folder, source):
    (folder / "mine.py").write_text(source)
    edit(folder / "fight.toml", "greedy", "mine:bot")


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (
            lambda d: (d / "map.board").write_bytes(b'size 9 9\nhex 0101 0 ""\n'),
            "map.board: line 3",
        ),
        (lambda d: edit(d / "fighter.blk", "AeroSpaceFighter", "Tank"), "fighter.blk: line 4"),
        (lambda d: edit(d / "fight.toml", "altitude", "altitud"), "Did you mean 'altitude'"),
        (lambda d: Board(9, 9, Hex(7)).save(d / "map.board"), "not above the terrain"),
        (lambda d: use_bot(d, "def bot(view, moves): return ['left'] * 9"), "illegal at step 1"),
        (lambda d: use_bot(d, "def bot(view, moves):\n    return 1 / 0"), "mine.py, line 2"),
        (lambda d: use_bot(d, "def bot(:"), "mine.py, line 1"),
        (lambda d: (d / "mine.py").unlink(), "there is no mine.py"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_no_file(run, tmp_path, spoil, complaint):
    (tmp_path / "mine.py").write_text("")
    spoil(tmp_path)
    code, out, err = run("battle fight.toml --bots mine --out a.html")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert complaint in err
    assert not [*tmp_path.glob("*.html"), *tmp_path.glob(".*")]


def test_a_scenario_alone_runs_no_code(run, tmp_path):
    use_bot(
        tmp_path, "open('ran', 'w').close()\ndef bot(view, moves):\n    print('hi')\n    return 0"
    )
    assert "--bots mine" in run("battle fight.toml")[2]
    assert not (tmp_path / "ran").exists()
    assert json.loads(run("battle fight.toml --bots mine.py --json")[1])["rounds"] >= 1


def test_a_replay_is_not_written_over_an_input(run, tmp_path):
    assert run("battle fight.toml --out fight.toml")[0] == 2
    assert (tmp_path / "fight.toml").read_text() == SCENARIO


def test_shot_explains_and_its_exit_code_says_whether(run, tmp_path):
    code, out, _ = run("shot 0101 3 0,10 5 --unit fighter.blk --json")
    assert (code, json.loads(out)["effective_range"]) == (0, 12)
    code, out, _ = run("shot 0101 5 0117 4 --venue ground_map --board map.board --out a.svg")
    assert (code, "needs 17 hexes of separation, and there are 16" in out) == (1, True)
    assert "dead to targets at altitude 4" in (tmp_path / "a.svg").read_text("utf-8")
    assert run("shot 0101 5 0101 9 --spheroid")[0] == 0
    assert "outside the nose arc" in run("shot 0505 5 0509 5 --facing N")[1]
    assert run("shot 10101 5 0101 9")[0] == 2


def test_board_check_goes_on_past_a_bad_file(run, tmp_path):
    Board(1, 1, Hex(0, "woods:9")).save(tmp_path / "bad.board")
    assert run("board check map.board")[:2] == (0, "map.board: ok\n")
    code, out, _ = run("board check bad.board map.board --json")
    assert (code, json.loads(out)[0]["problems"][0]["line"]) == (1, 2)
    code, out, err = run("board check gone.board map.board")
    assert (code, "ok" in out, "gone.board" in err) == (2, True, True)


def test_boards_are_generated_combined_shown_and_drawn(run, tmp_path):
    assert run("board generate 16 17 --seed 1 --out new.board")[0] == 0
    assert Board.load("new.board") == Board.load("map.board")
    assert "--force" in run("board generate 4 4 --out new.board")[2]
    assert "gone.board" in run("board combine map.board gone.board --out wide.board")[2]
    run("board combine map.board new.board --turn 2 --out wide.board")
    assert json.loads(run("board show wide.board --json")[1])["width"] == 32
    assert "0423" not in run("board show wide.board --hex 3,4")[1]
    run("board draw wide.board --dead-zone 0505 --out a.png --width 300")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_span_is_checked_placed_and_repaired_and_opens_a_route(run):
    board = Board(1, 4)
    board[0, 1] = board[0, 2] = Hex(0, "water:1")
    board.save("r.board")
    code, out, _ = run("route r.board 0101 0104 --kind wheeled")
    assert (code, "cannot enter water:1 in hex 0102" in out) == (1, True)
    assert run("bridge check r.board 0102 N-S --repair")[0] == 1
    assert len(json.loads(run("bridge sites r.board --json")[1])) == 2
    assert "--force" in run("bridge place r.board 0102 n-s --out r.board")[2]
    assert run("bridge place r.board 0102 n-s --out r.board --force")[0] == 0
    assert "NOT_A_GAP" in run("bridge repair r.board 0102 9 --out s.board")[2]
    assert run("bridge repair r.board 0103 9 --out s.board")[0] == 0
    assert json.loads(run("route s.board 0101 0104 --kind wheeled --json")[1])["route"]["cost"] == 3
    assert json.loads(run("sight s.board 0101 0104 --json")[1])["visible"]
    assert run("sight s.board 0101 0909")[0] == 2


def test_a_dogfight_gives_a_verdict_and_a_replay(run, tmp_path):
    result = json.loads(run("battle duel --seed 2 --json --out a.html --out a.json")[1])
    assert {"winner", "reason", "sides", "seconds"} <= set(result)
    assert f"{result['winner']} wins" in run("replay a.json --out b.html")[1]
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()


def test_gunnery_explains_and_draws(run, tmp_path):
    answer = json.loads(run("gunnery A-W X-W 1800 --skill ace --no-warheads --json")[1])
    assert (answer["lead_distance"], answer["fires"], answer["aspect"]) == (225, False, "front")
    assert "no dual fire from the rear" in run("gunnery T/I X-W 300 --angle 180 --out a.svg")[1]
    assert "fires single at 300 m" in (tmp_path / "a.svg").read_text("utf-8")
    assert "No solution" in run("gunnery T/I X-W 300 --angle 180 --target-speed 900")[1]
    code, _, err = run("gunnery T/X X-W 300")
    assert (code, "T/I" in err) == (2, True)
    assert run("gunnery T/I X-W nan")[0] == 2


def test_the_demo_links_all_that_it_makes(run, tmp_path):
    exhibits = json.loads(run("demo --out show --json")[1])["exhibits"]
    index = (tmp_path / "show/index.html").read_text("utf-8")
    assert len(exhibits) == 12
    assert all(e["link"] in index and (tmp_path / "show" / e["link"]).exists() for e in exhibits)
    assert run("demo --out show")[0] == 0
    (tmp_path / "index.html").write_text("mine")
    assert run("demo --out .")[0] == 2


def commands(group, path=""):
    for name, command in group.commands.items():
        yield path + name, command
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} ")


COMMANDS = dict(commands(typer.main.get_command(cli.app)))


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(run, command):
    assert f"Example: boresight {command}" in run(f"{command} --help")[1]


def test_every_command_that_reports_has_json():
    without = {n for n, c in COMMANDS.items() if not any("--json" in p.opts for p in c.params)}
    assert without == {"board", "bridge", "serve"}


def test_a_command_that_only_writes_says_so_in_json(run):
    made = json.loads(run("board generate 4 6 --out new.board --json")[1])
    assert made == {"file": "new.board", "width": 4, "height": 6}
    assert json.loads(run("board draw new.board --out new.svg --json")[1]) == {"file": "new.svg"}


@pytest.mark.parametrize(
    ("line", "unused"),
    [
        ("--help", "numpy msgspec"),
        ("shot 0505 5 0510 3 --unit Avocet", "numba drawsvg boresight.arena"),
        ("orbit --planet moon --out a.svg", "numba boresight.air boresight.dogfight"),
        ("gunnery T/I X-W 350 --out a.svg", "numba jinja2 boresight.air"),
        ("sight map.board 0101 0505", "numba drawsvg"),
        ("board draw map.board --out a.svg", "numba jinja2 boresight.arena"),
    ],
)
def test_a_command_loads_only_what_it_uses(run, line, unused):
    code = f"""
import sys
from boresight.cli import app
app({line.split()}, standalone_mode=False)
print([name for name in {unused.split()} if name in sys.modules])
"""
    assert run_python(code)[0].endswith("[]\n")


def test_bridge_plan_reports_draws_and_saves(run, tmp_path):
    river = Board(3, 4)
    for x in range(3):
        river[x, 1] = river[x, 2] = Hex(0, "water:2")
    river.save(tmp_path / "river.board")
    trip = "0201 0204 --kind tracked --tons 40"
    plan = f"bridge plan river.board {trip} --engineers 1"
    code, out, _ = run(f"{plan} --layer Heavy --save new.board --out plan.svg --json")
    assert code == 0 and [span["cf"] for span in json.loads(out)["spans"]] == [45, 80]
    assert "order of building" in (tmp_path / "plan.svg").read_text("utf-8")
    assert run(f"route new.board {trip}")[0] == 0
    assert run(f"{plan} --layer heavy --save new.board")[0] == 2
    assert run(f"{plan} --out plan.svg")[0] == 2
    assert run("route new.board 0202 0204 --kind tracked")[0] == 0
    assert run("route new.board 0202 0204 --kind tracked --beneath")[0] == 1
    code, out, _ = run(f"{plan} --out none.svg")
    assert code == 1 and "can make 1 of them" in out


def test_a_log_that_a_bot_leaves_open_is_written_out(tmp_path):
    bot = (
        "log = open('moves.log', 'w')\ndef first(view, moves):\n    log.write('.')\n    return 0\n"
    )
    (tmp_path / "logger.py").write_text(bot)
    command = ["battle", "valley", "--bot", "logger:first", "--bots", "logger"]
    subprocess.run([sys.executable, "-m", "boresight", *command], cwd=tmp_path, check=True)
    assert (tmp_path / "moves.log").read_text()
