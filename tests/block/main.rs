//! Tests the input block through what the harness sees of it. Most tests hold it to plain predicates
//! over tokens, which share no code with it.

mod any_block;
mod arguments;
mod examples;
mod kinds;
mod mistakes;
mod naive;
#[expect(dead_code, reason = "it is here for its own tests")]
#[path = "../../scripts/tools/input/src/styles/special.rs"]
mod special;
mod spelling;
mod sums;

use input::{Block, Mix, Mixer, Place, Plan, Source};
use std::cell::Cell;
use std::collections::BTreeSet;

fn source(text: &str) -> Source<'_> {
    let lines = text.lines().zip(1..).map(|(text, line)| (Place { line, column: 0 }, text));
    Source { lines: lines.collect(), ..Source::default() }
}

fn parse(text: &str) -> Result<Block, input::Mistake> {
    let block = Block::parse(&source(text))?;
    block.check()?;
    Ok(block)
}

fn generate(block: &Block, plan: &Plan) -> Option<Vec<u8>> {
    block.generate(plan, &|_| true).ok()
}

fn text(input: &[u8]) -> &str {
    str::from_utf8(input).unwrap()
}

fn exhaustive(block: &Block) -> Option<BTreeSet<String>> {
    let all = block.all_inputs(20_000)?;
    let set: BTreeSet<_> = all.iter().map(|input| text(input).to_owned()).collect();
    assert_eq!(set.len(), all.len(), "an input is listed twice");
    Some(set)
}

/// All that is generated, edited or shrunk must meet the predicate. Returns how many plans gave no input.
fn assert_makes_only(block: &Block, source: &str, is_valid: &dyn Fn(&str) -> bool) -> usize {
    let assert_valid =
        |input: &[u8]| assert!(is_valid(text(input)), "{source}\n{:.999}", text(input));
    let boundaries = input::boundaries(block).into_iter().map(|boundary| boundary.plan);
    let mut error = 0;
    for (seed, plan) in
        (0..).zip(boundaries.chain((0..30).map(|seed| Plan::random(seed, 1 + seed / 2))))
    {
        let Ok(input) = block.generate(&plan, &|_| true) else {
            error += 1;
            continue;
        };
        assert_valid(&input);
        if input.len() < 300 {
            input::mutation(block, &input, seed).inspect(|mutation| assert_valid(mutation));
            let steps = Cell::new(0);
            input::shrink(block, &input, &|| steps.get() < 6, &mut |smaller| {
                assert_valid(smaller);
                steps.replace(steps.get() + 1) % 2 == 0
            });
        }
    }
    let mixer = Mixer::new(block);
    let mut random = fastrand::Rng::with_seed(1);
    let sizes = [None, Some(8), Some(30)].repeat(8);
    let mixed =
        sizes.into_iter().filter_map(|size| mixer.input(Mix::random(&mut random), size, &|_| true));
    let made = mixed.inspect(|input| assert_valid(input)).count();
    assert!(made > 0 || error > 0, "{source}");
    error
}
