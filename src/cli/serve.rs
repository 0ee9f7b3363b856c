//! `transpile serve`

mod http;
mod site;
mod thrown;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};

use self::site::Site;
use super::flags::{CompileFlags, PageFlags};
use super::report::{render, to_diagnostic};
use super::watch::Watcher;
use super::{Exit, Reporter, input};
use crate::diagnostic::{Code, Diagnostic};
use crate::driver::folder::Host;
use crate::output::Output;

/// Local storage belongs to a port, so cloud variables last only if the port is the same each time.
const USUAL_PORT: u16 = 8360;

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
        return Err(Diagnostic::error(Code::Usage, message).hint(hint).into());
    }
    let mut watcher = Watcher::new([&args.path].into_iter().chain(&args.compile.libraries))?;
    let listener = listen(args.port)?;
    let address = listener.local_addr()?;
    let site = Arc::new(Mutex::new(Site::default()));
    rebuild(&args, &site, reporter);

    let listening = thrown::Listener { path: args.path.clone(), reporter: reporter.clone() };
    http::start(listener, Arc::clone(&site), listening).context("cannot start the server")?;
    writeln!(io::stdout(), "http://{address}/")?;
    reporter.status(format_args!("Watching {}. Press Ctrl+C to stop.", args.path.display()));
    loop {
        watcher.wait();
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
        input::compile(&args.path, &options, Host::Page)
    };
    let Output { files, diagnostics } = reporter
        .while_waiting(format_args!("Building {}", args.path.display()), compile)
        .unwrap_or_else(|error| Output::failed(vec![to_diagnostic(&error)]));
    let is_accepted = reporter.accept(&diagnostics);
    let mut site = site.lock().expect("nothing panics with the site in hand");
    if is_accepted {
        site.publish(files);
        // Those with no place are about the blocks or the media, and stay in the terminal.
        site.warnings = rendered(diagnostics.iter().filter(|it| !it.labels.is_empty()));
        reporter.status(format_args!("Loaded {}", args.path.display()));
    } else {
        site.errors = rendered(diagnostics.iter());
    }
}

fn rendered<'a>(diagnostics: impl Iterator<Item = &'a Diagnostic>) -> String {
    diagnostics.map(render).collect::<Vec<_>>().join("\n\n")
}
