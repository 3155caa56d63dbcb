"""Goodness of fit, always about the line of equality (Ghasemi et al. 2019, table 5 and section 3.2)."""

from statistics import NormalDist

import numpy as np

from ...arrays import Floats


def rmse(errors: Floats) -> float:
    """The root of the mean squared error, in the errors' own unit."""
    return float(np.sqrt(np.mean(errors**2)))


def _r2_and_se_sy(measured: Floats, predicted: Floats) -> tuple[float, float]:
    """The rows are held out, so the standard error gives up no degrees of freedom."""
    unexplained = np.sum((measured - predicted) ** 2) / np.sum((measured - measured.mean()) ** 2)
    r2 = 1 - unexplained
    se_sy = np.sqrt(unexplained * (len(measured) - 1) / len(measured))
    return float(r2), float(se_sy)


def scores(measured: Floats, predicted: Floats, logged: bool) -> dict[str, float]:
    """Both are on the scale of the fit. Scores not named `_log` are in the target's own unit."""
    actual = 10**measured if logged else measured
    estimate = 10**predicted if logged else predicted
    difference = actual - estimate
    with np.errstate(divide="ignore", invalid="ignore"):
        r2, se_sy = _r2_and_se_sy(actual, estimate)
        r2_log, se_sy_log = _r2_and_se_sy(measured, predicted) if logged else (np.nan, np.nan)
        covariance = np.mean((actual - actual.mean()) * (estimate - estimate.mean()))
        return {
            "rmse_log": rmse(measured - predicted) if logged else np.nan,
            "mape_pct": float(100 * np.mean(np.abs(difference / actual))) if logged else np.nan,
            "rmse": rmse(difference),
            "sse": float(difference @ difference),
            "mse": rmse(difference) ** 2,
            "nse": 1 - r2,  # the normalised squared error
            "ad": float(difference.mean()),  # the average difference
            "aad": float(np.abs(difference).mean()),  # the average absolute difference
            "r_fit": float(covariance / (actual.std() * estimate.std())),
            "r2": r2,
            "se_sy": se_sy,
            "r2_log": r2_log,
            "se_sy_log": se_sy_log,
        }


def roc(errors: Floats, largest: float, points: int = 200) -> tuple[Floats, Floats]:
    """The paper's ROC curve: the share of residuals within each share of `largest`, the worst of any model."""
    shares = np.linspace(0, 1, points)
    return np.append(np.quantile(np.abs(errors), shares) / largest, 1), np.append(shares, 1)


def auc(errors: Floats, largest: float) -> float:
    """The area under that curve, exactly."""
    return float(1 - np.mean(np.abs(errors)) / largest)


def normal_plot(errors: Floats, points: int = 400) -> tuple[Floats, Floats]:
    """Normal quantiles against the sorted residuals, thinned evenly."""
    ranks = np.unique(np.linspace(0, len(errors) - 1, points).round().astype(int))
    quantiles = [NormalDist().inv_cdf((rank + 0.5) / len(errors)) for rank in ranks]
    return np.array(quantiles), np.sort(errors)[ranks]
