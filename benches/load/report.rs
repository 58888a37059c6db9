//! Figures, and whether they meet their targets.

use anyhow::{Result, ensure};

pub fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures: Vec<_> = figures.into_iter().collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

#[derive(Default)]
pub struct Report {
    missed: usize,
}

impl Report {
    pub fn figure(&self, name: &str, value: f64) {
        println!("{}", row(name, value));
    }

    pub fn at_least(&mut self, name: &str, value: f64, target: f64) {
        self.judge(name, value, value >= target, format_args!("at least {target}"));
    }

    pub fn at_most(&mut self, name: &str, value: f64, target: f64) {
        self.judge(name, value, value <= target, format_args!("at most {target}"));
    }

    fn judge(&mut self, name: &str, value: f64, is_met: bool, target: std::fmt::Arguments<'_>) {
        println!("{}  {} {target}", row(name, value), if is_met { "meets" } else { "MISSES" });
        self.missed += usize::from(!is_met);
    }

    pub fn finish(self) -> Result<()> {
        ensure!(self.missed == 0, "{} targets were missed", self.missed);
        Ok(())
    }
}

fn row(name: &str, value: f64) -> String {
    format!("{name:<58}{value:>9.*}", if value < 100.0 { 2 } else { 0 })
}
