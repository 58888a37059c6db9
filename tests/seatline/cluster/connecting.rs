//! Ways to reach the database: over TLS, and through PgBouncer.

use serde_json::json;

use super::load::{Answer, Load};
use crate::harness::{Authority, Cluster, Database, PgBouncer, Postgres, eventually};

const PASSWORD: &str = "tulip?walrus";

fn url(password: &str, host: &str, postgres: &Postgres, authority: &Authority) -> String {
    format!(
        "postgres://app:{password}@{host}:{}/app?sslmode=verify-full&sslrootcert={}",
        postgres.port,
        authority.root_file()
    )
}

#[track_caller]
fn keeps_the_password(output: &str) {
    assert!(!output.contains("tulip") && !output.contains("walrus"), "the password is in {output}");
}

#[test]
#[ignore = "needs PostgreSQL and OpenSSL"]
fn a_verified_connection_works_with_a_password_that_no_log_shows() {
    let (postgres, authority) = (Postgres::start(), Authority::new());
    authority.secure(&postgres, PASSWORD);
    let cluster = Cluster::start_with(&url(PASSWORD, "localhost", &postgres, &authority), 1, &["--log-level", "trace"]);
    let [launch] = cluster.list("orbit", "launch", json!({}));

    launch.add("ana").is_waiting_at(1);

    assert_eq!(
        postgres.sql("SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE usename = 'app'"),
        "t"
    );
    postgres.crash();
    let refusal = launch.post("/entries", json!({"name": "ben"}));
    refusal.is(503);
    eventually("the outage to be logged", || cluster.nodes[0].logs().contains("localhost:").then_some(()));
    keeps_the_password(&[refusal.body, cluster.nodes[0].logs(), cluster.nodes[0].stdout()].concat());
}

#[test]
#[ignore = "needs PostgreSQL and OpenSSL"]
fn a_server_that_cannot_be_verified_is_refused_without_showing_the_password() {
    let (postgres, authority, home) = (Postgres::start(), Authority::new(), Database::on_sqlite());
    let is_refused = |url: String, why: &str| {
        let run = home.run(&["serve", "--database", &url]).failed_saying(why);
        keeps_the_password(&[run.stdout, run.stderr].concat());
    };

    is_refused(url(PASSWORD, "localhost", &postgres, &authority), "does not support TLS");
    authority.secure(&postgres, PASSWORD);
    is_refused(url(PASSWORD, "localhost", &postgres, &Authority::new()), "invalid peer certificate");
    is_refused(url(PASSWORD, "127.0.0.1", &postgres, &authority), "not valid for name");
    is_refused(url("walrus", "localhost", &postgres, &authority), "password authentication failed");
    // Read naively, the rest of this password is where to connect, and an error would quote it.
    let password = format!("tulip@127.0.0.1:{}/walrus", postgres.port);
    is_refused(url(&password, "localhost", &postgres, &authority), "%40");
}

#[test]
#[ignore = "needs PostgreSQL and PgBouncer"]
fn two_nodes_work_through_pgbouncer_in_transaction_mode() {
    let postgres = Postgres::start();
    let bouncer = PgBouncer::before(&postgres);
    let cluster = Cluster::start_with(&bouncer.url(), 2, &[]);
    let gig: [_; 2] = cluster.list("gig", "event", json!({}));
    gig[0].post("/pools", json!({"code": "floor", "capacity": 30})).is(201);

    let load = Load::during(&gig, |load| load.sees(200, Answer::Acknowledged));

    assert_eq!(load.count(Answer::NotApplied) + load.count(Answer::Unknown), 0);
    load.was_answered_truly("through PgBouncer", &gig);
    assert_eq!(gig[1].entries("status=joined").len(), 30);
    cluster.passes_check();
}
