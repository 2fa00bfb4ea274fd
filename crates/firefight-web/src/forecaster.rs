//! Runs the service's forecasts after every action, while a GM's page is open to see them.

use firefight_service::{ForecastJob, Service};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};

use crate::background::Background;
use crate::shared_service::SharedService;

pub(crate) async fn keep_fresh(service: SharedService, mut gm_pages: watch::Receiver<usize>) {
    let threads = Background::default();
    let mut pulses = service.pulses();
    while gm_pages.wait_for(|&open| open > 0).await.is_ok() {
        let version = pulses.borrow().version;
        let work_then_rest = async {
            work_out(&service, &threads).await;
            std::future::pending::<()>().await;
        };
        // Whichever comes first drops the work, which stops it.
        tokio::select! {
            _ = pulses.wait_for(|pulse| pulse.version != version) => {}
            _ = gm_pages.wait_for(|&open| open == 0) => {}
            () = work_then_rest => {}
        }
    }
}

/// Runs every forecast that is missing, or as many as there is time for.
async fn work_out(service: &SharedService, threads: &Background) {
    let deadline = Instant::now() + ForecastJob::TIME_ALLOWED;
    while let Some(job) = service.with(Service::next_forecast).await.flatten() {
        if !run(job, service, threads, deadline).await {
            return;
        }
    }
}

/// Tells whether the job came to its end in time.
async fn run(
    job: ForecastJob,
    service: &SharedService,
    threads: &Background,
    deadline: Instant,
) -> bool {
    // A background thread never takes the service's lock, or a click could wait on it.
    let (sender, mut forecasts) = mpsc::unbounded_channel();
    let running = threads.spawn(move |watch| {
        let last = job.run(watch, |early| drop(sender.send(early)));
        drop(sender.send(last));
    });
    let mut has_reported = false;
    loop {
        tokio::select! {
            forecast = forecasts.recv() => {
                let Some(forecast) = forecast else {
                    return has_reported && !running.is_stopped();
                };
                service.with(|service| service.learn(forecast)).await;
                has_reported = true;
            }
            () = sleep_until(deadline), if !running.is_stopped() => running.stop(),
        }
    }
}
