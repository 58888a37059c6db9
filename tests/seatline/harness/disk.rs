//! A simulated disk under a database, on Linux. `tests/disk` is the part that runs inside the database's process.

#[path = "../../disk/platter.rs"]
mod platter;

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use tempfile::TempDir;

use super::{Database, Site, eventually};

static SHIM: LazyLock<PathBuf> = LazyLock::new(|| {
    let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join("libdisk.so");
    let mut rustc = Command::new("rustc");
    rustc.args([
        "--edition=2024",
        "--crate-type=cdylib",
        "-O",
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/disk/shim.rs"),
    ]);
    assert!(rustc.arg("-o").arg(&library).status().is_ok_and(|status| status.success()), "the shim cannot be built");
    library
});

pub struct Disk(TempDir);

impl Disk {
    /// What the database holds now counts as synced.
    pub fn under(database: &mut Database) -> Self {
        let disk = Self(tempfile::tempdir().expect("a temporary folder"));
        // PostgreSQL may run as another user.
        fs::set_permissions(disk.platter(), Permissions::from_mode(0o777)).expect("the folder can be opened up");
        let library = disk.platter().join("shim.so");
        fs::copy(&*SHIM, &library).expect("the shim can be copied");
        let environment = [("LD_PRELOAD", library.as_path()), (platter::VARIABLE, disk.platter())];
        let environment = environment.map(|(name, path)| (name, path.display().to_string()));
        let Some(postgres) = &mut database.postgres else {
            database.environment.extend(environment);
            return disk;
        };
        postgres.tool("pg_ctl", &["stop", "--wait"]);
        for (file, copy) in disk.files(&postgres.data_folder()) {
            fs::write(copy, fs::read(file).expect("a file")).expect("its copy");
        }
        postgres.environment.extend(environment);
        postgres.resume();
        disk
    }

    fn platter(&self) -> &Path {
        self.0.path()
    }

    /// Every file below the folder, with where its durable copy is.
    fn files(&self, folder: &Path) -> Vec<(PathBuf, PathBuf)> {
        let below = |item: fs::DirEntry| match item.metadata().expect("a file's metadata") {
            metadata if metadata.is_dir() => self.files(&item.path()),
            metadata => vec![(item.path(), platter::copy_of(self.platter(), &metadata))],
        };
        fs::read_dir(folder).expect("a folder").flatten().flat_map(below).collect()
    }

    fn set(&self, condition: &str) {
        let draft = self.platter().join("draft");
        fs::write(&draft, condition)
            .and_then(|()| fs::rename(draft, self.platter().join(platter::CONDITION)))
            .expect("a file");
    }

    pub fn fill(&self) {
        self.set(platter::FULL);
    }

    pub fn fail_syncs(&self) {
        self.set(platter::FAILING);
    }

    pub fn ignore_syncs(&self) {
        self.set(platter::LYING);
    }

    /// PostgreSQL may have stopped over the trouble, and is then started as its supervisor would.
    pub fn mend(&self, site: &Site) {
        self.set("");
        eventually("the database to work again", || {
            site.database.postgres.iter().for_each(|postgres| postgres.resume_if_stopped());
            (site.guest.get("/readyz").status == 200).then_some(())
        });
    }

    /// Ends the server and its database, and discards whatever was not synced. Only the database is started again.
    pub fn cut_power(&self, site: &mut Site) {
        self.set(platter::OFF);
        site.server.kill();
        // With nobody left to be told, syncs may return, which PostgreSQL needs in order to exit.
        self.set(platter::LYING);
        let postgres = site.database.postgres.as_ref().inspect(|postgres| postgres.crash());
        for (file, copy) in self.files(&postgres.map_or_else(|| site.database.data_folder(), |it| it.data_folder())) {
            fs::write(file, fs::read(&copy).unwrap_or_default()).expect("a file can be put back");
            let _ = fs::remove_dir_all(platter::lost_pages(&copy));
        }
        self.set("");
        postgres.inspect(|postgres| postgres.resume());
    }
}
