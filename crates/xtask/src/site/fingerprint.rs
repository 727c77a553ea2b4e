//! Naming bytes by their content.

use sha2::{Digest, Sha256};

/// The first sixteen hexadecimal digits of their SHA-256.
pub fn fingerprint(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_the_start_of_what_sha256sum_prints() {
        assert_eq!(fingerprint(b"abc"), "ba7816bf8f01cfea");
    }
}
