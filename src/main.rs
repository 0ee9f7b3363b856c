fn main() -> std::process::ExitCode {
    sb3_transpile::cli::main()
}
