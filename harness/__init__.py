"""Real servers on loopback, and clients that speak the site's public protocol. For tests and benchmarks."""
