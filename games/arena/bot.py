"""`tictactoe bot`: a player on this machine, in a match or a tournament on a site."""

import math
import random
import sys
import time
import unicodedata
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import Any

from games.arena.client import PAUSE_SECONDS, Client, Refused, Unreachable
from games.arena.contestant import ArenaFailure, Contestant, Forfeit, Problem
from games.arena.options import SECONDS_A_MOVE, player_file, prepare_process, print_notes, seconds_a_move
from games.rules import Mark, Position
from games.text import printable

LONGEST_NAME = 30
# A move also has to reach the site in time.
SHARE_OF_THE_CLOCK = 0.7


class Bot:
    def __init__(self, client: Client, player: Contestant) -> None:
        self._client = client
        self._player = player
        self._game: object = None
        self._moves_shown = 0
        self._has_begun = self._has_ended = False

    def play(self, state: Any) -> None:
        while True:
            if state["match"]:
                self._show(state["match"])
            if state["is_done"]:
                _say_goodbye(state)
                return
            try:
                state = self._answer(state) or self._wait(state)
            except Refused as refusal:
                if refusal.code == "unknown_token":
                    raise
                # The game has moved on, or the move had arrived after all. Otherwise, wait until something changes.
                state = self._wait(state)

    def _wait(self, state: Any) -> Any:
        began = time.monotonic()
        later = self._client.state(after=state["cursor"])
        if later["cursor"] == state["cursor"] and time.monotonic() - began < PAUSE_SECONDS:
            time.sleep(PAUSE_SECONDS)  # The site had no room to let it wait.
        return later

    def _answer(self, state: Any) -> Any:
        """Do whatever is due, and return the state after it. None if nothing is."""
        match = state["match"]
        tournament = state["tournament"]
        if tournament and tournament["attendance"] == "absent":
            return self._client.come_back()
        if not match or match["status"] != "playing":
            return None
        game = match["game"]
        offer = match["offer"]
        known = {"match": match["code"], "game": game["number"], "turn_token": game["turn_token"]}
        if game["legal_moves"]:
            return self._client.act(**known, **self._choose(match))
        if offer and not offer["is_yours"] and offer["kind"] != "next":
            return self._client.act(**known, action="decline", offer_token=offer["token"])
        if game["ending"] and not tournament and not (offer and offer["is_yours"]):
            return self._client.act(**known, action="next")
        return None

    def _choose(self, match: Any) -> dict[str, object]:
        position = _position(match)
        try:
            if not self._has_begun:
                self._player.begin(position.board, Mark(match["mark"]), str(random.random()), position.first)
                self._has_begun = True
            row, column = self._player.move(position.board)
        except Forfeit as forfeit:
            self._has_begun = False
            print(f"Resigning: {forfeit.problem.in_full()}")
            return {"action": "resign"}
        return {"action": "move", "row": row, "column": column}

    def _show(self, match: Any) -> None:
        game = match["game"]
        position = _position(match)
        if self._game != (match["code"], game["number"]):
            self._game = (match["code"], game["number"])
            self._moves_shown = 0
            self._has_begun = self._has_ended = False
            print(f"\nGame {game['number']} against {printable(match['opponent']['name'])}, as {match['mark']}")
        if news := position.history[self._moves_shown :]:
            for (row, column), mark in news:
                print(f"{mark} plays row {row + 1}, column {column + 1}.")
            print(f"{position.board}\n")
        self._moves_shown = len(position.moves)
        if game["ending"] and not self._has_ended:
            self._has_ended = True
            print(
                _result(game, match["mark"]),
                "So far: {wins} won, {ties} tied, {losses} lost.".format(**match["score"]),
            )


def _position(match: Any) -> Position:
    terms = match["terms"]
    game = match["game"]
    moves = [(row, column) for row, column in game["moves"]]
    return Position.restore(terms["size"], terms["win_length"], Mark(game["first"]), moves, terms["variant"])


def _result(game: Any, mark: str) -> str:
    if game["ending"] == "unscored":
        return "The game was left unscored."
    how = {"resignation": " by resignation", "time": " on time"}.get(game["ending"], "")
    return {mark: f"Won{how}.", None: "It's a tie."}.get(game["winner"], f"Lost{how}.")


def _say_goodbye(state: Any) -> None:
    tournament = state["tournament"]
    if not tournament:
        print("The match is over.")
    elif tournament["attendance"] == "removed":
        print("The host has removed this player.")
    else:
        print("The tournament is over." + (f" Rank: {tournament['rank']}." if tournament["rank"] else ""))


def main(arguments: Sequence[str]) -> None:
    parser = ArgumentParser("tictactoe bot", description="Let a player join a match or a tournament, and play it out.")
    add = parser.add_argument
    add("file", type=player_file, metavar="FILE", help="a Python file with a Player class, or a pbrain- engine")
    add("link", metavar="LINK", help="of the invitation or the tournament")
    add("--name", help="(default: the file's)")
    add("--seconds", type=seconds_a_move, default=SECONDS_A_MOVE, help="for each move (default: %(default)g)")
    options = parser.parse_args(arguments)
    try:
        client = Client(options.link)
    except ValueError as error:
        parser.error(str(error))
    name = unicodedata.normalize("NFC", options.name or options.file.name)  # As the site measures it.
    if options.name and len(name) > LONGEST_NAME:
        parser.error(f"A name can have up to {LONGEST_NAME} characters.")
    prepare_process()
    try:
        terms = client.invitation()["terms"]
        game = Position(terms["size"], terms["win_length"], variant=terms["variant"])
        if misfit := options.file.misfit_for(game):
            raise Forfeit(Problem(misfit))
        seconds = min(options.seconds, SHARE_OF_THE_CLOCK * (terms["turn_seconds"] or math.inf))
        with closing(options.file.contestant(seconds)) as player:
            # First, so that a file that cannot even load does not use up the invitation.
            player.begin(game.board, Mark.X, "")
            print_notes(options.file)
            _join_and_play(client, player, name[:LONGEST_NAME])
    except Forfeit as forfeit:
        sys.exit(f"It cannot play, so it has not joined: {forfeit.problem.in_full()}")
    except (Refused, ArenaFailure) as error:
        sys.exit(str(error))
    except Unreachable as error:
        sys.exit(f"{client.origin} does not answer: {error}")


def _join_and_play(client: Client, player: Contestant, name: str) -> None:
    state = client.join(name)
    try:
        joined = f"Joined as {printable(state['name'])}."
        print(joined if state["match"] else f"{joined} Waiting for a game...")
        Bot(client, player).play(state)
    except KeyboardInterrupt:
        with suppress(Refused, Unreachable):
            client.walk_out()
        raise
