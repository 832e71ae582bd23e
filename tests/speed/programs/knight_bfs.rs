//! The knight by a plain breadth-first search, on flat tables, as a careful contestant writes it.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let sides: Vec<i32> = text.split_whitespace().map(|side| side.parse().unwrap()).collect();
    let (rows, cols) = (sides[0], sides[1]);
    // Cells visited so far along the route (0 if unseen), and the number of routes.
    let mut table = vec![[0u32; 2]; (rows * cols) as usize];
    table[0] = [1, 1];
    let mut queue = std::collections::VecDeque::from([(0, 0)]);
    while let Some((r, c)) = queue.pop_front() {
        let [length, routes] = table[(r * cols + c) as usize];
        for (dr, dc) in [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)] {
            let (r, c) = (r + dr, c + dc);
            if (0..rows).contains(&r) && (0..cols).contains(&c) {
                let cell = &mut table[(r * cols + c) as usize];
                if cell[0] == 0 {
                    *cell = [length + 1, routes];
                    queue.push_back((r, c));
                } else if cell[0] == length + 1 {
                    cell[1] = (cell[1] + routes) % 1_000_000_009;
                }
            }
        }
    }
    match table[table.len() - 1] {
        [0, _] => println!("None"),
        [length, routes] => println!("{} {routes}", length - 1),
    }
}
