//! What a node does with the database that it finds.

use std::collections::BTreeSet;

use rusqlite::Connection;
use serde_json::json;

use crate::harness::{Cluster, Database, Postgres};

#[test]
#[ignore = "needs PostgreSQL"]
fn nodes_that_start_together_on_an_empty_database_migrate_once() {
    let postgres = Postgres::start();

    let cluster = Cluster::start(&postgres, 6);

    assert_eq!(postgres.count("seatline_schema"), 1);
    let launch: [_; 6] = cluster.list("orbit", "launch", json!({}));
    for (node, list) in launch.iter().enumerate() {
        list.add(&format!("guest{node}")).is_waiting_at(node as u32 + 1);
        assert!(!cluster.nodes[node].logs().contains("ERROR"));
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_with_a_different_secret_refuses_to_start_and_says_why() {
    let postgres = Postgres::start();
    let mut cluster = Cluster::start(&postgres, 1);
    let (url, secret) = (postgres.url(), "another-secret-that-is-long-enough-to-use");

    Database::on_sqlite().run(&["serve", "--database", &url]).failed_saying("no secret was given");
    let run = cluster.home.run(&["serve", "--database", &url, "--secret", secret]).failed_saying("share its secret");

    assert!(!run.stderr.contains(secret));
    cluster.add_node(&url);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_newer_schema_is_refused_and_untouched() {
    let postgres = Postgres::start();
    let mut cluster = Cluster::start(&postgres, 1);
    let [launch] = cluster.list("orbit", "launch", json!({}));
    launch.add("ana");
    cluster.nodes[0].stop();
    postgres.sql("UPDATE seatline_schema SET version = version + 1");
    // Lines that begin with a backslash are for psql, and differ from one dump to the next.
    let dump = || postgres.tool("pg_dump", &[]).lines().filter(|line| !line.starts_with('\\')).collect::<String>();
    let (before, url) = (dump(), postgres.url());

    for command in [&["serve"][..], &["check"], &["key", "create", "--name", "late"]] {
        cluster.home.run(&[command, &["--database", &url]].concat()).failed_saying("newer release");
    }

    assert!(before.contains("ana@example.org") && dump() == before);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn both_databases_have_the_same_tables_and_columns() {
    let (postgres, sqlite) = (Postgres::start(), Database::on_sqlite());
    sqlite.create_key("ops");
    sqlite.run(&["key", "create", "--name", "ops", "--database", &postgres.url()]).succeeded();

    let on_postgres = postgres.sql(
        "SELECT concat_ws(' ', table_name, ordinal_position, column_name,
             CASE data_type WHEN 'bigint' THEN 'integer' WHEN 'bytea' THEN 'blob' ELSE data_type END, is_nullable)
         FROM information_schema.columns WHERE table_schema = 'public' AND table_name <> 'seatline_schema'",
    );
    let file = Connection::open(sqlite.data_folder().join("seatline.db")).unwrap();
    let columns = "SELECT concat_ws(' ', t.name, c.cid + 1, c.name, lower(c.type), iif(c.\"notnull\" OR c.pk, 'NO', 'YES'))
                   FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'";
    let on_sqlite: BTreeSet<String> =
        file.prepare(columns).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect();

    let on_postgres: BTreeSet<_> = on_postgres.lines().map(str::to_owned).collect();
    let differences: Vec<_> = on_sqlite.symmetric_difference(&on_postgres).collect();
    assert!(on_sqlite.len() > 100 && differences.is_empty(), "{differences:#?}");
}
