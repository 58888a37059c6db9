//! Writing a struct as JSON by hand, where serde is too slow.

/// Appends `,"name":value`. The name needs no escaping, and is copied in one piece.
macro_rules! member {
    ($bytes:ident, $name:ident, $value:expr) => {
        $bytes.extend_from_slice(concat!(",\"", stringify!($name), "\":").as_bytes());
        seatline_http::json::append($bytes, $value);
    };
}

/// Takes a struct apart, so that no field can be forgotten. Those before the semicolon are appended as members, and the
/// rest are left to the caller.
macro_rules! members {
    ($bytes:ident, $value:expr => $kind:ident { $($name:ident),* ; $($rest:ident),* }) => {
        let $kind { $($name,)* $($rest,)* } = $value;
        $($crate::members::member!($bytes, $name, $name);)*
    };
}

pub(crate) use member;
pub(crate) use members;
