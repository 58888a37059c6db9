//! A throwaway PgBouncer in transaction mode, in front of a test's PostgreSQL.

use std::fs;
use std::net::TcpStream;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::postgres::free_port;
use super::{Postgres, eventually};

pub struct PgBouncer {
    child: Child,
    port: u16,
}

impl PgBouncer {
    /// It has few connections to share out and wipes each after every transaction, so no session state can last.
    pub fn before(postgres: &Postgres) -> Self {
        let (folder, port) = (postgres.data_folder(), free_port());
        let settings = format!(
            "[databases]\npostgres = host=127.0.0.1 port={} user=seatline\n\
             [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n\
             pool_mode = transaction\ndefault_pool_size = 4\nserver_round_robin = 1\nserver_reset_query_always = 1\n",
            postgres.port
        );
        fs::write(folder.join("pgbouncer.ini"), settings).expect("the settings can be written");
        let owner = folder.metadata().expect("the folder's owner");
        // Debian keeps it off the PATH of most users.
        let program = Some("/usr/sbin/pgbouncer").filter(|path| Path::new(path).exists()).unwrap_or("pgbouncer");
        let mut command = Command::new(program);
        command.args(["--quiet", "pgbouncer.ini"]).current_dir(folder).uid(owner.uid()).gid(owner.gid());
        let mut bouncer = Self { child: command.stdin(Stdio::null()).spawn().expect("pgbouncer is needed"), port };
        eventually("PgBouncer to listen", || {
            assert!(matches!(bouncer.child.try_wait(), Ok(None)), "PgBouncer did not start");
            TcpStream::connect(("127.0.0.1", port)).ok()
        });
        bouncer
    }

    pub fn url(&self) -> String {
        format!("postgres://seatline@127.0.0.1:{}/postgres", self.port)
    }
}

impl Drop for PgBouncer {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
