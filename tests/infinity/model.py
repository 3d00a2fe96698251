"""A plain model of an attack, written from the books, which shares nothing with the engine."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from math import factorial

BANDS = ["Reach", "Close", "Medium", "Long", "Extreme"]
LOCATIONS = {"head": 2, "arms": 6, "torso": 6, "legs": 6}
ARMOURS = {
    "Bulletproof Vest": (0, 2, 0, 0),
    "Combat Helmet": (2, 0, 0, 0),
    "Ballistic Cloth Clothing": (0, 1, 1, 1),
    "Light Combat Armour": (2, 2, 1, 1),
    "Medium Combat Armour": (2, 3, 2, 2),
    "Heavy Combat Armour": (3, 4, 2, 2),
    "Powered Combat Armour": (4, 5, 3, 3),
}
AMMUNITION = {
    None: {},
    "Normal": {},
    "Armour Piercing": {"piercing": 2},
    "Double Action": {"vicious": 2},
    "Explosive": {"spread": 1, "vicious": 1},
    "Fire": {},
    "Shock": {"shock": 1},
}


@dataclass(frozen=True)
class Weapon:
    """Only the qualities that bear on the hit, the Momentum, the damage or the harms."""

    range: str
    flat: int
    dice: int
    burst: int = 0
    qualities: dict[str, int] = field(default_factory=dict)


def _weapon(range, flat, dice, burst=0, **qualities):
    return Weapon(range, flat, dice, burst, qualities)


WEAPONS = {
    "Anti-Materiel Rifle": _weapon("Long", 2, 7, 1, unforgiving=3, unwieldy=1),
    "Assault Rifle": _weapon("Medium", 1, 5, 2),
    "Combi Rifle": _weapon("Medium", 1, 5, 2, expert=1),
    "MULTI Rifle": _weapon("Medium", 1, 5, 2, expert=1, multi=1),
    "Flamethrower, Heavy": _weapon("Close", 2, 4, 2, munition=1, torrent=1, spread=1),
    "Flamethrower, Light": _weapon("Close", 1, 4, 2, munition=1, torrent=1, spread=1),
    "Grenade Launcher": _weapon("Medium", 2, 4, 1, munition=1, spread=1),
    "Grenade, E/M": _weapon("Close", 0, 4, 1, munition=1, spread=1, nonlethal=1),
    "Grenade, Fragmentation": _weapon("Close", 2, 4, 1, munition=1, spread=1),
    "Heavy Machine Gun": _weapon("Long", 2, 5, 3, spread=1, unwieldy=1),
    "Heavy Machine Gun, MULTI": _weapon("Long", 2, 5, 3, spread=1, unwieldy=1, multi=1),
    "Machine Pistol": _weapon("Close", 1, 3, 2, close_quarters=1, spread=1),
    "Pistol, Heavy": _weapon("Close", 1, 4, 1, close_quarters=1),
    "Pistol, Light": _weapon("Close", 1, 3, 1, close_quarters=1),
    "Shotgun": _weapon("Close", 1, 5, 1, spread=1),
    "Shotgun, Light": _weapon("Close", 1, 4, 1, spread=1),
    "Shotgun, Auto": _weapon("Close", 1, 5, 2, spread=1),
    "Sniper Rifle": _weapon("Long", 2, 5, 1, unforgiving=2),
    "Sniper Rifle, MULTI": _weapon("Long", 2, 5, 1, unforgiving=2, multi=1),
    "Spitfire": _weapon("Medium", 1, 5, 3, salvo=1, spread=2),
    "Sub-Machine Gun": _weapon("Close", 1, 4, 2, spread=1),
    "Tactical Bow": _weapon("Medium", 1, 3, 1),
    "Unarmed Strike": _weapon("Reach", 1, 2),
    "Brass Knuckles": _weapon("Reach", 1, 3, vicious=1),
    "Knife": _weapon("Reach", 1, 3, unforgiving=1),
    "Cudgel or Baton": _weapon("Reach", 1, 3),
    "Machete": _weapon("Reach", 1, 4, vicious=1),
    "Sword": _weapon("Reach", 1, 5, vicious=1),
    "Spear": _weapon("Reach", 1, 5),
    "Thrown Object": _weapon("Close", 1, 2),
}


def added(chances, times):
    """The sum of several independent draws."""
    sums = Counter({0: Fraction(1)})
    for _ in range(times):
        before, sums = sums, Counter()
        for a, p in before.items():
            for b, q in chances.items():
                sums[a + b] += p * q
    return sums


def successes(tn, focus, d20s):
    faces = Counter(2 if face <= focus else int(face <= tn) for face in range(1, 21))
    return added({score: Fraction(n, 20) for score, n in faces.items()}, d20s)


def hands(count):
    """Each way that combat dice can fall, as (ones, twos, blanks, Effects), with its chance."""
    for ones in range(count + 1):
        for twos in range(count - ones + 1):
            for effects in range(count - ones - twos + 1):
                hand = (ones, twos, count - ones - twos - effects, effects)
                ways = factorial(count) * 3 ** hand[2]
                for n in hand:
                    ways //= factorial(n)
                yield hand, Fraction(ways, 6**count)


def totals(count, reroll_blanks=False):
    """The chance of each total and number of Effects."""
    found = Counter()
    for (ones, twos, blanks, effects), p in hands(count):
        for (a, b, _, c), q in hands(blanks if reroll_blanks else 0):
            found[ones + a + 2 * (twos + b), effects + c] += p * q
    return found


class Attack:
    def __init__(self, given, edition="beta"):
        self.given, self.edition = given, edition
        weapon = self.weapon = WEAPONS[given["weapon"]]
        rated = self.rated = Counter(weapon.qualities) + Counter(
            AMMUNITION[given.get("ammunition")]
        )
        exploit, reloads = bool(given.get("exploit")), given.get("reloads", 0)
        rated["vicious"] += exploit * rated["unforgiving"] + (reloads > 0) * rated["salvo"]
        rated["piercing"] += exploit * rated["unforgiving"]
        distance = given.get("range", weapon.range)
        off = abs(BANDS.index(distance) - BANDS.index(weapon.range))
        off = 0 if distance == "Reach" and rated["close_quarters"] else off
        unbraced = rated["unwieldy"] and not given.get("braced")
        self.difficulty = given.get("difficulty", 1) + off + 2 * bool(unbraced)
        self.d20s = given.get("d20s", 2) + reloads + 2 * exploit
        self.dice = weapon.dice + given.get("bonus_dice", 0) + reloads + 2 * exploit
        armour = given.get("armour", 0)
        soaks = ARMOURS.get(armour, (armour,) * 4)
        self.armour = Counter()
        for part, soak in zip(("head", "torso", "arms", "legs"), soaks, strict=True):
            self.armour[soak] += Fraction(LOCATIONS[part], 20)
        cover = {None: 0, "Light Cover": 2, "Heavy Cover": 4}[given.get("cover")]
        face = {0: Fraction(2, 3), 1: Fraction(1, 6), 2: Fraction(1, 6)}
        self.cover = added(face, 0 if rated["torrent"] else cover)
        self.threshold = 5 - 2 * bool(rated["shock"]) + 2 * (armour == "Powered Combat Armour")

    def momentum(self):
        """The chance of each amount of Momentum, with None for a miss."""
        found = Counter()
        for n, p in successes(self.given["tn"], self.given.get("focus", 0), self.d20s).items():
            found[n - self.difficulty + self.rated["expert"] if n >= self.difficulty else None] += p
        return found

    def dealt(self, armour, total, effects, bonus=0, penetration=0):
        damage = self.weapon.flat + total + self.rated["vicious"] * effects + bonus
        if self.rated["nonlethal"]:
            return {0: Fraction(1)}
        ignored = self.rated["piercing"] * effects + 2 * penetration
        found = Counter()
        for cover, p in self.cover.items():
            elsewhere = Counter()
            for soak, q in self.armour.items():
                elsewhere[max(0, damage // 2 - max(0, soak + cover - ignored))] += q
            first = max(0, damage - max(0, armour + cover - ignored))
            for more, q in added(elsewhere, self.rated["spread"] * effects).items():
                found[first + more] += p * q
        return found

    def harms(self, dealt):
        if self.edition == "2018":
            return dealt // self.threshold
        stress = self.given.get("stress")
        return (dealt >= self.threshold) + (stress is not None and dealt >= max(stress, 1))

    def odds(self):
        odds = {name: Counter() for name in ("hit", "momentum", "damage", "harms")}
        spend, cases = self.given.get("spend"), Counter()
        for momentum, p in self.momentum().items():
            odds["hit"][momentum is not None] += p
            odds["momentum"][momentum or 0] += p
            if momentum is None:
                odds["damage"][0] += p
                continue
            aimed = spend == "Called Shot" and momentum >= 2
            bought = (momentum * (spend == "Bonus Damage"), momentum * (spend == "Penetration"))
            for armour, q in ({min(self.armour): 1} if aimed else self.armour).items():
                cases[armour, spend == "Re-Roll Damage" and momentum >= 1, bought] += p * q
        for (armour, reroll, bought), p in cases.items():
            for roll, q in totals(self.dice, reroll).items():
                for dealt, r in self.dealt(armour, *roll, *bought).items():
                    odds["damage"][dealt] += p * q * r
        for dealt, p in odds["damage"].items():
            odds["harms"][self.harms(dealt)] += p
        return {name: {value: p for value, p in each.items() if p} for name, each in odds.items()}
