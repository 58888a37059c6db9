//! Rows on their way into a file of either format.

use std::io::{self, BufWriter, Write};

use seatline_core::words;
use seatline_tables::{Csv, Workbook};
use tokio::sync::mpsc;
use tokio::task::spawn_blocking;

const PIECE_BYTES: usize = 256 << 10;

words! {
    #[derive(Default)]
    pub enum ExportFormat {
        #[default]
        Csv = "csv",
        Xlsx = "xlsx",
    }
}

impl ExportFormat {
    pub fn content_type(self) -> &'static str {
        match self {
            Self::Csv => "text/csv; charset=utf-8",
            Self::Xlsx => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        }
    }
}

pub enum File {
    /// With the header, until that is taken.
    Text(Csv),
    /// A workbook has nothing to give until it has all its rows.
    Filling(Box<Workbook>),
    Packing(mpsc::Receiver<io::Result<Vec<u8>>>),
}

impl File {
    /// Each column has a name, and may be numeric.
    pub fn new(format: ExportFormat, columns: Vec<(String, bool)>) -> io::Result<Self> {
        let mut csv = Csv::opening();
        csv.row(columns.iter().map(|(name, _)| name));
        Ok(if format == ExportFormat::Csv { Self::Text(csv) } else { Self::Filling(Box::new(Workbook::new(columns)?)) })
    }

    /// Takes the next rows, or `None` after the last, and gives the next bytes, or `None` after the last.
    pub async fn advance(&mut self, rows: Option<Vec<Vec<String>>>) -> io::Result<Option<Vec<u8>>> {
        match (std::mem::replace(self, Self::Text(Csv::default())), rows) {
            (Self::Text(csv), None) => return Ok(Some(csv.into_text().into_bytes()).filter(|bytes| !bytes.is_empty())),
            (Self::Text(mut csv), Some(rows)) => {
                rows.iter().for_each(|row| csv.row(row));
                return Ok(Some(csv.into_text().into_bytes()));
            }
            (Self::Filling(mut workbook), Some(rows)) => {
                let filled =
                    spawn_blocking(move || rows.iter().try_for_each(|row| workbook.row(row)).map(|()| workbook));
                *self = Self::Filling(filled.await??);
            }
            (Self::Filling(workbook), None) => *self = Self::Packing(pack(*workbook)),
            (Self::Packing(mut pieces), _) => {
                let piece = pieces.recv().await;
                *self = Self::Packing(pieces);
                return piece.transpose();
            }
        }
        Ok(Some(Vec::new()))
    }
}

/// Packs no faster than the pieces are taken.
fn pack(workbook: Workbook) -> mpsc::Receiver<io::Result<Vec<u8>>> {
    let (sender, pieces) = mpsc::channel(2);
    spawn_blocking(move || {
        let mut pipe = BufWriter::with_capacity(PIECE_BYTES, Pipe(sender.clone()));
        if let Err(error) = workbook.save(&mut pipe).and_then(|()| pipe.flush()) {
            let _ = sender.blocking_send(Err(error));
        }
    });
    pieces
}

struct Pipe(mpsc::Sender<io::Result<Vec<u8>>>);

impl Write for Pipe {
    /// What is written after the reader has gone is dropped, since not every write in the packer is ready to fail.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let _ = self.0.blocking_send(Ok(bytes.to_vec()));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
