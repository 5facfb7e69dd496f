"""What make_book.py asks of the soliterm binary."""

import json
import subprocess
from dataclasses import dataclass
from typing import Any

LARGE_BUDGET = 8_000_000


@dataclass(frozen=True)
class Solver:
    binary: str

    def ask(self, command: str, start: str, extra: list[str], text: str = "") -> dict[str, Any]:
        """`start` is a row's settings, which begin with the board."""
        (_, board), *settings = (setting.split("=") for setting in start.split())
        options = [f"--{key}={value}" for key, value in settings]
        call = [self.binary, "peg", command, board, *extra, *options, "--json"]
        done = subprocess.run(call, input=text, capture_output=True, text=True, check=False)
        if not done.stdout:
            raise SystemExit(f"{' '.join(call)} failed: {done.stderr}")
        reply: dict[str, Any] = json.loads(done.stdout)
        return reply

    def is_solvable(self, start: str) -> bool:
        verdict: str = self.ask("solve", start, [])["verdict"]
        if verdict == "unknown":
            raise SystemExit(f"the solver cannot decide {start}")
        return verdict == "win"

    def shortest(self, start: str) -> tuple[list[str], bool]:
        """The shortest line found, and whether the default budget proves it, as it would for a player."""
        first = self.ask("solve", start, ["--fewest-moves"])
        if first["verdict"] != "win":
            raise SystemExit(f"the solver's verdict on {start} is {first['verdict']}")
        replies = [first]
        if not first["fewest"]:
            replies.append(self.ask("solve", start, ["--fewest-moves", f"--budget={LARGE_BUDGET}"]))
        return min((chained(reply["line"]) for reply in replies if reply["verdict"] == "win"), key=len), first["fewest"]

    def pegs_after(self, start: str, moves: list[str]) -> list[str] | None:
        """None unless every one of the moves is legal and counts as one."""
        reply = self.ask("replay", start, ["-"], " ".join(moves))
        return None if reply["errors"] or reply["moves"] != len(moves) else list(reply["pegs"])


def chained(jumps: list[str]) -> list[str]:
    moves: list[list[str]] = []
    for source, target in (jump.split("-") for jump in jumps):
        if moves and moves[-1][-1] == source:
            moves[-1].append(target)
        else:
            moves.append([source, target])
    return ["-".join(move) for move in moves]
