//! The one place where this crate turns a game's name into its type, and all that goes through it.
//!
//! Generic code is compiled by the crate that names its types, at that crate's level of
//! optimisation. Coming through here, the simulation is compiled once, in this crate, which release
//! builds optimise.

use std::any::Any;
use std::marker::PhantomData;

use firefight_content::{Encounter, Playable, System, with_game};
use firefight_rules::{Fight, Line};

use crate::compare::{self, Comparison, Variant};
use crate::declared::PlainTest;
use crate::sim::Watch;
use crate::subject::DOWN;
use crate::{Analysis, Axis, Error, Grid, Subject};

trait AnyGame: Sync {
    fn open(&self, encounter: &Encounter) -> Result<Box<dyn Analysis>, Error>;
    fn adopt<'a>(&self, fight: &'a dyn Any) -> Option<&'a dyn Analysis>;
    fn plain_test(&self, test: PlainTest) -> Result<Vec<Line>, Error>;
    fn sweep(
        &self,
        encounter: &Encounter,
        subject: &Subject,
        axes: &[Axis],
        most_cells: Option<usize>,
        watch: &Watch,
    ) -> Result<Grid, Error>;
    fn compare_each(
        &self,
        baseline: &Encounter,
        variants: &[Variant],
        subject: &Subject,
        watch: &Watch,
    ) -> Result<Vec<Comparison>, Error>;
}

// Inlined into another crate, it would have that crate compile every method again.
#[inline(never)]
fn game(system: System) -> &'static dyn AnyGame {
    with_game!(system, G => &Typed::<G>(PhantomData))
}

struct Typed<G>(PhantomData<G>);

impl<G: Playable> AnyGame for Typed<G> {
    fn open(&self, encounter: &Encounter) -> Result<Box<dyn Analysis>, Error> {
        Ok(Box::new(encounter.fight::<G>()?))
    }

    fn adopt<'a>(&self, fight: &'a dyn Any) -> Option<&'a dyn Analysis> {
        Some(fight.downcast_ref::<Fight<G>>()?)
    }

    fn plain_test(&self, test: PlainTest) -> Result<Vec<Line>, Error> {
        test.roll_in::<G>()
    }

    fn sweep(
        &self,
        encounter: &Encounter,
        subject: &Subject,
        axes: &[Axis],
        most_cells: Option<usize>,
        watch: &Watch,
    ) -> Result<Grid, Error> {
        crate::sweep::run::<G>(encounter, subject, axes, most_cells, watch)
    }

    fn compare_each(
        &self,
        baseline: &Encounter,
        variants: &[Variant],
        subject: &Subject,
        watch: &Watch,
    ) -> Result<Vec<Comparison>, Error> {
        compare::compare_each::<G>(baseline, variants, subject, watch)
    }
}

/// An encounter's fight, as it would start.
pub fn open(encounter: &Encounter) -> Result<Box<dyn Analysis>, Error> {
    game(encounter.system).open(encounter)
}

/// A fight whose game is known, such as a live one. Use this, and not a cast to `dyn Analysis`.
pub fn of<G: Playable>(fight: &Fight<G>) -> &dyn Analysis {
    let adopted = game(G::SYSTEM).adopt(fight);
    adopted.expect("a game's `System` leads back to its type")
}

/// The working of a test outside any fight.
pub fn plain_test(system: System, test: PlainTest) -> Result<Vec<Line>, Error> {
    game(system).plain_test(test)
}

/// If `watch` stops it, the cells that were not finished are empty.
///
/// ```
/// use firefight_analysis::sim::Watch;
/// use firefight_analysis::{Subject, sweep};
/// use firefight_content::Encounter;
///
/// let example = Encounter::sample("example").unwrap();
/// let attack = Subject::Attack {
///     attacker: "Blade".into(),
///     target: "Ganger".into(),
///     options: Default::default(),
/// };
/// let armor = vec!["target.armor.ballistic=0,8".parse()?];
/// let grid = sweep(&example, &attack, armor, None, Watch::never())?;
/// let down = grid.columns.iter().position(|column| column.name == "down").unwrap();
/// assert!(grid.rows[0][down] > grid.rows[1][down]);
/// # Ok::<(), firefight_analysis::Error>(())
/// ```
pub fn sweep(
    encounter: &Encounter,
    subject: &Subject,
    axes: Vec<Axis>,
    most_cells: Option<usize>,
    watch: &Watch,
) -> Result<Grid, Error> {
    game(encounter.system).sweep(encounter, subject, &axes, most_cells, watch)
}

/// `name` is what to call the rules of `after`. If `watch` stops it, it covers the pairs of fights
/// that were finished.
pub fn compare(
    before: &Encounter,
    after: &Encounter,
    name: &str,
    subject: &Subject,
    watch: &Watch,
) -> Result<Comparison, Error> {
    let variant = Variant {
        name: name.into(),
        encounter: after.clone(),
    };
    let mut each = game(before.system).compare_each(before, &[variant], subject, watch)?;
    Ok(each.remove(0))
}

/// Each ruling set each other way in turn, with the one that matters most first.
pub fn flip_rulings(
    encounter: &Encounter,
    subject: &Subject,
    watch: &Watch,
) -> Result<Vec<Comparison>, Error> {
    let flips = compare::flips(encounter, &encounter.rulebook()?)?;
    let each = game(encounter.system).compare_each(encounter, &flips, subject, watch)?;
    Ok(compare::ranked(each))
}

impl Subject {
    /// The names of what a sweep of it would measure. There are none if the encounter is at fault.
    pub fn measures(&self, encounter: &Encounter) -> Vec<String> {
        let measures = open(encounter).map(|fight| fight.measures(self));
        let measures = measures.unwrap_or_default().into_iter();
        measures.map(|measure| measure.name).collect()
    }

    /// The measure that a chart takes when none is named.
    pub fn usual_measure(&self, encounter: &Encounter) -> Option<String> {
        let column = match self {
            Self::Attack { .. } => DOWN,
            Self::Fight(_) => 0,
        };
        self.measures(encounter).into_iter().nth(column)
    }
}
