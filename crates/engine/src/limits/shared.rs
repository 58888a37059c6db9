//! The same windows in Redis, so that every node counts together.

use std::sync::Arc;
use std::time::Duration;

use arc_swap::ArcSwapOption;
use data_encoding::HEXLOWER;
use redis::aio::MultiplexedConnection;
use redis::{AsyncConnectionConfig, Client, Cmd, FromRedisValue, RedisResult};

use super::Quota;
use super::window::{Counts, MOST_KEYS};
use crate::{Engine, Secret, ThrottledLog};

/// All that a Redis which has stopped answering costs the requests then in flight. Later ones do not ask it.
const TIMEOUT: Duration = Duration::from_millis(250);
const RECONNECT: Duration = Duration::from_secs(1);

/// Each quota has two keys, a hash for each window. It counts the request in all of them or in none, by the test in
/// `Window::wait`, and answers with the counts as they were.
const TAKE: &str = "
    local counts, fits = {}, true
    for quota = 1, #KEYS / 2 do
        local key, most, length, left = unpack(ARGV, 4 * quota - 2, 4 * quota + 1)
        local previous = tonumber(redis.call('HGET', KEYS[2 * quota - 1], key) or 0)
        local current = tonumber(redis.call('HGET', KEYS[2 * quota], key) or 0)
        fits = fits and previous * left <= (most - 1 - current) * length
        counts[quota] = {previous, current}
    end
    for quota = 1, fits and #KEYS / 2 or 0 do
        local key, _, length, left = unpack(ARGV, 4 * quota - 2, 4 * quota + 1)
        local size = redis.call('HLEN', KEYS[2 * quota])
        if counts[quota][2] > 0 or size < tonumber(ARGV[1]) then redis.call('HINCRBY', KEYS[2 * quota], key, 1) end
        if size == 0 then redis.call('PEXPIRE', KEYS[2 * quota], length + left) end
    end
    return counts";

/// Keys as for [`TAKE`]. It takes one off each quota's later window that has any.
const GIVE_BACK: &str = "
for quota = 1, #KEYS / 2 do
    for window = 2 * quota, 2 * quota - 1, -1 do
        if tonumber(redis.call('HGET', KEYS[window], ARGV[quota]) or 0) > 0 then
            redis.call('HINCRBY', KEYS[window], ARGV[quota], -1)
            break
        end
    end
end";

pub(super) struct SharedTally {
    client: Client,
    connection: ArcSwapOption<MultiplexedConnection>,
    prefix: String,
}

impl SharedTally {
    /// Returns once it has tried Redis, and keeps trying whenever that is away.
    pub async fn start(engine: &Engine, url: &str, secret: &Secret) -> RedisResult<Arc<Self>> {
        // In cluster mode, the keys of one script must share the part in braces.
        let prefix = format!("seatline:{{{}}}:limits", HEXLOWER.encode(&secret.fingerprint()[..8]));
        let tally = Arc::new(Self { client: Client::open(url)?, connection: ArcSwapOption::empty(), prefix });
        let (own, mut stopping, mut log) = (tally.clone(), engine.stopping(), ThrottledLog::default());
        tally.connect(&mut log).await;
        tokio::spawn(async move {
            while tokio::time::timeout(RECONNECT, stopping.wait_for(|stopping| *stopping)).await.is_err() {
                own.connect(&mut log).await;
            }
        });
        Ok(tally)
    }

    async fn connect(&self, log: &mut ThrottledLog) {
        if self.connection.load().is_some() {
            return;
        }
        let config =
            AsyncConnectionConfig::new().set_connection_timeout(Some(RECONNECT)).set_response_timeout(Some(TIMEOUT));
        let connected = async {
            let mut connection = self.client.get_multiplexed_async_connection_with_config(&config).await?;
            // A Redis that is frozen still accepts connections, and one may be set up to refuse scripts.
            redis::cmd("EVAL").arg(TAKE).arg(0).exec_async(&mut connection).await.map(|()| Arc::new(connection))
        }
        .await;
        log.note("sharing limits through Redis", &connected);
        self.connection.store(connected.ok());
    }

    /// How long the request has to wait. `None` if it was counted, or if Redis is away.
    pub async fn take(&self, quotas: &[Quota]) -> Option<Duration> {
        let mut command = self.script(TAKE, quotas);
        command.arg(MOST_KEYS);
        for Quota { key, most, window, .. } in quotas {
            command.arg(key).arg(most).arg(window.length_millis).arg(window.left_millis);
        }
        let counts: Vec<Vec<u64>> = self.run(&command).await?;
        let wait = |(quota, counts): (&Quota, Vec<u64>)| {
            let [previous, current] = counts.try_into().ok()?;
            quota.window.wait(Counts { previous, current }, quota.most)
        };
        quotas.iter().zip(counts).filter_map(wait).max()
    }

    pub async fn give_back(&self, quotas: &[Quota]) {
        let keys: Vec<_> = quotas.iter().map(|quota| quota.key).collect();
        self.run::<()>(self.script(GIVE_BACK, quotas).arg(keys)).await;
    }

    fn script(&self, script: &str, quotas: &[Quota]) -> Cmd {
        let mut command = redis::cmd("EVAL");
        command.arg(script).arg(2 * quotas.len());
        for Quota { by, window, .. } in quotas {
            command.arg(
                [window.number - 1, window.number].map(|number| format!("{}:{by:?}:{number}", self.prefix)).as_slice(),
            );
        }
        command
    }

    /// `None` if Redis is away.
    async fn run<T: FromRedisValue>(&self, command: &Cmd) -> Option<T> {
        let mut connection = MultiplexedConnection::clone(&*self.connection.load_full()?);
        let answer = tokio::time::timeout(TIMEOUT, command.query_async(&mut connection)).await;
        let answer = answer.ok().and_then(Result::ok);
        if answer.is_none() {
            self.connection.store(None);
        }
        answer
    }
}
