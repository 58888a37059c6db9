//! The real binary under mixed load, on each database, while things break around it. After each mishap everything
//! that was acknowledged is there, nothing else is, every owed mail arrives, and `seatline check` passes.
//!
//! `FAULT_ROUNDS` sets how often it is killed, and how often its power is cut.

mod clerk;
mod nuisances;
mod trial;

use std::time::Duration;

use self::trial::Trial;
use crate::harness::{Database, Disk, MailServer};

macro_rules! on_both_databases {
    ($($(#[$attribute:meta])* $name:ident),* $(,)?) => {$(
        mod $name {
            #[test]
            #[ignore = "needs Linux"]
            $(#[$attribute])*
            fn on_sqlite() {
                super::$name(super::Database::on_sqlite());
            }

            #[test]
            #[ignore = "needs Linux and PostgreSQL"]
            $(#[$attribute])*
            fn on_postgres() {
                super::$name(super::Database::on_postgres());
            }
        }
    )*};
}

on_both_databases![
    killed_again_and_again,
    power_cuts,
    a_disk_that_fills_up_and_then_fails,
    a_mail_server_that_is_down_slow_and_refusing,
    slow_and_half_open_clients,
    #[should_panic(expected = "was acknowledged")]
    control_a_power_cut_without_syncs_is_caught,
];

fn rounds() -> usize {
    std::env::var("FAULT_ROUNDS").map_or(3, |rounds| rounds.parse().expect("a number"))
}

fn killed_again_and_again(database: Database) {
    let mut trial = Trial::start(database, MailServer::start(), &[]);
    for _ in 0..rounds() {
        trial.recovers_from(|site, _| site.server.kill());
    }
    trial.finish();
}

fn power_cuts(mut database: Database) {
    let disk = Disk::under(&mut database);
    let mut trial = Trial::start(database, MailServer::start(), &[]);
    for _ in 0..rounds() {
        trial.recovers_from(|site, _| disk.cut_power(site));
    }
    trial.finish();
}

fn control_a_power_cut_without_syncs_is_caught(mut database: Database) {
    let disk = Disk::under(&mut database);
    let mut trial = Trial::start(database, MailServer::start(), &[]);
    disk.ignore_syncs();
    trial.recovers_from(|site, _| disk.cut_power(site));
}

fn a_disk_that_fills_up_and_then_fails(mut database: Database) {
    let disk = Disk::under(&mut database);
    let mut trial = Trial::start(database, MailServer::start(), &[]);

    trial.under_load(|site, _, load| {
        disk.fill();
        load.sees_doubts(20);
        site.existing("launch-1").public.get("").is_page(200);
    });
    disk.mend(&trial.site);
    trial.audit();

    // The power cut shows whether anything was built on what a failed sync had left unwritten.
    trial.recovers_from(|site, load| {
        disk.fail_syncs();
        load.sees_doubts(20);
        disk.mend(site);
        load.sees_answers(50);
        disk.cut_power(site);
    });
    trial.finish();
}

fn a_mail_server_that_is_down_slow_and_refusing(database: Database) {
    let mut trial = Trial::start(database, MailServer::down(), &[]);

    trial.under_load(|_, smtp, load| {
        smtp.greet_with("421 4.3.2 Not now");
        smtp.come_up();
        crate::harness::eventually("a try", || (smtp.connections() > 0).then_some(()));
        load.sees_answers(20);
        smtp.dawdle(Duration::from_millis(300));
        (0..20).for_each(|_| smtp.answer_next("451 4.7.1 Try again later"));
        smtp.greet_with("220 ready");
    });
    trial.smtp.accepted(5);
    trial.smtp.dawdle(Duration::ZERO);

    trial.audit();
    trial.finish();
}

fn slow_and_half_open_clients(database: Database) {
    let mut trial = Trial::start(database, MailServer::start(), nuisances::FLAGS);
    let mut held = Vec::new();

    trial.under_load(|site, _, load| {
        held = nuisances::connect(site);
        load.sees_answers(100);
    });

    nuisances::are_all_dropped(&trial.site);
    trial.audit();
    trial.finish();
}
