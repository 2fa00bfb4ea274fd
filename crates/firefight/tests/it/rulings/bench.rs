//! A small encounter to try rules on: A attacks, and B and C stand abreast on the other side.

use serde_json::Value;

use crate::support::{Desk, has};

const SHADOWRUN: [&str; 3] = [
    "system = 'shadowrun'; distance = 5",
    "body = 4; quickness = 3; strength = 5; willpower = 5; magic = 6; armor = 'Armor Jacket'
     skills = { firearms = 6, armed_combat = 5, unarmed_combat = 4, sorcery = 6, throwing = 4 }
     weapons = ['Heavy Pistol', 'SMG', 'Sword', 'Knife', 'Club', 'Missile', 'Grenade', 'Throwing Knife']
     spells = ['Mana Missile', 'Power Missile', 'Stun Missile', 'Flamethrower', 'Clout', 'Manaball']",
    "body = 5; quickness = 4; strength = 4; willpower = 3; armor = 'Lined Coat'
     skills = { armed_combat = 3, unarmed_combat = 2 }",
];

const SERENITY: [&str; 3] = [
    "system = 'serenity'; distance = 40",
    "agility = 'd10'; weapons = ['Pistol', 'Assault Rifle', 'Sword', 'Taser', 'Sonic Rifle', 'Fragmentation Grenade']
     skills = { guns = 'd8', melee_weapon_combat = 'd8', unarmed_combat = 'd8', athletics = 'd8' }",
    "skills = { athletics = 'd4', unarmed_combat = 'd2', melee_weapon_combat = 'd8', discipline = 'd2' }",
];

pub struct Bench {
    pub desk: Desk,
    /// The keys of the file's top, of A, of B and of C.
    tables: [Vec<String>; 4],
}

impl Bench {
    pub fn shadowrun() -> Self {
        Self::of(SHADOWRUN)
    }

    pub fn serenity() -> Self {
        Self::of(SERENITY)
    }

    fn of([top, attacker, target]: [&str; 3]) -> Self {
        let bench = Self {
            desk: Desk::new(),
            tables: Default::default(),
        };
        bench.top(top).a(attacker).b(target).c(target)
    }

    pub fn top(self, keys: &str) -> Self {
        self.set(0, keys)
    }

    pub fn a(self, keys: &str) -> Self {
        self.set(1, keys)
    }

    pub fn b(self, keys: &str) -> Self {
        self.set(2, keys)
    }

    pub fn c(self, keys: &str) -> Self {
        self.set(3, keys)
    }

    pub fn rules(self, keys: &str) -> Self {
        self.top(&format!("rules = {{ {keys} }}"))
    }

    /// Each of `keys`, parted by `;` or a new line, takes the place of any of its name.
    fn set(mut self, table: usize, keys: &str) -> Self {
        for line in keys
            .split([';', '\n'])
            .map(str::trim)
            .filter(|line| !line.is_empty())
        {
            self.tables[table].retain(|old| old.split(' ').next() != line.split(' ').next());
            self.tables[table].push(line.into());
        }
        let [top, a, b, c] = self.tables.each_ref().map(|lines| lines.join("\n"));
        let person = |name: &str, side: &str, keys: String| {
            format!("\n[[combatant]]\nname = '{name}'\nside = '{side}'\n{keys}")
        };
        self.desk.write(
            "bench.toml",
            top + &person("A", "us", a) + &person("B", "them", b) + &person("C", "them", c),
        );
        self
    }

    /// A bare number in `script` is a roll's result, and several are its faces.
    fn scripted(attack: &str, script: &str) -> String {
        let answer = |roll: &str| {
            if roll.contains(' ') {
                roll.into()
            } else {
                format!("={roll}")
            }
        };
        let rolls = script
            .split('/')
            .map(answer)
            .collect::<Vec<String>>()
            .join("/");
        format!("attack bench.toml A {attack} --rolls \"{rolls}\"")
    }

    /// Plays an attack from a script, and compares what was rolled and who is left hurt.
    ///
    /// `6@4 4@5 => B 3P 1S` is six dice against 4, four against 5, and B with 3 Physical and 1 Stun
    /// boxes.
    /// `d10+d8 3d6 d6 => B 4` is three Serenity rolls, and B down by 4 Life Points.
    #[track_caller]
    pub fn plays(&self, attack: &str, script: &str, expected: &str) -> &Self {
        let report = self.desk.json(&Self::scripted(attack, script));
        let mut words = rolls_of(&report);
        for (name, person) in report["combatants"].as_object().unwrap() {
            let figure = |(key, mark): (&str, &str)| {
                person["condition"][key]
                    .as_i64()
                    .filter(|&count| count > 0)
                    .map(|count| format!("{count}{mark}"))
            };
            let hurt: Vec<_> = [("physical", "P"), ("stun", "S"), ("wounds", "")]
                .into_iter()
                .flat_map(figure)
                .collect();
            words.extend((!hurt.is_empty()).then(|| format!("=> {name} {}", hurt.join(" "))));
        }
        assert_eq!(words.join(" "), expected, "{attack} with {script}");
        self
    }

    #[track_caller]
    pub fn working(&self, attack: &str, script: &str) -> String {
        self.desk.ok(&Self::scripted(attack, script))
    }

    #[track_caller]
    pub fn says(&self, attack: &str, script: &str, parts: &[&str]) -> &Self {
        has(&self.working(attack, script), parts);
        self
    }

    /// Someone's `state` and `condition` after a scripted attack.
    #[track_caller]
    pub fn after(&self, attack: &str, script: &str, who: &str) -> Value {
        self.desk.json(&Self::scripted(attack, script))["combatants"][who].take()
    }

    /// The dice of the attack roll.
    #[track_caller]
    pub fn opens(&self, attack: &str, expected: &str) -> &Self {
        let report = self
            .desk
            .json(&format!("attack bench.toml A {attack} --seed 1"));
        assert_eq!(rolls_of(&report)[0], expected, "{attack}");
        self
    }

    #[track_caller]
    pub fn odds(&self, attack: &str) -> Value {
        self.desk
            .json(&format!("odds bench.toml A {attack} --exact"))["combatants"]
            .take()
    }

    #[track_caller]
    pub fn refuses(&self, attack: &str, mentions: &[&str]) -> &Self {
        for command in ["attack", "odds"] {
            self.desk
                .refused(&format!("{command} bench.toml A {attack}"), mentions);
        }
        self
    }

    /// Starts a fight in which A is up.
    pub fn started(self) -> Self {
        let first = "initiative_dice = 0; reaction = 25";
        let bench = match self.tables[0].iter().any(|line| line.contains("shadowrun")) {
            true => self
                .a(first)
                .b("initiative_dice = 0; reaction = 1")
                .c("initiative_dice = 0; reaction = 1"),
            false => self
                .a("alertness = 'd12+d12+d12+d12+d12'")
                .b("alertness = 'none'")
                .c("alertness = 'none'"),
        };
        bench.desk.ok("play start bench.toml --seed 1");
        bench
    }

    /// The dice of each roll of a command in the fight.
    #[track_caller]
    pub fn play(&self, command: &str) -> Vec<String> {
        self.desk
            .ok(&format!("play {command}"))
            .lines()
            .filter(|line| line.contains(" = "))
            .flat_map(dice_of)
            .collect()
    }
}

fn rolls_of(report: &Value) -> Vec<String> {
    let rolls = report["working"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|line| line["kind"] == "roll");
    rolls
        .flat_map(|line| dice_of(line["text"].as_str().unwrap()))
        .collect()
}

/// Nothing for a roll of no dice.
fn dice_of(line: &str) -> Option<String> {
    let roll = line.split_once(": ")?.1;
    let dice = roll
        .split(' ')
        .next()
        .filter(|dice| !["0", "no"].contains(dice))?;
    Some(
        match roll.split_once("against ").filter(|_| !dice.contains('d')) {
            Some(_) => format!(
                "{dice}@{}",
                roll.rsplit_once("against ")?.1.split(' ').next()?
            ),
            None => dice.into(),
        },
    )
}
