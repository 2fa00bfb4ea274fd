//! The one way in: each request to whatever answers it.

use firefight_campaign::{
    Audience, Campaign, Command, Completion, EstimateQuery, FileChange, Order, Query, Verb,
};
use firefight_pages::Render;
use firefight_pages::fight::ActionPanel;
use firefight_pages::forecast::ForecastPanel;
use firefight_pages::links::{LinksPage, Site};
use firefight_pages::players::PlayerPage;

use crate::analyse::AnalyseJob;
use crate::changes::Changer;
use crate::drafts::Drafts;
use crate::error::{Error, Failure};
use crate::fight::{GmScreen, LastChoices, person_menu, scene_menu};
use crate::forecast::{Forecast, ForecastJob, Forecasts};
use crate::job::{Job, Work};
use crate::open_campaign::{LiveFight, OpenCampaign};
use crate::reply::{Completions, Done, GmNews, Pulse, Reply};
use crate::request::{Change, Page, PlayerRequest, Request};
use crate::{downloads, prepare, views};

/// One campaign's table.
///
/// ```
/// use firefight_analysis::sim::Watch;
/// use firefight_campaign::Campaign;
/// use firefight_service::{Fields, Reach, Request, Service, Site};
///
/// let site = || Site { origin: "http://127.0.0.1:8417".into(), reach: Reach::ThisComputer };
/// let mut service = Service::new(Campaign::in_memory()?, site);
/// service.handle(Request::sending("/start", &Fields::parse("sample=example&revision=0"))?)?;
///
/// // A host would do this on another thread, or in another worker.
/// while let Some(job) = service.next_forecast() {
///     service.learn(job.run(Watch::never(), drop));
/// }
/// assert!(service.gm_news().forecast.unwrap().contains("Who wins from here"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Service {
    open: OpenCampaign,
    /// It is asked each time, since a computer can move to another network.
    site: Box<dyn Fn() -> Site + Send>,
    last_choices: LastChoices,
    forecasts: Forecasts,
    pulse: Pulse,
    is_lost: bool,
}

pub enum Handled {
    Now(Reply),
    /// The reply is what this job gives.
    Later(Job),
}

impl From<Done> for Handled {
    fn from(done: Done) -> Self {
        Self::Now(Reply::Done(done))
    }
}

impl From<Work> for Handled {
    fn from(work: Work) -> Self {
        Self::Later(Job(work.into()))
    }
}

impl Service {
    pub fn new(campaign: Campaign, site: impl Fn() -> Site + Send + 'static) -> Self {
        let mut service = Self {
            open: OpenCampaign::new(campaign),
            site: Box::new(site),
            last_choices: LastChoices::default(),
            forecasts: Forecasts::default(),
            pulse: Pulse::default(),
            is_lost: false,
        };
        service.notice(FileChange::Same);
        service
    }

    /// For the host's own settings, and for following the campaign's file.
    pub fn campaign(&mut self) -> &mut Campaign {
        &mut self.open.campaign
    }

    /// Catches up with whatever another program has done to the campaign. One that cannot be read
    /// is reported by the pages that this makes ask for it.
    pub fn notice(&mut self, change: FileChange) {
        if change != FileChange::Same {
            self.open.forget();
        }
        let revision = self.open.campaign.revision().ok();
        let version = &mut self.pulse.version;
        let has_gone_back = revision.is_some_and(|revision| revision < version.revision);
        if change == FileChange::Replaced || has_gone_back || revision.is_none() != self.is_lost {
            version.file += 1;
        }
        version.revision = revision.unwrap_or(version.revision);
        self.is_lost = revision.is_none();
    }

    pub fn pulse(&self) -> Pulse {
        self.pulse
    }

    pub fn handle(&mut self, request: Request) -> Result<Handled, Failure> {
        // Someone who types a command is answered in its words.
        let audience = match request {
            Request::Command { .. } => Audience::Terminal,
            _ => Audience::Page,
        };
        self.dispatch(request)
            .map_err(|error| error.told_to(audience))
    }

    fn dispatch(&mut self, request: Request) -> Result<Handled, Error> {
        let open = &self.open;
        Ok(match request {
            Request::Show(page) => Handled::Now(Reply::Markup(self.draw(&page)?)),
            Request::Change {
                change,
                revision,
                then,
            } => {
                let renews_link = matches!(change, Change::RenewLink { .. });
                let done = self.changer(revision).make(change)?;
                self.pulse.links += u64::from(renews_link);
                self.after_change(done, then).into()
            }
            Request::Command {
                line,
                revision,
                then,
            } => self.command(&line, revision, then)?,
            Request::Complete { line } => {
                let Completion { start, words } = open.campaign.complete(&line);
                let before = line[..start].into();
                Handled::Now(Reply::Completions(Completions { before, words }))
            }
            Request::Difficulty { draft, is_one_off } => {
                let turnout = prepare::turnout(is_one_off);
                let encounter = self.reading(|| Drafts(&open.campaign).hosted(draft, turnout))?;
                Work::Difficulty {
                    draft,
                    encounter,
                    is_one_off,
                }
                .into()
            }
            Request::Analyse(fields) => {
                Work::Analysis(self.reading(|| AnalyseJob::gather(open, fields))?).into()
            }
            Request::Download(download) => Handled::Now(Reply::File {
                name: download.file_name(),
                text: self.reading(|| downloads::text_of(open, download))?,
            }),
        })
    }

    /// For several reads that must agree with each other.
    fn reading<T>(&self, read: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        self.open.campaign.snapshot(read)
    }

    fn changer(&mut self, revision: Option<i64>) -> Changer<'_> {
        Changer {
            open: &self.open,
            last_choices: &mut self.last_choices,
            revision,
        }
    }

    fn command(
        &mut self,
        line: &str,
        revision: Option<i64>,
        then: Option<Page>,
    ) -> Result<Handled, Error> {
        let command = match self.open.campaign.parse(Command::split(line)?) {
            Ok(command) => command,
            Err(help) if help.exit_code() == 0 => {
                return Ok(Done::reporting(help.to_string()).into());
            }
            Err(mistake) => {
                return Err(Error::BadCommand {
                    complaint: complaint(&mistake),
                });
            }
        };
        if let Verb::Query(Query::Estimate(mut estimate)) = command.verb {
            if let EstimateQuery::Sim { args, .. } = &mut estimate {
                // The host chooses the threads.
                args.threads = None;
            }
            let session = self.open.required_fight()?.session;
            return Ok(Work::Estimate { estimate, session }.into());
        }
        let done = self.changer(revision).run(&command)?;
        Ok(self.after_change(done, then).into())
    }

    /// The change is made, so a page that then cannot be drawn is only left out.
    fn after_change(&mut self, done: Done, then: Option<Page>) -> Done {
        self.notice(FileChange::Changed);
        let then = then.filter(|_| done.go.is_none());
        Done {
            page: then.and_then(|page| self.draw(&page).ok()),
            ..done
        }
    }

    fn draw(&self, page: &Page) -> Result<String, Error> {
        let view = match page {
            // It may make links, so it is more than a read.
            Page::Links => self.view_of(page)?,
            _ => self.reading(|| self.view_of(page))?,
        };
        Ok(view.render().into_string())
    }

    fn view_of(&self, page: &Page) -> Result<Box<dyn Render>, Error> {
        let open = &self.open;
        let campaign = &open.campaign;
        Ok(match page {
            Page::Fight { attack, log_length } => match open.fight()? {
                Some(fight) => {
                    let forecast = self.forecast_of(&fight);
                    Box::new(self.gm_screen(&fight).page(attack, *log_length, forecast)?)
                }
                None => Box::new(views::home(campaign, true)?),
            },
            Page::Action(attack) => Box::new(match open.fight()? {
                Some(fight) => self.gm_screen(&fight).action(attack)?,
                None => ActionPanel::Empty,
            }),
            Page::PersonMenu { who, identity } => Box::new(person_menu(
                &*open.required_fight()?.session,
                *who,
                *identity,
            )),
            Page::SceneMenu => Box::new(scene_menu(campaign, &*open.required_fight()?.session)?),
            Page::Campaign => Box::new(views::home(campaign, false)?),
            Page::Prepare { draft } => Box::new(prepare::page(campaign, *draft)?),
            Page::StatCards { draft } => Box::new(views::stat_cards(open, *draft)?),
            Page::Rules { game } => Box::new(views::rules(open, *game)?),
            Page::Links => {
                let links = campaign.player_links()?;
                open.forget();
                Box::new(LinksPage {
                    revision: campaign.revision()?,
                    site: (self.site)(),
                    links,
                })
            }
        })
    }

    fn gm_screen<'a>(&'a self, fight: &'a LiveFight) -> GmScreen<'a> {
        GmScreen {
            campaign: &self.open.campaign,
            fight,
            last_choices: &self.last_choices,
        }
    }

    fn forecast_of(&self, fight: &LiveFight) -> ForecastPanel {
        if self.forecasts.is_about(&fight.row) {
            self.forecasts.panel(self.pulse.version)
        } else {
            ForecastPanel::default()
        }
    }

    pub fn gm_news(&self) -> GmNews {
        let version = self.pulse.version;
        let panel = self.forecasts.panel(version);
        GmNews {
            version,
            forecast: panel.is_fresh.then(|| panel.render().into_string()),
        }
    }

    /// The next forecast that is missing: the present one, and then those of the line. A campaign
    /// that cannot be read has none, and is reported by the next page that wants it.
    pub fn next_forecast(&mut self) -> Option<ForecastJob> {
        let job = self.forecasts.next_job(&self.open, self.pulse.version);
        job.ok().flatten()
    }

    /// Takes what a job has found, unless the campaign has moved on since.
    pub fn learn(&mut self, forecast: Forecast) {
        self.pulse.forecasts += u64::from(self.forecasts.learn(forecast, self.pulse.version));
    }

    /// Handles a request by the holder of the link with this token.
    pub fn handle_player(&mut self, token: &str, request: PlayerRequest) -> Result<Reply, Failure> {
        let reply = match request {
            PlayerRequest::Screen => self.player_page(token, |page| Reply::drawn(page)),
            PlayerRequest::Answer { ticket, answer } => {
                self.give_by_link(token, &ticket, &Order::Answer(answer))
            }
        };
        reply.map_err(|error| error.told_to(Audience::Player))
    }

    /// What a link's open page should now hold, unless the link has stopped working.
    pub fn player_news(&self, token: &str) -> Option<String> {
        self.player_page(token, |page| page.main().into_string())
            .ok()
    }

    fn player_page<T>(&self, token: &str, draw: impl FnOnce(PlayerPage) -> T) -> Result<T, Error> {
        let screens = self.open.screens()?;
        let link = screens.link(token).ok_or(Error::DeadLink)?;
        Ok(draw(PlayerPage {
            token,
            name: &link.name,
            view: screens.view.as_ref(),
        }))
    }

    fn give_by_link(&mut self, token: &str, ticket: &str, order: &Order) -> Result<Reply, Error> {
        self.open.screens()?.link(token).ok_or(Error::DeadLink)?;
        self.open.campaign.run_by_link(token, ticket, order)?;
        self.notice(FileChange::Changed);
        // Their screen may not change at once, and must not say why.
        Ok(Reply::Done(Done::saying("Your answer is in.")))
    }
}

/// What clap says of a mistake, without the usage that it adds.
fn complaint(mistake: &impl ToString) -> String {
    let text = mistake.to_string();
    let first_part = text.split("\n\nUsage:").next().unwrap_or(&text);
    first_part.trim_start_matches("error: ").into()
}
