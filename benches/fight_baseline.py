#!/usr/bin/env python3
"""What a capable GM would write instead of Firefight: a single-purpose fight loop, compiled by Numba.

It rolls every die, runs on one core, and knows only two-sided gunfights on fixed tactics.
It is both the speed baseline and an independent check of win rates.

    pip install numba
    python fight_baseline.py ../crates/firefight/tests/cases/shadowrun-fight.toml 300000
"""
import json
import sys
import time
import tomllib
from math import ceil
from pathlib import Path

import numpy as np
from numba import njit

TURN_LIMIT = 100
DRAW = 2


@njit
def die(sides):
    return int(np.random.random() * sides) + 1


@njit
def first_standing(side, hurt, limit, people):
    for i in range(len(people)):
        if people[i, 0] == side and hurt[i] < limit[i]:
            return i
    return -1


# ---------------------------------------------------------------- Shadowrun

BOXES = np.array([0, 1, 3, 6, 10])
INJURY = np.array([0, 1, 1, 2, 2, 2, 3, 3, 3, 3])
RANGES = {"light_pistol": (5, 15, 30, 50), "heavy_pistol": (5, 20, 40, 60),
          "smg": (10, 40, 80, 150), "assault_rifle": (15, 40, 100, 250)}


def shadowrun_row(who, distance):
    (gun,) = who["weapons"]
    rounds = who["tactics"].get("rounds", 1)
    number = (4, 5, 6, 9)[sum(distance > edge for edge in RANGES[gun["class"]])] - 2 * gun.get("smartlink", 0)
    twice = ("SA" in gun["modes"] and rounds == 1) or ("BF" in gun["modes"] and rounds == 3)
    return [who.get("reaction", (who["quickness"] + who["intelligence"]) // 2), who.get("initiative_dice", 1),
            who["skills"]["firearms"], number, rounds, 1 + twice, gun.get("recoil_compensation", 0),
            int(gun["damage"][:-1]), "LMSD".index(gun["damage"][-1]) + 1,
            who["quickness"], who.get("armor", {}).get("ballistic", 0), 10]


@njit
def successes(dice, number):
    found = 0
    for _ in range(dice):
        total = face = die(6)
        while face == 6 and total < number:
            face = die(6)
            total += face
        found += total >= max(number, 2)
    return found


@njit
def shadowrun_fight(people, limit, hurt, scratch):
    recoil, count, rank, dodge_left = scratch[0], scratch[1], scratch[2], scratch[3]
    for _ in range(TURN_LIMIT):
        for i in range(len(people)):
            count[i] = 0
            if hurt[i] < 10:
                count[i] = people[i, 1] - INJURY[hurt[i]]
                for _ in range(people[i, 2]):
                    count[i] += die(6)
                rank[i] = count[i] * 64 + people[i, 1]
        phase = 0
        while True:
            me = 0
            for i in range(len(people)):
                if count[i] > count[me] or (count[i] == count[me] and rank[i] > rank[me]):
                    me = i
            if count[me] < 1:
                break
            if count[me] != phase:
                phase = count[me]
                for i in range(len(people)):
                    dodge_left[i] = people[i, 10]
            count[me] -= 10
            extra, switched = people[me, 5] - 1, 0
            foe = first_standing(1 - people[me, 0], hurt, limit, people)
            for shots_left in range(people[me, 6], 0, -1):
                dodge = (dodge_left[foe] + shots_left - 1) // shots_left
                dodge_left[foe] -= dodge
                net = successes(people[me, 3] + extra, people[me, 4] + INJURY[hurt[me]] + recoil[me] + switched)
                recoil[me] = max(0, extra - people[me, 7])
                if net > 0:
                    net -= successes(dodge, 4 + extra + INJURY[hurt[foe]])
                if net > 0:
                    level = people[me, 9] + net // 2
                    soaked = successes(people[foe, 11], people[me, 8] + max(0, level - 4)) // 2
                    hurt[foe] += BOXES[max(0, min(level, 4) - soaked)]
                    if hurt[foe] >= 10:
                        count[foe], switched = 0, 2
                        foe = first_standing(1 - people[me, 0], hurt, limit, people)
                        if foe < 0:
                            return people[me, 0]
    return DRAW


# ---------------------------------------------------------------- Serenity

TABLES = tomllib.loads((Path(__file__).parent / "../crates/firefight-content/data/serenity/house/rules.toml").read_text())
PLACES = list(TABLES["locations"])
HALVES = np.array([int(2 * TABLES["multiplier"][spot["class"]]) for spot in TABLES["locations"].values()])
BODY = np.zeros(19, np.int64)
for span, name in TABLES["region"][1]["chart"].items():
    BODY[int(span.split("-")[0]):int(span.split("-")[-1]) + 1] = PLACES.index(name)
EFFECT, EFFECT_DAM = np.zeros(len(PLACES), np.int64), np.zeros(len(PLACES), np.int64)
for bit, row in enumerate(TABLES["effect"]):
    for name in row["locations"]:
        EFFECT[PLACES.index(name)], EFFECT_DAM[PLACES.index(name)] = 1 << bit, row["dam"]
DAZED, BLEEDING, WEAPON_ARM, OFF_ARM, LAMED = 1, 2, 4, 8, 16
ARMOR = 11


def step(text):
    return sum(int(part[1:]) for part in text.split("+")) // 2


def serenity_row(who, distance):
    (gun,) = who["weapons"]
    rounds, attacks = who["tactics"].get("rounds", 1), who["tactics"].get("attacks", 1)
    factor, hits = (1, 1) if rounds == 1 else (2, 1) if rounds == 3 else (3, rounds // 10)
    worn = who.get("armor", [])
    steps = sum(piece.get("steps", 0) for piece in worn) - (attacks - 1)
    difficulty = 3 if distance <= 10 else 3 + 4 * ceil(distance / gun["range"])
    armor = []
    for place, spot in TABLES["locations"].items():
        over = [(a["rating"], not a.get("flexible")) for a in worn if {place, spot["zone"]} & set(a["covers"])]
        armor += max(over, default=(0, True))
    return [step(who["agility"]), step(who["alertness"]), step(who["skills"]["guns"]) + steps, difficulty,
            attacks, step(gun["damage"]), factor, hits, distance > 10, 0, *armor,
            2 * (step(who["vitality"]) + step(who["willpower"]))]


@njit
def roll(steps):
    """The total of one rung of the ladder, and how many dice it has."""
    total = dice = 0
    while steps > 0:
        total += die(2 * min(steps, 6))
        dice += 1
        steps -= 6
    return total, dice


@njit
def serenity_fight(people, limit, hurt, scratch):
    effects, rank, order = scratch[0], scratch[1], scratch[2]
    for i in range(len(people)):
        rank[i] = (roll(people[i, 1])[0] + roll(people[i, 2])[0]) * 64 + people[i, 1]
        at = i
        while at > 0 and rank[order[at - 1]] < rank[i]:
            order[at] = order[at - 1]
            at -= 1
        order[at] = i
    for _ in range(TURN_LIMIT):
        for me in order:
            if hurt[me] >= limit[me]:
                continue
            able = not effects[me] & DAZED and effects[me] & (WEAPON_ARM | OFF_ARM) != WEAPON_ARM | OFF_ARM
            effects[me] &= ~DAZED
            for _ in range(people[me, 5] * able):
                foe = first_standing(1 - people[me, 0], hurt, limit, people)
                skill = people[me, 3] - 2 * (2 * hurt[me] >= limit[me]) - 2 * (effects[me] & WEAPON_ARM > 0)
                skill -= people[me, 9] * (effects[foe] & LAMED > 0)
                a, a_dice = roll(people[me, 1] + min(skill, 0))
                b, b_dice = roll(skill)
                if a + b <= a_dice + b_dice or a + b < people[me, 4]:
                    continue
                factor = people[me, 7] * (2 if a + b >= people[me, 4] + 7 else 1)
                for _ in range(people[me, 8]):
                    place = BODY[die(6) + die(6) + die(6)]
                    rolled, rating = roll(people[me, 6])[0], people[foe, ARMOR + 2 * place]
                    if rolled > rating:
                        dam = (rolled - rating) * factor
                        hurt[foe] += (dam * HALVES[place] + 1) // 2
                        if dam >= EFFECT_DAM[place]:
                            effects[foe] |= EFFECT[place]
                    elif 2 * rolled > rating and not people[foe, ARMOR + 2 * place + 1]:
                        hurt[foe] += 1
                if first_standing(1 - people[me, 0], hurt, limit, people) < 0:
                    return people[me, 0]
            if effects[me] & BLEEDING:
                hurt[me] += 1
                if first_standing(people[me, 0], hurt, limit, people) < 0:
                    return 1 - people[me, 0]
    return DRAW


# ---------------------------------------------------------------- Driver

@njit
def run(fight, people, fights):
    np.random.seed(1)
    limit = people[:, -1].copy()
    results, downs = np.zeros(3, np.int64), np.zeros(len(people), np.int64)
    hurt, scratch = np.zeros(len(people), np.int64), np.zeros((4, len(people)), np.int64)
    for _ in range(fights):
        hurt[:] = 0
        scratch[:] = 0
        results[fight(people, limit, hurt, scratch)] += 1
        for i in range(len(people)):
            downs[i] += hurt[i] >= limit[i]
    return results, downs


def simulate(encounter, fights):
    shadowrun = encounter["system"] == "shadowrun"
    row, fight = (shadowrun_row, shadowrun_fight) if shadowrun else (serenity_row, serenity_fight)
    sides = list(dict.fromkeys(who["side"] for who in encounter["combatant"]))
    names, rows = [], []
    for who in encounter["combatant"]:
        for number in range(1, who.get("count", 1) + 1):
            names.append(f"{who['name']} {number}" if "count" in who else who["name"])
            rows.append([sides.index(who["side"]), *row(who, encounter["distance"])])
    people = np.array(rows, np.int64)
    run(fight, people, 1)  # compile outside the timing
    start = time.perf_counter()
    results, downs = run(fight, people, fights)
    return {"fights": fights, "fights_per_second": round(fights / (time.perf_counter() - start)),
            "wins": dict(zip(sides, results / fights)), "draws": results[DRAW] / fights,
            "down": dict(zip(names, downs / fights))}


if __name__ == "__main__":
    print(json.dumps(simulate(tomllib.loads(Path(sys.argv[1]).read_text()), int(sys.argv[2])), indent=1))
