//! The worker for `--engine embedded`: QuickJS on the native runtime. QuickJS by itself has no files
//! and no network, and `native` lists all that is added.

use std::cell::{Cell, LazyCell, RefCell};
use std::io::{self, BufRead, Write};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, SystemTime};

use anyhow::Context as _;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rquickjs::function::{IntoJsFunc, Opt, ParamRequirement, Params};
use rquickjs::{
    CatchResultExt, CaughtError, Coerced, Context, Ctx, Function, IntoJs, Module, Object, Result,
    Runtime, TypedArray, Value,
};
use serde_json::json;

use super::allocator::Budget;
use super::modules::Folder;
use super::records::SEPARATOR;
use crate::cli::{Exit, input};
use crate::runtime::abi::Export;
use crate::runtime::{self, Core};

const WORKER: &str = "./runtime/headless/embedded-worker.js";
/// The most that rquickjs lets QuickJS check.
const STACK_BYTES: usize = 16 << 20;
/// More than any export takes.
const MOST_ARGUMENTS: usize = 12;

#[derive(clap::Args)]
pub struct WorkerArgs {
    megabytes: usize,
    folder: PathBuf,
    job: PathBuf,
}

/// The part of a job that the engine itself reads.
#[derive(serde::Deserialize)]
struct Timed {
    deadline: Option<u64>,
}

pub fn work(args: WorkerArgs) -> anyhow::Result<Exit> {
    // rquickjs would turn a panic of the runtime into an exception, and carry on.
    std::panic::set_hook(Box::new(|panic| {
        eprintln!("{panic}");
        std::process::exit(Exit::Failed as i32)
    }));
    let folder = Folder { root: args.folder.canonicalize()? };
    let shapes = input::read(&folder.file("shapes.bin").context("the folder has no shapes.bin")?)?;
    let job = input::read(&args.job)?;
    let runtime = Runtime::new_with_alloc(Budget { bytes_left: args.megabytes << 20 })?;
    runtime.set_max_stack_size(STACK_BYTES);
    let was_interrupted = interrupt_at(&runtime, serde_json::from_slice::<Timed>(&job)?.deadline);
    runtime.set_loader(folder.clone(), folder);
    Context::full(&runtime)?.with(|ctx| {
        // QuickJS lets no script catch its internal errors, such as a text that is too long.
        if let Err(error) = run(&ctx, job, &shapes).catch(&ctx) {
            let exception = match &error {
                CaughtError::Exception(exception) => Some(exception),
                _ => None,
            };
            if was_interrupted.get() {
                // The runtime of an older folder cannot say where it was.
                let record = late_record(&ctx, exception.and_then(|it| it.stack()));
                send("late".into(), record.unwrap_or_else(|_| "{}".into()))?;
            } else {
                let message =
                    exception.and_then(|it| it.message()).unwrap_or_else(|| error.to_string());
                send("error".into(), json!({ "message": message }).to_string())?;
            }
        }
        // Taking the heap apart would only cost time.
        std::process::exit(0)
    })
}

/// Makes QuickJS throw once, when the deadline has passed. The flag tells whether it has.
fn interrupt_at(runtime: &Runtime, deadline: Option<u64>) -> Rc<Cell<bool>> {
    let was_interrupted = Rc::new(Cell::new(false));
    if let Some(deadline) = deadline.map(|ms| SystemTime::UNIX_EPOCH + Duration::from_millis(ms)) {
        let flag = Rc::clone(&was_interrupted);
        let is_due = move || SystemTime::now() >= deadline && !flag.replace(true);
        runtime.set_interrupt_handler(Some(Box::new(is_due)));
    }
    was_interrupted
}

fn late_record(ctx: &Ctx, stack: Option<String>) -> Result<String> {
    let late: Object = Module::import(ctx, WORKER)?.finish()?;
    late.get::<_, Function>("lateRecord")?.call((stack,))
}

fn run(ctx: &Ctx, job: Vec<u8>, shapes: &[u8]) -> Result<()> {
    install_maths(ctx)?;
    let worker: Object = Module::import(ctx, WORKER)?.finish()?;
    let start: Function = worker.get("start")?;
    let turn: Function = start.call((ctx.json_parse(job)?, native(ctx, shapes)?))?;
    loop {
        if let Err(failure) = ctx.drain_jobs() {
            return Err(ctx.throw(failure.into_value(ctx)?));
        }
        if !turn.call::<_, bool>(())? {
            return Ok(());
        }
    }
}

fn install_maths(ctx: &Ctx) -> Result<()> {
    let math: Object = ctx.globals().get("Math")?;
    let or_nan = |Opt(number): Opt<Coerced<f64>>| number.map_or(f64::NAN, |number| number.0);
    crate::maths::FUNCTIONS.iter().try_for_each(|&(name, function)| {
        math.set(name, Function::new(ctx.clone(), move |x, y| function([or_nan(x), or_nan(y)]))?)
    })
}

fn send(kind: String, json: String) -> Result<()> {
    Ok(io::stdout().write_all(format!("{SEPARATOR}{kind} {json}\n").as_bytes())?)
}

/// The `Native` of runtime-js/headless/embedded-worker.js.
fn native<'js>(ctx: &Ctx<'js>, shapes: &[u8]) -> Result<Object<'js>> {
    let to_base64 = |array: TypedArray<'js, u8>| BASE64_STANDARD.encode(bytes_of(&array));
    let sleep = |ms: f64| std::thread::sleep(milliseconds(ms));
    let lines = LazyCell::new(read_lines);
    let wait_for_line = move |ctx: Ctx<'js>, ms: f64| match lines.recv_timeout(milliseconds(ms)) {
        Ok(line) => line.into_js(&ctx),
        Err(RecvTimeoutError::Disconnected) => false.into_js(&ctx),
        Err(RecvTimeoutError::Timeout) => Ok(Value::new_undefined(ctx)),
    };

    let native = Object::new(ctx.clone())?;
    // The runtime of release 0.1.0 takes the one core, and later ones make their own.
    native.set("core", core(ctx)?)?;
    native.set("newCore", Function::new(ctx.clone(), |ctx: Ctx<'js>| core(&ctx))?)?;
    native.set("shapes", TypedArray::<u8>::new_copy(ctx.clone(), shapes)?)?;
    native.set("send", Function::new(ctx.clone(), send)?)?;
    native.set("toBase64", Function::new(ctx.clone(), to_base64)?)?;
    native.set("sleep", Function::new(ctx.clone(), sleep)?)?;
    native.set("waitForLine", Function::new(ctx.clone(), wait_for_line)?)?;
    Ok(native)
}

/// The `Core` of runtime-js/core.js.
fn core<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let state = Rc::new(RefCell::new(Core::default()));
    let core = Object::new(ctx.clone())?;
    for export in runtime::exports() {
        let binding = Binding { export, state: Rc::clone(&state) };
        core.set(export.name, Function::new(ctx.clone(), binding)?)?;
    }
    let sender = Rc::clone(&state);
    let send = move |array: TypedArray<'js, u8>| sender.borrow_mut().mailbox = bytes_of(&array);
    let receive = move |ctx: Ctx<'js>| TypedArray::<u8>::new_copy(ctx, &state.borrow().mailbox);
    core.set("send", Function::new(ctx.clone(), send)?)?;
    core.set("receive", Function::new(ctx.clone(), receive)?)?;
    Ok(core)
}

/// An export as a function. Each move and each turn of a thread is a call, so none allocates.
struct Binding {
    export: &'static Export,
    state: Rc<RefCell<Core>>,
}

impl<'js> IntoJsFunc<'js, ()> for Binding {
    fn param_requirements() -> ParamRequirement {
        ParamRequirement::any()
    }

    fn call<'a>(&self, params: Params<'a, 'js>) -> Result<Value<'js>> {
        let mut numbers = [0.0; MOST_ARGUMENTS];
        let arguments = (0..).map_while(|index| params.arg(index));
        for (number, argument) in numbers.iter_mut().zip(arguments) {
            *number = argument.get::<Coerced<f64>>()?.0;
        }
        let result = (self.export.call)(&mut self.state.borrow_mut(), &numbers);
        Ok(number(params.ctx().clone(), result))
    }
}

/// An integer where it can be one, which QuickJS indexes faster with. Minus zero stays as it is.
fn number(ctx: Ctx, number: f64) -> Value {
    let whole = number as i32;
    let is_whole = f64::from(whole).to_bits() == number.to_bits();
    if is_whole { Value::new_int(ctx, whole) } else { Value::new_float(ctx, number) }
}

fn bytes_of(array: &TypedArray<u8>) -> Vec<u8> {
    // SAFETY: The bytes are copied before any JavaScript can run.
    unsafe { array.as_bytes() }.unwrap_or_default().to_vec()
}

fn milliseconds(ms: f64) -> Duration {
    Duration::try_from_secs_f64(ms / 1000.0).unwrap_or(Duration::MAX)
}

/// Reads on a thread of its own, so that other scripts go on while a question waits.
fn read_lines() -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        io::stdin().lock().split(b'\n').map_while(io::Result::ok).try_for_each(|line| {
            sender.send(String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(&line)).into())
        })
    });
    lines
}
