fn main() -> std::process::ExitCode {
    soliterm::run()
}
