//! Operations, labels and memory in the making.

use crate::simulator::code::{ANY_ORDER, Address, CELLS, Cells, Kind, Op};

pub type Label = usize;

#[derive(Default)]
pub struct Assembly {
    ops: Vec<Op>,
    /// For each operation, its step and the label that it may jump to.
    notes: Vec<(u32, Option<Label>)>,
    /// Where each label is.
    labels: Vec<usize>,
    /// Where the last label was bound. Operations either side of it can't be made one.
    boundary: usize,
    memory: Vec<i32>,
    step: u32,
    /// The steps that the next operation takes on.
    cost: u16,
}

impl Assembly {
    pub fn new(labels: usize) -> Self {
        // Operations read cell 0 for an operand that they don't have.
        Self { labels: vec![0; labels], memory: vec![0], ..Self::default() }
    }

    pub fn begin_step(&mut self, step: usize, cost: u32) {
        self.step = step as u32;
        self.cost += cost as u16;
    }

    pub fn mark(&self) -> (usize, u16) {
        (self.ops.len(), self.cost)
    }

    pub fn rewind(&mut self, (length, cost): (usize, u16)) {
        self.ops.truncate(length);
        self.notes.truncate(length);
        (self.cost, self.boundary) = (cost, length);
    }

    pub fn allocate(&mut self, cells: usize) -> Option<Address> {
        let address = self.memory.len();
        (address + cells <= CELLS).then(|| {
            self.memory.resize(address + cells, 0);
            address as Address
        })
    }

    pub fn constant(&mut self, cells: &[i32]) -> Option<Address> {
        let address = self.allocate(cells.len())?;
        self.memory[address as usize..].copy_from_slice(cells);
        Some(address)
    }

    pub fn emit(&mut self, kind: Kind, to: Address, a: Address, b: Address) {
        self.ops.push(Op { kind, mask: 0, cost: std::mem::take(&mut self.cost), to, a, b, c: 0, jump: 0, extra: 0 });
        self.notes.push((self.step, None));
    }

    pub fn last(&mut self) -> &mut Op {
        let last = self.ops.len() - 1;
        &mut self.ops[last]
    }

    pub fn jump(&mut self, kind: Kind, mask: u8, a: Address, b: Address, label: Label) {
        self.emit(kind, 0, a, b);
        self.last().mask = mask;
        self.notes[self.ops.len() - 1].1 = Some(label);
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() - 1
    }

    pub fn bind(&mut self, label: Label) {
        if self.cost > 0 {
            self.emit(Kind::Move, 0, 0, 0);
        }
        self.boundary = self.ops.len();
        self.labels[label] = self.ops.len();
    }

    /// Closes a loop. Where its head starts with a comparison, that is made here instead, which saves an operation
    /// each turn, or two where the turn ends by adding to what is compared. `onward` is the label that comes next.
    pub fn loop_back(&mut self, head: Label, onward: Label) {
        let start = self.labels[head];
        let (Some(&test @ Op { kind: Kind::JumpIf, .. }), Some(&(_, Some(exit)))) =
            (self.ops.get(start), self.notes.get(start))
        else {
            return self.jump(Kind::Loop, ANY_ORDER, 0, 0, head);
        };
        let last = *self.last();
        let counts = last.kind == Kind::Add
            && last.to == test.a
            && last.a == test.a
            && test.b != test.a
            && self.boundary < self.ops.len();
        if counts {
            self.cost += last.cost;
            self.ops.pop();
            self.notes.pop();
        }
        if counts
            && last.b != last.a
            && let [only @ Op { kind: Kind::JumpByChance, mask: 1, .. }] = &mut self.ops[start + 1..]
        {
            only.kind = Kind::Wait;
        }
        let body = self.label();
        self.labels[body] = start + 1;
        self.jump(if counts { Kind::CountAndLoop } else { Kind::Loop }, ANY_ORDER ^ test.mask, test.a, test.b, body);
        (self.last().to, self.last().extra) = (last.b, test.cost);
        if exit != onward {
            self.jump(Kind::Jump, ANY_ORDER, 0, 0, exit);
        }
    }

    /// The operations, their steps and the memory.
    pub fn finish(mut self) -> Option<(Vec<Op>, Vec<u32>, Box<Cells>)> {
        // Every jump and every number in `extra` is less than this.
        u16::try_from(self.ops.len()).ok()?;
        for index in 0..self.ops.len() {
            let Some(label) = self.notes[index].1 else { continue };
            self.ops[index].jump = self.labels[label] as u16;
            // The test stays where it is, for whatever jumps to it.
            if let [.., sum @ Op { kind: Kind::Add | Kind::Subtract, .. }, test] = &mut self.ops[..=index]
                && (test.kind, test.a) == (Kind::JumpIf, sum.to)
                && let Some(cost) = sum.cost.checked_add(test.cost)
            {
                let extra = (sum.kind == Kind::Subtract).into();
                *sum = Op { kind: Kind::AddAndJump, mask: test.mask, cost, c: test.b, jump: test.jump, extra, ..*sum };
            }
        }
        self.memory.resize(CELLS, 0);
        Some((
            self.ops,
            self.notes.into_iter().map(|(step, _)| step).collect(),
            self.memory.into_boxed_slice().try_into().ok()?,
        ))
    }
}
