//! A cloud disk, for the benchmarks to preload into a server on Linux: every sync is real, and takes 5 ms longer.

use std::ffi::{c_char, c_int, c_void};
use std::time::Duration;

const RTLD_NEXT: *mut c_void = -1_isize as *mut c_void;

unsafe extern "C" {
    fn dlsym(handle: *mut c_void, name: *const c_char) -> Option<extern "C" fn(c_int) -> c_int>;
}

fn slowly(name: &std::ffi::CStr, descriptor: c_int) -> c_int {
    std::thread::sleep(Duration::from_millis(5));
    // SAFETY: both of the C library's syncs have the signature that is declared above.
    unsafe { dlsym(RTLD_NEXT, name.as_ptr()) }.expect("the C library's own")(descriptor)
}

#[unsafe(no_mangle)]
extern "C" fn fsync(descriptor: c_int) -> c_int {
    slowly(c"fsync", descriptor)
}

#[unsafe(no_mangle)]
extern "C" fn fdatasync(descriptor: c_int) -> c_int {
    slowly(c"fdatasync", descriptor)
}
