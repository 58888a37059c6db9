//! Reads people's spreadsheets for Seatline.
