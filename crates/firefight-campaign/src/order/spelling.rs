//! An order in words, for the log. Nothing ever reads these words back.

use firefight_content::party::MemberId;
use firefight_rules::{Id, Options};

use super::{
    ActionOrder, Answer, Arrival, AskedChoices, AttackOrder, FightOrder, Figure, Group, Newcomer,
    Order, Target,
};
use crate::refusal::plain_key;

/// Words as a line, for the log and for completion.
pub fn join_words<W: AsRef<str>>(words: impl IntoIterator<Item = W>) -> String {
    let quoted = |word: W| {
        if word.as_ref().contains(char::is_whitespace) {
            format!("\"{}\"", word.as_ref())
        } else {
            word.as_ref().into()
        }
    };
    words.into_iter().map(quoted).collect::<Vec<_>>().join(" ")
}

/// What the people and the members that an order refers to are called.
pub(crate) struct Speller<'a> {
    pub person: &'a dyn Fn(Id) -> String,
    pub member: &'a dyn Fn(MemberId) -> String,
}

/// The command that would give an order.
pub(crate) struct Spelling {
    verb: &'static str,
    arguments: Vec<Argument>,
    flags: Vec<Flag>,
}

struct Argument {
    typed: String,
    on_page: String,
}

struct Flag {
    name: String,
    value: Option<String>,
    /// It says how a form sent the order, which is nothing to someone who pressed a button.
    is_for_terminal: bool,
}

impl Flag {
    fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            value: None,
            is_for_terminal: false,
        }
    }
}

impl Spelling {
    fn of(verb: &'static str) -> Self {
        Self {
            verb,
            arguments: Vec::new(),
            flags: Vec::new(),
        }
    }

    fn word(self, word: impl ToString) -> Self {
        let word = word.to_string();
        self.worded(&word, &word)
    }

    fn words<W: ToString>(self, words: impl IntoIterator<Item = W>) -> Self {
        words.into_iter().fold(self, Self::word)
    }

    /// A word of the rules, which a page puts more plainly.
    fn key(self, key: &str) -> Self {
        self.worded(key, &plain_key(key))
    }

    fn worded(mut self, typed: &str, on_page: &str) -> Self {
        self.arguments.push(Argument {
            typed: typed.into(),
            on_page: on_page.into(),
        });
        self
    }

    fn switch(mut self, name: &str, is_on: bool) -> Self {
        self.flags.extend(is_on.then(|| Flag::named(name)));
        self
    }

    fn terminal_switch(mut self, name: &str, is_on: bool) -> Self {
        self.flags.extend(is_on.then(|| Flag {
            is_for_terminal: true,
            ..Flag::named(name)
        }));
        self
    }

    fn option(mut self, name: &str, value: Option<impl ToString>) -> Self {
        self.flags.extend(value.map(|value| Flag {
            value: Some(value.to_string()),
            ..Flag::named(name)
        }));
        self
    }

    fn options(self, options: &Options) -> Self {
        options
            .iter()
            .fold(self, |spelling, (name, value)| match value {
                "yes" => spelling.switch(name, true),
                _ => spelling.option(name, Some(value)),
            })
    }

    /// As it would be typed.
    pub fn command(&self) -> String {
        let arguments = self.arguments.iter().map(|word| word.typed.clone());
        let flags = self
            .flags
            .iter()
            .flat_map(|Flag { name, value, .. }| match value.as_deref() {
                None => vec![format!("--{name}")],
                Some(value) if value == "no" || value.starts_with('-') => {
                    vec![format!("--{name}={value}")]
                }
                Some(value) => vec![format!("--{name}"), value.into()],
            });
        let looks_like_flag = |word: String| word.starts_with('-') && word.parse::<i64>().is_err();
        let mut words = vec![self.verb.to_owned()];
        if arguments.clone().any(looks_like_flag) {
            words.extend(flags.chain(["--".into()]).chain(arguments));
        } else {
            words.extend(arguments.chain(flags));
        }
        join_words(words)
    }

    /// With no flag, quotation mark or key.
    pub fn for_page(&self) -> String {
        let mut text = self.verb.to_owned();
        for argument in &self.arguments {
            text = format!("{text} {}", argument.on_page);
        }
        for Flag { name, value, .. } in self.flags.iter().filter(|flag| !flag.is_for_terminal) {
            text = format!("{text}, {}", name.replace('-', " "));
            if let Some(value) = value {
                text = format!("{text} {}", plain_key(value));
            }
        }
        text
    }
}

impl Speller<'_> {
    pub fn spell(&self, order: &Order) -> Spelling {
        match order {
            Order::Fight { order, force } => self.fight_order(order).switch("force", *force),
            Order::Amend {
                options,
                afresh,
                force,
            } => Spelling::of("amend")
                .options(options)
                .terminal_switch("afresh", *afresh)
                .switch("force", *force),
            Order::Answer(answer) => spell_answer(answer),
            Order::Cancel => Spelling::of("cancel"),
            Order::Undo => Spelling::of("undo"),
            Order::Redo => Spelling::of("redo"),
            Order::Resume { fight } => Spelling::of("resume").word(fight),
            Order::Retire { member } => Spelling::of("retire").word((self.member)(*member)),
            Order::HouseRule {
                game,
                key,
                value,
                now,
            } => Spelling::of("house")
                .worded(game.name(), "rule")
                .key(key)
                .key(value)
                .terminal_switch("now", *now),
        }
    }

    fn fight_order(&self, order: &FightOrder) -> Spelling {
        let on = |verb, who: &Id| Spelling::of(verb).word((self.person)(*who));
        match order {
            FightOrder::Next => Spelling::of("next"),
            FightOrder::Attack(attack) => self.attack(attack),
            FightOrder::Auto => Spelling::of("auto"),
            FightOrder::Npcs => Spelling::of("npcs"),
            FightOrder::Act { who, action } => self.action(*who, action),
            FightOrder::TakeHeldAction { who } => on("act", who),
            FightOrder::Surprise { side } => Spelling::of("surprise").words(side),
            FightOrder::Barrier { name, material } => {
                Spelling::of("barrier").word(name).key(material)
            }
            FightOrder::Add(arrival) => self.arrival(arrival),
            FightOrder::Remove { who } => on("remove", who),
            FightOrder::Hide { who } => on("hide", who),
            FightOrder::Reveal { who } => on("reveal", who),
            FightOrder::SetRule { key, value } => {
                Spelling::of("set").key(&format!("rules.{key}")).key(value)
            }
            FightOrder::SetLight { light } => Spelling::of("set").word("light").key(light),
            FightOrder::SetAir { air } => Spelling::of("set").word("air").key(air),
            FightOrder::SetFigure { who, figure, value } => match figure {
                Figure::Ammo { weapon } => {
                    on("set", who).key(figure.key()).words(weapon).word(value)
                }
                Figure::Condition(key) => on("set", who).key(key).key(value),
                _ => on("set", who).key(figure.key()).word(value),
            },
            FightOrder::Damage {
                who,
                damage,
                resist,
            } => on("damage", who).word(damage).switch("resist", *resist),
            FightOrder::Dice { who, own } => Spelling::of("dice")
                .word(self.group(*who))
                .word(if *own { "own" } else { "auto" }),
            FightOrder::Ask { who, choices } => Spelling::of("ask")
                .word(self.group(*who))
                .word(spell_choices(*choices)),
            FightOrder::Note { text, secret } => {
                Spelling::of("note").word(text).switch("secret", *secret)
            }
            FightOrder::End => Spelling::of("end"),
            FightOrder::Settle { who } => Spelling::of("settle").words(who.map(self.person)),
            FightOrder::Rest(rest) => Spelling::of("rest").words(rest.length().split(' ')),
        }
    }

    fn attack(&self, attack: &AttackOrder) -> Spelling {
        let targets = match &attack.target {
            Target::People(people) => people.iter().copied().map(self.person).collect(),
            Target::Barrier(name) => vec![name.clone()],
        };
        Spelling::of("attack")
            .word((self.person)(attack.attacker))
            .words(targets)
            .options(&attack.options)
    }

    fn action(&self, who: Id, action: &ActionOrder) -> Spelling {
        let name = (self.person)(who);
        let plain = |verb| Spelling::of(verb).word(&name);
        let with = |verb, word: &dyn ToString| {
            Spelling::of(verb)
                .word(word.to_string())
                .option("by", Some(&name))
        };
        match action {
            ActionOrder::Declare { count } => with("declare", count),
            ActionOrder::Aim => plain("aim"),
            ActionOrder::MoveTo { position } => with("move", position),
            ActionOrder::MoveToward { other } => with("move", &(self.person)(*other)),
            ActionOrder::Reload { weapon } => with("reload", weapon),
            ActionOrder::Ready { weapon } => with("ready", weapon),
            ActionOrder::Stand => plain("stand"),
            ActionOrder::DropProne => plain("prone"),
            ActionOrder::Duck => plain("duck"),
            ActionOrder::FirstAid { patient } => with("aid", &(self.person)(*patient)),
            ActionOrder::Hold => plain("hold"),
            ActionOrder::Dodge => plain("dodge"),
            ActionOrder::Block => plain("block"),
            ActionOrder::AllOutAttack => with("all-out", &"attack"),
            ActionOrder::AllOutDefense => with("all-out", &"defense"),
            ActionOrder::Other => plain("other"),
        }
    }

    fn arrival(&self, arrival: &Arrival) -> Spelling {
        let who = match &arrival.who {
            Newcomer::Template(name) => name.clone(),
            Newcomer::Member(member) => (self.member)(*member),
        };
        Spelling::of("add")
            .words(arrival.count)
            .word(who)
            .option("name", arrival.name.as_ref())
            .option("side", arrival.side.as_ref())
            .option("position", arrival.position)
            .switch("hidden", arrival.hidden)
            .switch("player", arrival.player)
    }

    fn group(&self, group: Group) -> String {
        match group {
            Group::Players => "players".into(),
            Group::One(who) => (self.person)(who),
        }
    }
}

fn spell_answer(answer: &Answer) -> Spelling {
    let spelling = Spelling::of("answer");
    match answer {
        Answer::Rolled => spelling.switch("roll", true),
        // Only one number could be taken for a result.
        Answer::Faces(faces) => spelling
            .words(faces.split_whitespace())
            .terminal_switch("faces", faces.trim().parse::<u32>().is_ok()),
        Answer::FacesOrResult(text) => spelling.words(text.split_whitespace()),
    }
}

fn spell_choices(choices: AskedChoices) -> String {
    let asked = [
        choices.defense.then_some("defense"),
        choices.dice.then_some("dice"),
        choices.luck.then_some("luck"),
    ];
    let asked: Vec<&str> = asked.into_iter().flatten().collect();
    if asked.is_empty() {
        "none".into()
    } else {
        asked.join(",")
    }
}
