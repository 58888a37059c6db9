//! Real catalogs as terms, and random choices from a seed.

use std::error::Error;
use std::path::PathBuf;

use seatline_core::{Head, List, ListId, Pool, PoolId, PoolSpec, Preset, Salt, Settings, Time, Zone};
use seatline_tables::Catalog;

const LARGEST_CATALOG: usize = 90_000;

pub fn catalog(name: &str) -> Result<Vec<PoolSpec>, Box<dyn Error>> {
    let directory =
        std::env::var_os("SEATLINE_CATALOGS").ok_or("SEATLINE_CATALOGS must name the catalogs' directory")?;
    let path = PathBuf::from(directory).join(name);
    let file = std::fs::read(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    Ok(Catalog::read(std::io::Cursor::new(file), &Default::default(), &mut Default::default())?.sections)
}

/// Each copy is a campus with codes and courses of its own.
pub fn repeated(sections: &[PoolSpec]) -> Vec<PoolSpec> {
    let copies = ('A'..='Z').flat_map(|campus| {
        sections.iter().map(move |spec| PoolSpec {
            code: format!("{}{campus}", spec.code),
            course: spec.course.as_ref().map(|course| format!("{campus}{course}")),
            ..spec.clone()
        })
    });
    copies.take(LARGEST_CATALOG).collect()
}

pub fn term(sections: &[PoolSpec]) -> List {
    let mut list = List::new(Head {
        id: ListId::FIRST,
        slug: "fall".into(),
        name: "Fall".into(),
        preset: Preset::Term,
        time_zone: Zone::default(),
        // The day before the final exams of the catalog that is timed.
        settings: Settings { classes_until: Some(jiff::civil::date(2024, 12, 6)), ..Settings::of(Preset::Term) },
        salt: Salt([0; 16]),
        draw: None,
        created_at: Time::from_millis(0),
    });
    for (index, spec) in sections.iter().cloned().enumerate() {
        list.put_pool(Pool { id: PoolId::from_index(index), spec, parent: None, openings: 0 });
    }
    list
}

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }
}
