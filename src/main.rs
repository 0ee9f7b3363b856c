#[global_allocator]
static HEAP: sb3_transpile::cli::Heap = sb3_transpile::cli::Heap;

fn main() -> std::process::ExitCode {
    sb3_transpile::cli::main()
}
