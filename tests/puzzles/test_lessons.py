"""Every claim in the lessons, against a plain search of the rules."""

import pytest

from games.engine import appraise
from games.puzzles import lessons
from games.puzzles.models import Attempt
from games.puzzles.problem import Line
from games.rules import Mark, Position
from games.rules.notation import encode_moves
from games.rules.variants.ultimate import place_of, playable_boards, small_board
from tests.puzzles.pages import press, solution, status, wrong_moves
from tests.puzzles.prover import move_wins
from tests.web.pages import start, words

VALUES = {}
CENTRE = (1, 1)
CORNERS = {(0, 0), (0, 2), (2, 0), (2, 2)}
EXERCISES = [exercise for lesson in lessons.BY_SLUG.values() for exercise in lesson.exercises]


def each_of(exercises):
    return pytest.mark.parametrize("exercise", exercises, ids=lambda exercise: exercise.id)


def value(position):
    """1 if X wins with perfect play, -1 if O does, and 0 for a tie."""
    key = position.variant, position.board, position.turn
    if position.is_over:
        return {Mark.X: 1, None: 0, Mark.O: -1}[position.winner]
    if key not in VALUES:
        choose = max if position.turn is Mark.X else min
        VALUES[key] = choose(value(position.play(*cell)) for cell in position.legal_moves)
    return VALUES[key]


def moves_where(position, is_so):
    return {cell for cell in position.legal_moves if is_so(position.play(*cell))}


def safe_moves(position):
    return moves_where(position, lambda played: value(played) >= 0)


def wins_at_once(position):
    return moves_where(position, lambda played: played.winner is position.turn)


def threats(board, mark):
    """The free cells in which a mark would make a line, if nothing vanished."""
    return {cell for cell in board.cells(None) if board.place(*cell, mark).lines_through(*cell)}


def answers(exercise):
    return set(exercise.right_moves(""))


def after_each_wrong_move(exercise):
    reached = [Line(exercise, exercise.start).after(cell).position for cell in wrong_moves(exercise)]
    assert reached
    return reached


@each_of(EXERCISES)
def test_each_position_is_a_legal_game_with_x_to_play(exercise):
    position = Position(first=exercise.start.first, variant=exercise.start.variant)
    for cell in exercise.start.moves:
        position = position.play(*cell)
    assert (position, position.turn, position.is_over) == (exercise.start, Mark.X, False)


@each_of(lessons.WIN.exercises)
def test_take_a_win(exercise):
    assert answers(exercise) == wins_at_once(exercise.start)


@each_of(lessons.BLOCK.exercises)
def test_block(exercise):
    assert not wins_at_once(exercise.start)
    assert answers(exercise) == threats(exercise.start.board, Mark.O) == safe_moves(exercise.start)
    assert {each.winner for each in after_each_wrong_move(exercise)} == {Mark.O}


@each_of(lessons.FORK.exercises)
def test_make_a_fork(exercise):
    forks = moves_where(exercise.start, lambda played: len(threats(played.board, Mark.X)) > 1)
    assert answers(exercise) == forks == moves_where(exercise.start, lambda played: value(played) == 1)
    assert all(move_wins(exercise.start, cell, 2) for cell in forks)


@each_of(lessons.STOP_A_FORK.exercises)
def test_stop_a_fork(exercise):
    board = exercise.start.board
    forks = {cell for cell in board.cells(None) if len(threats(board.place(*cell, Mark.O), Mark.O)) > 1}
    forcing_elsewhere = moves_where(exercise.start, lambda played: threats(played.board, Mark.X) - forks)
    advised = forks if len(forks) == 1 else forcing_elsewhere
    assert forks
    assert set() < advised <= answers(exercise) == safe_moves(exercise.start)
    for played in (exercise.start.play(*cell) for cell in answers(exercise)):
        replied = (played.play(*reply).board for reply in played.legal_moves)
        assert all(threats(each, Mark.X) or len(threats(each, Mark.O)) < 2 for each in replied)
    assert all(len(threats(each.board, Mark.O)) > 1 and value(each) == -1 for each in after_each_wrong_move(exercise))


def test_answer_each_opening():
    centre, corner, edge = lessons.OPENINGS.exercises
    assert [each.start.moves for each in (centre, corner, edge)] == [(CENTRE,), ((0, 0),), ((0, 1),)]
    assert answers(centre) == safe_moves(centre.start) == CORNERS
    assert answers(corner) == safe_moves(corner.start) == {CENTRE}
    assert answers(edge) == safe_moves(edge.start) == {CENTRE, (0, 0), (0, 2), (2, 1)}
    assert {value(each) for exercise in (centre, corner, edge) for each in after_each_wrong_move(exercise)} == {-1}


@each_of(lessons.HOLD.exercises)
def test_every_game_against_best_is_a_tie_or_is_stopped_at_its_losing_move(exercise):
    def endings(line):
        if line.is_solved:
            yield line.position.outcome.reason
            return
        for cell in line.position.legal_moves:
            reached = line.after(cell)
            assert value(reached.position) == value(line.position.play(*cell)) == (0 if reached.is_right else -1)
            yield from endings(reached) if reached.is_right else ["stopped"]

    assert set(endings(Line(exercise, exercise.start))) == {"full", "stopped"}
    assert {each.start.first for each in lessons.HOLD.exercises} == set(Mark)


def advised(position):
    """The moves that the first lesson that applies would have a child make, or any if none does."""
    board = position.board

    def forks(mark):
        return {cell for cell in board.cells(None) if len(threats(board.place(*cell, mark), mark)) > 1}

    theirs = forks(Mark.O)
    elsewhere = moves_where(position, lambda played: threats(played.board, Mark.X) - theirs)
    opening = set() if position.has_moved(Mark.X) else CORNERS if board.at(*CENTRE) else {CENTRE}
    stopping = elsewhere if len(theirs) > 1 else theirs
    lessons_in_order = (threats(board, Mark.X), threats(board, Mark.O), forks(Mark.X), stopping, opening)
    return next(filter(None, lessons_in_order), position.legal_moves)


@pytest.mark.parametrize("first", Mark)
def test_a_child_who_follows_the_lessons_never_loses(first):
    winners, waiting = set(), [Position(first=first)]
    for position in waiting:
        if position.is_over:
            winners.add(position.winner)
        else:
            moves = advised(position) if position.turn is Mark.X else position.legal_moves
            waiting.extend(position.play(*cell) for cell in moves)
    assert winners == {Mark.X, None}


def test_ultimate():
    sending, small, whole = lessons.ULTIMATE.exercises
    assert answers(sending) == moves_where(sending.start, lambda played: playable_boards(played) == ((0, 0),))
    (framed,) = playable_boards(small.start)
    assert answers(small) == moves_where(small.start, lambda played: small_board(played.board, framed).winner)
    row, column = whole.start.moves[-1]
    assert small_board(whole.start.board, (row % 3, column % 3)).winner
    assert len({place_of(cell) for cell in whole.start.legal_moves}) > 1
    assert answers(whole) == wins_at_once(whole.start)


def test_vanishing():
    winning, blocking, waiting = lessons.VANISHING.exercises
    assert answers(winning) == wins_at_once(winning.start) < threats(winning.start.board, Mark.X)

    assert answers(blocking) == moves_where(blocking.start, lambda played: not wins_at_once(played))
    assert answers(blocking) < threats(blocking.start.board, Mark.O)
    assert {each.winner for each in after_each_wrong_move(blocking)} == {Mark.O}
    assert all(appraise(blocking.start).distances[cell] >= 0 for cell in answers(blocking))

    assert answers(waiting) == {cell for cell in waiting.start.legal_moves if move_wins(waiting.start, cell, 2)}
    played = waiting.start.play(*solution(waiting)[0])
    assert all(played.next_to_vanish in wins_at_once(played.play(*reply)) for reply in played.legal_moves)


def test_misere():
    avoiding, trapping, opening = lessons.MISERE.exercises
    assert answers(avoiding) == safe_moves(avoiding.start) == moves_where(avoiding.start, lambda each: not each.winner)
    assert answers(trapping) == {cell for cell in trapping.start.legal_moves if move_wins(trapping.start, cell, 1)}
    assert len(trapping.start.legal_moves) == 3
    assert answers(opening) == safe_moves(opening.start) == {CENTRE}

    def mirroring_never_loses(position):
        if position.is_over:
            return position.winner is not Mark.O
        replies = (position.play(*cell) for cell in position.legal_moves)
        return all(mirroring_never_loses(each if each.is_over else each.play(*opposite(each))) for each in replies)

    def opposite(position):
        row, column = position.moves[-1]
        return 2 - row, 2 - column

    assert mirroring_never_loses(opening.start.play(*CENTRE))


def test_a_child_goes_through_all_six_by_the_main_button(host):
    page = host.get("/learn/")
    assert "Start" in words(page.text)
    page = host.get("/learn/win/", follow=True)
    for exercise in [each for lesson in lessons.STEPS for each in lesson.exercises]:
        page = press(host, page.request["PATH_INFO"], *solution(exercise))
        assert status(page).startswith("Well done")
        page = host.get(page.context["onward"], follow=True)
    assert "You have finished all six lessons" in page.text
    assert "Lessons finished6" in words(host.get("/me/", follow=True).text)


def test_a_wrong_move_shows_the_fork_that_it_allows_and_the_lesson_is_taken_up_where_it_was_left(host):
    page = press(host, "/learn/stop/2/", (0, 2))
    assert status(page) == (
        "Not quite Now O has a fork, and you can block only one line. O answers at row 3, column 1."
    )
    assert page.text.count('class="threat O"') == 2
    press(host, "/learn/stop/1/", "solution", (0, 0))  # A lesson has no solution to be shown.
    assert host.get("/learn/stop/").url == "/learn/stop/2/"
    assert [host.get(path).status_code for path in ("/learn/stop/4/", "/learn/stop/0/", "/learn/x/")] == [404] * 3


def test_a_stored_game_that_best_would_now_answer_otherwise_still_opens(host):
    reply = press(host, "/learn/hold/1/", CENTRE).context["line"].last_reply
    Attempt.objects.update(path=encode_moves([CENTRE, reply, (2, 1)]))
    assert host.get("/learn/hold/1/").context["line"].path == "bb"


def test_a_variants_match_links_to_its_three_positions(host):
    for lesson in lessons.OF_VARIANTS:
        assert len(lesson.exercises) == 3
        assert f'href="/learn/{lesson.slug}/"' in host.get(start(host, variant=lesson.slug, mode="screen")).text
    assert "/learn/" not in host.get(start(host, variant="classic", board="3,3", mode="screen")).text
