//! Seeds for `seed=new`.

/// Short enough to read out to a class.
pub fn fresh() -> u64 {
    getrandom::u64().unwrap_or_else(|_| js_sys::Date::now() as u64) % 1_000_000_000
}
