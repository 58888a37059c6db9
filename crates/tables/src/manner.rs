//! What the person who imports a file says about how to read it.

use seatline_core::Zone;

use crate::cell::date::Order;
use crate::sheet::Map;

#[derive(Clone, Debug, Default)]
pub struct Manner {
    pub map: Vec<(String, String)>,
    /// For times that give no offset.
    pub zone: Zone,
    /// For columns in which every date reads both ways.
    pub date_order: Option<Order>,
    /// Leaves out the rows that cannot be read, where otherwise they refuse the file.
    pub skip_bad_rows: bool,
}

impl Manner {
    pub fn new(map: &Map, zone: &Zone) -> Self {
        Self { map: map.to_vec(), zone: zone.clone(), ..Self::default() }
    }
}
