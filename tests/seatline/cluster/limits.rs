//! Limits and held referrals on several nodes.

use serde_json::json;

use crate::abuse::{BEHIND_A_PROXY, join, visitor};
use crate::harness::{Cluster, Fields, Postgres, Redis, address, eventually};

fn two_nodes(postgres: &Postgres, redis: &Redis) -> Cluster {
    Cluster::start_with(&postgres.url(), 2, &[&["--redis-url", &redis.url()][..], &BEHIND_A_PROXY].concat())
}

#[test]
#[ignore = "needs PostgreSQL and Redis"]
fn nodes_count_together_through_a_redis_in_cluster_mode() {
    let (postgres, redis) = (Postgres::start(), Redis::clustered());
    let cluster = two_nodes(&postgres, &redis);
    let launch: [_; 2] = cluster.list("orbit", "launch", json!({"limit_per_ip": 2, "limit_per_address": null}));

    let statuses = [0, 1, 0, 1].map(|node| join(&visitor(&launch[node], "2001:db8:1::1"), "ana").status);

    assert_eq!(statuses, [202, 202, 429, 429]);
}

#[test]
#[ignore = "needs PostgreSQL and Redis"]
fn nodes_count_together_while_redis_is_there_and_alone_while_it_is_not() {
    let (postgres, mut redis) = (Postgres::start(), Redis::durable());
    let cluster = two_nodes(&postgres, &redis);
    let launch: [_; 2] = cluster.list("orbit", "launch", json!({"limit_per_ip": 2, "limit_per_address": null}));
    let mut networks = (1..).map(|number| format!("2001:db8:{number:x}::1"));
    let mut statuses = || {
        let ip = networks.next().unwrap();
        [0, 1, 0, 1, 0].map(|node| join(&visitor(&launch[node], &ip), "ana").status)
    };
    assert_eq!(statuses(), [202, 202, 429, 429, 429]);
    let hashes = redis.ask(&["KEYS", "seatline:*:limits:*"]);
    assert!(hashes.lines().all(|hash| redis.ask(&["PTTL", hash]).parse::<u32>().is_ok()), "every count expires");

    redis.kill();
    assert_eq!(statuses(), [202, 202, 202, 202, 429]);

    redis.resume();
    eventually("the nodes to count together again", || (statuses() == [202, 202, 429, 429, 429]).then_some(()));
}

#[test]
#[ignore = "needs PostgreSQL and Redis"]
fn referrals_are_held_whichever_node_takes_them_and_through_the_surge_buffer() {
    let (postgres, redis) = (Postgres::start(), Redis::durable());
    let cluster = two_nodes(&postgres, &redis);
    let launch: [_; 2] = cluster.list("orbit", "launch", json!({"referral_burst": 2}));
    let ana = launch[0].add_with("ana", json!({"client_ip": "203.0.113.7"}));
    let refer = |node: usize, name, ip| {
        visitor(&launch[node], ip).post("/join", json!({"email": address(name), "ref": ana["referral_code"]})).is(202);
    };
    refer(1, "ben", "198.51.100.1");
    refer(0, "cy", "198.51.100.2");
    refer(1, "dee", "198.51.100.3");

    postgres.crash();
    refer(0, "eli", "203.0.113.7");
    refer(1, "fay@mailinator.com", "198.51.100.4");
    postgres.resume();

    eventually("the buffer to drain", || (redis.backlog() == 0).then_some(()));
    for node in &launch {
        super::load::is_back(node);
        let held = node.all("/referrals/held");
        assert_eq!(
            Vec::from_iter(held.iter().map(|entry| entry.text("referral_hold"))),
            ["burst", "same_ip", "throwaway_domain"]
        );
    }
}
