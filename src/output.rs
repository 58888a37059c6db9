//! Standard output that may be long, and so may outlast its reader.

use std::io::{self, ErrorKind, Write};

/// False once a reader such as `head` has seen enough.
pub fn write(bytes: impl AsRef<[u8]>) -> io::Result<bool> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true),
    }
}
