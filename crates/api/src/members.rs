//! Writing a struct as JSON by hand, where serde is too slow or only some of its members are wanted.

/// An object that is being written, and which of its members are to be, in the order of their names.
pub(crate) struct Object<'a> {
    pub bytes: &'a mut Vec<u8>,
    start: usize,
    /// A bit for each member that is still to come, the next lowest.
    wanted: u128,
}

impl<'a> Object<'a> {
    pub fn new(bytes: &'a mut Vec<u8>, wanted: u128) -> Self {
        Self { start: bytes.len(), bytes, wanted }
    }

    /// Moves on to the next member, and says whether to write it. Each is written after a comma.
    #[inline]
    pub fn wants_next(&mut self) -> bool {
        let is_wanted = self.wanted & 1 == 1;
        self.wanted >>= 1;
        is_wanted
    }

    pub fn end(self) {
        match self.bytes.get_mut(self.start) {
            Some(first_comma) => *first_comma = b'{',
            None => self.bytes.push(b'{'),
        }
        self.bytes.push(b'}');
    }
}

/// Appends `,"name":value`. The name needs no escaping, and is copied in one piece.
macro_rules! member {
    ($bytes:expr, $name:ident, $value:expr) => {
        $bytes.extend_from_slice(concat!(",\"", stringify!($name), "\":").as_bytes());
        seatline_http::json::append($bytes, $value);
    };
}

/// Declares the names of a struct's members, and a function that appends those that are wanted. It takes the struct
/// apart, so that no field can be forgotten. Those after the semicolon are left to the caller.
macro_rules! members {
    ($names:ident, $append:ident: $kind:ident { $($name:ident),* ; $($rest:ident),* }) => {
        pub(crate) const $names: &[&str] = &[$(stringify!($name)),*];

        fn $append(object: &mut $crate::members::Object<'_>, $kind { $($name,)* $($rest: _,)* }: &$kind) {
            $(if object.wants_next() {
                $crate::members::member!(object.bytes, $name, $name);
            })*
        }
    };
}

pub(crate) use member;
pub(crate) use members;
