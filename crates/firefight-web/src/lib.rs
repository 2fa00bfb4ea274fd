//! The table in the browser. Pages are drawn here in Rust, and a little script keeps them live.

mod app;
mod drafts;
mod fields;
mod forecast;
mod guard;
mod live;
mod network;
mod pages;
mod pass;
mod routes;
mod work;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use firefight_campaign::Error;

use self::app::App;

const USUAL_PORT: u16 = 8417;
const PORTS_TRIED: u16 = 50;

pub struct Server {
    app: Arc<App>,
    listener: TcpListener,
}

impl Server {
    /// A port that was asked for must be free. With none, the first free one from the usual is taken.
    pub fn bind(campaign: &Path, port: Option<u16>, lan: bool) -> Result<Self, Error> {
        let host = if lan {
            Ipv4Addr::UNSPECIFIED
        } else {
            Ipv4Addr::LOCALHOST
        };
        let listener = match port {
            Some(port) => network::listen(host, port),
            None => (USUAL_PORT..USUAL_PORT + PORTS_TRIED)
                .find_map(|port| network::listen(host, port).ok())
                .map_or_else(|| network::listen(host, 0), Ok),
        };
        let trouble = |why: io::Error| match why.kind() {
            io::ErrorKind::AddrInUse => machine_fault(format!(
                "port {} is in use: give another --port, or none for any free one",
                port.unwrap_or(0)
            )),
            _ => machine_fault(format!(
                "cannot listen on port {}: {why}",
                port.unwrap_or(USUAL_PORT)
            )),
        };
        let listener = listener.map_err(trouble)?;
        let app = App::new(
            campaign,
            listener.local_addr().map_err(trouble)?.port(),
            lan,
        )?;
        Ok(Self {
            app: Arc::new(app),
            listener,
        })
    }

    /// The GM's address. With `--lan` it holds the GM's secret.
    pub fn url(&self) -> String {
        let key = self
            .app
            .passes
            .as_ref()
            .map_or(String::new(), |passes| format!("?key={}", passes.secret));
        format!("http://127.0.0.1:{}/{key}", self.app.port)
    }

    /// Serves until the process ends. Every command is already on the disk by then.
    pub fn run(self) -> io::Result<()> {
        live::follow_file(Arc::clone(&self.app));
        live::supervise_forecasts(Arc::clone(&self.app));
        forecast::keep_fresh(Arc::clone(&self.app));
        self.listener.set_nonblocking(true)?;
        // Each thread costs memory, and a table has few people. Slow work never takes the table's four.
        let threads = 4 + work::Job::KINDS;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(threads)
            .build()?;
        runtime.block_on(async {
            let listener = axum::serve::ListenerExt::tap_io(
                tokio::net::TcpListener::from_std(self.listener)?,
                |stream| drop(stream.set_nodelay(true)),
            );
            axum::serve(
                listener,
                routes::router(self.app).into_make_service_with_connect_info::<SocketAddr>(),
            )
            .await
        })
    }
}

fn machine_fault(why: String) -> Error {
    firefight_campaign::FileFault::CannotCreate { why }.into()
}
