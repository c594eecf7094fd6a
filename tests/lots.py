from random import Random


class InOrder(Random):
    """Lots that shuffle nothing: players are seeded, and equals are paired, in the order that they joined."""

    def sample(self, population, k):
        return list(population)[:k]
