//! Random rooms: one nearly empty room at size 1, five crowded ones at size 100.

fn main() {
    let argument = |n| std::env::args().nth(n).and_then(|text| text.parse::<u64>().ok());
    let (seed, size) = argument(1).zip(argument(2)).expect("usage: gen SEED SIZE");
    let mut random = fastrand::Rng::with_seed(seed);

    for _ in 0..size.div_ceil(20) {
        let walls = random.usize(0..=1 + size as usize / 3);
        let room = std::iter::repeat_with(|| try_room(&mut random, walls)).flatten().next();
        for row in room.unwrap().chunks(10) {
            println!("{}", String::from_utf8_lossy(row));
        }
        println!("----------");
    }
}

/// B goes where a random series of slides ends, because the task promises that it can be reached.
fn try_room(random: &mut fastrand::Rng, walls: usize) -> Option<[u8; 100]> {
    let mut room = [b'.'; 100];
    room[0] = b'A';
    room[1..=walls].fill(b'#');
    random.shuffle(&mut room);

    let start = room.iter().position(|&cell| cell == b'A')? as i32;
    let (mut r, mut c) = (start / 10, start % 10);
    let free =
        |r, c| (0..10).contains(&r) && (0..10).contains(&c) && room[(r * 10 + c) as usize] != b'#';
    for _ in 0..random.u32(1..=40) {
        let (dr, dc) = random.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])?;
        while free(r + dr, c + dc) {
            (r, c) = (r + dr, c + dc);
        }
    }
    room[(r * 10 + c) as usize] = b'B';
    room.contains(&b'A').then_some(room)
}
