//! A hidden foe who has touched nobody changes nothing in the sequence of views that a player gets.

mod scenes;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::served::{Feed, Server, between};
use crate::transcripts::table::{SERENITY, SHADOWRUN, Table};

/// `A` and `B` stand for people in view, and `N` for a small number.
const SHARED: &str = "next; next; next; next; next; next; next; auto; npcs; a; a A B -f; \
    amend -m N; move N; aim; prone; stand;
    dice A; dice A; dice A auto; ask A none; undo; undo; redo; cancel; note N; remove B; \
    set A initiative 1N; set A position N";

struct Game {
    encounter: &'static str,
    people: [&'static str; 4],
    commands: &'static str,
    /// They stand among the gang. With nothing to throw, their tactics never attack.
    lurker: &'static str,
}

const GAMES: [Game; 2] = [
    Game {
        encounter: SHADOWRUN,
        people: ["Ace", "Bo", "Cur", "Dog"],
        commands:
            "hold; act A; surprise gang; add ganger; set B cover partial; damage A 4M --resist; \
            a Ace B -s ball -f;
            a Ace B -s ball -f; a Ace B -w grenade -f; a Ace Cur Dog -w smg -r 6 -f; \
            set Ace karma 3",
        lurker: "template = 'Street Mage'\ncover = 'partial'\nreaction = 9\nbody = 20
            weapons = [{ base = 'Grenade', loaded = 0 }]\ntactics = { weapon = 'Grenade' }",
    },
    Game {
        encounter: SERENITY,
        people: ["Ann", "Ben", "Cob", "Dun"],
        commands: "dodge A; add bandit; set A effects bleeding dazed; damage A d6 --resist; \
        a Ann B -w frag -m 4 -f;
            a Ann B -w assault -r 10 --spray -m 4 -f; a Ann B -w assault -r 10 --spray -m 4 -f",
        lurker: "vitality = 'd12+d12+d12+d12+d12'
            weapons = [{ base = 'Fragmentation Grenade', loaded = 0 }]\n\
            tactics = { weapon = 'Fragmentation Grenade' }",
    },
];

impl Game {
    fn plain(&self) -> String {
        let armed = self
            .encounter
            .replace("force = 4 }]", "force = 4 }, 'Manaball']");
        armed.replace("\"Sword\",", "\"Sword\", \"Grenade\",")
    }

    /// The lurker comes before the rest of the gang, so that their ids and places in the line all
    /// differ.
    fn haunted(&self) -> String {
        let first_foe = format!("[[combatant]]\nname = \"{}\"", self.people[2]);
        let lurker = format!(
            "[[combatant]]\nname = 'Lurker'\nside = 'gang'\nhidden = true\n{}\n",
            self.lurker
        );
        self.plain()
            .replace('\r', "")
            .replace(&first_foe, &(lurker + &first_foe))
    }

    fn command(&self, random: &mut Xoshiro256PlusPlus) -> String {
        let forms: Vec<&str> = SHARED.split(';').chain(self.commands.split(';')).collect();
        let [a, b] = [0; 2].map(|_| *self.people.choose(random).unwrap());
        let number = random.random_range(0..7).to_string();
        let word = |word: &str| match word {
            "A" => a.into(),
            "B" => b.into(),
            _ => word.replace('N', &number),
        };
        forms
            .choose(random)
            .unwrap()
            .split_whitespace()
            .map(word)
            .collect::<Vec<String>>()
            .join(" ")
    }
}

struct Phone {
    server: Server,
    link: String,
    feed: Feed,
    pages: Vec<String>,
    messages: Vec<String>,
}

/// One fight, with each distinct view that its players have had.
struct World {
    table: Table,
    texts: Vec<String>,
    phone: Option<Phone>,
    /// How many entries each command took, with the lurker's part in it.
    done: Vec<usize>,
    undone: Vec<usize>,
    typed: Vec<String>,
}

fn note_if_new(views: &mut Vec<String>, view: String) {
    if views.last() != Some(&view) {
        views.push(view);
    }
}

impl World {
    fn new(encounter: &str, seed: u64, player: Option<&str>) -> Self {
        let table = Table::empty(player.is_some());
        table.desk.write("fight.toml", encounter);
        table.ok(&format!(
            "start \"{}\" --seed {seed}",
            table.desk.path("fight.toml").display()
        ));
        let phone = player.map(|player| {
            let server = Server::start(&table.desk, &[]);
            let link = server.link(player);
            Phone {
                feed: server.feed(&format!("{link}/live")),
                server,
                link,
                pages: Vec::new(),
                messages: Vec::new(),
            }
        });
        let (texts, done, undone, typed) = Default::default();
        let mut world = Self {
            table,
            texts,
            phone,
            done,
            undone,
            typed,
        };
        world.look();
        world
    }

    fn look(&mut self) {
        note_if_new(
            &mut self.texts,
            self.table.public().to_string() + &self.table.ok("show --as-player"),
        );
        let Some(phone) = &mut self.phone else { return };
        let without_link = |html: &str| html.replace(&phone.link, "");
        let page = without_link(&phone.server.page(&phone.link));
        let main = format!("<main{}</main>", between(&page, "<main", "</main>"));
        note_if_new(&mut phone.pages, page);
        // Any form makes the server look at the file at once.
        phone.server.post("/command", "line=help");
        while phone.messages.last() != Some(&main) {
            phone
                .messages
                .push(without_link(phone.feed.next()["html"].as_str().unwrap()));
        }
    }

    fn run(&mut self, line: &str) -> bool {
        let is_done = self.table.run(line).is_ok();
        self.typed
            .push(format!("{line}{}", if is_done { "" } else { " (refused)" }));
        self.look();
        is_done
    }

    /// What the table is waiting for the lurker to do, if anything.
    fn lurkers_move(&self) -> Option<&'static str> {
        let state = self.table.state();
        match state["question"]["who"].as_str() {
            Some(who) => (who == "Lurker").then_some("answer --roll"),
            None => (state["up"] == "Lurker").then_some("next"),
        }
    }

    /// Sees the lurker through, with some fidgeting. Gives the entries that it took.
    fn play_the_lurker(&mut self, random: &mut Xoshiro256PlusPlus) -> usize {
        let mut entries = 0;
        while let Some(line) = self.lurkers_move() {
            let fidgets = [
                "aim; undo",
                "damage Lurker 2d6; undo",
                "damage Lurker 2L --resist; undo",
                "note --secret Hm",
                "dice Lurker",
            ];
            for fidget in fidgets
                .choose(random)
                .unwrap()
                .split(';')
                .filter(|_| line == "next")
            {
                match (self.run(fidget), fidget.trim()) {
                    (false, _) => break,
                    (true, "undo") => entries -= 1,
                    (true, _) => entries += 1,
                }
            }
            assert!(self.run(line) && entries < 200, "{:#?}", self.typed);
            entries += 1;
        }
        entries
    }

    fn command(&mut self, line: &str, random: &mut Xoshiro256PlusPlus) -> bool {
        let (from, to) = match line {
            "undo" => (&mut self.done, &mut self.undone),
            "redo" => (&mut self.undone, &mut self.done),
            _ => {
                if !self.run(line) {
                    return false;
                }
                let entries = 1 + self.play_the_lurker(random);
                self.done.push(entries);
                self.undone.clear();
                return true;
            }
        };
        let Some(entries) = from.pop() else {
            return false;
        };
        to.push(entries);
        (0..entries).all(|_| self.run(line))
    }
}

/// Gives how often the lurker was up, and how often a blast or spray caught them.
fn compare_worlds(game: &Game, seed: u64, commands: usize, with_phone: bool) -> (usize, usize) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let player = with_phone.then_some(game.people[0]);
    let mut plain = World::new(&game.plain(), seed, player);
    let mut haunted = World::new(&game.haunted(), seed, player);
    haunted.play_the_lurker(&mut random);
    for _ in 0..commands {
        let state = plain.table.state();
        let line = match state["question"]["options"].as_array() {
            Some(options) if random.random_ratio(9, 10) => match options.choose(&mut random) {
                Some(option) => format!("answer {}", option.as_str().unwrap()),
                None => ["answer --roll", "answer --roll", "=2", "=9"]
                    .choose(&mut random)
                    .unwrap()
                    .to_string(),
            },
            _ => game.command(&mut random),
        };
        // Only one of the two fights can be back at the lurker's phase, or can go on with nobody in
        // view to act.
        let is_turn_waiting =
            line == "cancel" && !state["question"].is_null() && state["up"].is_null();
        if is_turn_waiting || !state["outcome"].is_null() && line != "undo" {
            continue;
        }
        if plain.command(&line, &mut random) {
            assert!(
                haunted.command(&line, &mut random),
                "seed {seed}: {:#?}",
                haunted.typed
            );
        }
        assert_eq!(
            haunted.texts.last(),
            plain.texts.last(),
            "seed {seed}: {:#?}",
            haunted.typed
        );
        assert!(
            haunted.texts == plain.texts,
            "seed {seed}: another view came between: {:#?}",
            haunted.typed
        );
    }
    for world in [&mut plain, &mut haunted] {
        world.run("cancel");
        world.run("end");
        world.run("settle");
    }
    assert!(
        haunted.texts == plain.texts,
        "seed {seed}: the end differs: {:#?}",
        haunted.typed
    );
    if let (Some(plain), Some(haunted)) = (&plain.phone, &haunted.phone) {
        assert!(plain.pages.len() > commands / 4);
        assert!(
            haunted.pages == plain.pages && haunted.messages == plain.messages,
            "seed {seed}"
        );
    }
    let log = haunted.table.ok("log");
    (
        log.matches("Lurker is up").count(),
        log.matches("Lurker takes").count() + log.matches("Lurker loses").count(),
    )
}

#[test]
fn a_hidden_foe_changes_nothing_in_the_text_that_players_get() {
    for game in &GAMES {
        let counts: Vec<_> = (0..32)
            .map(|seed| compare_worlds(game, seed, 90, false))
            .collect();
        let (phases, caught) = counts
            .iter()
            .fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1));
        assert!(
            phases > 20 && caught > 5,
            "the lurker was up {phases} times, and caught {caught} times"
        );
    }
}

#[test]
fn a_hidden_foe_changes_nothing_on_a_players_page_or_socket() {
    for game in &GAMES {
        let phases: usize = (100..102)
            .map(|seed| compare_worlds(game, seed, 70, true).0)
            .sum();
        assert!(phases > 0);
    }
}
