//! Letter grades, as far as prerequisites and repeats need them.

use crate::word::words;

words! {
    /// A passing grade. The lowest comes first.
    pub enum Grade {
        DMinus = "D-",
        D = "D",
        DPlus = "D+",
        CMinus = "C-",
        C = "C",
        CPlus = "C+",
        BMinus = "B-",
        B = "B",
        BPlus = "B+",
        AMinus = "A-",
        A = "A",
        APlus = "A+",
    }
}
