"""Fly against the pilot: `pip install pygame-ce`, then `python examples/dogfight.py`.

Left and right turn, down slows, and space fires. 1 to 6 start again against a novice up to a
legend. The game owns the world: it only tells each pilot what is there, and obeys its commands.
"""

import random
from dataclasses import dataclass, field

import pygame
from pygame import Vector2

from boresight.dogfight import Contact, Pilot, Skill

SIZE = Vector2(1000, 720)
METRES_A_PIXEL = 2.0
SPEED, TURN, BOLT_SPEED = 55, 90, 260  # pixels and degrees a second
RELOAD, BOLT_LIFE = 0.25, 2.0
HIT_RADIUS, HULL = 7, 6
BLUE, ORANGE, TEXT = "#56b4f0", "#ff9147", "#f4f1e8"
STARS = [Vector2(random.random() * SIZE.x, random.random() * SIZE.y) for _ in range(160)]


@dataclass
class Ship:
    position: Vector2
    forward: Vector2
    pilot: Pilot | None = None
    speed: float = SPEED
    hull: int = HULL
    doing: str = ""


@dataclass
class Bolt:
    position: Vector2
    velocity: Vector2
    owner: Ship
    life: float = BOLT_LIFE


@dataclass
class Game:
    skill: Skill
    player: Ship = field(default_factory=lambda: Ship(Vector2(), Vector2(0, -1)))
    enemies: list[Ship] = field(default_factory=list)
    bolts: list[Bolt] = field(default_factory=list)
    wave: int = 0
    reload: float = 0.0

    def step(self, dt, keys):
        if not self.enemies:
            self.next_wave()
        self.fly_player(dt, keys)
        for enemy in self.enemies:
            self.fly_enemy(dt, enemy)
        for ship in (self.player, *self.enemies):
            ship.position += ship.forward * ship.speed * dt
        self.fly_bolts(dt)

    def next_wave(self):
        self.wave += 1
        for number in range(self.wave):
            seed = 100 * self.wave + number
            pilot = Pilot(
                self.skill, "T/I", metres_per_unit=METRES_A_PIXEL, bolt_speed=BOLT_SPEED, seed=seed
            )
            way = self.player.forward.rotate(40 * number)
            self.enemies.append(Ship(self.player.position + way * 600, -way, pilot))

    def fly_enemy(self, dt, enemy):
        player, pilot = self.player, enemy.pilot
        you = Contact("you", player.position, player.forward * player.speed, craft="X-W")
        command = pilot.decide(dt, enemy.position, enemy.forward, [you])
        enemy.forward = Vector2(pilot.steer(dt))
        enemy.speed = command.throttle * pilot.top_speed
        enemy.doing = command.reason.words
        self.fire(enemy, command.bolts)

    def fly_player(self, dt, keys):
        self.player.forward.rotate_ip(TURN * dt * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]))
        self.player.speed = SPEED / 2 if keys[pygame.K_DOWN] else SPEED
        self.reload -= dt
        if keys[pygame.K_SPACE] and self.reload <= 0:
            self.reload = RELOAD
            self.fire(self.player, 1)

    def fire(self, ship, bolts):
        for number in range(bolts):
            muzzle = ship.position + ship.forward.rotate(90) * 4 * (number - (bolts - 1) / 2)
            self.bolts.append(Bolt(muzzle, ship.forward * BOLT_SPEED, ship))

    def fly_bolts(self, dt):
        for bolt in self.bolts:
            bolt.position += bolt.velocity * dt
            bolt.life -= dt
            for ship in self.enemies if bolt.owner is self.player else [self.player]:
                if bolt.life > 0 and bolt.position.distance_to(ship.position) < HIT_RADIUS:
                    bolt.life, ship.hull = 0, ship.hull - 1
                    if ship.pilot:
                        ship.pilot.hit(by="you")
        self.bolts = [bolt for bolt in self.bolts if bolt.life > 0]
        self.enemies = [enemy for enemy in self.enemies if enemy.hull > 0]


def draw(screen, font, game):
    corner = game.player.position - SIZE / 2
    screen.fill("#101820")
    for star in STARS:
        screen.fill("#56626e", ((star - corner).elementwise() % SIZE, (2, 2)))
    for bolt in game.bolts:
        tip, colour = bolt.position - corner, ORANGE if bolt.owner.pilot else BLUE
        pygame.draw.line(screen, colour, tip, tip - bolt.velocity * 0.04, 2)
    inside = screen.get_rect().inflate(-120, -70)
    for ship in (game.player, *game.enemies):
        # One that is out of sight is drawn small, at the edge.
        place = ship.position - corner
        size = 1 if inside.collidepoint(place) else 0.55
        place = Vector2(pygame.Rect(place, (0, 0)).clamp(inside).topleft) if size < 1 else place
        outline = ((0, 12), (140, 10), (180, 3), (220, 10))
        points = [place + ship.forward.rotate(turn) * far * size for turn, far in outline]
        pygame.draw.polygon(screen, ORANGE if ship.pilot else BLUE, points)
        words = font.render(ship.doing, True, ORANGE)
        screen.blit(words, words.get_rect(midtop=place + Vector2(0, 14)))
    state = f"hull {game.player.hull}" if game.player.hull > 0 else "shot down: press 1 to 6"
    heading = f"{game.skill.words}, wave {game.wave}, {state}"
    screen.blit(font.render(heading, True, TEXT), (12, 10))
    keys = "left, right: turn    down: slow    space: fire    1 to 6: skill"
    screen.blit(font.render(keys, True, "#9aa7b4"), (12, SIZE.y - 24))


def main():
    pygame.init()
    pygame.display.set_caption("Boresight dogfight")
    screen, font = pygame.display.set_mode(SIZE), pygame.font.Font(None, 22)
    clock, game = pygame.time.Clock(), Game(Skill.VETERAN)
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.KEYDOWN and pygame.K_1 <= event.key <= pygame.K_6:
                game = Game(Skill(event.key - pygame.K_1))
        dt = min(clock.tick(60) / 1000, 1 / 30)
        if game.player.hull > 0:
            game.step(dt, pygame.key.get_pressed())
        draw(screen, font, game)
        pygame.display.flip()


if __name__ == "__main__":
    main()
