//! Points, boxes and paths.

pub type Point = [f64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn new(left: f64, top: f64, right: f64, bottom: f64) -> Self {
        Self { left, top, right, bottom }
    }

    pub fn around([x, y]: Point, width: f64, height: f64) -> Self {
        Self::new(x - width / 2.0, y - height / 2.0, x + width / 2.0, y + height / 2.0)
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        [(self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0]
    }

    pub fn grown(self, x: f64, y: f64) -> Self {
        Self::new(self.left - x, self.top - y, self.right + x, self.bottom + y)
    }

    pub fn meets(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    pub fn holds(self, other: Self) -> bool {
        self.left <= other.left && other.right <= self.right && self.top <= other.top && other.bottom <= self.bottom
    }

    pub fn contains(self, point: Point) -> bool {
        self.holds(Self::around(point, 0.0, 0.0))
    }
}

pub fn distance(from: Point, to: Point) -> f64 {
    let (x, y) = (to[0] - from[0], to[1] - from[1]);
    (x * x + y * y).sqrt()
}

pub fn between(from: Point, to: Point, share: f64) -> Point {
    [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]
}

pub fn length(path: &[Point]) -> f64 {
    path.windows(2).map(|pair| distance(pair[0], pair[1])).sum()
}

/// Of each run of points in one column of pixels, the first, lowest, highest and last, which look the same as all.
pub fn thinned(path: &[Point]) -> Vec<Point> {
    let mut kept = Vec::new();
    for column in path.chunk_by(|a, b| a[0].floor() == b[0].floor()) {
        let (mut top, mut bottom) = (0, 0);
        for (index, point) in column.iter().enumerate() {
            top = if point[1] < column[top][1] { index } else { top };
            bottom = if point[1] > column[bottom][1] { index } else { bottom };
        }
        for index in [0, top.min(bottom), top.max(bottom), column.len() - 1] {
            if kept.last() != Some(&column[index]) {
                kept.push(column[index]);
            }
        }
    }
    kept
}

/// The inked stretches of a dashed path.
pub fn dashes(path: &[Point], [dash, gap]: [f64; 2]) -> Vec<Vec<Point>> {
    let mut dashes = Vec::new();
    let mut current: Vec<Point> = path.first().copied().into_iter().collect();
    let mut left = dash;
    for pair in path.windows(2) {
        let (whole, mut done) = (distance(pair[0], pair[1]), 0.0);
        while whole - done > left {
            done += left;
            let was_inking = !current.is_empty();
            current.push(between(pair[0], pair[1], done / whole));
            if was_inking {
                dashes.push(std::mem::take(&mut current));
            }
            left = if was_inking { gap } else { dash };
        }
        left -= whole - done;
        if !current.is_empty() {
            current.push(pair[1]);
        }
    }
    dashes.extend((current.len() > 1).then_some(current));
    dashes
}
