//! core

mod random;
