//! Writes XLSX of any length in little memory. Every cell is typed as text or as a number, so none can run.

use std::io::{self, Write};

use rust_xlsxwriter::{Format, XlsxError};

use crate::workbook::SHEET_ROWS;
use crate::writer::{GUARD, needs_guard, unguarded};

/// Rows wait in temporary files until the workbook is saved.
pub struct Workbook {
    book: rust_xlsxwriter::Workbook,
    /// Each column's name, and whether it holds numbers.
    columns: Vec<(String, bool)>,
    /// Keeps a cell text even after someone edits it.
    guarded: Format,
    sheets: usize,
    /// In the last sheet.
    rows: u32,
}

impl Workbook {
    pub fn new(columns: Vec<(String, bool)>) -> io::Result<Self> {
        let (book, guarded) = (rust_xlsxwriter::Workbook::new(), Format::new().set_quote_prefix());
        let mut workbook = Self { book, columns, guarded, sheets: 0, rows: 0 };
        workbook.add_sheet().map_err(io::Error::other)?;
        Ok(workbook)
    }

    fn add_sheet(&mut self) -> Result<(), XlsxError> {
        let (sheet, bold) = (self.book.add_worksheet_with_constant_memory()?, Format::new().set_bold());
        (self.sheets, self.rows) = (self.sheets + 1, 1);
        sheet.set_name(if self.sheets == 1 { "Entries".into() } else { format!("Entries {}", self.sheets) })?;
        sheet.set_freeze_panes(1, 0)?;
        for (column, (name, is_numeric)) in (0..).zip(&self.columns) {
            sheet.set_column_width(column, if *is_numeric { 14 } else { 24 })?;
            sheet.write_string_with_format(0, column, name, &bold)?;
        }
        Ok(())
    }

    pub fn row(&mut self, cells: &[String]) -> io::Result<()> {
        self.write(cells).map_err(io::Error::other)
    }

    fn write(&mut self, cells: &[String]) -> Result<(), XlsxError> {
        if self.rows as usize == SHEET_ROWS {
            self.add_sheet()?;
        }
        let (sheet, row) = (self.book.worksheet_from_index(self.sheets - 1)?, self.rows);
        for ((column, text), (_, is_numeric)) in (0..).zip(cells).zip(&self.columns) {
            match is_numeric.then(|| text.parse::<f64>().ok()).flatten().filter(|number| number.abs() < 1e15) {
                _ if text.is_empty() => continue,
                Some(number) => sheet.write_number(row, column, number)?,
                // Reading takes one guard off, as it must for CSV that was saved as a workbook.
                None if unguarded(text).is_some() => sheet.write_string(row, column, format!("{GUARD}{text}"))?,
                None if needs_guard(text) => sheet.write_string_with_format(row, column, text, &self.guarded)?,
                None => sheet.write_string(row, column, text)?,
            };
        }
        self.rows += 1;
        Ok(())
    }

    pub fn save(mut self, to: impl Write + Send) -> io::Result<()> {
        self.book.save_to_writer(to).map_err(io::Error::other)
    }
}
