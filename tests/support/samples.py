"""Random valid arguments for any elementwise function, over many magnitudes."""

import numpy as np

from lrstar.functions import FUNCTIONS
from lrstar.functions.declaration import Kind

ELEMENTWISE = [function for function in FUNCTIONS if function.kind is Kind.ELEMENTWISE]
LOCATIONS = ("mean", "mu", "mu1", "mu2", "c", "prior_mean")
SPREADS = ("sigma", "sd", "prior_sd")


def names_of(function):
    return [parameter.name for parameter in function.parameters]


def draw(function, rng, wild=True):
    """Arguments by name, without log_scale. Tame ones are of the sizes that people meet."""

    def size(tame, extreme):
        low, high = extreme if wild and rng.random() < 0.5 else tame
        return float(10 ** rng.uniform(low, high))

    def signed(*ranges):
        return float(rng.choice([-1, 1])) * size(*ranges)

    def chance():
        return (
            size((-2, -0.3), (-200, -1)) if rng.random() < 0.6 else 1 - size((-2, -0.3), (-15, -1))
        )

    unit, n = size((-1, 1), (-200, 200)), float(round(size((0.3, 2), (0.3, 12))))
    origin = signed((-1, 1), (-3, 8)) * unit / n**0.5
    events = float(rng.choice([0, 1, n - 1, n, *[round(n * chance())] * 4]))
    near = (events + 0.5) / (n + 1)
    rate = size((-1, 1), (-100, 100))
    exposure = size((0, 2), (-3, 12)) / rate
    values = {
        **{name: origin + signed((-1, 0.4), (-4, 3)) * unit / n**0.5 for name in LOCATIONS},
        **{name: unit * size((-0.2, 0.2), (-2, 2)) for name in SPREADS},
        **{name: chance() for name in ("prior_h1", "target", "probability", "p")},
        **{name: size((-1, 1), (-100, 100)) for name in ("loss_i", "loss_ii")},
        **{
            name: near / (near + (1 - near) * (1 + size((-1, 0), (-7, 3)))) for name in ("p1", "p2")
        },
        **{name: rate * (1 + size((-1, 0), (-7, 3))) for name in ("rate1", "rate2")},
        "n": n,
        "events": events,
        "exposure": exposure,
        "count": float(round(rate * exposure * rng.uniform(0, 2))),
        "df": size((0, 2), (-1, 12)),
        "lr": size((-2, 2), (-300, 300)),
        "k": 1 + size((0, 2), (-6, 60)),
        "t": signed((-1, 0.8), (-5, 12)),
        "n1": float(round(size((0.3, 2), (0.3, 9)))),
        "n2": float(rng.choice([0, round(size((0.3, 2), (0, 9)))])),
        "prior_scale": size((-0.5, 0.3), (-4, 3)),
    }
    for parameter in function.parameters:
        if parameter.name == "side":
            values["side"] = str(rng.choice(list(parameter.words)))
    return {name: values[name] for name in names_of(function) if name != "log_scale"}


def draws(function, count, seed=0, wild=True):
    rng = np.random.default_rng(seed)
    return [draw(function, rng, wild) for _ in range(count)]
