//! The `seatline` command.

/// A batch copies and frees many nodes of the list's trees, which fragments the system allocator and slows it.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    seatline::main()
}
