//! A throwaway certificate authority, and a PostgreSQL that it vouches for.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::Postgres;

pub struct Authority(TempDir);

impl Authority {
    pub fn new() -> Self {
        let authority = Self(tempfile::tempdir().expect("a temporary folder"));
        authority.certify("-subj /CN=authority -keyout ca.key -out ca.crt");
        authority
    }

    pub fn root_file(&self) -> String {
        self.0.path().join("ca.crt").display().to_string()
    }

    /// Makes a key and a certificate for `localhost` alone, and gives their files.
    pub fn certify_localhost(&self) -> [PathBuf; 2] {
        self.certify(
            "-subj /CN=localhost -keyout server.key -out server.crt -CA ca.crt -CAkey ca.key \
             -addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:FALSE",
        );
        ["server.key", "server.crt"].map(|name| self.0.path().join(name))
    }

    /// Has a secured server want a certificate from `app` in place of a password, and gives its key and itself.
    pub fn ask_for_certificate(&self, postgres: &Postgres) -> [PathBuf; 2] {
        self.certify("-subj /CN=app -keyout app.key -out app.crt -CA ca.crt -CAkey ca.key -addext basicConstraints=critical,CA:FALSE");
        let folder = postgres.data_folder();
        fs::write(folder.join("root.crt"), fs::read(self.root_file()).expect("the root"))
            .expect("the root can be copied");
        fs::write(
            folder.join("pg_hba.conf"),
            "hostssl app app 127.0.0.1/32 cert\nhost all seatline 127.0.0.1/32 trust\n",
        )
        .expect("the rules can be written");
        postgres.configure("ssl_ca_file = 'root.crt'");
        postgres.crash();
        postgres.resume();
        ["app.key", "app.crt"].map(|name| self.0.path().join(name))
    }

    /// Restarts the server with such a certificate, and a user `app` who needs TLS and the password.
    pub fn secure(&self, postgres: &Postgres, password: &str) {
        self.certify_localhost();
        let folder = postgres.data_folder();
        let owner = folder.metadata().expect("the folder's owner");
        for name in ["server.key", "server.crt"] {
            fs::copy(self.0.path().join(name), folder.join(name)).expect("the file can be copied");
            chown(folder.join(name), Some(owner.uid()), Some(owner.gid())).expect("the file can be given away");
        }
        postgres.sql(&format!("CREATE ROLE app LOGIN PASSWORD '{password}'"));
        postgres.sql("CREATE DATABASE app OWNER app");
        let rules = "hostssl app app 127.0.0.1/32 scram-sha-256\nhost all seatline 127.0.0.1/32 trust\n";
        fs::write(folder.join("pg_hba.conf"), rules).expect("the rules can be written");
        postgres.configure("ssl = on");
        postgres.crash();
        postgres.resume();
    }

    fn certify(&self, arguments: &str) {
        let new_key = "req -x509 -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1";
        let mut command = Command::new("openssl");
        command.args(new_key.split_whitespace()).args(arguments.split_whitespace()).current_dir(self.0.path());
        let output = command.output().expect("openssl is needed");
        assert!(output.status.success(), "openssl failed: {}", String::from_utf8_lossy(&output.stderr));
    }
}
