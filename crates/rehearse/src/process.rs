//! What the system says a process has used. Only Linux is asked; elsewhere these figures are left out.

/// A process, with the processes that it has started.
#[derive(Clone, Copy, Debug)]
pub struct Process(pub u32);

/// The unit of the times in `/proc`, which is part of the kernel's stable interface.
const TICKS_A_SECOND: f64 = 100.0;

impl Process {
    fn family(self) -> Vec<Self> {
        let children = std::fs::read_to_string(format!("/proc/{0}/task/{0}/children", self.0)).unwrap_or_default();
        children.split_whitespace().filter_map(|id| id.parse().ok()).map(Self).chain([self]).collect()
    }

    pub fn cpu_seconds(self) -> Option<f64> {
        // The last two count children that have ended.
        self.family().iter().filter_map(|member| busy_seconds(&member.0.to_string(), 4)).reduce(|a, b| a + b)
    }

    /// Resident, and of this process alone.
    pub fn megabytes(self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0)).ok()?;
        let kibibytes: f64 = status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()?;
        Some(kibibytes * 1_024.0 / 1e6)
    }

    /// What this process alone has sent to a disk.
    pub fn bytes_written(self) -> Option<f64> {
        let io = std::fs::read_to_string(format!("/proc/{}/io", self.0)).ok()?;
        io.split_once("write_bytes:")?.1.split_whitespace().next()?.parse().ok()
    }
}

pub(crate) fn own_cpu_seconds() -> Option<f64> {
    busy_seconds("thread-self", 2)
}

fn busy_seconds(process: &str, fields: usize) -> Option<f64> {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(fields);
    times.map(|ticks| Some(ticks.parse::<f64>().ok()? / TICKS_A_SECOND)).sum()
}
