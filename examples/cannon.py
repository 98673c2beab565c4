"""A cannon with a live preview: `pip install pygame-ce`, then `python examples/cannon.py`.

The mouse points it, up and down change the speed, and a click fires. The preview knows only the
planet, so real shots part from it near the moon.
"""

from pathlib import Path

import numpy as np
import pygame

from boresight import orbit

SIZE, ZOOM = (900, 760), 11
CENTRE = pygame.Vector2(400, 300)


def on_screen(points):
    return np.asarray(points)[..., :2] * (ZOOM, -ZOOM) + CENTRE


def steer(scene, event):
    if event.type == pygame.MOUSEMOTION:
        x, y = event.pos - on_screen(scene.position("Cannon"))
        if x or y:
            scene.update("Cannon", orbit.MassDriver, direction=(x, -y))
    elif event.type == pygame.KEYDOWN and event.key in (pygame.K_UP, pygame.K_DOWN):
        speed = scene["Cannon"][orbit.MassDriver].speed + (
            0.1 if event.key == pygame.K_UP else -0.1
        )
        scene.update("Cannon", orbit.MassDriver, speed=max(speed, 0))
    elif event.type == pygame.MOUSEBUTTONDOWN:
        scene.fire()


def draw(screen, scene):
    screen.fill("#101820")
    for name in ("Planet", "Moon"):
        radius = scene[name][orbit.GravityMass].radius * ZOOM
        pygame.draw.circle(screen, "#274b6d", on_screen(scene.position(name)), radius)
    for line in scene.previews["Cannon"].lines:
        colour, width = [round(255 * part) for part in line.color], round(line.width * ZOOM)
        for stroke in line.strokes:
            pygame.draw.lines(screen, colour, False, on_screen(stroke).tolist(), width)
    for ball in on_screen(scene.bodies.positions):
        pygame.draw.circle(screen, "#5fe0c0", ball, 4)


def main():
    scene = orbit.Scene.load(Path(__file__).with_suffix(".json"))
    orbit.warm_up()
    pygame.init()
    pygame.key.set_repeat(200, 30)
    screen, clock = pygame.display.set_mode(SIZE), pygame.Clock()
    scene.on("conicpath.changed", lambda shot: pygame.display.set_caption(shot["kind"]))
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            steer(scene, event)
        scene.step(clock.tick(60) / 1000)
        draw(screen, scene)
        pygame.display.flip()


if __name__ == "__main__":
    main()
