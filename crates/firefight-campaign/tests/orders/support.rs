//! The fight of `fight.toml`, and an order of every kind for it.

use firefight_analysis::sim::Watch;
use firefight_campaign::{
    ActionOrder, Actor, Answer, Arrival, AskedChoices, AttackOrder, Audience, Campaign, Command,
    Error, FightOrder, Figure, Group, LogEntry, Newcomer, Order, Reply, Rest, Session, Target,
};
use firefight_content::party::{MemberId, Turnout};
use firefight_content::{Encounter, System};
use firefight_rules::{Id, Options};

pub const ACE: Id = Id(0);
pub const BO: Id = Id(1);
pub const CUR: Id = Id(2);
pub const SNIPER: Id = Id(3);

pub fn started(campaign: Campaign) -> Campaign {
    let encounter = Encounter::parse("fight.toml", include_bytes!("fight.toml")).unwrap();
    campaign.start(&encounter, Turnout::Usual, Some(1)).unwrap();
    campaign
}

pub fn in_a_fight() -> Campaign {
    started(Campaign::in_memory().unwrap())
}

pub fn import_ace_with(campaign: &Campaign, figures: &str) {
    let sheet = format!(
        "system = 'shadowrun'\n[[combatant]]\nname = 'Ace'\nplayer = true
        weapons = ['Heavy Pistol']\n{figures}"
    );
    let encounter = Encounter::parse("ace.toml", sheet.as_bytes()).unwrap();
    campaign.enlist(&encounter).unwrap();
}

pub fn session(campaign: &Campaign) -> Box<dyn Session> {
    campaign.session().unwrap().unwrap()
}

#[track_caller]
pub fn give(campaign: &Campaign, order: impl Into<Order>) {
    campaign.run(Actor::Gm, &order.into()).unwrap();
}

pub fn try_typing(campaign: &Campaign, line: &str) -> Result<Reply, Error> {
    let command = campaign.parse(Command::split(line)?).unwrap();
    campaign.run_command(&command, None, Watch::never())
}

/// Commands are separated by `;`.
#[track_caller]
pub fn type_in(campaign: &Campaign, lines: &str) {
    for line in lines.split(';') {
        try_typing(campaign, line).unwrap_or_else(|why| panic!("{line}: {why}"));
    }
}

/// The error, once it is known that nothing has changed.
#[track_caller]
pub fn refusal(campaign: &Campaign, actor: Actor, order: &Order) -> Error {
    let before = campaign.revision().unwrap();
    let Err(why) = campaign.run(actor, order) else {
        panic!("{actor:?} was allowed {order:?}");
    };
    assert_eq!(campaign.revision().unwrap(), before);
    why
}

pub fn log(campaign: &Campaign, audience: Audience) -> Vec<LogEntry> {
    let fight = campaign.current().unwrap().unwrap().fight;
    campaign.log(&fight, None, audience).unwrap()
}

pub fn options(stated: &[(&str, &str)]) -> Options {
    let mut options = Options::default();
    for (name, value) in stated {
        options.set(name, value);
    }
    options
}

pub fn attack(attacker: Id, target: Id, stated: &[(&str, &str)]) -> FightOrder {
    FightOrder::Attack(AttackOrder {
        attacker,
        target: Target::People(vec![target]),
        options: options(stated),
    })
}

pub fn faces(faces: &str) -> Order {
    Order::Answer(Answer::Faces(faces.into()))
}

pub fn forced(order: FightOrder) -> Order {
    Order::Fight { order, force: true }
}

pub fn set(who: Id, figure: Figure, value: &str) -> FightOrder {
    let value = value.into();
    FightOrder::SetFigure { who, figure, value }
}

/// Every kind of action, by Ace.
fn every_action() -> impl Iterator<Item = FightOrder> {
    let weapon = || String::from("Heavy Pistol");
    let actions = [
        ActionOrder::Declare { count: 2 },
        ActionOrder::Aim,
        ActionOrder::MoveTo { position: -2 },
        ActionOrder::MoveToward { other: CUR },
        ActionOrder::Reload { weapon: weapon() },
        ActionOrder::Ready { weapon: weapon() },
        ActionOrder::Stand,
        ActionOrder::DropProne,
        ActionOrder::Duck,
        ActionOrder::FirstAid { patient: BO },
        ActionOrder::Hold,
        ActionOrder::Dodge,
        ActionOrder::Block,
        ActionOrder::AllOutAttack,
        ActionOrder::AllOutDefense,
        ActionOrder::Other,
    ];
    let by_ace = |action| FightOrder::Act { who: ACE, action };
    actions.into_iter().map(by_ace)
}

fn changes_to_the_cast() -> Vec<FightOrder> {
    let guards = Arrival {
        count: Some(2),
        name: Some("Night Watch".into()),
        side: Some("law".into()),
        position: Some(-9),
        hidden: true,
        ..Newcomer::Template("Ganger".into()).into()
    };
    let bo_again = Arrival {
        name: Some("Twin".into()),
        ..Newcomer::Member(MemberId(2)).into()
    };
    let weapon = Some("Heavy Pistol".into());
    vec![
        FightOrder::Add(guards),
        FightOrder::Add(bo_again),
        FightOrder::Remove { who: CUR },
        FightOrder::Hide { who: CUR },
        FightOrder::Reveal { who: SNIPER },
        set(BO, Figure::Position, "-3"),
        set(BO, Figure::Initiative, "+3"),
        set(ACE, Figure::Ammo { weapon }, "2"),
        set(BO, Figure::Condition("karma_pool".into()), "4"),
        set(BO, Figure::StatBlock("skills.armed_combat".into()), "5"),
        FightOrder::Damage {
            who: BO,
            damage: "6M Stun".into(),
            resist: true,
        },
    ]
}

fn changes_to_the_table() -> Vec<FightOrder> {
    vec![
        FightOrder::Barrier {
            name: "Wall".into(),
            material: "concrete:reinforced".into(),
        },
        FightOrder::SetRule {
            key: "recoil".into(),
            value: "cumulative".into(),
        },
        FightOrder::SetLight {
            light: "partial".into(),
        },
        FightOrder::SetAir { air: "mist".into() },
        FightOrder::Dice {
            who: Group::Players,
            own: true,
        },
        FightOrder::Ask {
            who: Group::One(BO),
            choices: AskedChoices {
                dice: false,
                ..AskedChoices::ALL
            },
        },
        FightOrder::Note {
            text: "-- the end --".into(),
            secret: true,
        },
    ]
}

/// One of every kind of order but an answer.
pub fn every_gm_order() -> Vec<Order> {
    let turn = [
        FightOrder::Next,
        attack(ACE, CUR, &[("weapon", "SMG"), ("modifier", "-1")]),
        FightOrder::Auto,
        FightOrder::Npcs,
        FightOrder::TakeHeldAction { who: ACE },
        FightOrder::Surprise {
            side: Some("foes".into()),
        },
        FightOrder::End,
        FightOrder::Settle { who: Some(BO) },
        FightOrder::Rest(Rest::Days(2)),
    ];
    let beside_the_fight = [
        Order::Amend {
            options: options(&[("modifier", "2")]),
            afresh: true,
            force: false,
        },
        Order::Cancel,
        Order::Undo,
        Order::Redo,
        Order::Resume { fight: 1 },
        Order::Retire {
            member: MemberId(1),
        },
        Order::HouseRule {
            game: System::Shadowrun,
            key: "recoil".into(),
            value: "cumulative".into(),
            now: true,
        },
    ];
    let in_the_fight = turn
        .into_iter()
        .chain(every_action())
        .chain(changes_to_the_cast())
        .chain(changes_to_the_table());
    in_the_fight.map(forced).chain(beside_the_fight).collect()
}
