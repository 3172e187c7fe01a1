"""Each function from its definition, in mpmath at 100 digits. Ratios come back as logs."""

from mpmath import mp, mpf

mp.dps = 100
SIGN = {"less": -1, "greater": 1, "two": 0}


def log_normal(mean, mu, sigma, n):
    return -n * (mean - mu) ** 2 / (2 * sigma**2)


def log_student(mean, mu, sd, n, df):
    df = n - 1 if df is None else df
    return -(df + 1) / 2 * mp.log1p(n * (mean - mu) ** 2 / sd**2 / df)


def mirrored(mean, c, side):
    step = SIGN[side] * abs(mean - c)
    return c + step, c - step


def lr12(mean, mu1, mu2, sigma, n):
    return log_normal(mean, mu1, sigma, n) - log_normal(mean, mu2, sigma, n)


def lrstar(mean, c, sigma, n, side="less"):
    return lr12(mean, *mirrored(mean, c, side), sigma, n)


def lrstar_inv(lr):
    return (1 if lr < 1 else -1) * mp.sqrt(abs(mp.log(lr)) / 2)


def lr_t(mean, mu1, mu2, sd, n, df=None):
    return log_student(mean, mu1, sd, n, df) - log_student(mean, mu2, sd, n, df)


def lrstar_t(mean, c, sd, n, side="less", df=None):
    return lr_t(mean, *mirrored(mean, c, side), sd, n, df)


def lr_binom(events, n, p1, p2):
    return mp.log(p1**events * (1 - p1) ** (n - events) / (p2**events * (1 - p2) ** (n - events)))


def lr_poisson(count, exposure, rate1, rate2):
    top, bottom = (mp.exp(-rate * exposure) * (rate * exposure) ** count for rate in (rate1, rate2))
    return mp.log(top / bottom)


def bayesfactor_side(mean, c, sigma, n, side="less", prior_sd=None):
    weight = 1 if prior_sd is None else prior_sd / mp.sqrt(prior_sd**2 + sigma**2 / n)
    z = SIGN[side] * weight * (mean - c) * mp.sqrt(n) / sigma
    return mp.log(mp.ncdf(z) / mp.ncdf(-z))


def bayesfactor_normal(mean, mu2, sigma, n, prior_sd, side="two", prior_mean=None):
    """The marginal density of the mean, times the posterior's share of a side over the prior's."""
    centre, variance = mu2 if prior_mean is None else prior_mean, sigma**2 / n
    total = variance + prior_sd**2
    both = -((mean - centre) ** 2) / (2 * total) - mp.log(total / variance) / 2
    after = ((mean - mu2) * prior_sd**2 + (centre - mu2) * variance) / total
    after_sd = prior_sd * mp.sqrt(variance / total)
    shares = mp.ncdf(SIGN[side] * after / after_sd) / mp.ncdf(
        SIGN[side] * (centre - mu2) / prior_sd
    )
    return both + mp.log(shares) - log_normal(mean, mu2, sigma, n)


def bayesfactor_p(p):
    return -mp.log(-mp.e * p * mp.log(p)) if p < 1 / mp.e else mpf(0)


def bayesfactor_t(t, n1, n2=0, prior_scale=None, side="two"):
    """The likelihood ratio averaged over g. Given g, a side's posterior share is a t tail."""
    r = mp.sqrt(0.5) if prior_scale is None else prior_scale
    size, df = (n1 * n2 / (n1 + n2), n1 + n2 - 2) if n2 else (n1, n1 - 1)

    def log_term(x):
        g = r**2 * mp.exp(x)
        spread = 1 + size * g
        fit = mp.log1p(t**2 / df) - mp.log1p(t**2 / (df * spread))
        term = (df + 1) / 2 * fit - (mp.log(2 * mp.pi * spread) + x + mp.exp(-x)) / 2
        if side == "two":
            return term
        q = SIGN[side] * t * mp.sqrt(size * g / spread * (df + 1) / (df + t**2 / spread))
        return term + mp.log(2 * student_cdf(q, df + 1))

    with mp.workdps(25):
        top = max(0, mp.log((1 + t**2) / (size * r**2)))
        knots = [*mp.linspace(-6, top + 4, int(top / 3) + 4), top + 12, top + 70]
        peak = max(map(log_term, knots))
        area = mp.quad(lambda x: mp.exp(log_term(x) - peak), knots, method="gauss-legendre")
        return peak + mp.log(area)


def student_cdf(t, df):
    tail = mp.betainc(df / 2, 0.5, 0, df / (df + t**2), regularized=True) / 2
    return tail if t < 0 else 1 - tail


def posterior(lr, prior_h1=0.5):
    return lr * prior_h1 / (lr * prior_h1 + 1 - prior_h1)


def bayesrisk(lr, prior_h1=0.5, loss_i=1, loss_ii=1):
    total = lr * prior_h1 + (1 - prior_h1)
    return loss_ii * lr * prior_h1 / total, loss_i * (1 - prior_h1) / total


def bayesdecide(*arguments):
    risk_h0, risk_h1 = bayesrisk(*arguments)
    return "H1" if risk_h1 < risk_h0 else "H0"


def bayesthreshold(prior_h1=0.5, loss_i=1, loss_ii=1):
    return mp.log(loss_i * (1 - mpf(prior_h1)) / (loss_ii * prior_h1))


def bayescutoff(mu1, mu2, sigma, n, *stakes):
    se = sigma / mp.sqrt(n)
    cutoff = (mu1 + mu2) / 2 + bayesthreshold(*stakes) * se**2 / (mu1 - mu2)
    toward_h1 = mp.sign(mu1 - mu2) / se
    return cutoff, mp.ncdf((mu2 - cutoff) * toward_h1), mp.ncdf((cutoff - mu1) * toward_h1)


def minprior(lr, target=0.5):
    return target / (target + lr * (1 - target))


def lr_interval(mean, sigma, n, k=8):
    radius = sigma * mp.sqrt(2 * mp.log(k) / n)
    return mean - radius, mean + radius


def lr_interval_t(mean, sd, n, k=8, df=None):
    df = n - 1 if df is None else df
    radius = sd * mp.sqrt(df * (mpf(k) ** (2 / (df + 1)) - 1) / n)
    return mean - radius, mean + radius


def lr_interval_binom(events, n, k=8):
    """By bisection in the log odds."""

    def log_likelihood(x):
        return -events * mp.log1p(mp.exp(-x)) - (n - events) * mp.log1p(mp.exp(x))

    peak = mp.log(events / (n - events)) if 0 < events < n else mpf(2000 if events else -2000)
    level = log_likelihood(peak) - mp.log(k)

    def end(outside):
        inside = peak
        for _ in range(70):
            middle = (inside + outside) / 2
            inside, outside = (
                (middle, outside) if log_likelihood(middle) > level else (inside, middle)
            )
        return 1 / (1 + mp.exp(-inside))

    return end(mpf(-2000)), end(mpf(2000))


def three_chances(centre, bound):
    low = mp.ncdf(-bound - centre)
    return low, mp.ncdf(bound - centre) - low, mp.ncdf(centre - bound)


def lr_misleading(mu1, mu2, sigma, n, k=8):
    d = abs(mu1 - mu2) * mp.sqrt(n) / sigma
    return three_chances(d / 2, mp.log(k) / d)


def lrstar_misleading(mu, c, sigma, n, k=8):
    return three_chances(abs(mu - c) * mp.sqrt(n) / sigma, mp.sqrt(mp.log(k) / 2))


def lr_samplesize(mu1, mu2, sigma, k=8, probability=0.8):
    """By search over n."""
    too_few, enough = 0, 1
    while lr_misleading(mu1, mu2, sigma, enough, k)[2] < probability:
        too_few, enough = enough, 2 * enough
    while enough - too_few > 1:
        n = (too_few + enough) // 2
        reached = lr_misleading(mu1, mu2, sigma, n, k)[2] >= probability
        too_few, enough = (too_few, n) if reached else (n, enough)
    return mpf(enough)


def lr_moments(mu1, mu2, sigma, n):
    variance = n * (mu1 - mu2) ** 2 / sigma**2
    return variance / 2, variance


def lrstar_moments(mu, c, sigma, n):
    d = (mu - c) * mp.sqrt(n) / sigma
    signed = (d**2 + 1) * mp.erf(d / mp.sqrt(2)) + 2 * d * mp.npdf(d)
    second, fourth = d**2 + 1, d**4 + 6 * d**2 + 3
    return -2 * signed, 4 * (fourth - signed**2), 2 * second, 4 * (fourth - second**2)


def exact(function, arguments):
    """The values that a declared function should give, as a tuple."""
    result = globals()[function.python_name](
        *(each if each is None or isinstance(each, str) else mpf(each) for each in arguments)
    )
    return result if isinstance(result, tuple) else (result,)
