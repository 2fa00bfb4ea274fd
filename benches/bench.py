"""Times Firefight as whole processes, beside its peers. Each benchmark checks its answer."""

import csv
import io
import json
import math
import os
import re
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "crates/firefight/tests/cases"
BINARY = ROOT / "target/release/firefight"
# Beside the build, since a temporary folder may be in memory, where syncing is free.
SCRATCH = tempfile.TemporaryDirectory(dir=ROOT / "target")
GAMES = ("shadowrun", "serenity")
RELEASED = "0fc9497"


def timed(*command: object, feed: str | None = None) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run([str(word) for word in command], input=feed, capture_output=True, text=True, check=True)
    return time.perf_counter() - start, done.stdout


def median(runs: int, *args: object) -> tuple[float, str]:
    results = [timed(BINARY, *args) for _ in range(runs)]
    return statistics.median(seconds for seconds, _ in results), results[0][1]


@contextmanager
def one_core() -> Iterator[None]:
    """Pins this process, and so all that it starts, to one core."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def write(name: str, text: str) -> Path:
    path = Path(SCRATCH.name, name)
    path.write_text(text)
    return path


def row(label: str, figure: str) -> None:
    print(f"{label:62} {figure}", flush=True)


def ms(seconds: float) -> str:
    return f"{1000 * seconds:.1f} ms"


def sim(file: object, fights: int, *args: object, threads: int = 1, runs: int = 3) -> tuple[float, Any]:
    seconds, out = median(runs, "sim", file, "--fights", fights, "--threads", threads, "--json", *args)
    report = json.loads(out)
    assert math.isclose(sum(win["p"] for win in report["wins"].values()) + report["draws"]["p"], 1)
    return fights / seconds, report


def baseline(file: Path, fights: int, ours: Any) -> float:
    """The baseline's fights a second, once its chances are seen to agree with ours."""
    theirs = json.loads(timed(sys.executable, ROOT / "benches/fight_baseline.py", file, fights)[1])
    pairs = [(ours["wins"][side]["p"], chance) for side, chance in theirs["wins"].items()]
    pairs += [(ours["combatants"][name]["down"]["p"], chance) for name, chance in theirs["down"].items()]
    for one, other in pairs:
        spread = math.sqrt((one * (1 - one) + 1e-5) * (1 / fights + 1 / ours["fights"]))
        assert abs(one - other) < 4.5 * spread, (file, one, other)
    return float(theirs["fights_per_second"])


def reference(game: str, crowd: int = 1, tactics: bool = True) -> Path:
    text = (CASES / f"{game}-fight.toml").read_text().replace('name = "Boss"', 'name = "Boss"\ncount = 1')
    text = re.sub(r"count = (\d+)", lambda count: f"count = {crowd * int(count[1])}", text)
    return write(f"{game}-{crowd}-{tactics}.toml", text if tactics else re.sub(r"tactics = .*", "", text))


def fights() -> None:
    for game in GAMES:
        one, report = sim(reference(game), 2_000_000)
        peer = baseline(reference(game), 1_000_000, report)
        two, again = sim(reference(game), 2_000_000, threads=2)
        assert again == report
        row(f"{game}: fights a second, baseline and one core", f"{peer:,.0f} and {one:,.0f}: {one / peer:.2f}x")
        row(f"{game}: two cores against one", f"{two / one:.2f}x")
        default, _ = sim(reference(game, tactics=False), 1_000_000, runs=1)
        row(f"{game}: cost of default tactics against fixed", f"{one / default:.2f}x")
        row(f"{game}: cost of 100 against 10, fixed", f"{one / sim(reference(game, 10), 100_000, runs=1)[0]:.1f}x")
        crowd, _ = sim(reference(game, 10, tactics=False), 100_000, runs=1)
        row(f"{game}: cost of 100 against 10, default", f"{default / crowd:.1f}x")


def variations() -> None:
    changes = {
        "shadowrun": [("distance = 8", "distance = 30"), ("rounds = 6", "rounds = 10"), ("count = 4", "count = 7")],
        "serenity": [("distance = 60", "distance = 8"), ("rounds = 20", "rounds = 40"), ("attacks = 2", "attacks = 3")],
    }
    for game in GAMES:
        for old, new in changes[game]:
            file = write("varied.toml", reference(game).read_text().replace(old, new))
            ours, report = sim(file, 1_000_000, runs=1)
            row(f"{game} with {new}: agrees, and against the baseline", f"{ours / baseline(file, 300_000, report):.2f}x")


def encounters() -> None:
    for file in [*sorted((ROOT / "benches/encounters").glob("*.toml")), *map(Path, GAMES)]:
        row(f"{file.stem}: fights a second on one core", f"{sim(file, 300_000, runs=1)[0]:,.0f}")


def released() -> Path:
    """Version 0.1.0, built from this repository's history."""
    source = ROOT / "target/released"
    if not source.exists():
        archive = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, capture_output=True, check=True)
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(source)
    subprocess.run(["cargo", "build", "--quiet", "--release", "--locked"], cwd=source, check=True)
    return source / "target/release/firefight"


def cold() -> None:
    peer = released()
    sample = write("released-sample.toml", timed(peer, "export", "serenity")[1])
    for file, fights, runs in ((sample, 10_000, 7), (CASES.parent / "faults/crowd.toml", 1000, 3)):
        command = ["sim", file, "--fights", fights, "--threads", 1, "--json"]
        # Turn about, so that both see the same load.
        with one_core():
            pairs = [[timed(binary, *command) for binary in (peer, BINARY)] for _ in range(runs)]
        # Tactics have changed, so the two need not agree on who wins.
        assert all(json.loads(out)["fights"] == fights for pair in pairs for _, out in pair)
        old, new = (statistics.median(seconds for seconds, _ in side) for side in zip(*pairs, strict=True))
        row(f"{fights:,} of {file.stem}, from cold: 0.1.0 and ours", f"{ms(old)} and {ms(new)}: {old / new:.1f}x")


def tactics() -> None:
    """Gives each kind of combatant each fixed tactic in turn, and then gives a whole side its best ones."""
    for sample in (*GAMES, "example", "practice"):
        text = timed(BINARY, "export", sample)[1]
        people = json.loads(timed(BINARY, "check", sample, "--json")[1])["encounter"]["combatant"]

        def wins(side: str, orders: dict[str, str], fights: int, text: str = text) -> float:
            for kind, order in orders.items():
                text = re.sub(rf'(?m)^name = "{kind}( \d+)?"$', rf"\g<0>\ntactics = {order}", text)
            try:
                return float(sim(write("fixed.toml", text), fights, "--no-morale", threads=2, runs=1)[1]["wins"][side]["p"])
            except subprocess.CalledProcessError:  # The weapon cannot do that.
                return -1

        for side in dict.fromkeys(who["side"] for who in people):
            kinds = {who["name"].rstrip(" 0123456789"): who for who in people if who["side"] == side}
            best = {}
            for kind, who in kinds.items():
                arms = [arm["name"] for arm in who.get("weapons", []) + who.get("spells", [])]
                orders = [
                    f'{{ weapon = "{arm}", rounds = {rounds}, attacks = {attacks}, defense = "dodge" }}'
                    for arm in arms
                    for rounds in (1, 3, 6, 10, 20, 30)
                    for attacks in (1, 2, 3)
                ]
                scores = {order: wins(side, {kind: order}, 5000) for order in orders}
                best[kind] = max(scores, key=scores.__getitem__)
            fixed = max(wins(side, orders, 50_000) for orders in (best, *({kind: best[kind]} for kind in best)))
            row(f"{sample}: {side} win on default and best fixed tactics", f"{wins(side, {}, 50_000):.1%} and {fixed:.1%}")


def odds() -> None:
    for flags in ([], ["--exact"]):
        times = []
        for game in GAMES:
            for case in map(json.loads, (CASES / f"{game}-odds.jsonl").read_text().splitlines()):
                seconds, out = median(5, "odds", CASES / f"{game}.toml", *case["args"], "--json", *flags)
                found = json.loads(out)["combatants"]
                assert found == case["combatants"] if flags else found.keys() == case["combatants"].keys()
                times.append(seconds)
        row(f"odds {' '.join(flags)}: median and slowest case", f"{ms(statistics.median(times))}, {ms(max(times))}")


@one_core()
def sweep() -> None:
    keys = [
        "attacker.skills.firearms=3..12",
        "modifier=-2..6",
        "target.quickness=2..6",
        "target.armor.ballistic=1..9",
    ]
    command = ["sweep", CASES / "shadowrun.toml", "Blade", "Ganger", "--csv"]
    command += [f"--vary={key}" for key in keys]
    peer = ROOT / "benches/eurydice/target/release/examples/sweep"
    total_down = 380.326177363
    for program in ("levels", "down"):
        ours, theirs = [], []
        # Turn about, so that both see the same load.
        for _ in range(7):
            seconds, out = median(3, *command)
            cells = csv.DictReader(io.StringIO(out))
            assert abs(sum(float(cell["down"]) for cell in cells) - total_down) < 1e-8
            ours.append(seconds)
            seconds, out = timed(peer, program)
            assert abs(float(out) - total_down) < 1e-8
            theirs.append(seconds)
        one, other = statistics.median(ours), statistics.median(theirs)
        label = f"4,050 cells on one core: eurydice_engine ({program}) and ours"
        row(label, f"{ms(other)} and {ms(one)}: {other / one:.1f}x")


def play() -> None:
    campaigns = {}
    for crowd, commands in ((1, 10), (10, 10_000)):
        campaign = campaigns[crowd] = Path(SCRATCH.name, f"{crowd}.db")
        timed(BINARY, "play", "--campaign", campaign, "start", reference("shadowrun", crowd), "--seed", 1)
        rounds = (f"attack s{n % 2 + 1} ganger{n % (4 * crowd) + 1} -f\nnext\n" for n in range(commands // 2))
        timed(BINARY, "play", "--campaign", campaign, feed="".join(rounds))
    for label, words in (("a command", ["attack", "f1", "gunner1", "-f"]), ("an undo", ["undo"])):
        # Turn about, so that both see the same disk.
        runs = [[timed(BINARY, "play", "--campaign", path, *words)[0] for path in campaigns.values()] for _ in range(41)]
        small, large = (statistics.median(times) for times in zip(*runs, strict=True))
        row(f"{label}: 10 combatants, and 100 after 10,000", f"{ms(small)} and {ms(large)}: {large / small:.2f}x")
    log = json.loads(timed(BINARY, "play", "--campaign", campaigns[10], "log", "--json")[1])["log"]
    assert len(log) == 10_001 + 2 * 41
    row("that campaign's size", f"{campaigns[10].stat().st_size / 1e6:.1f} MB")


def roster() -> None:
    header = "Name,Bod,Qui,Str,Firearms,Armor,Weapons\n"
    rows = (f"Mook {n},{n % 6 + 1},4,3,5,Lined Coat,Heavy Pistol; Knife\n" for n in range(1000))
    seconds, out = median(11, "import", write("roster.csv", header + "".join(rows)))
    assert out.count("[[combatant]]") == 1000
    row("import of 1,000 rows", ms(seconds))


def browser() -> None:
    subprocess.run("npm ci --silent && node browser/bench.js", shell=True, cwd=ROOT, check=True)


BENCHMARKS: list[Callable[[], None]] = [
    odds,
    sweep,
    fights,
    variations,
    encounters,
    cold,
    tactics,
    play,
    roster,
    browser,
]

if __name__ == "__main__":
    for benchmark in BENCHMARKS:
        if benchmark.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            benchmark()
