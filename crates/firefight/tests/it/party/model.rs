//! Random commands over several fights of both games leave the party as a simple model says.
//!
//! The model is a list of events. Each has a fight, and the new state of whomever it changed. A
//! member is their latest state among the events that have not been undone.

use std::collections::BTreeMap;

use firefight_content::Encounter;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::transcripts::table::Table;

const FULL_CLIP: i64 = 9;
const LIFE: i64 = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Game {
    ShadowrunHouse,
    SerenityHouse,
}

#[derive(Clone, Debug, PartialEq)]
struct Member {
    game: Game,
    name: String,
    /// Stands for their figures.
    notes: String,
    /// Stun boxes, or Life Points lost.
    hurt: i64,
    rounds: i64,
    retired: bool,
}

#[derive(PartialEq)]
enum Standing {
    Holds,
    Undone,
    Gone,
}

struct Event {
    fight: usize,
    standing: Standing,
    changes: BTreeMap<usize, Member>,
}

struct Fight {
    game: Game,
    /// None in a one-off.
    members: Vec<usize>,
    is_one_off: bool,
}

struct Model {
    table: Table,
    random: Xoshiro256PlusPlus,
    events: Vec<Event>,
    fights: Vec<Fight>,
    current: usize,
    names_used: usize,
    typed: Vec<String>,
}

fn entry(game: Game, name: &str, notes: &str) -> String {
    let figures = match game {
        Game::ShadowrunHouse => "weapons = [{ base = 'Heavy Pistol', ammo = 9 }]",
        Game::SerenityHouse => {
            "vitality = 'd12'\nwillpower = 'd12'\nweapons = [{ base = 'Pistol', ammo = 9 }]"
        }
    };
    format!("[[combatant]]\nname = '{name}'\nplayer = true\nnotes = '{notes}'\n{figures}\n")
}

fn file(game: Game, entries: &str) -> String {
    format!(
        "system = '{}'\n{entries}",
        if game == Game::ShadowrunHouse {
            "shadowrun"
        } else {
            "serenity"
        }
    )
}

impl Model {
    fn party(&self) -> BTreeMap<usize, Member> {
        let holding = self
            .events
            .iter()
            .filter(|event| event.standing == Standing::Holds);
        let mut party: BTreeMap<_, _> = holding.flat_map(|event| event.changes.clone()).collect();
        party.retain(|_, member| !member.retired);
        party
    }

    fn members_of(&self, game: Game) -> Vec<(usize, Member)> {
        self.party()
            .into_iter()
            .filter(|(_, member)| member.game == game)
            .collect()
    }

    fn fresh_name(&mut self) -> (usize, String) {
        self.names_used += 1;
        (self.names_used, format!("P{}x", self.names_used))
    }

    fn newcomer(&mut self, game: Game) -> (usize, Member) {
        let (id, name) = self.fresh_name();
        (
            id,
            Member {
                game,
                name,
                notes: "new".into(),
                hurt: 0,
                rounds: FULL_CLIP,
                retired: false,
            },
        )
    }

    fn any_game(&mut self) -> Game {
        *[Game::ShadowrunHouse, Game::SerenityHouse]
            .choose(&mut self.random)
            .unwrap()
    }

    fn happen(&mut self, changes: impl IntoIterator<Item = (usize, Member)>) {
        let party = self.party();
        let changes = changes
            .into_iter()
            .filter(|(id, member)| party.get(id) != Some(member))
            .collect();
        let undone = self
            .events
            .iter_mut()
            .filter(|event| event.fight == self.current && event.standing == Standing::Undone);
        undone.for_each(|event| event.standing = Standing::Gone);
        self.events.push(Event {
            fight: self.current,
            standing: Standing::Holds,
            changes,
        });
    }

    fn type_in(&mut self, line: String) {
        self.typed.push(line.clone());
        self.table
            .run(&line)
            .unwrap_or_else(|why| panic!("{why}\n{:#?}", self.typed));
    }

    /// With the whole party, or with some players of the file's own, of whom one may have new
    /// figures.
    fn start(&mut self) {
        let game = self.any_game();
        let is_one_off = self.random.random_ratio(1, 6);
        let party = self.members_of(game);
        let mut listed = Vec::new();
        let mut joining = Vec::new();
        let mut improved = None;
        if party.is_empty() || self.random.random_ratio(1, 2) {
            listed.extend(party.choose(&mut self.random).cloned());
            if let Some((id, member)) = listed
                .first_mut()
                .filter(|_| self.random.random_ratio(1, 2))
            {
                member.notes = format!("file {}", self.events.len());
                improved = Some((*id, member.clone()));
            }
            joining.push(self.newcomer(game));
            listed.extend(joining.clone());
        }
        let players: String = listed
            .iter()
            .map(|(_, member)| entry(game, &member.name, &member.notes))
            .collect();
        self.typed
            .push(format!("start {game:?} {listed:?}, one-off: {is_one_off}"));
        self.table.start(
            &file(game, &(players + "[[combatant]]\nname = 'Foe'\n")),
            if is_one_off { "--fresh" } else { "" },
        );

        let present = if listed.is_empty() { &party } else { &listed };
        let members = present
            .iter()
            .map(|(id, _)| *id)
            .filter(|_| !is_one_off)
            .collect();
        self.fights.push(Fight {
            game,
            members,
            is_one_off,
        });
        self.current = self.fights.len() - 1;
        self.happen(joining.into_iter().filter(|_| !is_one_off));
        if let Some(improved) = improved.filter(|_| !is_one_off) {
            self.happen([improved]);
        }
    }

    fn import(&mut self) {
        let game = self.any_game();
        let known = self
            .members_of(game)
            .choose(&mut self.random)
            .cloned()
            .filter(|_| self.random.random_ratio(2, 3));
        let (id, mut member) = known.unwrap_or_else(|| self.newcomer(game));
        member.notes = format!("import {}", self.events.len());
        self.typed.push(format!("import {member:?}"));
        let text = file(game, &entry(game, &member.name, &member.notes));
        self.table
            .campaign
            .enlist(&Encounter::parse("sheet.toml", text.as_bytes()).unwrap())
            .unwrap();
        self.happen([(id, member)]);
    }

    fn change_someone_in_the_fight(&mut self) {
        let party = self.party();
        let here: Vec<_> = self.fights[self.current]
            .members
            .iter()
            .filter_map(|id| party.get_key_value(id))
            .collect();
        let Some(&(&id, member)) = here.choose(&mut self.random) else {
            return;
        };
        let mut member = member.clone();
        let name = member.name.clone();
        let change = match self.random.random_range(0..5) {
            0 | 1 if member.hurt < 7 => {
                member.hurt += 2;
                format!(
                    "{} +2",
                    if member.game == Game::ShadowrunHouse {
                        "stun"
                    } else {
                        "wounds"
                    }
                )
            }
            2 if member.rounds > 0 => {
                member.rounds -= 1;
                "ammo -1".into()
            }
            3 => {
                member.name = self.fresh_name().1;
                format!("name {}", member.name)
            }
            _ => {
                member.notes = format!("set{}", self.events.len());
                format!("notes {}", member.notes)
            }
        };
        self.type_in(format!("set {name} {change}"));
        self.happen([(id, member)]);
    }

    fn rest(&mut self) {
        let Fight {
            game, is_one_off, ..
        } = self.fights[self.current];
        self.type_in(format!(
            "rest 1 {} --force",
            if game == Game::ShadowrunHouse {
                "hour"
            } else {
                "day"
            }
        ));
        let rested = |(id, member): (usize, Member)| {
            (
                id,
                Member {
                    hurt: (member.hurt - 1).max(0),
                    ..member
                },
            )
        };
        self.happen(
            self.members_of(game)
                .into_iter()
                .filter(|_| !is_one_off)
                .map(rested),
        );
    }

    fn rewind(&mut self, undo: bool) {
        let here =
            || (0..self.events.len()).filter(|&index| self.events[index].fight == self.current);
        let found = match undo {
            true => here()
                .skip(1)
                .filter(|&index| self.events[index].standing == Standing::Holds)
                .last(),
            false => here().find(|&index| self.events[index].standing == Standing::Undone),
        };
        let line = if undo { "undo" } else { "redo" };
        let Some(index) = found else {
            return assert!(self.table.run(line).is_err(), "{:#?}", self.typed);
        };
        self.type_in(line.into());
        self.events[index].standing = if undo {
            Standing::Undone
        } else {
            Standing::Holds
        };
    }

    fn step(&mut self) {
        match self.random.random_range(0..22) {
            0 | 1 => self.start(),
            2 | 3 => self.import(),
            4 | 5 => self.rest(),
            6..=8 => {
                self.current = self.random.random_range(0..self.fights.len());
                self.type_in(format!("resume {}", self.current + 1));
            }
            9..=11 => self.rewind(true),
            12 => self.rewind(false),
            13 | 14 => {
                let line = *["end", "note x", "next"].choose(&mut self.random).unwrap();
                if self.table.run(line).is_ok() {
                    self.typed.push(line.into());
                    self.happen([]);
                }
            }
            15 => {
                let party: Vec<_> = self.party().into_iter().collect();
                if let Some((id, member)) = party.choose(&mut self.random).cloned() {
                    self.type_in(format!("retire {}", member.name));
                    self.happen([(
                        id,
                        Member {
                            retired: true,
                            ..member
                        },
                    )]);
                }
            }
            _ => self.change_someone_in_the_fight(),
        }
    }

    fn check(&self) {
        let read = |who: &serde_json::Value| {
            let life = who["life"]["value"].as_i64();
            Member {
                game: if life.is_some() {
                    Game::SerenityHouse
                } else {
                    Game::ShadowrunHouse
                },
                name: who["name"].as_str().unwrap().into(),
                notes: who["notes"].as_str().unwrap().into(),
                hurt: life.map_or_else(
                    || who["tracks"][1]["value"].as_i64().unwrap(),
                    |life| LIFE - life,
                ),
                rounds: who["ammo"][0]["value"].as_i64().unwrap(),
                retired: false,
            }
        };
        let found: Vec<Member> = self.table.json("party")["combatants"]
            .as_array()
            .unwrap()
            .iter()
            .map(read)
            .collect();
        let expected = [Game::ShadowrunHouse, Game::SerenityHouse]
            .into_iter()
            .flat_map(|game| self.members_of(game));
        assert_eq!(
            found,
            expected.map(|(_, member)| member).collect::<Vec<_>>(),
            "{:#?}",
            self.typed
        );

        // A fight that is under way has no copy of its own.
        let party = self.party();
        let is_under_way = self.table.state()["ended"] == false;
        for member in self.fights[self.current]
            .members
            .iter()
            .filter_map(|id| party.get(id))
            .filter(|_| is_under_way)
        {
            assert_eq!(
                &read(&self.table.person(&member.name)),
                member,
                "{:#?}",
                self.typed
            );
        }
    }
}

#[test]
fn random_commands_leave_the_party_as_the_model_says() {
    for seed in 0..16 {
        let random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (events, fights, typed) = Default::default();
        let mut model = Model {
            table: Table::empty(false),
            random,
            events,
            fights,
            current: 0,
            names_used: 0,
            typed,
        };
        model.start();
        for _ in 0..70 {
            model.step();
            model.check();
        }
    }
}
