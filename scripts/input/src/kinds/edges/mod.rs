//! `tree_edge(n)` and its kin: the rows of the nearest repeat make a graph.

mod graphs;

use super::rows::Rows;
use super::{AcrossRows, Facts, Item, Kind};
use crate::Place;
use crate::draw::{Drawer, Drawn};
use crate::edit::{Editor, LeafKind};
use crate::enumerate::Odometer;
use crate::expr::{Expr, Op, Var};
use crate::parse::{Parsed, Parser, ScopeKind};
use crate::plan::Shape;
use crate::read::{Entry, Read, Reader, quoted};
use crate::syntax::{ItemId, Requirement};
use crate::value::{List, Value, separate, write_whole};
use graphs::{Components, Pair};
use std::sync::Arc;

const NAMES: [(&str, Graph); 5] = [
    ("tree_edge", Graph::Tree),
    ("graph_edge", Graph::Simple),
    ("connected_edge", Graph::Connected),
    ("directed_edge", Graph::Directed),
    ("dag_edge", Graph::Acyclic),
];

#[derive(Clone, Copy, PartialEq)]
enum Graph {
    Tree,
    Simple,
    Connected,
    Directed,
    Acyclic,
}

struct Edge {
    id: ItemId,
    place: Place,
    graph: Graph,
    vertices: Expr,
}

/// While a tree is edited: the new name of each vertex.
type NewNames = Vec<i128>;

pub fn parse(parser: &mut Parser) -> Parsed<Option<Item>> {
    let place = parser.place();
    let Some(&(_, graph)) = NAMES.iter().find(|(name, _)| parser.take_call(name)) else {
        return Ok(None);
    };
    let vertices = parser.expression()?;
    parser.expect(")")?;
    if parser.take_hole() {
        return Err(place.mistake("the number of vertices is a name or a number, and not `?`"));
    }
    let edge = Arc::new(Edge { id: parser.new_id(), place, graph, vertices });
    if edge.is_connected() && parser.innermost() == Some(ScopeKind::Either) {
        return Err(place.mistake("this edge must be in every row, so not in an `either`"));
    }
    if edge.vertices.last_var() >= Some(parser.join_rows(edge.clone(), place)?) {
        return Err(place.mistake("the number of vertices must be the same in every row"));
    }
    parser.mark_as_sizes(&edge.vertices);
    parser.block.has_edges = true;
    Ok(Some(Item { kind: edge, facts: Facts::default() }))
}

impl Edge {
    fn is_connected(&self) -> bool {
        matches!(self.graph, Graph::Tree | Graph::Connected)
    }

    fn is_directed(&self) -> bool {
        matches!(self.graph, Graph::Directed | Graph::Acyclic)
    }

    /// Without a direction, the smaller vertex comes first.
    fn normal(&self, (from, to): Pair) -> Pair {
        if self.is_directed() { (from, to) } else { (from.min(to), from.max(to)) }
    }

    fn write(&self, pair: Pair, text: &mut Vec<u8>) {
        let (from, to) = self.normal(pair);
        for vertex in [from, to] {
            separate(text);
            write_whole(vertex, text);
        }
    }

    fn read_vertex(&self, reader: &mut Reader) -> Read<i128> {
        if let Some(vertex) = reader.cursor.small_number() {
            return Ok(vertex.into());
        }
        let token = reader.token(self.place)?;
        str::from_utf8(token).ok().and_then(|text| text.parse().ok()).ok_or_else(|| {
            reader.misfit(self.place, &format!("expected a whole number, found {}", quoted(token)))
        })
    }

    fn in_row(&self, list: &List, row: usize) -> Option<Pair> {
        match list.row(row).find(self.id)? {
            Value::Edge(_, ends) => Some((ends[0], ends[1])),
            _ => None,
        }
    }
}

impl Kind for Edge {
    fn draw(&self, drawer: &mut Drawer) -> Drawn {
        let row = if drawer.is_rehearsal() { 0 } else { drawer.row.index };
        let pair = drawer.notes.of::<Vec<Pair>>(self.id)[row];
        self.write(pair, &mut drawer.text);
        Ok(())
    }

    fn list(&self, drawer: &mut Drawer, odometer: &mut Odometer) -> Drawn {
        let vertices = drawer.value(&self.vertices, self.place)?;
        let from = odometer.pick(1, vertices)?;
        let to = odometer.pick(if self.is_directed() { 1 } else { from + 1 }, vertices)?;
        self.write((from, to), &mut drawer.text);
        Ok(())
    }

    fn read(&self, reader: &mut Reader) -> Read<Value> {
        let (from, to) = self.normal((self.read_vertex(reader)?, self.read_vertex(reader)?));
        reader.log(self.id, from, to);
        Ok(if reader.keeps_values {
            Value::Edge(self.id, [from, to].into())
        } else {
            Value::NOTHING
        })
    }

    fn edit(&self, editor: &mut Editor, value: &Value) -> Option<()> {
        let Value::Edge(_, ends) = value else { return None };
        let vertices = self.vertices.value(&editor.values).ok()?;
        let [from, to] = ends.map(|vertex| {
            let new_name = editor.notes.of::<NewNames>(self.id).get(vertex as usize).copied();
            let vertex = new_name.unwrap_or(editor.renumbered(vertex, &self.vertices));
            editor.leaf(self.id, LeafKind::Vertex, vertex, 1, vertices)
        });
        self.write((from, to), &mut editor.text);
        Some(())
    }
}

impl AcrossRows for Edge {
    fn id(&self) -> ItemId {
        self.id
    }

    fn requirements(&self, count: &Expr, _: Var) -> Vec<Requirement> {
        let require = |condition, cause| Requirement::new(condition, self.place, cause);
        let spanning = self.vertices.plus(-1);
        let mut pairs = self.vertices.with(Op::Multiply, &spanning);
        if self.graph != Graph::Directed {
            pairs = pairs.apply(Op::Divide, Expr::Const(2));
        }
        let is_not_negative = Expr::Const(0).with(Op::AtMost, &self.vertices);
        let mut all = vec![require(is_not_negative, "the number of vertices is negative")];
        if self.graph == Graph::Tree {
            all.push(require(
                count.with(Op::Equal, &spanning),
                "a tree of n vertices has n - 1 edges",
            ));
        } else {
            let cause = "this asks for more edges than there are pairs of vertices";
            all.push(require(count.with(Op::AtMost, &pairs), cause));
        }
        if self.graph == Graph::Connected {
            let cause = "a connected graph of n vertices has at least n - 1 edges";
            all.push(require(spanning.with(Op::AtMost, count), cause));
        }
        all
    }

    fn before_drawing(&self, drawer: &mut Drawer) -> Drawn {
        let vertices = drawer.value(&self.vertices, self.place)?;
        let mut edges = vec![(vertices / 2, vertices)];
        if !drawer.is_rehearsal() {
            let (count, random) = (drawer.row.count, &mut drawer.random);
            let shape = if drawer.freedom == 0 { drawer.plan.shape } else { Shape::Random };
            edges = graphs::draw(self.graph, vertices, count, shape, random);
            if self.graph == Graph::Acyclic {
                graphs::relabel(&mut edges, vertices, random);
            }
        }
        *drawer.notes.of(self.id) = edges;
        Ok(())
    }

    fn check(&self, reader: &Reader, entries: &[Entry]) -> Read {
        let vertices = reader.value(&self.vertices, self.place)?;
        let is_outside = |(from, to): Pair| from.min(to) < 1 || from.max(to) > vertices;
        if let Some(entry) = entries.iter().find(|entry| is_outside(entry.key)) {
            return Err(entry.misfit(self.place, &format!("a vertex is not in 1..={vertices}")));
        }
        let is_split = self.is_connected() && !is_connected(vertices, entries);
        if self.graph == Graph::Tree && !is_split {
            return Ok(());
        }
        let first_loop = entries.iter().find(|entry| entry.key.0 == entry.key.1);
        if let Some(entry) = first_loop.or_else(|| Entry::first_repeat(entries)) {
            return Err(entry.misfit(self.place, "this edge is a loop, or came before"));
        } else if is_split {
            return Err(reader.misfit(self.place, "the edges do not connect all vertices"));
        }
        if self.graph == Graph::Acyclic
            && graphs::has_cycle(entries.iter().map(|it| it.key).collect())
        {
            return Err(reader.misfit(self.place, "the edges make a cycle"));
        }
        Ok(())
    }

    /// Edges go with their vertices, and their count follows.
    fn before_editing(&self, editor: &mut Editor, rows: &Rows, list: &List, kept: &mut Vec<usize>) {
        let removal = editor.removal_under(&self.vertices).filter(|_| self.graph != Graph::Tree);
        let Some((start, len)) = removal else { return };
        let stays = |vertex: i128| vertex <= start || vertex > start + len;
        kept.retain(|&row| {
            self.in_row(list, row).is_none_or(|(from, to)| stays(from) && stays(to))
        });
        if let Expr::Var(count) = rows.count.expr {
            editor.recount(count, kept.len());
        }
    }

    /// A tree stays one if each edge that goes has its two ends merged.
    fn after_cutting(&self, editor: &mut Editor, list: &List, kept: &[usize]) {
        let mut names = NewNames::new();
        if self.graph == Graph::Tree && kept.len() < list.len() {
            let mut components = Components::new(list.len() + 1);
            for row in (0..list.len()).filter(|row| kept.binary_search(row).is_err()) {
                if let Some(pair) = self.in_row(list, row) {
                    components.join(pair);
                }
            }
            let mut roots = 0;
            names.push(0);
            for vertex in 1..=list.len() + 1 {
                let root = components.root(vertex);
                roots += i128::from(root == vertex);
                names.push(if root == vertex { roots } else { names[root] });
            }
        }
        *editor.notes.of(self.id) = names;
    }
}

/// The count of edges has been checked, so the vertices are few enough to list.
fn is_connected(vertices: i128, entries: &[Entry]) -> bool {
    let mut components = Components::new(vertices as usize);
    entries.iter().filter(|entry| components.join(entry.key)).count() as i128 >= vertices - 1
}
