//! The charts of the results.

mod advice;
mod law;
mod named;
mod paths;
mod running;
mod slots;

pub use self::advice::advice;
pub use self::law::laws;
pub use self::paths::paths;
pub use self::running::running;
