//! Gives the site to browsers on this machine.

use std::convert::Infallible;
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response};
use hyper_util::rt::TokioIo;

use super::site::{Reply, Site};
use super::thrown::{self, Listener};

/// Accepting fails when the process has run out of files, until some connections have closed.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(50);

/// Answers any number of connections on one thread, for as long as the command runs.
pub fn start(listener: TcpListener, site: Arc<Mutex<Site>>, thrown: Listener) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    thread::Builder::new()
        .spawn(move || runtime.block_on(accept(listener, site, Arc::new(thrown))))
        .map(drop)
}

async fn accept(listener: tokio::net::TcpListener, site: Arc<Mutex<Site>>, thrown: Arc<Listener>) {
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            thread::sleep(PAUSE_AFTER_FAILURE);
            tokio::task::yield_now().await;
            continue;
        };
        let shared = (Arc::clone(&site), Arc::clone(&thrown));
        let service = service_fn(move |request| {
            let (site, thrown) = shared.clone();
            async move { Ok::<_, Infallible>(answer(request, &site, &thrown).await) }
        });
        // A page that reloads drops its connections, so their errors are of no interest.
        let mut settings = http1::Builder::new();
        tokio::spawn(settings.half_close(true).serve_connection(TokioIo::new(stream), service));
    }
}

async fn answer(
    request: Request<Incoming>,
    site: &Mutex<Site>,
    thrown: &Listener,
) -> Response<Full<Bytes>> {
    let header = |name| request.headers().get(name).and_then(|value| value.to_str().ok());
    let locked = || site.lock().expect("nothing panics with the site in hand");
    // Any site can post to this machine, but its browser says which site it is.
    let is_own_page = header("Origin").and_then(|it| it.strip_prefix("http://")) == header("Host");
    let reply = if !header("Host").is_some_and(is_loopback) {
        Reply::text(403, "This server answers only as localhost.")
    } else if request.method() == Method::POST
        && request.uri().path() == thrown::PATH
        && is_own_page
    {
        let body = Limited::new(request.into_body(), thrown::MOST_BYTES).collect().await.ok();
        match body.and_then(|body| serde_json::from_slice(&body.to_bytes()).ok()) {
            Some(exception) => Reply::text(200, &thrown.hear(exception, &locked())),
            None => Reply::text(400, "This is no report of an exception."),
        }
    } else if !matches!(*request.method(), Method::GET | Method::HEAD) {
        Reply::text(405, "This server only gives files.")
    } else {
        locked().get(request.uri().path())
    };
    Response::builder()
        .status(reply.status)
        .header("Content-Type", reply.kind)
        .header("Cache-Control", "no-store")
        .header("Cross-Origin-Resource-Policy", "same-origin")
        .header("X-Content-Type-Options", "nosniff")
        .body(Full::new(Bytes::from_owner(reply.body)))
        .expect("the status and the headers are valid")
}

/// Any site can point its own name at 127.0.0.1, and would then be allowed to read the project.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').map_or(host, |(name, _port)| name);
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}

#[cfg(test)]
mod tests {
    use super::is_loopback;

    #[test]
    fn only_loopback_names_are_answered() {
        assert!(["127.0.0.1:8360", "localhost:1", "LOCALHOST"].into_iter().all(is_loopback));
        assert!(!["", "example.test:8360", "localhost.example.test"].into_iter().any(is_loopback));
    }
}
