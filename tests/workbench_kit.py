"""Questions for the workbench, a real server, and a plain way to talk to it."""

import contextlib
import http.client
import json
import re
import subprocess
import sys
import time
from urllib.parse import urlencode

from boresight.workbench import examples, questions

HOSTILE = "</script><img src=x onerror=alert(1)>"
BOARD = {"source": "fallen-bridge"}
REPAIR = {"action": "repair", "hex": [13, 11], "exits": 9}
POSE = {"unit": "Avocet", "position": [10, 13], "facing": 1, "altitude": 8, "velocity": 3}
ENCOUNTER = {
    "board": BOARD,
    "venue": "low_altitude",
    "aircraft": [POSE, POSE | {"position": [18, 7], "altitude": 6}],
    "layers": ["arcs", "dead_zone", "moves"],
    "pointer": [13, 11],
}
TOOLS = ("bridges", "crossing", "reach", "sight")
TASK = {"board": BOARD, "start": [17, 7], "goal": [18, 16], "kind": "tracked", "tons": 20}
ATTACK = {"attacker": "T/I", "target": "X-W", "skill": "ace", "distance": 350, "angle": 90}
SCENE = {"scene": examples.scene(), "ahead": [1, 0, 0], "seconds": 1, "seed": 1}
BATTLE = {"scenario": "valley", "seed": 1, "players": ["", ""]}


def ask(topic, question):
    """An answer from this process, which is quicker than one from the server."""
    return json.loads(questions.answer(questions.ANSWERERS[topic], json.dumps(question).encode()))


class Server:
    def __init__(self, port):
        self.port, self.address = port, f"http://127.0.0.1:{port}/"

    def request(self, path, body=None, **headers):
        """The status and the text of the reply. With a body it is a POST."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        with contextlib.closing(connection):
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request("GET" if body is None else "POST", path, body, named)
            reply = connection.getresponse()
            return reply.status, reply.read().decode()

    def ask(self, topic, **question):
        return self._post(f"/ask/{topic}", json.dumps(question))

    def open(self, kind, data, name="mine"):
        return self._post(f"/open/{kind}?{urlencode({'name': name})}", data)

    def _post(self, path, body):
        status, text = self.request(path, body)
        assert status == 200, text
        return json.loads(text)


@contextlib.contextmanager
def serving():
    """`boresight serve` on a free port, once it is warm. It must log no error."""
    command = [sys.executable, "-m", "boresight", "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            server = Server(int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1]))
            server.first_page = server.request("/")[1]
            while server.request("/ready")[1] != "true":
                time.sleep(0.1)
            yield server
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()
