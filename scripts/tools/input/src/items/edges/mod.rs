//! `tree_edge(n)` and its kin: the rows of the nearest repeat make a graph.

mod graphs;

use crate::constraints::{Constraints, Requirement, ScopeKind, SecondSpelling};
use crate::passes::{
    AcrossRows, Editor, Entry, Facts, Freedom, Generated, Generator, Item, Kind, Layout, LeafKind,
    Read, Reader, Reading, quoted, unlucky,
};
use crate::styles::Shape;
use crate::syntax::{Parsed, Parser};
use crate::values::{Expr, ItemId, List, Op, Place, Value, Var, separate, write_whole};
use graphs::{Components, Edges, Pair};
use std::sync::Arc;

const TOO_MANY_EDGES: &str = "this asks for more edges than there are pairs of vertices";
const LARGER_VERTEX_FIRST: SecondSpelling = SecondSpelling {
    is_stored: false,
    caveat_if_stored: ", with each edge either way round",
    caveat_if_not: ", with u < v in each edge, as stored",
};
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
    /// 1 if the text numbers the vertices from 0. They are numbered from 1 everywhere else.
    shift: i128,
}

/// The edges are generated together, and then written as the rows ask for them.
#[derive(Default)]
struct Stock {
    edges: Option<Edges>,
    /// A row that is generated again gets the same edge.
    latest: Option<(usize, Pair)>,
}

/// While a tree is edited: the new name of each vertex.
type NewNames = Vec<i128>;

pub fn parse(parser: &mut Parser) -> Parsed<Option<Item>> {
    let place = parser.place();
    let Some(&(_, graph)) = NAMES.iter().find(|(name, _)| parser.take_call(name)) else {
        return Ok(None);
    };
    let mut vertices = parser.expression()?;
    let mut shift = 0;
    if vertices == Expr::Const(0) && parser.take("..") {
        vertices = parser.expression()?;
        shift = 1;
    }
    parser.expect(")")?;
    if parser.take_open_bound() {
        return Err(place.mistake("the number of vertices is a name or a number, and not `?`"));
    }
    let edge = Arc::new(Edge { id: parser.new_id(), place, graph, vertices, shift });
    if edge.is_connected() && parser.innermost() == Some(ScopeKind::Either) {
        return Err(place.mistake("this edge must be in every row, so not in an `either`"));
    }
    if edge.vertices.last_var() >= Some(parser.join_rows(edge.clone(), place)?) {
        return Err(place.mistake("the number of vertices must be the same in every row"));
    }
    parser.mark_as_sizes(&edge.vertices);
    parser.constraints.shaped_items = Some("edges");
    if !edge.is_directed() {
        parser.constraints.second_spelling = Some(LARGER_VERTEX_FIRST);
    }
    Ok(Some(Item { kind: edge, facts: Facts { layout: Layout::Pair, ..Facts::default() } }))
}

impl Edge {
    fn is_connected(&self) -> bool {
        matches!(self.graph, Graph::Tree | Graph::Connected)
    }

    fn is_directed(&self) -> bool {
        matches!(self.graph, Graph::Directed | Graph::Acyclic)
    }

    fn pairs(&self) -> Expr {
        let ordered = self.vertices.with(Op::Multiply, &self.vertices.plus(-1));
        ordered.apply(Op::Divide, Expr::Const(if self.graph == Graph::Directed { 1 } else { 2 }))
    }

    /// Without a direction, the smaller vertex comes first.
    fn normal(&self, (from, to): Pair) -> Pair {
        if self.is_directed() { (from, to) } else { (from.min(to), from.max(to)) }
    }

    fn write(&self, pair: Pair, constraints: &Constraints, text: &mut Vec<u8>) {
        let (from, to) = if constraints.makes_second_spelling() { pair } else { self.normal(pair) };
        separate(text);
        write_whole(from - self.shift, text);
        text.push(b' ');
        write_whole(to - self.shift, text);
    }

    fn read_vertex(&self, reader: &mut Reader) -> Read<i128> {
        if let Some(vertex) = reader.cursor.small_number() {
            return Ok(vertex.into());
        }
        let token = reader.token(self.place)?;
        str::from_utf8(token).ok().and_then(|text| text.parse().ok()).ok_or_else(|| {
            reader
                .mismatch(self.place, &format!("expected a whole number, found {}", quoted(token)))
        })
    }

    fn in_row(&self, list: &List, row: usize) -> Option<Pair> {
        match list.row(row).find(self.id)? {
            Value::Pair(_, ends) => Some((ends[0], ends[1])),
            _ => None,
        }
    }
}

impl Kind for Edge {
    fn generate(&self, generator: &mut Generator) -> Generated {
        let vertices = generator.value(&self.vertices, self.place)?;
        let has_two_ways = self.is_directed() || generator.constraints.makes_second_spelling();
        let pair = if vertices < 2 {
            None
        } else if generator.is_dry_run() {
            Some((vertices / 2, vertices))
        } else if generator.is_enumerating() {
            let smaller = generator.pick(1, vertices - 1);
            Some((smaller, generator.pick(smaller + 1, vertices)))
        } else {
            let stock: &mut Stock = generator.notes.of(self.id);
            let row = generator.row.index;
            let same_row = stock.latest.filter(|latest| latest.0 == row);
            stock.latest = same_row.or_else(|| Some((row, stock.edges.as_mut()?.next()?)));
            stock.latest.map(|latest| latest.1)
        };
        let (from, to) = pair.ok_or_else(|| unlucky(self.place.mistake(TOO_MANY_EDGES)))?;
        // A stock of directed edges has its directions already.
        let may_turn = has_two_ways && (generator.is_enumerating() || !self.is_directed());
        let pair = if may_turn && generator.pick(0, 1) == 1 { (to, from) } else { (from, to) };
        self.write(pair, generator.constraints, &mut generator.text);
        Ok(())
    }

    fn read(&self, reader: &mut Reader) -> Read<Value> {
        let first = self.read_vertex(reader)?.saturating_add(self.shift);
        let written = (first, self.read_vertex(reader)?.saturating_add(self.shift));
        let (from, to) = self.normal(written);
        if written != (from, to) {
            if reader.reading == Reading::CheckAsMade && !reader.constraints.makes_second_spelling()
            {
                return Err(
                    reader.mismatch(self.place, "no stored edge has its larger vertex first")
                );
            }
            reader.has_seen_second_spelling = true;
        }
        reader.log(self.id, from, to);
        Ok(reader.kept(|| Value::Pair(self.id, Box::new(written.into()))))
    }

    fn edit(&self, editor: &mut Editor, value: &Value) -> Option<()> {
        let Value::Pair(_, ends) = value else { return None };
        let vertices = self.vertices.value(&editor.values).ok()?;
        let [from, to] = ends.map(|vertex| {
            let new_name = editor.notes.of::<NewNames>(self.id).get(vertex as usize).copied();
            let vertex = new_name.unwrap_or(editor.renumbered(vertex, &self.vertices));
            editor.leaf(self.id, LeafKind::Vertex, vertex, 1, vertices)
        });
        self.write((from, to), editor.constraints, &mut editor.text);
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
        let is_not_negative = Expr::Const(0).with(Op::AtMost, &self.vertices);
        let mut all = vec![require(is_not_negative, "the number of vertices is negative")];
        if self.graph == Graph::Tree {
            let cause = "a tree of n vertices has n - 1 edges";
            all.push(require(count.with(Op::Equal, &spanning), cause));
        } else {
            all.push(require(count.with(Op::AtMost, &self.pairs()), TOO_MANY_EDGES));
        }
        if self.graph == Graph::Connected {
            let cause = "a connected graph of n vertices has at least n - 1 edges";
            all.push(require(spanning.with(Op::AtMost, count), cause));
        }
        all
    }

    fn before_generating(&self, generator: &mut Generator, _: bool) -> Generated {
        let vertices = generator.value(&self.vertices, self.place)?;
        if generator.is_dry_run() || generator.is_enumerating() || vertices < 2 {
            return Ok(());
        }
        let pairs = self.pairs().value(&generator.values).unwrap_or(i128::MAX);
        let count = pairs.min(generator.row.count as i128) as usize;
        let shape =
            if generator.freedom == Freedom::NONE { generator.plan.shape } else { Shape::Random };
        let edges =
            Some(graphs::generate(self.graph, vertices, count, shape, generator.random.fork()));
        *generator.notes.of(self.id) = Stock { edges, latest: None };
        Ok(())
    }

    fn check(&self, reader: &Reader, entries: &[Entry]) -> Read {
        let vertices = reader.value(&self.vertices, self.place)?;
        let is_outside = |(from, to): Pair| from.min(to) < 1 || from.max(to) > vertices;
        if let Some(entry) = entries.iter().find(|entry| is_outside(entry.key)) {
            let cause =
                format!("a vertex is not in {}..={}", 1 - self.shift, vertices - self.shift);
            return Err(entry.mismatch(self.place, &cause));
        }
        let is_split = self.is_connected() && !is_connected(vertices, entries);
        if self.graph == Graph::Tree && !is_split {
            return Ok(());
        }
        let first_loop = entries.iter().find(|entry| entry.key.0 == entry.key.1);
        if let Some(entry) = first_loop.or_else(|| Entry::first_repeat(entries)) {
            return Err(entry.mismatch(self.place, "this edge is a loop, or came before"));
        } else if is_split {
            return Err(reader.mismatch(self.place, "the edges do not connect all vertices"));
        }
        if self.graph == Graph::Acyclic && graphs::has_cycle(entries.iter().map(|entry| entry.key))
        {
            return Err(reader.mismatch(self.place, "the edges make a cycle"));
        }
        Ok(())
    }

    /// Edges go with their vertices, and their count follows.
    fn lost_rows(&self, editor: &mut Editor, count: &Expr, list: &List) -> Vec<usize> {
        let Some((start, len)) = editor.removal_under(&self.vertices) else { return Vec::new() };
        if self.graph == Graph::Tree {
            return Vec::new();
        }
        let goes = |vertex: i128| start < vertex && vertex <= start + len;
        let is_lost =
            |&row: &usize| self.in_row(list, row).is_some_and(|(a, b)| goes(a) || goes(b));
        let lost: Vec<_> = (0..list.len()).filter(is_lost).collect();
        if let Expr::Var(count) = *count {
            editor.recounts.push((editor.leaf_ids[count], (list.len() - lost.len()) as i128));
        }
        lost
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
