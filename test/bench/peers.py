"""Times other tools on the benchmark's own file, warm, best of three. Prints JSON.

peers.py search FILE   bar-candidates a second, of vectorbt and of Numba loops written for these two rules
peers.py read FILE     seconds for pandas to read it with dates parsed
"""
import itertools
import json
import sys
import timeit

import numpy as np
import pandas as pd

COST, STOP, TARGET = 0.001, 0.02, 0.05
PAIRS = list(itertools.product(range(2, 202), range(210, 1456, 5)))


def best(job):
    job()
    return min(timeit.repeat(job, number=1, repeat=3))


def search(prices):
    import vectorbt
    from numba import njit, prange

    periods = sorted({period for pair in PAIRS for period in pair})
    averages = np.stack([prices.close.rolling(period).mean().fillna(0).to_numpy() for period in periods])
    rows = np.searchsorted(periods, PAIRS)
    cuts = np.linspace(max(periods) + 1, len(prices), 11).astype(int)
    opens, highs, lows, closes = (prices[name].to_numpy(copy=True) for name in ("open", "high", "low", "close"))
    moves = np.append(0, closes[1:] / closes[:-1] - 1)
    sample = rows[::250]

    def with_vectorbt(stops):
        exits = dict(price=prices.open, open=prices.open, high=prices.high, low=prices.low, sl_stop=STOP, tp_stop=TARGET)
        for chunk in np.split(sample, len(sample) // 10):
            wanted = np.roll((averages[chunk[:, 0]] > averages[chunk[:, 1]]).T, int(stops), axis=0)
            entries = wanted > np.roll(wanted, 1, axis=0)
            portfolio = vectorbt.Portfolio.from_signals(
                prices.close, entries, ~wanted, fees=COST, freq="h", **(exits if stops else {}))
            returns = portfolio.returns().to_numpy()
            for fold in range(7):
                train = returns[cuts[fold]:cuts[fold + 3]]
                train.mean(axis=0) / train.std(axis=0, ddof=1)

    @njit(parallel=True, fastmath=True)
    def trend(averages, rows, cuts, moves):
        totals = np.zeros((len(rows), len(cuts), 2))
        for candidate in prange(len(rows)):
            for stretch in range(len(cuts) - 1):
                # Slices that start at zero let the compiler vectorise the loop.
                first, end = cuts[stretch], cuts[stretch + 1]
                quick = averages[rows[candidate, 0], first - 2:end - 1]
                slow = averages[rows[candidate, 1], first - 2:end - 1]
                own = moves[first:end]
                linear, squared = 0.0, 0.0
                for bar in range(len(own)):
                    is_long = quick[bar + 1] > slow[bar + 1]
                    value = own[bar] * is_long - COST * (is_long != (quick[bar] > slow[bar]))
                    linear += value
                    squared += value * value
                totals[candidate, stretch, 0] = linear
                totals[candidate, stretch, 1] = squared
        return totals

    @njit(parallel=True, fastmath=True)
    def stops(averages, rows, cuts, opens, highs, lows, closes):
        totals = np.zeros((len(rows), len(cuts), 2))
        for candidate in prange(len(rows)):
            quick, slow = averages[rows[candidate, 0]], averages[rows[candidate, 1]]
            entry = 0.0  # The fill while long, 0 while flat, and -1 while blocked.
            for stretch in range(len(cuts) - 1):
                linear, squared = 0.0, 0.0
                for bar in range(cuts[stretch], cuts[stretch + 1]):
                    value = 0.0
                    if quick[bar - 1] <= slow[bar - 1]:
                        if entry > 0:
                            value = (1 - COST) * opens[bar] / closes[bar - 1] - 1
                        entry = 0.0
                    elif entry >= 0:
                        before, after = closes[bar - 1], closes[bar]
                        if entry == 0:
                            entry = before = opens[bar]
                            value = -COST
                        if lows[bar] <= entry * (1 - STOP):
                            after, entry = (1 - COST) * min(opens[bar], entry * (1 - STOP)), -1.0
                        elif highs[bar] >= entry * (1 + TARGET):
                            after, entry = (1 - COST) * max(opens[bar], entry * (1 + TARGET)), -1.0
                        value += after / before - 1
                    linear += value
                    squared += value * value
                totals[candidate, stretch, 0] = linear
                totals[candidate, stretch, 1] = squared
        return totals

    def rates(has_stops, loop):
        return dict(vectorbt=len(sample) * len(prices) / best(lambda: with_vectorbt(has_stops)),
                    numba=len(rows) * len(prices) / best(loop))

    return dict(version=vectorbt.__version__,
                trend=rates(False, lambda: trend(averages, rows, cuts, moves)),
                stops=rates(True, lambda: stops(averages, rows, cuts, opens, highs, lows, closes)))


job, file = sys.argv[1:]
read = lambda: pd.read_csv(file, parse_dates=["date"], index_col="date")
print(json.dumps(search(read()) if job == "search" else best(read)))
