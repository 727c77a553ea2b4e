//! Nodes on a circle, with arrows between them.

use std::f64::consts::{PI, TAU};

use saikoro_core::report::{Colour, Edge, Graph};
use saikoro_text::Text;

use crate::geometry::{Point, Rect, between, distance};
use crate::layout::{Layout, Stop, Target};
use crate::lettering::{Font, PLAIN, SMALL, STRONG};
use crate::scene::{Align, Label, Scene, Shape};

/// Past this, chances on every arrow would hide the arrows.
const MOST_LABELLED_EDGES: usize = 21;

struct Ring {
    nodes: Vec<Point>,
    centre: Point,
    node_radius: f64,
    /// The font in which every name fits inside its node, if one does.
    inner_font: Option<Font>,
}

pub fn compose(scene: &mut Scene, graph: &Graph, text: Text) -> Layout {
    let names: Vec<String> = graph.nodes.iter().map(|name| text.say(name)).collect();
    let ring = Ring::new(scene, &names);
    let arrows: Vec<(usize, &Edge, [Point; 2])> = graph
        .edges
        .iter()
        .enumerate()
        .filter_map(|(index, edge)| Some((index, edge, ring.ends(graph, edge)?)))
        .collect();
    // With no cycle to stand back from, plain arrows need not be faint.
    let has_cycle = graph.edges.iter().any(|edge| edge.marked);
    for marked in [false, true] {
        for (_, edge, ends) in arrows.iter().filter(|(_, edge, _)| edge.marked == marked) {
            draw_arrow(scene, edge, *ends, has_cycle, arrows.len() > MOST_LABELLED_EDGES);
        }
    }
    ring.draw_nodes(scene, &names);

    // Off the middle, where the diagonals of an even ring all cross.
    let stop = |(index, _, [from, to]): &(usize, _, [Point; 2])| Stop {
        at: between(*from, *to, 0.4),
        target: Target::Edge(*index),
    };
    let mut stops: Vec<Stop> = arrows.iter().map(stop).collect();
    for marked in [true, false].into_iter().filter(|_| arrows.len() <= MOST_LABELLED_EDGES) {
        for ((_, edge, ends), stop) in arrows.iter().zip(&mut stops).filter(|((_, edge, _), _)| edge.marked == marked) {
            stop.at = label_arrow(scene, edge, *ends, ring.centre, text).unwrap_or(stop.at);
        }
    }
    Layout::new(scene.bounds(), stops)
}

impl Ring {
    fn new(scene: &Scene, names: &[String]) -> Self {
        let ([width, height], count) = (scene.size, names.len() as f64);
        let node_radius = (width.min(height) * 0.4 / count.max(1.0)).min(width.min(height) * 0.085).clamp(9.0, 26.0);
        let fonts = [Font { size: 16.0, ..STRONG }, STRONG, Font { size: 9.5, ..STRONG }];
        let fits = |font: &Font| font.widest(names).max(font.size) <= 2.0 * node_radius - 5.0;
        let inner_font = fonts.into_iter().find(fits);
        let (mut side, mut above) = (node_radius + 8.0, node_radius + 8.0);
        if inner_font.is_none() && !scene.bare {
            side += if count > 4.0 { PLAIN.widest(names).min(width * 0.17) } else { 12.0 };
            above += PLAIN.line_height();
        }
        // Two stand side by side, and four as a square. Any other ring has a node at the top.
        let start = if matches!(names.len(), 2 | 4) { -PI / count } else { 0.0 };
        let directions: Vec<Point> = (0..names.len())
            .map(|nth| libm::sincos(start + TAU * nth as f64 / count))
            .map(|(sine, cosine)| [sine, -cosine])
            .collect();
        let reach = |axis: usize, sign: f64| directions.iter().map(|at| at[axis] * sign).fold(0.01, f64::max);
        let (up, down) = (reach(1, -1.0), reach(1, 1.0));
        let radius = ((width / 2.0 - side) / reach(0, 1.0)).min((height - 2.0 * above) / (up + down)).clamp(0.0, 190.0);
        let centre = [width / 2.0, height / 2.0 + (up - down) * radius / 2.0];
        let nodes = directions.iter().map(|[x, y]| [centre[0] + x * radius, centre[1] + y * radius]).collect();
        Self { nodes, centre, node_radius, inner_font }
    }

    /// From rim to rim. Two opposite arrows each keep to their own side.
    fn ends(&self, graph: &Graph, edge: &Edge) -> Option<[Point; 2]> {
        let (from, to) = (*self.nodes.get(edge.from)?, *self.nodes.get(edge.to)?);
        let (length, clearance) = (distance(from, to), self.node_radius + 4.0);
        let is_mutual = graph.edges.iter().any(|other| (other.from, other.to) == (edge.to, edge.from));
        let aside = if is_mutual { 7.0 / length } else { 0.0 };
        let shifted = |[x, y]: Point| [x + (to[1] - from[1]) * aside, y - (to[0] - from[0]) * aside];
        let share = (clearance / length).min(0.4);
        (length > 1.0).then(|| [share, 1.0 - share].map(|share| shifted(between(from, to, share))))
    }

    fn draw_nodes(&self, scene: &mut Scene, names: &[String]) {
        let (theme, radius) = (scene.theme, self.node_radius);
        for (nth, (at, name)) in self.nodes.iter().zip(names).enumerate() {
            let hue = theme.colour(Colour::Nth(nth as u16));
            scene.shapes.push(Shape::Circle(*at, radius, None, theme.paper().towards(hue, 0.25)));
            scene.shapes.push(Shape::Circle(*at, radius, Some(2.0), hue));
            if let Some(font) = self.inner_font {
                scene.write(Label::new(name, *at, Align::Centre, font, theme.ink()));
            }
            scene.reserve(Rect::around(*at, 1.8 * radius, 1.8 * radius));
        }
        for (at, name) in self.nodes.iter().zip(names).filter(|_| self.inner_font.is_none()) {
            self.name_outside(scene, *at, name);
        }
    }

    fn name_outside(&self, scene: &mut Scene, [x, y]: Point, name: &str) {
        let ([width, _], ink) = (scene.size, scene.theme.ink());
        let (across, down, clearance) = (x - self.centre[0], y - self.centre[1], self.node_radius + 5.0);
        if self.nodes.len() <= 4 || across.abs() < 0.35 * down.abs() {
            let room = if across.abs() < 1.0 && self.nodes.len() <= 6 { width * 0.6 } else { 2.0 * across.abs() - 8.0 };
            let top = if down > -1.0 { y + clearance - 2.0 } else { y - clearance - PLAIN.line_height() + 2.0 };
            let line = PLAIN.shortened(name, room.clamp(36.0, width.max(80.0) / 2.0 - 4.0));
            scene.write_lines(&[line], [x, top], Align::Centre, PLAIN, ink);
        } else {
            let (x, align) = if across > 0.0 { (x + clearance, Align::Left) } else { (x - clearance, Align::Right) };
            let lines = PLAIN.wrapped(name, x.min(width - x) - 1.0, if self.nodes.len() > 10 { 1 } else { 2 });
            scene.write_lines(&lines, [x, y - lines.len() as f64 * PLAIN.line_height() / 2.0], align, PLAIN, ink);
        }
    }
}

fn draw_arrow(scene: &mut Scene, edge: &Edge, [from, to]: [Point; 2], has_cycle: bool, is_crowded: bool) {
    let (width, head, paint) = match edge.marked {
        true => (2.5, 12.0, scene.theme.colour(Colour::Nth(edge.from as u16))),
        false if has_cycle => (1.0, 9.0, scene.theme.rule(0.6)),
        false => (2.0, 11.0, scene.theme.rule(0.8)),
    };
    let (width, head) = if is_crowded { (f64::max(width * 0.6, 1.0), head * 0.7) } else { (width, head) };
    let neck = between(to, from, (head / distance(from, to)).min(1.0));
    let wing = [(to[1] - neck[1]) * 0.42, (neck[0] - to[0]) * 0.42];
    scene.stroke(vec![from, between(neck, to, 0.1)], width, paint);
    let corners = vec![to, [neck[0] + wing[0], neck[1] + wing[1]], [neck[0] - wing[0], neck[1] - wing[1]]];
    scene.shapes.push(Shape::Polygon(corners, paint));
}

/// Writes the chance on the arrow, and says where.
fn label_arrow(scene: &mut Scene, edge: &Edge, [from, to]: [Point; 2], centre: Point, text: Text) -> Option<Point> {
    let (font, paint) = if edge.marked { (PLAIN, scene.theme.ink()) } else { (SMALL, scene.theme.muted()) };
    let words = text.chance(edge.chance);
    let is_diagonal = distance(between(from, to, 0.5), centre) < 2.0 && centre[1] != from[1];
    let shares = [0.48, 0.3, 0.62, 0.2, 0.72].into_iter().skip(usize::from(is_diagonal));
    // A label would cover most of a short arrow, so it goes beside one, on the outside.
    let middle = between(from, to, 0.5);
    let outward = [0, 1].map(|axis| (middle[axis] - centre[axis]) / distance(middle, centre).max(1.0));
    let beside = [middle[0] + outward[0] * (font.width(&words) / 2.0 + 8.0), middle[1] + outward[1] * 17.0];
    let is_short = distance(from, to) < font.width(&words) + 44.0;
    is_short.then_some(beside).into_iter().chain(shares.map(|share| between(from, to, share))).find(|at| {
        let label = Label::new(&words, *at, Align::Centre, font, paint);
        !label.bounds().grown(8.0, 8.0).contains(to) && scene.write_on_patch(label, 1.0)
    })
}
