"""The cheapest blend, by mixed-integer programming.

With the virgin binder and the binder content fixed, cost and nearly every limit are linear in the shares. Each such
choice is a cell. Cells are taken in order of the least that they could cost, so few need an integer solution.

The chance of staying within the control points is not linear. It is met by adding tangents to the edge of the blends
that have enough of it. Limits of any other kind, stiffness among them, are left for the caller to check.
"""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints
from ...asphalt import volumetrics
from ...asphalt.binders import recycling
from .blends import Blends
from .limits import Side
from .linear import mix_ratios, rows_of

_MOST_TANGENTS = 25  # in one solution
_NEAR_ENOUGH_PCT = 0.5  # of chance, for a solution that only gives a bound
_NUDGE = 1e-3  # of a share
_MOST_NODES = 2000  # of branching. Past it, the best blend so far is taken.
_ROUNDINGS = 400  # that are tried before an integer solution is sought
_MANY_GRADES = 3  # from which it pays to solve for all binders of one price at once

_Solutions = dict[tuple[bytes, bool], Floats | None]  # by a cell's costs, and whether the shares are as batched


@dataclass(eq=False)
class _Cell:
    grade: int
    pb_pct: float
    costs: Floats  # per tonne of mix, if it were all of one stockpile
    shared_rows: Floats  # those of every binder at this binder content
    grade_rows: Floats
    least_cost: float  # that a blend in it could have. It rises as more is learned.
    is_explored: bool = False  # whether that cost is under every linear limit

    @property
    def rows(self) -> list[Floats]:
        return [*self.shared_rows, *self.grade_rows]


@dataclass(frozen=True)
class Cheapest:
    """A blend as a point of the search, with its virgin binder's place among those offered."""

    point: Floats
    grade: int
    cost: float


class ExactSearch:
    """The cheapest blends of one plant, under its limits and any further ones."""

    def __init__(self, blends: Blends, sides: Sequence[Side]) -> None:
        self.blends = blends
        self.plant = blends.plant
        self.brief = blends.brief
        self.sides = sides
        self._tangents: list[Floats] = []
        self._unbound: _Solutions = {}

    def cheapest(self, also: Sequence[Side] = (), grade: int | None = None, gap: float = 0) -> Cheapest | None:
        """The cheapest blend that also meets these limits on its aggregate, to within `gap` of its cost."""
        extra = rows_of(also, self.blends.polytope.ratios)
        cells = [cell for cell in self._cells if grade in (None, cell.grade) and np.isfinite(cell.least_cost)]
        # Each entry is a least cost, a place among the cells, and whether that cost is under the further limits.
        queue = [(cell.least_cost, place, False) for place, cell in enumerate(cells)]
        heapq.heapify(queue)
        best = None
        unbound: _Solutions = {}
        while queue and (best is None or queue[0][0] < best.cost - gap * abs(best.cost) - 1e-9):
            _, place, is_bounded = heapq.heappop(queue)
            cell = cells[place]
            if not cell.is_explored:
                cell.least_cost = _cost(cell, self._solve_cell(cell, [], False, gap, self._unbound))
                cell.is_explored = True
                if np.isfinite(cell.least_cost):
                    heapq.heappush(queue, (cell.least_cost, place, not extra))
                continue
            shares = self._solve_cell(cell, extra, is_bounded, gap, unbound)
            if shares is None:
                continue
            cost = _cost(cell, shares)
            if not is_bounded:
                heapq.heappush(queue, (cost, place, True))
            elif best is None or cost < best.cost - 1e-9:
                best = Cheapest(self.blends.point_of(shares, cell.pb_pct), cell.grade, cost)
        return best

    def possible_grades(self) -> Ints:
        """The virgin binders that are not plainly ruled out, by their places among those offered."""
        return np.unique([cell.grade for cell in self._cells if np.isfinite(cell.least_cost)]).astype(np.intp)

    def span(self, rule: str, grade: int) -> tuple[float, float]:
        """About the least and the most that a blend with this virgin binder can pass a sieve, if any blend exists."""
        passing = self.blends.polytope.ratios[rule].above
        cells = [cell for cell in self._cells if cell.grade == grade and np.isfinite(cell.least_cost)]
        found = []
        for cell in cells:
            least = self._solve(passing, cell.rows)
            most = None if least is None else self._solve(-passing, cell.rows)
            found += [float(passing @ shares / 100) for shares in (least, most) if shares is not None]
            if len(found) >= 4:  # a richer mix would add little
                break
        return min(found, default=np.nan), max(found, default=np.nan)

    @cached_property
    def _cells(self) -> list[_Cell]:
        plant = self.plant
        virgins = self.blends.virgins
        of_the_chart = [side for side in self.sides if side.rule.startswith("judged_")]
        others = [side for side in self.sides if side not in of_the_chart]
        little_rap = Side("rap_pct", True, recycling.NO_CHANGE_OF_GRADE_PCT)
        contents = self._binder_contents()
        has_costs = self.brief.has_costs
        shared_at: dict[float, Floats] = {}
        cells = []
        for grade, binder in enumerate(virgins.binders):
            virgin_c = virgins.temperatures[:, grade]
            ways = [of_the_chart]
            if plant.has_rap and plant.required_c and recycling.meets_grade(virgin_c, plant.required_c):
                ways.append([little_rap])
            price = self.brief.binder.cost_of(binder.name)
            for pb in contents:
                ratios = mix_ratios(plant, pb, virgin_c)
                if pb not in shared_at:
                    shared_at[pb] = np.reshape(rows_of(others, ratios), (-1, len(plant.names)))
                shared = shared_at[pb]
                # With no prices, the leanest mix stands in for the cheapest.
                costs = plant.costs_alone(pb, price) if has_costs else np.full(len(plant.names), pb)
                for way in ways:
                    own = np.reshape(rows_of(way, ratios | self.blends.polytope.ratios), (-1, len(costs)))
                    least = self._least(np.vstack([costs, shared, own]))
                    if (least[1:] <= 1e-9).all():
                        cells.append(_Cell(grade, pb, costs, shared, own, least[0]))
        return cells

    def _binder_contents(self) -> Floats:
        """Each one, in steps of 0.1%, that some blend could have."""
        if fixed := self.blends.fixed_pb_pct:
            return np.array([fixed])
        count = len(self.plant.names)
        alone = self.plant.gravities(100 * np.eye(count)) | {"va_pct": np.full(count, self.brief.va_pct)}
        least, most = (volumetrics.binder_for(np.array(vbe), alone) for vbe in self.blends.vbe_span)
        return np.arange(np.floor(10 * least.min()), np.ceil(10 * most.max()) + 1) / 10

    def _least(self, rows: Floats) -> Floats:
        """Each row's least sum under the limits on shares alone, found by filling its smallest terms first."""
        low = self.blends.least_shares
        order = rows.argsort(axis=1)
        room = (self.blends.most_shares - low)[order]
        taken = np.clip(100 - low.sum() - (room.cumsum(axis=1) - room), 0, room)
        return np.asarray(rows @ low + (np.take_along_axis(rows, order, axis=1) * taken).sum(axis=1)) / 100

    def _solve_cell(
        self, cell: _Cell, extra: list[Floats], is_batched: bool, gap: float, unbound: _Solutions
    ) -> Floats | None:
        """Binders of one price share a solution wherever the required grade does not bind. `unbound` keeps those."""
        if len(self.blends.virgins.binders) >= _MANY_GRADES:
            key = (cell.costs.tobytes(), is_batched)
            if key not in unbound:
                unbound[key] = self._solve(cell.costs, [*cell.shared_rows, *extra], is_batched, gap)
            shares = unbound[key]
            if shares is None or (cell.grade_rows @ shares <= 1e-7).all():
                return shares
        return self._solve(cell.costs, [*cell.rows, *extra], is_batched, gap)

    def _solve(self, weights: Floats, rows: list[Floats], is_batched: bool = False, gap: float = 0) -> Floats | None:
        """The shares with the least `weights @ shares`. If `is_batched`, they are shares that a plant can make."""
        wanted = self.brief.control_pct - (0 if is_batched else _NEAR_ENOUGH_PCT)
        for _ in range(_MOST_TANGENTS):
            every_row = np.vstack([self.blends.polytope.rows, *rows, *self._tangents])
            shares = self._batched(weights, every_row, gap) if is_batched else self._relaxed(weights, every_row)
            if shares is None or self.plant.in_control(shares[None])[0] >= wanted:
                return shares
            self._tangents.append(self._tangent(shares))
        return None if is_batched else shares

    def _relaxed(self, weights: Floats, rows: Floats) -> Floats | None:
        from scipy.optimize import Bounds, milp

        matrix = np.vstack([np.ones(len(weights)), rows / 100])
        low = np.append(100, np.full(len(rows), -np.inf))
        high = np.append(100, np.zeros(len(rows)))
        return milp(weights, constraints=(matrix, low, high), bounds=Bounds(0, 100), options={"presolve": False}).x

    def _rounded(self, weights: Floats, rows: Floats, gap: float) -> Floats | None:
        """A way of rounding the unrounded optimum that is within `gap` of it, which spares an integer solution."""
        ideal = self._relaxed(weights, rows)
        if ideal is None:
            return None
        blends = self.blends
        jitter = np.random.default_rng(0).uniform(-2, 2, (_ROUNDINGS, len(ideal))) * blends.step * (ideal > 0)
        near = blends.shares(np.column_stack([ideal + jitter, np.zeros(_ROUNDINGS)]))
        is_sound = (near @ rows.T <= 1e-9).all(axis=1) & ((near == 0) | (near >= blends.least_if_used)).all(axis=1)
        is_sound &= (near > 0).sum(axis=1) <= (self.brief.max_bins or len(ideal))
        near = near[is_sound & (near @ weights <= ideal @ weights + gap * abs(ideal @ weights))]
        near = near[self.plant.in_control(near) >= self.brief.control_pct]
        return near[(near @ weights).argmin()] if len(near) else None

    def _batched(self, weights: Floats, rows: Floats, gap: float) -> Floats | None:
        """The variables are each stockpile's count of steps, and then whether it is used."""
        from scipy.optimize import Bounds, milp

        if gap and (rounded := self._rounded(weights, rows, gap)) is not None:
            return rounded
        blends = self.blends
        count = len(weights)
        each = np.eye(count)
        steps = round(100 / blends.step)
        most_steps = np.round(blends.most_shares / blends.step)
        nothing = np.zeros((1, count))
        at_most_zero = np.block([
            [rows, np.zeros_like(rows)],
            [each, -most_steps * each],
            [-each, np.round(blends.least_if_used / blends.step) * each],
        ])  # fmt: skip
        matrix = np.vstack([np.block([[nothing + 1, nothing], [nothing, nothing + 1]]), at_most_zero])
        low = np.append(steps, np.full(len(matrix) - 1, -np.inf))
        high = np.append([steps, self.brief.max_bins or count], np.zeros(len(at_most_zero)))
        solution = milp(
            np.append(weights, nothing),
            constraints=(matrix, low, high),
            integrality=np.ones(2 * count),
            bounds=Bounds(0, np.append(most_steps, nothing + 1)),
            options={"mip_rel_gap": gap, "node_limit": _MOST_NODES, "presolve": False},
        ).x
        return None if solution is None else blends.in_steps(np.round(solution[:count]))

    def _tangent(self, shares: Floats) -> Floats:
        """A row that shuts out these shares, and touches the edge of the blends that have enough chance."""
        from scipy.special import ndtri

        nudges = np.vstack([np.zeros(len(shares)), _NUDGE * (np.eye(len(shares)) - 1 / len(shares))])
        wanted = ndtri(self.brief.control_pct / 100)
        point = shares
        row = np.ones(len(shares))
        last_shortfall = np.inf
        for step in range(4):  # Newton's steps to the edge. As a normal score, the chance is nearly linear.
            score = ndtri(np.clip(self.plant.in_control(point + nudges) / 100, 1e-12, 1 - 1e-12))
            slope = (score[1:] - score[0]) / _NUDGE
            shortfall = wanted - score[0]
            nearer = shortfall + slope @ point - 100 * slope
            if step and (abs(shortfall) >= last_shortfall or nearer @ shares <= 0):
                break
            row = nearer
            last_shortfall = abs(shortfall)
            if last_shortfall < 1e-3 or not slope.any():
                break
            point = point + shortfall * slope / (slope @ slope)
        # The solver's tolerance must not let the same shares through again.
        return row + max(0.0, 1e-3 - float(row @ shares) / 100)


def _cost(cell: _Cell, shares: Floats | None) -> float:
    return np.inf if shares is None else float(cell.costs @ shares / 100)
