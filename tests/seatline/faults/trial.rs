//! A site with three lists and a mail server, the load on it, and the audit.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use super::clerk::{Clerk, Heard, POOLS};
use crate::harness::{Database, Ending, Fields, List, MailServer, Site, eventually};

const CLERKS: usize = 8;

pub struct Trial {
    pub site: Site,
    pub smtp: MailServer,
    flags: Vec<String>,
    lists: [List; 3],
    clerks: Vec<Clerk>,
    load: Load,
    dice: fastrand::Rng,
}

#[derive(Default)]
pub struct Load {
    answers: AtomicUsize,
    doubts: AtomicUsize,
    is_over: AtomicBool,
}

impl Load {
    fn run(&self, clerk: &mut Clerk) {
        while !self.is_over.load(Ordering::SeqCst) {
            let heard = clerk.work();
            let count = if matches!(heard, Heard::Answer) { &self.answers } else { &self.doubts };
            count.fetch_add(1, Ordering::SeqCst);
            match heard {
                Heard::Answer => {}
                Heard::Doubt => thread::sleep(Duration::from_millis(50)),
                Heard::Nothing => return,
            }
        }
    }

    #[track_caller]
    pub fn sees_answers(&self, more: usize) {
        rises("writes to be answered", &self.answers, more);
    }

    #[track_caller]
    pub fn sees_doubts(&self, more: usize) {
        rises("writes to fail", &self.doubts, more);
    }
}

#[track_caller]
fn rises(what: &str, count: &AtomicUsize, by: usize) {
    let wanted = count.load(Ordering::SeqCst) + by;
    eventually(what, || (count.load(Ordering::SeqCst) >= wanted).then_some(()));
}

impl Trial {
    pub fn start(database: Database, smtp: MailServer, flags: &[&str]) -> Self {
        let url = smtp.url();
        let flags = [flags, &["--smtp-url", &url]].concat();
        let site = Site::start_on(database, &flags);
        let with_pools = |list| POOLS.iter().fold(list, |list: List, code| list.with_pool(code, 3));
        let lists = [site.list("launch"), with_pools(site.list("event")), with_pools(site.list("term"))];
        let clerks = (0..CLERKS).map(|number| Clerk::new(number, &lists)).collect();
        let flags = flags.into_iter().map(str::to_owned).collect();
        Self { site, smtp, flags, lists, clerks, load: Load::default(), dice: fastrand::Rng::with_seed(1) }
    }

    /// The mishap begins once the load is under way, and the load ends with it.
    pub fn under_load(&mut self, mishap: impl FnOnce(&mut Site, &mut MailServer, &Load)) {
        let Self { site, smtp, clerks, load, dice, .. } = self;
        let load = &*load;
        load.is_over.store(false, Ordering::SeqCst);
        thread::scope(|scope| {
            let _ending = Ending(&load.is_over);
            for clerk in clerks {
                scope.spawn(|| load.run(clerk));
            }
            load.sees_answers(dice.usize(20..100));
            mishap(site, smtp, load);
        });
    }

    /// The mishap ends with the server down.
    pub fn recovers_from(&mut self, mishap: impl FnOnce(&mut Site, &Load)) {
        self.under_load(|site, _, load| mishap(site, load));
        self.site.restart_with(&Vec::from_iter(self.flags.iter().map(String::as_str)));
        self.audit();
    }

    /// Once as things are, and again when every doubtful write has been repeated, which leaves no room for doubt.
    pub fn audit(&mut self) {
        self.compare();
        for clerk in &mut self.clerks {
            eventually("a repeat to be answered", || {
                (!clerk.has_doubts() || matches!(clerk.work(), Heard::Answer)).then_some(())
            });
        }
        self.compare();
        self.site.passes_check();
    }

    fn compare(&self) {
        let entries = self.lists.iter().flat_map(|list| list.entries(""));
        let mut stored: BTreeMap<_, _> = entries.map(|entry| (entry.text("id").to_owned(), entry)).collect();
        let doubtful = self.clerks.iter().filter(|clerk| clerk.claim(&mut stored)).count();
        assert!(stored.len() <= doubtful, "nobody was told of {stored:#?}");
    }

    pub fn finish(self) {
        let is_none = |state| {
            self.site.staff.get(&format!("/api/v1/outbox?limit=1&state={state}")).is(200).list("items").is_empty()
        };
        eventually("the outbox to drain", || is_none("pending").then_some(()));
        assert!(is_none("failed"));
        let arrived = self.smtp.accepted(1);
        let mut ids_by_address = BTreeMap::<_, BTreeSet<_>>::new();
        for mail in &arrived {
            ids_by_address.entry(mail.to.as_str()).or_default().insert(mail.header("message-id"));
        }
        for address in self.clerks.iter().flat_map(Clerk::signups) {
            let ids = ids_by_address.get(address).unwrap_or_else(|| panic!("{address} was never mailed"));
            assert_eq!(ids.len(), 1, "the copies of the mail to {address} have different ids");
        }
        let ids: BTreeSet<_> = ids_by_address.values().flatten().collect();
        let sent = self.site.database.count("SELECT count(*) FROM messages WHERE state = 'sent'") as usize;
        assert!(ids.len() >= sent, "{sent} mails are recorded as sent, and {} arrived", ids.len());

        let Load { answers, doubts, .. } = &self.load;
        println!(
            "{answers:?} answers, {doubts:?} failures, {} mails, {} sent again",
            ids.len(),
            arrived.len() - ids.len()
        );
    }
}
