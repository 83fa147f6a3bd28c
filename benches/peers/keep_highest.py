"""The mean of the highest 30 of 60 twenty-sided dice, by icepool."""

import icepool

print(icepool.d(20).pool(60).highest(30).sum().mean())
