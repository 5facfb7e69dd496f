"""Boards for make_book.py: their drawings, names, symmetries and odds."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

Hole = tuple[int, int]  # The row comes first, so that holes sort in reading order.
Holes = frozenset[Hole]
Shape = tuple[str, tuple[tuple[int, int, str], ...]]

STEPS = {
    "square": [(0, 1), (1, 0)],
    "diagonal": [(0, 1), (1, 0), (1, 1), (1, -1)],
    "triangle": [(0, 1), (1, 0), (1, 1)],
}
COLOUR_SLOPES: dict[str, list[int]] = {"square": [1, -1], "diagonal": [], "triangle": [1]}
# Keyed by whether a hole has a peg at the start, and whether it must have one at the finish.
MARKS = {(False, False): ".", (True, False): "o", (False, True): "*", (True, True): "@"}
OFF_BOARD = "_"


@dataclass(frozen=True)
class Board:
    lattice: str
    holes: Holes
    pegs: Holes
    finish: Holes  # Empty when the last pegs may be anywhere.

    def name(self, hole: Hole) -> str:
        if self.lattice == "triangle":
            return str(sorted(self.holes).index(hole) + 1)
        return f"{chr(ord('a') + hole[1])}{hole[0] + 1}"

    def names(self, holes: Holes) -> list[str]:
        return [self.name(hole) for hole in sorted(holes)]

    def mark(self, hole: Hole) -> str:
        return MARKS[hole in self.pegs, hole in self.finish]

    def game_id(self) -> str:
        rows, cols = (max(axis) + 1 for axis in zip(*self.holes))
        cells = [(row, col) for row in range(rows) for col in range(cols)]
        return f"{cols}x{rows}:" + "".join("P" if at in self.pegs else "H" if at in self.holes else "O" for at in cells)

    def shape(self) -> Shape:
        """The same for two boards just when one is the other turned or mirrored."""
        holes = sorted(self.holes)
        marks = [self.mark(hole) for hole in holes]
        views = (zip(cropped(view), marks) for view in zip(*(images(hole, self.lattice) for hole in holes)))
        return self.lattice, min(tuple(sorted((*hole, mark) for hole, mark in view)) for view in views)

    def parity_allows_finish(self) -> bool:
        """A jump changes the count on each of three diagonal colours by one, so all three flip together."""
        slopes = COLOUR_SLOPES[self.lattice]
        colourings = [[(row + slope * col) % 3 for row, col in self.pegs ^ self.finish] for slope in slopes]
        return all(len({colours.count(colour) % 2 for colour in range(3)}) == 1 for colours in colourings)


def cropped(holes: Iterable[Hole]) -> list[Hole]:
    listed = list(holes)
    top, left = (min(axis) for axis in zip(*listed))
    return [(row - top, col - left) for row, col in listed]


def images(hole: Hole, lattice: str) -> list[Hole]:
    """Where each turn and reflection of the lattice takes a hole."""
    row, col = hole
    found = []
    for _ in range(6 if lattice == "triangle" else 4):
        row, col = (col, col - row) if lattice == "triangle" else (col, -row)
        found += [(row, col), (col, row)]
    return found


def read_drawing(lines: list[str], lattice: str) -> Board:
    """Marks stand two characters apart. On the triangle lattice each row is set off from the last by one."""
    cells = [(row, x, mark) for row, line in enumerate(lines) for x, mark in enumerate(line) if mark != " "]
    cells = [(row, x + row if lattice == "triangle" else x, mark) for row, x, mark in cells if mark != OFF_BOARD]
    if len({x % 2 for _, x, _ in cells}) != 1 or any(mark not in MARKS.values() for _, _, mark in cells):
        raise SystemExit("\n".join(["this drawing has a stray mark:", *lines]))
    marks = dict(zip(cropped((row, x // 2) for row, x, _ in cells), (mark for _, _, mark in cells)))
    pegs, finish = (frozenset(hole for hole, mark in marks.items() if mark in wanted) for wanted in ("o@", "*@"))
    return Board(lattice, frozenset(marks), pegs, finish)


def jump_masks(board: Board, bits: dict[Hole, int]) -> list[tuple[int, int]]:
    """Each jump's three holes, and the two of them that must hold pegs."""
    masks = []
    for row, col in sorted(board.holes):
        for down, across in STEPS[board.lattice]:
            near, over, far = (bits.get((row + down * step, col + across * step), 0) for step in range(3))
            if over and far:
                masks += [(near | over | far, near | over), (near | over | far, far | over)]
    return masks


def random_win_chance(board: Board) -> float:
    """How often a player wins who picks every jump by lot."""
    bits = {hole: 1 << index for index, hole in enumerate(sorted(board.holes))}
    masks = jump_masks(board, bits)
    chances = {sum(bits[hole] for hole in board.pegs): 1.0}
    for _ in range(len(board.pegs) - max(len(board.finish), 1)):
        following: dict[int, float] = defaultdict(float)
        for pegs, chance in chances.items():
            reached = [pegs ^ span for span, needed in masks if pegs & span == needed]
            for after in reached:
                following[after] += chance / len(reached)
        chances = following
    return chances.get(sum(bits[hole] for hole in board.finish), 0.0) if board.finish else sum(chances.values())
