//! The language in which a visitor writes a game of chance.
//!
//! This crate serves Saikoro's core and page. It promises no stable interface.
#![doc(hidden)]
