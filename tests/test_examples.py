import re

import pytest
from support import ROOT, run_python

pytest.importorskip("pygame")
NO_SCREEN = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


def test_the_blockade_plays_without_numba_and_scipy():
    code = """if True:
        import runpy, sys
        sys.modules.update(numba=None, scipy=None)
        runpy.run_path("examples/blockade.py")["main"](1200)
    """
    printed, _ = run_python(code, ROOT, **NO_SCREEN)
    assert re.search(r"[1-9]\d* raiders down, [1-9]\d* bolts", printed)


def test_the_cannon_draws_its_preview():
    code = """if True:
        import runpy, pygame
        pygame.init()
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN))
        pygame.display.flip = lambda: pygame.event.post(pygame.Event(pygame.QUIT))
        runpy.run_path("examples/cannon.py", run_name="__main__")
        print(pygame.display.get_caption()[0])
    """
    assert "ellipse" in run_python(code, ROOT, **NO_SCREEN)[0]
