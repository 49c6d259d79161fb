fn main() -> std::process::ExitCode {
    twistlab::run(std::env::args_os()).into()
}
