"""Lob shells round a planet at a raider: `pip install pygame-ce`, `python examples/blockade.py`.

The mouse aims, and a click fires. It uses only the pilot and the preview, so it freezes small:

    pyinstaller --exclude-module numba --exclude-module scipy examples/blockade.py

Give it a number of frames, and it plays that many by itself and prints the score.
"""

import itertools
import sys

import pygame
from pygame import Vector2

from boresight import dogfight, orbit

SIZE, ZOOM, STEP = Vector2(900, 760), 9, 1 / 60
MU, GROUND, CANNON = 1100, 10, Vector2(0, -11)
SPAWN, BLAST, FUSE = Vector2(45, -35), 2.5, 12


class Game:
    def __init__(self):
        self.shells, self.kills, self.bolts = [], 0, 0
        self.new_raider()

    def new_raider(self):
        self.pilot = dogfight.Pilot("ace", "T/I", metres_per_unit=12, seed=self.kills)
        self.raider, self.heading = SPAWN.copy(), Vector2(-1, 0)

    def step(self, launch, fire):
        if fire and launch:
            self.shells.append((orbit.Conic.from_launch(CANNON, launch, MU), 0.0))
        flying = ((conic, age + STEP) for conic, age in self.shells if age < FUSE)
        self.shells = [(c, age) for c, age in flying if place(c, age).length() > GROUND]
        cannon = dogfight.Contact("cannon", CANNON, (0, 0))
        self.bolts += self.pilot.decide(STEP, self.raider, self.heading, [cannon]).bolts
        self.heading = Vector2(self.pilot.steer(STEP))
        self.raider += self.heading * self.pilot.top_speed * STEP
        if any(place(*shell).distance_to(self.raider) < BLAST for shell in self.shells):
            self.kills += 1
            self.new_raider()


def place(conic, age):
    return Vector2(*conic.state_at(age)[0][:2])


def on_screen(point):
    return Vector2(point[0], point[1]) * ZOOM + SIZE / 2


def draw(screen, game, launch):
    screen.fill("#101820")
    pygame.draw.circle(screen, "#274b6d", SIZE / 2, GROUND * ZOOM)
    for line in orbit.preview(CANNON, launch, MU, GROUND).lines:
        for stroke in line.strokes:
            pygame.draw.lines(screen, "#ffc740", False, [*map(on_screen, stroke)], 2)
    for shell in game.shells:
        pygame.draw.circle(screen, "#5fe0c0", on_screen(place(*shell)), 4)
    hull = [game.raider + game.heading.rotate(turn) * 1.3 for turn in (0, 140, 220)]
    pygame.draw.polygon(screen, "#e69f00", [*map(on_screen, hull)])


def main(frames=None):
    pygame.init()
    screen, clock, game = pygame.display.set_mode(SIZE), pygame.Clock(), Game()
    for frame in range(frames) if frames else itertools.count():
        events = {event.type for event in pygame.event.get()}
        if pygame.QUIT in events:
            break
        aim = on_screen(game.raider) if frames else Vector2(pygame.mouse.get_pos())
        launch = (aim - on_screen(CANNON)) / 15
        game.step(launch, frame % 30 == 0 if frames else pygame.MOUSEBUTTONDOWN in events)
        draw(screen, game, launch)
        pygame.display.set_caption(f"{game.kills} raiders down, {game.bolts} bolts fired at you")
        pygame.display.flip()
        clock.tick(0 if frames else 1 / STEP)
    print(pygame.display.get_caption()[0])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
