from dataclasses import dataclass


@dataclass(frozen=True)
class Timings:
    """How often a worker does its rounds, and how long it lets things wait, in seconds."""

    heartbeat: float = 4.5
    """Between two heartbeats to one page. static/js/connection.js allows for a little more than this."""
    sweep: float = 2
    """Between two checks of one room against the database."""
    topic_round: float = 0.25
    """Between two rounds of reading topics. Changes within one round are told as one."""
    admission: float = 4
    """For a new socket's turn at the database."""
    action_queue: float = 2
    """For an action's turn to be saved. With the database's own deadline, an answer comes within five seconds."""
    trust_to_act: float = 2
    """For which a socket may go on acting for a session or a password that has ended, if no message said so."""
    trust_to_stay: float = 30
    """For which such a socket may stay open."""
