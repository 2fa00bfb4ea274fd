//! One fight of any game, behind `dyn`: all that a front end may ask of it.

mod controls;
mod estimates;
mod lookup;
mod views;

pub use controls::{AttackView, Controls, SceneControls};
pub use estimates::Estimates;
pub use lookup::Lookup;
pub use views::Views;

/// A fight as it stood when it was loaded. It changes nothing, and needs no campaign.
///
/// A method that takes an [`Id`](firefight_rules::Id) and gives no `Result` or `Option` must have
/// one from this session's own people.
///
/// ```
/// use firefight_content::Encounter;
///
/// let session = firefight_campaign::at_rest(&Encounter::sample("example").unwrap())?;
/// let blade = session.find("bla")?;
/// assert_eq!(session.portrait(blade).unwrap().name, "Blade");
/// # Ok::<(), firefight_campaign::Error>(())
/// ```
pub trait Session: Views + Lookup + Controls + Estimates + Send + Sync {}

impl<S: Views + Lookup + Controls + Estimates + Send + Sync> Session for S {}
