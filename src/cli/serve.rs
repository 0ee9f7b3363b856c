//! `transpile serve`

mod site;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result, anyhow};
use tiny_http::{Header, Method, Request, Response, Server};

use self::site::{Reply, Site};
use super::flags::{CompileFlags, PageFlags};
use super::report::{render, to_diagnostic};
use super::watch::Watcher;
use super::{Exit, Reporter, input};
use crate::diagnostic::Diagnostic;
use crate::output::Output;

/// Local storage belongs to a port, so cloud variables last only if the port is the same each time.
const USUAL_PORT: u16 = 8360;
/// As many as a browser opens connections.
const WORKERS: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    /// A project, or a built folder
    path: PathBuf,
    /// The port on 127.0.0.1, or 0 for any that is free [default: 8360, or any if that is taken]
    #[arg(long, short)]
    port: Option<u16>,
    #[command(flatten)]
    compile: CompileFlags,
    #[command(flatten)]
    page: PageFlags,
}

pub fn run(args: Args, reporter: &Reporter) -> Result<Exit> {
    let has_flags = args.compile != CompileFlags::default() || args.page != PageFlags::default();
    if has_flags && input::is_built(&args.path) {
        let message = "a built folder is served as it is, so these flags can do nothing";
        let hint = "Give them when building the folder, or serve the project itself.";
        return Err(Diagnostic::error("Usage", message).hint(hint).into());
    }
    let watcher = Watcher::new([&args.path].into_iter().chain(&args.compile.libraries))?;
    let listener = listen(args.port)?;
    let address = listener.local_addr()?;
    let server = Arc::new(Server::from_listener(listener, None).map_err(|error| anyhow!(error))?);
    let site = Arc::new(Mutex::new(Site::default()));
    rebuild(&args, &site, reporter);

    for _ in 0..WORKERS {
        let (server, site) = (server.clone(), site.clone());
        thread::spawn(move || server.incoming_requests().for_each(|asked| answer(asked, &site)));
    }
    writeln!(io::stdout(), "http://{address}/")?;
    reporter.status(format_args!("Watching {}. Press Ctrl+C to stop.", args.path.display()));
    loop {
        watcher.wait()?;
        rebuild(&args, &site, reporter);
    }
}

fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}"))
    };
    port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)
}

/// A build that fails leaves the last good one in place.
fn rebuild(args: &Args, site: &Mutex<Site>, reporter: &Reporter) {
    let compile = || {
        let options = args.page.apply(args.compile.options()?, &input::name(&args.path));
        input::compile(&args.path, &options)
    };
    let Output { files, diagnostics } = reporter
        .while_waiting(format_args!("Building {}", args.path.display()), compile)
        .unwrap_or_else(|error| Output::failed(vec![to_diagnostic(&error)]));
    let is_accepted = reporter.accept(&diagnostics);
    let mut site = site.lock().expect("nothing panics with the site in hand");
    if is_accepted {
        site.publish(files);
        reporter.status(format_args!("Loaded {}", args.path.display()));
    } else {
        site.errors = diagnostics.iter().map(render).collect::<Vec<_>>().join("\n\n");
    }
}

fn answer(request: Request, site: &Mutex<Site>) {
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    let reply = if !host.is_some_and(|host| is_loopback(host.value.as_str())) {
        Reply::refusal(403, "This server answers only as localhost.")
    } else if !matches!(request.method(), Method::Get | Method::Head) {
        Reply::refusal(405, "This server only gives files.")
    } else {
        site.lock().expect("nothing panics with the site in hand").get(request.url())
    };
    let headers = [
        ("Content-Type", reply.kind),
        ("Cache-Control", "no-store"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"),
    ];
    let headers = headers.iter().flat_map(|&(name, value)| Header::from_bytes(name, value));
    let length = Some(reply.body.len());
    let response =
        Response::new(reply.status.into(), headers.collect(), &*reply.body, length, None);
    // A page that reloads drops its requests.
    let _ = request.respond(response);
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
