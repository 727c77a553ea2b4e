//! Compact typed code, over a memory of machine integers.

use crate::Value;
use crate::dice::Modifiers;
use crate::program::Slot;

/// The memory has a cell for every address, so no access needs a check.
pub type Address = u16;
pub const CELLS: usize = 1 << Address::BITS;
pub type Cells = [i32; CELLS];
/// In the cell of a variable that has no value. No arithmetic gives it.
pub const UNSET: i32 = i32::MIN;
/// The items that a list has room for. They follow the cell with its length, which is its address.
pub const ROOM: i32 = 500;

pub struct Code {
    pub ops: Vec<Op>,
    /// The step that each operation comes from.
    pub origins: Vec<u32>,
    /// With the constants in place.
    pub memory: Box<Cells>,
    /// For each of the walker's slots. One with no home is left with the walker.
    pub homes: Vec<Option<Home>>,
    /// Sorted, so that words compare as their positions do.
    pub words: Vec<Value>,
    pub modifiers: Vec<Modifiers>,
    /// For each step left to the walker, the slots that it may read.
    pub walks: Vec<Vec<Slot>>,
}

/// Where a value is, and what type it has.
#[derive(Clone, Copy, PartialEq)]
pub struct Home {
    pub address: Address,
    pub item: Item,
    pub list: bool,
}

/// What a cell stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Whole,
    Truth,
    Word,
    /// An item of a list that is always empty, as far as is known.
    Unknown,
}

impl Item {
    pub fn value(self, cell: i32, words: &[Value]) -> Option<Value> {
        match self {
            _ if cell == UNSET => None,
            Self::Whole | Self::Unknown => Some(Value::whole(cell.into())),
            Self::Truth => Some(Value::Truth(cell != 0)),
            Self::Word => words.get(cell as usize).cloned(),
        }
    }

    /// The type that holds both.
    pub fn with(self, other: Self) -> Option<Self> {
        if self == Self::Unknown || self == other { Some(other) } else { (other == Self::Unknown).then_some(self) }
    }
}

/// The outcomes of a comparison, as bits of [`Op::mask`].
pub const LESS: u8 = 1;
pub const EQUAL: u8 = 2;
pub const GREATER: u8 = 4;
pub const ANY_ORDER: u8 = LESS | EQUAL | GREATER;

/// The terms that [`Kind::AddThree`] subtracts, as bits of [`Op::mask`].
pub const MINUS_B: u8 = 1;
pub const MINUS_C: u8 = 2;

#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub struct Op {
    pub kind: Kind,
    pub mask: u8,
    /// The steps that it adds to the count before it does anything else.
    pub cost: u16,
    pub to: Address,
    pub a: Address,
    pub b: Address,
    pub c: Address,
    pub jump: u16,
    pub extra: u16,
}

/// `to`, `a`, `b` and `c` stand for what is at those addresses. Where the language would fault, or a number or list would
/// not fit, the machine gives up.
///
/// Going from one operation to the next costs more than most of them do, so several take on what often goes together.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub enum Kind {
    /// `to = a`
    Move,
    /// Gives up if `a` is unset.
    Check,
    Add,
    Subtract,
    /// `to = a + b`, or if `extra` is 1 `a - b`. It then does the work of the [`Self::JumpIf`] after it, on `to` and `c`.
    AddAndJump,
    /// `to = a + b + c`, with the signs that `mask` gives.
    AddThree,
    /// The absolute value of [`Self::AddThree`].
    Distance,
    Multiply,
    FloorDivide,
    Remainder,
    /// `to = min(a, b, c)`
    Min,
    Max,
    /// `to` = whether the order of `a` and `b` is in `mask`.
    Compare,
    /// The same for `a[c]` and the item of `b` whose index is at the address `extra`.
    CompareItems,
    /// One die of `b` sides.
    Die,
    /// The sum of `a` dice of `b` sides.
    Dice,
    /// `to = chance(a / b)`
    Chance,
    Jump,
    /// Jumps if the order of `a` and `b` is in `mask`.
    JumpIf,
    /// Jumps if the next word is below the bits of `a` and `mask` is 1, or above it and `mask` is 0.
    JumpByChance,
    /// A [`Self::JumpByChance`] whose loop has nothing else but the [`Self::CountAndLoop`] after it. Where that counts up by ones,
    /// it takes by itself the turns that can neither end the loop nor pass the limit of steps.
    Wait,
    /// Checks the count of steps, adds `extra` to it, and then does [`Self::JumpIf`].
    Loop,
    /// `a += to`, and then [`Self::Loop`].
    CountAndLoop,
    /// Starts a comprehension's `for`, which counts `to` from `a` to `b`. It empties the list `c`, and jumps if there is
    /// no turn. If `mask` is 1, it counts the steps of making that range.
    Begin,
    /// Ends a turn: `to += [c]` if `mask` is 1. Then, if `a < b`, adds 1 to `a` and jumps.
    Next,
    /// `to = a[b]`
    Index,
    /// `to[a] = b`
    SetItem,
    /// `to += [a]`
    Push,
    Sum,
    /// `to = count(a, b)`
    Count,
    Finish,
    Discard,
    GiveUp,
    /// Has the walker take the step, with the slots of walk number `extra`. Jumps if it does.
    Walk,
    /// `to` = the policy's choice from `a`.
    Choose,
    Power,
    /// `to = a`, for lists.
    Copy,
    Join,
    Repeat,
    Range,
    /// `to = a == b`, for lists.
    Same,
    /// The least item of `a`, or if `mask` is 1 the greatest.
    Extreme,
    Sorted,
    Unique,
    /// The `b` lowest of `a`, or if `mask` is 1 the highest.
    Keep,
    /// Counts a step for each item of `a`.
    Plot,
    Pick,
    /// `to = pick(a, b)`
    PickWeighted,
    /// One item out of `a`.
    Draw,
    /// `b` items out of `a`.
    DrawMany,
    /// The `c` lowest of `a` dice of `b` sides, or if `mask` is 1 the highest, as a sorted list. If `extra` is 1, it counts
    /// the steps of [`Self::Keep`] too.
    Roll,
    /// `a` dice with modifiers number `extra`, as a sorted list. `b` is the sides, or if `mask` is 1 the list of faces.
    Throw,
    /// The sum of a list of dice, which costs no steps.
    Total,
}
