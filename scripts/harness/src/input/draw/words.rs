//! Draws `chars(…)`.

use super::numbers::Shuffle;
use super::{Aim, Drawer, Drawn, Stuck};
use crate::input::expr::{Expr, Op};
use crate::input::syntax::{Group, Requirement, Rows, separate};
use fastrand::Rng;
use std::ops::Range;

/// A word in the text, and its index in `Block::words`.
pub(super) type Pending = (usize, Range<usize>);

impl Drawer<'_> {
    pub(super) fn chars(&mut self, index: usize) -> Drawn {
        let word = &self.block.words[index];
        let len = self.count(&word.len, word.place)?;
        if len < 0 {
            let condition = Expr::Const(0).apply(Op::AtMost, word.len.expr.clone());
            self.require(Requirement {
                condition,
                failure: word.place.mistake("the length is negative"),
            })?;
        }
        if !word.is_in_repeat && !word.once.is_empty() {
            self.require(word.room_for_once(Expr::Const(1)))?;
        }
        self.ensure_room(len as u128, word.place)?;
        if len > 0 {
            separate(&mut self.text);
        }
        if self.is_rehearsal {
            self.reckoned_bytes += len as u128;
            self.text.extend((len > 0).then_some(b'?'));
            return Ok(());
        }

        let (start, (letters, bias)) = (self.text.len(), self.letters_on_offer(index));
        for position in 0..len as usize {
            let is_biased = bias > 0 && self.random.u8(..) < bias;
            let choice = if is_biased { 0 } else { self.choose(letters, (position, len as usize)) };
            match word.alphabet[choice] {
                letter if letter.is_ascii() => self.text.push(letter as u8),
                letter => self.text.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes()),
            }
        }
        if !word.once.is_empty() {
            self.pending_words.push((index, start..self.text.len()));
            if !word.is_in_repeat {
                self.place_letters_of(index, self.pending_words.len() - 1)?;
            }
        }
        Ok(())
    }

    /// In the words from `first` on, which these rows wrote.
    pub(super) fn place_once_letters(&mut self, rows: &Rows, first: usize) -> Drawn {
        for group in &rows.groups {
            if let Group::Once(index) = *group
                && !self.is_rehearsal
            {
                self.place_letters_of(index, first)?;
            }
        }
        Ok(())
    }

    /// How many letters of the alphabet to use, and the chance in 256 of the first whatever the
    /// draw. Few letters make repeats, and a bias makes open grids.
    fn letters_on_offer(&self, index: usize) -> (usize, u8) {
        let all = self.block.words[index].alphabet.len();
        if self.plan.reach.is_none() || self.plan.values != Aim::Random {
            return (all, 0);
        }
        let mut style = Rng::with_seed(self.plan.seed.rotate_left(17) ^ index as u64);
        ([2, 3, all][style.usize(..3)].min(all), [0, 0, 128, 200][style.usize(..4)])
    }

    /// At an extreme the letters lie as far apart as they can.
    fn place_letters_of(&mut self, index: usize, first: usize) -> Drawn {
        let word = &self.block.words[index];
        let (own, others): (Vec<_>, Vec<_>) =
            self.pending_words.split_off(first).into_iter().partition(|it| it.0 == index);
        self.pending_words.extend(others);
        let (cells, letters) =
            (own.iter().map(|(_, span)| span.len()).sum::<usize>(), word.once.len());
        if cells < letters {
            return Err(Stuck::Unlucky(word.room_for_once(Expr::Const(0)).failure, None).into());
        }
        let mut shuffle = Shuffle::new(letters);
        for (number, &letter) in word.once.iter().enumerate() {
            let mut cell = match self.plan.values {
                Aim::Random => {
                    shuffle.step(number, self.random.usize(number..cells) as u128) as usize
                }
                _ => number * (cells - 1) / (letters - 1).max(1),
            };
            for (_, span) in &own {
                if cell < span.len() {
                    self.text[span.start + cell] = letter;
                    break;
                }
                cell -= span.len();
            }
        }
        Ok(())
    }
}
