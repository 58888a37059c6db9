//! A postfix of the test's own, on loopback. It has no way to send mail on: `guest…@example.org` goes to one folder,
//! and any other domain is deferred.

use std::fs::{self, Permissions};
use std::net::TcpStream;
use std::os::unix::fs::{PermissionsExt, chown};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::eventually;
use super::signals::signal;

/// The user and group `nobody`.
const NOBODY: u32 = 65_534;

const SERVICES: &str = "
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
tlsmgr unix - - n 1000? 1 tlsmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
proxymap unix - - n - - proxymap
error unix - - n - - error
retry unix - - n - - error
virtual unix - n n - - virtual
anvil unix - - n - 1 anvil
postlog unix-dgram n - n - 1 postlogd
";

pub struct Postfix {
    master: Child,
    folder: TempDir,
    port: u16,
}

impl Postfix {
    /// `settings` are further lines of `main.cf`.
    pub fn start(settings: &[&str]) -> Self {
        let (folder, port) = (tempfile::tempdir().expect("a temporary folder"), super::postgres::free_port());
        let (path, root) = (folder.path(), folder.path().display());
        fs::set_permissions(path, Permissions::from_mode(0o755)).expect("the folder can be opened up");
        for name in ["config", "queue", "mail"] {
            fs::create_dir(path.join(name)).expect("a folder");
        }
        chown(path.join("mail"), Some(NOBODY), Some(NOBODY)).expect("postfix must be started by root");
        let main = format!(
            "compatibility_level = 3.6
             queue_directory = {root}/queue
             data_directory = {root}/data
             maillog_file = {root}/log
             maillog_file_prefixes = {root}
             myhostname = relay.example.org
             inet_interfaces = 127.0.0.1
             inet_protocols = ipv4
             mydestination =
             alias_maps =
             default_transport = error
             smtpd_peername_lookup = no
             smtpd_relay_restrictions = defer_unauth_destination
             smtpd_helo_restrictions = reject_non_fqdn_helo_hostname
             smtpd_client_event_limit_exceptions =
             in_flow_delay = 0
             virtual_mailbox_domains = example.org
             virtual_mailbox_base = {root}/mail
             virtual_mailbox_maps = regexp:{root}/config/mailboxes
             virtual_uid_maps = static:{NOBODY}
             virtual_gid_maps = static:{NOBODY}"
        );
        let main: String = main.lines().chain(settings.iter().copied()).flat_map(|line| [line.trim(), "\n"]).collect();
        let services = format!("127.0.0.1:{port} inet n - n - - smtpd{SERVICES}");
        let config = path.join("config");
        for (name, text) in [("main.cf", &*main), ("master.cf", &services), ("mailboxes", "/^guest.*@/ guests/\n")] {
            fs::write(config.join(name), text).expect("the file can be written");
        }
        // This makes the queue's folders.
        let checked = Command::new("postfix").arg("-c").arg(&config).arg("check").output().expect("postfix is needed");
        assert!(checked.status.success(), "{checked:?} {:?}", fs::read_to_string(path.join("log")));
        let mut master = Command::new("/usr/lib/postfix/sbin/master");
        master.arg("-c").arg(&config).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let postfix = Self { master: master.spawn().expect("postfix starts"), folder, port };
        eventually("postfix to listen", || TcpStream::connect(("127.0.0.1", port)).ok());
        postfix
    }

    pub fn url(&self) -> String {
        format!("smtp://127.0.0.1:{}", self.port)
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap_or_default()
    }

    /// Waits until at least this many mails are in the mailbox, and gives them all.
    #[track_caller]
    pub fn delivered(&self, count: usize) -> Vec<String> {
        eventually(&format!("{count} mails to be delivered"), || {
            let files = fs::read_dir(self.folder.path().join("mail/guests/new")).ok()?.flatten();
            let mails: Vec<_> = files.flat_map(|file| fs::read_to_string(file.path())).collect();
            (mails.len() >= count).then_some(mails)
        })
    }
}

impl Drop for Postfix {
    /// The master ends its own children.
    fn drop(&mut self) {
        signal("TERM", &[self.master.id()]);
        let _ = self.master.wait();
        if std::thread::panicking() {
            eprintln!("Postfix's log:\n{}", self.log());
        }
    }
}
