"""The game's five skills and the legend, and the figures that make a skill."""

from boresight._base import limits
from boresight._base.errors import BoresightError, member
from boresight._base.terms import Term
from boresight.dogfight.figures import ByAspect, Checked


class SkillProfile(Checked, frozen=True):
    """The figures of a skill. The defaults are a top ace's.

    >>> Skill.NOVICE.profile.but(name="keen novice", think_interval=0.5).lead
    0.0
    """

    name: str = "custom"
    lead: float = 1.0  # the share of the full lead. It also sets yaw rate, search and run range
    think_interval: float = 0.25  # seconds; 0 thinks on every frame
    attack_range_m: ByAspect = (1400.0, 1000.0, 1200.0, 1200.0, 1200.0)
    volleys: int = 5  # the most between two thinks
    tier: int = 2  # from 0 to 2: a higher one sees threats sooner, and waits for a better lock
    turret_reload: float = 0.5  # seconds
    exact_lead: bool = False  # aim at the exact intercept, and not by the stepped lead
    duellist: bool = False  # fight small craft with a legend's tactics, and not the game's

    def __post_init__(self) -> None:
        self._real("lead", 0, 1)
        self._real("think_interval", 0, limits.FIGHT_SECONDS)
        self._by_aspect("attack_range_m")
        self._whole("volleys", 0, 1_000)
        self._whole("tier", 0, 2)
        self._real("turret_reload", 0.1, limits.FIGHT_SECONDS)
        self._flags("exact_lead", "duellist")
        if self.duellist and not self.exact_lead:
            raise BoresightError("a duellist aims at the exact intercept. Set exact_lead too")


class Skill(Term):
    """The skills of the game's pilots, and above them one of our own."""

    NOVICE = 0
    OFFICER = 1
    VETERAN = 2
    ACE = 3
    TOP_ACE = 4
    LEGEND = 5

    @property
    def profile(self) -> SkillProfile:
        """The figures that make up this skill."""
        return _PROFILES[self]


SkillLike = Skill | str | SkillProfile

_SHORT = (800.0, 400.0, 600.0, 600.0, 600.0)
_MIDDLING = (1100.0, 700.0, 900.0, 900.0, 900.0)
_PROFILES = (
    SkillProfile("novice", 0.0, 3.0, _SHORT, volleys=3, tier=0, turret_reload=1.5),
    SkillProfile("officer", 0.25, 2.0, _SHORT, volleys=3, tier=0, turret_reload=1.5),
    SkillProfile("veteran", 0.5, 1.0, _MIDDLING, volleys=4, tier=1, turret_reload=1.0),
    SkillProfile("ace", 0.75, 0.5),
    SkillProfile("top ace"),
    SkillProfile("legend", think_interval=0.1, exact_lead=True, duellist=True),
)


def profile_of(skill: SkillLike) -> SkillProfile:
    """A skill's figures, from a `Skill`, its name or the figures themselves."""
    return skill if isinstance(skill, SkillProfile) else member(Skill, skill, "skill").profile
