//! What is asked of Seatline on enrollment day, beside the two yardsticks.

use anyhow::{Context, Result, ensure};
use seatline_rehearse::Moment;
use seatline_rehearse::enrollment::{Client, Mix};

use crate::capacity::{CONNECTIONS, Capacity, compare};
use crate::report::{Report, median};
use crate::stages::{Contender, Store};

/// Seatline on SQLite, which every measure is about or is compared with.
pub struct Subject {
    contender: Contender,
    students: usize,
    /// Of the mix, as last found.
    rate: f64,
    is_rate_measured: bool,
    /// Once its term was set up.
    megabytes: f64,
    pub report: Report,
}

impl Subject {
    pub async fn new(students: usize) -> Result<Self> {
        let contender = Contender::seatline("Seatline on SQLite", Store::Sqlite, students).await?;
        let megabytes = contender.process.megabytes().unwrap_or(f64::NAN);
        Ok(Self { contender, students, rate: 32_000.0, is_rate_measured: false, megabytes, report: Report::default() })
    }

    fn show(&self, contender: &Contender, what: &str, found: Capacity) {
        let Capacity { rate, server_micros, generator_micros, connections } = found;
        self.report.figure(&format!("{}: {what} a second", contender.name), rate);
        println!(
            "  {server_micros:.1} µs of CPU each, and {generator_micros:.1} in the generator; {connections} connections"
        );
    }

    /// The pages have a term of their own, as they show no ids by which the API could go on with their entries.
    pub async fn mix(&mut self) -> Result<()> {
        let (sqlite, empty) = (&self.contender, Contender::empty(&self.contender).await?);
        let pages = Contender::seatline("Seatline's pages", Store::Sqlite, self.students).await?;
        let all = [
            (&empty, Mix::DAY, 120_000.0),
            (sqlite, Mix::DAY, self.rate),
            (sqlite, Mix::DAY.through(Client::Fields), 1.2 * self.rate),
            (&pages, Mix::DAY.through(Client::Pages), 0.6 * self.rate),
        ];
        let found @ [ceiling, whole, fields, by_pages] = compare(all).await?;
        for (((contender, ..), found), what) in
            all.iter().zip(found).zip(["requests", "requests", "with fields", "requests"])
        {
            self.show(contender, what, found);
        }
        self.report.at_least("Full answers, as a share of the empty handler", whole.rate / ceiling.rate, 0.3);
        self.report.at_least("With ?fields=, as a share of the empty handler", fields.rate / ceiling.rate, 0.4);
        self.report.at_least("The pages, as a share of the empty handler", by_pages.rate / ceiling.rate, 0.25);
        (self.rate, self.is_rate_measured) = (whole.rate, true);
        audit(&pages).await
    }

    pub async fn textbook(&mut self) -> Result<()> {
        let postgres = Contender::seatline("Seatline on PostgreSQL", Store::Postgres, self.students).await?;
        let (sqlite, textbook) = (&self.contender, Contender::textbook(self.students).await?);
        let all = [(&postgres, Mix::DAY, self.rate), (&textbook, Mix::DAY, 8_000.0)];
        let mix = compare(all).await?;
        all.iter().zip(mix).for_each(|((contender, ..), found)| self.show(contender, "requests", found));
        let stores = [(sqlite, 14_000.0), (&postgres, 14_000.0), (&textbook, 4_500.0)];
        let writes = compare(stores.map(|(contender, guess)| (contender, Mix::SEAT_WRITES, guess))).await?;
        stores.iter().zip(writes).for_each(|((contender, _), found)| self.show(contender, "seat writes", found));

        let report = &mut self.report;
        report.at_least("The mix on PostgreSQL, times the textbook server", mix[0].rate / mix[1].rate, 3.0);
        report.at_least("Seat writes on SQLite, times the textbook server", writes[0].rate / writes[2].rate, 4.0);
        report.at_least("Seat writes on PostgreSQL, times the textbook server", writes[1].rate / writes[2].rate, 4.0);
        let kilobytes = self.kilobytes_a_write(writes[0].rate).await?;
        self.report.at_most("kB written to disk for a seat write, on SQLite", kilobytes, 10.0);
        audit(&postgres).await.and(audit(&textbook).await)
    }

    async fn kilobytes_a_write(&self, rate: f64) -> Result<f64> {
        let written = || self.contender.process.bytes_written().context("the server's writes cannot be counted");
        let before = written()?;
        let figures = self.contender.play(&[(rate, 15.0)], Mix::SEAT_WRITES, CONNECTIONS).await?;
        Ok((written()? - before) / 1e3 / figures.succeeded as f64)
    }

    /// With few connections the excess queues in the generator, as it would in a proxy. With many it reaches the
    /// server, which has to turn it away.
    pub async fn overload(&mut self) -> Result<()> {
        if !self.is_rate_measured {
            [Capacity { rate: self.rate, .. }] = compare([(&self.contender, Mix::DAY, self.rate)]).await?;
        }
        for connections in [CONNECTIONS, 8_000] {
            let mut rounds = Vec::new();
            for _ in 0..3 {
                rounds.push(self.offer_twice(connections).await?);
            }
            let [answered, in_time, writes, growth, recovery] =
                std::array::from_fn(|figure| median(rounds.iter().map(|round| round[figure])));
            println!("Offered twice its capacity, over {connections} connections:");
            self.report.figure("  answered, as a share of the peak", answered);
            self.report.at_least("  answered in time, as a share of the peak", in_time, 0.5);
            self.report.at_least("  seat writes decided", writes, 0.9);
            self.report.at_most("  MB of memory added", growth, 200.0);
            self.report.at_most("  seconds to recover", recovery, 3.0);
        }
        Ok(())
    }

    /// Three seconds at two thirds of its capacity, twelve at twice its capacity, and then two thirds again.
    async fn offer_twice(&self, connections: usize) -> Result<[f64; 5]> {
        let calm = self.rate * 2.0 / 3.0;
        let figures =
            self.contender.play(&[(calm, 3.0), (2.0 * self.rate, 12.0), (calm, 10.0)], Mix::DAY, connections).await?;
        eprintln!("  overloaded, with {} connections: {:?}", figures.connections, figures.failures);
        let between = |from, until| figures.timeline.iter().filter(move |it| (from..until).contains(&it.seconds));
        let share = |count: fn(&Moment) -> f64| {
            between(3.5, 15.5).map(count).sum::<f64>() / between(3.5, 15.5).count() as f64 / self.rate
        };
        let megabytes = |from, until| between(from, until).filter_map(|it| it.server_megabytes).fold(0.0, f64::max);
        let is_troubled = |it: &&Moment| it.failed > 0.0 || it.in_time < 0.99 * it.succeeded;
        let writes = figures.kinds.iter().find(|kind| kind.name.starts_with("Enroll")).context("no seat writes")?;
        Ok([
            share(|it| it.succeeded),
            share(|it| it.in_time),
            writes.latency.count as f64 / (writes.latency.count + writes.failed) as f64,
            megabytes(3.5, 15.5) - megabytes(0.0, 3.5),
            between(15.5, 25.5).rfind(is_troubled).map_or(0.0, |it| it.seconds.round() - 15.0),
        ])
    }

    pub async fn slow_disk(&mut self) -> Result<()> {
        let slowed = Contender::seatline("Seatline on a slow disk", Store::SqliteOnSlowDisk, self.students).await?;
        let share = self.share_kept_by(&slowed).await?;
        self.report.at_least("With 5 ms added to every fsync, share of the rate", share, 0.8);
        Ok(())
    }

    pub async fn large(&mut self) -> Result<()> {
        let large = Contender::seatline("Seatline at ten times the size", Store::Sqlite, 10 * self.students).await?;
        let megabytes = large.process.megabytes().unwrap_or(f64::NAN);
        let share = self.share_kept_by(&large).await?;
        self.report.at_least("At ten times the size, share of the rate", share, 0.7);
        self.report.figure("MB of memory once the term is set up", self.megabytes);
        self.report.at_most("At ten times the size, times the memory", megabytes / self.megabytes, 10.0);
        Ok(())
    }

    async fn share_kept_by(&mut self, other: &Contender) -> Result<f64> {
        let [usual, found] =
            compare([(&self.contender, Mix::DAY, self.rate), (other, Mix::DAY, 0.8 * self.rate)]).await?;
        self.show(&self.contender, "requests", usual);
        self.show(other, "requests", found);
        (self.rate, self.is_rate_measured) = (usual.rate, true);
        audit(other).await.map(|()| found.rate / usual.rate)
    }

    pub async fn finish(self) -> Result<()> {
        audit(&self.contender).await?;
        self.report.finish()
    }
}

/// A rate counts for nothing if the server was wrong.
async fn audit(contender: &Contender) -> Result<()> {
    for check in contender.term.audit().await? {
        ensure!(check.passed, "{}: {}: {}", contender.name, check.name, check.measured);
    }
    println!("{}: the audit is clean", contender.name);
    Ok(())
}
