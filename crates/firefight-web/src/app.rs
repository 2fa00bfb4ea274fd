//! What every request shares.

use std::net::Ipv4Addr;
use std::sync::Mutex;

use firefight_campaign::{Campaign, Error};
use firefight_service::{Reach, Service, Site};
use tokio::sync::watch;
use tokio::time::Instant;

use crate::jobs::Jobs;
use crate::network;
use crate::pass::Passes;
use crate::shared_service::SharedService;

pub(crate) struct App {
    pub port: u16,
    /// With `--lan`, what lets the GM in.
    pub passes: Option<Passes>,
    pub service: SharedService,
    pub jobs: Jobs,
    /// How many of the GM's pages are open. With none, nobody would see a forecast.
    pub gm_pages: watch::Sender<usize>,
    /// When the GM last changed the campaign.
    pub last_gm_change: Mutex<Instant>,
}

impl App {
    pub fn new(campaign: Campaign, port: u16, lan: bool) -> Result<Self, Error> {
        Ok(Self {
            port,
            passes: lan.then(|| Passes::load(&campaign)).transpose()?,
            service: SharedService::new(Service::new(campaign, move || site(port, lan))),
            jobs: Jobs::default(),
            gm_pages: watch::Sender::new(0),
            last_gm_change: Mutex::new(Instant::now()),
        })
    }
}

fn site(port: u16, lan: bool) -> Site {
    let address = lan
        .then(network::addresses)
        .and_then(|found| found.first().copied());
    let host = address.unwrap_or(Ipv4Addr::LOCALHOST.into());
    Site {
        origin: format!("http://{host}:{port}"),
        reach: match address {
            Some(_) => Reach::Network,
            None if lan => Reach::NoNetwork,
            None => Reach::ThisComputer,
        },
    }
}
