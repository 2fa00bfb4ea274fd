//! The server: a port, a campaign file and some threads around `firefight-service`.

mod app;
mod background;
mod feeds;
mod forecaster;
mod guard;
mod jobs;
mod network;
mod pass;
mod response;
mod routes;
mod shared_service;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use axum::serve::ListenerExt;
use firefight_campaign::Campaign;

use self::app::App;

const USUAL_PORT: u16 = 8417;
const PORTS_TRIED: u16 = 50;
/// Requests take turns at the service, so more threads would only wait.
const REQUEST_THREADS: usize = 2;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("port {port} is in use: give another --port, or none for any free one")]
    PortInUse { port: u16 },
    #[error("cannot listen on port {port}: {cause}")]
    CannotListen { port: u16, cause: io::Error },
    #[error(transparent)]
    Campaign(#[from] firefight_campaign::Error),
}

/// A campaign on a port.
///
/// ```no_run
/// use firefight_web::Server;
///
/// let server = Server::bind("campaign.db".as_ref(), None, false)?;
/// println!("The GM's screen is at {}", server.url());
/// server.run()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Server {
    app: Arc<App>,
    listener: TcpListener,
}

impl Server {
    /// A port that was asked for must be free. With none, it takes the first free one from 8417.
    pub fn bind(campaign: &Path, port: Option<u16>, lan: bool) -> Result<Self, Error> {
        let trouble = |cause: io::Error| {
            let port = port.unwrap_or(USUAL_PORT);
            match cause.kind() {
                io::ErrorKind::AddrInUse => Error::PortInUse { port },
                _ => Error::CannotListen { port, cause },
            }
        };
        let listener = listen(port, lan).map_err(trouble)?;
        let port = listener.local_addr().map_err(trouble)?.port();
        let app = Arc::new(App::new(Campaign::open(campaign, true)?, port, lan)?);
        Ok(Self { app, listener })
    }

    /// The GM's address. With `--lan` it holds the GM's secret.
    pub fn url(&self) -> String {
        let address = format!("http://127.0.0.1:{}/", self.app.port);
        match &self.app.passes {
            Some(passes) => format!("{address}?key={}", passes.secret),
            None => address,
        }
    }

    /// Serves until the process ends. Every command is already on the disk by then.
    pub fn run(self) -> io::Result<()> {
        let Self { app, listener } = self;
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(REQUEST_THREADS)
            .build()?;
        runtime.block_on(async {
            tokio::spawn(app.service.clone().follow_file());
            tokio::spawn(forecaster::keep_fresh(
                app.service.clone(),
                app.gm_pages.subscribe(),
            ));
            let listener = tokio::net::TcpListener::from_std(listener)?
                .tap_io(|stream| drop(stream.set_nodelay(true)));
            let router = routes::router(app).into_make_service_with_connect_info::<SocketAddr>();
            axum::serve(listener, router).await
        })
    }
}

fn listen(port: Option<u16>, lan: bool) -> io::Result<TcpListener> {
    let host = if lan {
        Ipv4Addr::UNSPECIFIED
    } else {
        Ipv4Addr::LOCALHOST
    };
    match port {
        Some(port) => network::listen(host, port),
        None => (USUAL_PORT..USUAL_PORT + PORTS_TRIED)
            .find_map(|port| network::listen(host, port).ok())
            .map_or_else(|| network::listen(host, 0), Ok),
    }
}
