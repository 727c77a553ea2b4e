//! Counting throws instead of keeping them.

use super::Stream;

/// The most cells in a table of grouped throws: with more it would leave the first-level cache.
const MOST_CELLS: usize = 4096;
/// Grouping pays only if each cell is hit a few times.
const THROWS_PER_CELL: u64 = 8;

impl Stream {
    /// Throws a fair die with `counts.len()` sides `throws` times, and adds to `counts` how often
    /// each side came up. Pays off from 100 throws, and is at full speed from about 65,000.
    ///
    /// Small dice are thrown in groups: one throw of a die with 36 × 36 sides is two throws of a
    /// die with 36.
    pub(crate) fn count_rolls(&mut self, throws: u64, counts: &mut [u64]) {
        let sides = counts.len();
        let room = (throws / THROWS_PER_CELL).min(MOST_CELLS as u64) as usize;
        let (mut group, mut cells) = (1, sides);
        while sides > 1 && cells <= room / sides {
            (group, cells) = (group + 1, cells * sides);
        }
        if group == 1 {
            return self.count_singly(throws, counts);
        }
        let mut table = vec![0; cells];
        self.count_singly(throws / group, &mut table);
        self.count_singly(throws % group, counts);
        // A cell's number, written in base `sides`, spells its throws: strip a digit at a time.
        while cells > 1 {
            cells /= sides;
            for row in 0..cells {
                let mut total = 0;
                for (count, hits) in counts.iter_mut().zip(&table[row * sides..]) {
                    *count += hits;
                    total += hits;
                }
                table[row] = total;
            }
        }
    }

    fn count_singly(&mut self, mut throws: u64, counts: &mut [u64]) {
        let Ok(sides) = u16::try_from(counts.len()) else {
            for _ in 0..throws {
                counts[self.below(counts.len() as u32) as usize] += 1;
            }
            return;
        };
        let mut faces = [0; 512];
        while throws > 0 {
            let faces = &mut faces[..throws.min(512) as usize];
            self.rolls(sides, faces);
            // Eight to a pass, because WebAssembly engines do little unrolling.
            let (eights, rest) = faces.as_chunks::<8>();
            for eight in eights {
                for &face in eight {
                    counts[usize::from(face)] += 1;
                }
            }
            for &face in rest {
                counts[usize::from(face)] += 1;
            }
            throws -= faces.len() as u64;
        }
    }
}
