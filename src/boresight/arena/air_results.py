"""How an air battle came out."""

import msgspec

from boresight import air
from boresight.arena.results import Result


class UnitResult(msgspec.Struct, frozen=True, omit_defaults=True):
    """An aircraft at the end. If it was lost, `fate` says how, and `cause` sorts that."""

    name: str
    design: str
    status: str
    fate: str
    armor: int
    starting_armor: int
    structural_integrity: int
    starting_structural_integrity: int
    cause: str | None = None


class AirSideResult(msgspec.Struct, frozen=True):
    """A side at the end."""

    name: str
    bot: str
    survivors: int
    units: list[UnitResult]


class AirResult(Result, frozen=True):
    """The verdict. `not_modelled` has, for each design, the equipment that played no part."""

    rounds: int
    shot_share: float
    sides: list[AirSideResult]
    not_modelled: dict[str, list[str]]

    @property
    def length(self) -> float:
        return self.rounds

    @property
    def _when(self) -> str:
        return f"in round {self.rounds}"


def result_of(battle: air.Battle, verdict: air.Verdict, bot_names: list[str]) -> AirResult:
    """The result of a battle that has ended."""
    sides = []
    for side, (force, bot) in enumerate(zip(battle.forces, bot_names, strict=True)):
        own = [craft for craft in battle.aircraft if craft.side == side]
        survivors = sum(not craft.lost for craft in own)
        sides.append(AirSideResult(force.name, bot, survivors, [_unit(craft) for craft in own]))
    not_modelled: dict[str, list[str]] = {}
    for design in dict.fromkeys(craft.design for craft in battle.aircraft):
        for item in design.not_modelled:
            not_modelled.setdefault(design.name, []).append(item)
    return AirResult(
        winner=None if verdict.winner is None else battle.forces[verdict.winner].name,
        reason=verdict.reason,
        seed=battle.seed,
        rounds=battle.round,
        shot_share=battle.shot_share,
        sides=sides,
        not_modelled=not_modelled,
    )


def _unit(craft: air.Aircraft) -> UnitResult:
    return UnitResult(
        name=craft.name,
        design=craft.design.name,
        status=craft.status.value,
        fate=craft.fate,
        armor=sum(craft.armor),
        starting_armor=sum(craft.design.armor),
        structural_integrity=craft.structural_integrity,
        starting_structural_integrity=craft.design.structural_integrity,
        cause=_cause(craft),
    )


def _cause(craft: air.Aircraft) -> str | None:
    match craft.status:
        case air.Status.DESTROYED:
            return "shot down" if craft.lost_under_fire else "accident"
        case air.Status.CRASHED:
            return "crashed under fire" if craft.lost_under_fire else "crashed"
        case air.Status.FLED:
            return "withdrew crippled" if craft.crippled else "fled"
    return None
