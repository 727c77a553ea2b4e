//! Unrolling by hand. The site's wasm is compiled for size, so the compiler unrolls no loop, and
//! neither do most engines.

/// `for $index in 0..8 $body`, written out. `break` and `continue` need a label.
macro_rules! eight_times {
    ($index:ident => $body:expr) => {
        eight_times!($index in 0 1 2 3 4 5 6 7 => $body)
    };
    ($index:ident in $($number:literal)* => $body:expr) => {{
        $({
            let $index: usize = $number;
            $body;
        })*
    }};
}

pub(crate) use eight_times;
