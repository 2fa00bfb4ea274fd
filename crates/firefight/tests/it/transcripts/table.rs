//! A campaign in this process, for tests that type many commands. Lines are separated by `;`.

use firefight_analysis::sim::Watch;
use firefight_campaign::{Campaign, Command, Reply};
use serde_json::Value;

use crate::support::{Desk, has};

/// Initiative has no dice: the countdown is Ace 27, Ace 17, Cur 12, Bo 9, Ace 7, Dog 5, Cur 2.
pub const SHADOWRUN: &str = include_str!("../../fixtures/table-shadowrun.toml");
/// Ann has a d8 in everything, and the others a d6. The sides are 30 feet apart.
pub const SERENITY: &str = include_str!("../../fixtures/table-serenity.toml");

pub struct Table {
    pub desk: Desk,
    pub campaign: Campaign,
}

impl Table {
    /// In memory.
    pub fn new(encounter: &str) -> Self {
        Self::open(encounter, false)
    }

    /// In the desk's campaign file.
    pub fn on_disk(encounter: &str) -> Self {
        Self::open(encounter, true)
    }

    /// With no fight yet.
    pub fn empty(on_disk: bool) -> Self {
        let desk = Desk::new();
        Self {
            campaign: Campaign::open(&desk.path("campaign.db"), on_disk).unwrap(),
            desk,
        }
    }

    fn open(encounter: &str, on_disk: bool) -> Self {
        let table = Self::empty(on_disk);
        table.start(encounter, "");
        table
    }

    #[track_caller]
    pub fn start(&self, encounter: &str, options: &str) -> String {
        self.desk.write("fight.toml", encounter);
        self.ok(&format!(
            "start \"{}\" --seed 1 {options}",
            self.desk.path("fight.toml").display()
        ))
    }

    pub fn reopen(&mut self) {
        self.campaign = Campaign::open(&self.desk.path("campaign.db"), false).unwrap();
    }

    pub fn revision(&self) -> i64 {
        self.campaign.revision().unwrap()
    }

    pub fn run_at(&self, line: &str, revision: Option<i64>) -> Result<Reply, String> {
        let command = self
            .campaign
            .parse(Command::split(line).unwrap())
            .map_err(|why| why.to_string())?;
        self.campaign
            .run_command(&command, revision, &Watch::default())
            .map_err(|why| why.to_string())
    }

    pub fn run(&self, line: &str) -> Result<String, String> {
        self.run_at(line, None)
            .map(|reply| firefight_text::plain(&firefight_text::text(&reply)))
    }

    #[track_caller]
    pub fn ok(&self, lines: &str) -> String {
        let mut said = String::new();
        for line in lines.split(';') {
            match self.run(line) {
                Ok(text) => said += &text,
                Err(why) => panic!("{said}> {line}\n{why}"),
            }
        }
        said
    }

    #[track_caller]
    pub fn says(&self, lines: &str, parts: &[&str]) {
        has(&self.ok(lines), parts);
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, mention: &str) {
        let before = (self.state(), self.revision());
        has(&self.run(line).expect_err(line), &[mention]);
        assert_eq!((self.state(), self.revision()), before);
    }

    /// The last line must stop at this question, which is then cancelled.
    #[track_caller]
    pub fn asks(&self, lines: &str, question: &str) {
        let said = self.ok(lines);
        assert_eq!(self.state()["question"]["text"], question, "{said}");
        self.ok("cancel");
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        firefight_text::json(&self.run_at(line, None).unwrap())
    }

    pub fn state(&self) -> Value {
        self.json("show")["fight"].take()
    }

    /// All that the players can be given.
    pub fn public(&self) -> Value {
        [self.json("show --as-player"), self.json("log --markdown")]
            .into_iter()
            .collect()
    }

    pub fn person(&self, name: &str) -> Value {
        self.json(&format!("show \"{name}\""))["combatants"][0].take()
    }

    /// A damage track, the Life Points, or the rounds left in a weapon.
    #[track_caller]
    pub fn gauge(&self, name: &str, gauge: &str) -> i64 {
        let person = self.person(name);
        let lists = ["tracks", "ammo"]
            .into_iter()
            .flat_map(|list| person[list].as_array().unwrap());
        lists
            .chain([&person["life"]])
            .find(|found| found["name"] == gauge)
            .unwrap()["value"]
            .as_i64()
            .unwrap()
    }

    pub fn up(&self) -> String {
        self.state()["up"].as_str().unwrap_or("nobody").into()
    }

    /// Who is up after each of so many `next`s.
    pub fn nexts(&self, count: usize) -> String {
        let next = |_| {
            self.ok("next");
            self.up()
        };
        (0..count).map(next).collect::<Vec<_>>().join(", ")
    }

    /// Has these people roll their own dice, with no choices to make.
    pub fn own_dice(self, names: &[&str]) -> Self {
        for name in names {
            self.ok(&format!("dice {name}; ask {name} none"));
        }
        self
    }
}
