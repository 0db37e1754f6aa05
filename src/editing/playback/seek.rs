//! Taking a run to a tick, or to the next or previous hit.

use super::filter::Sieve;
use super::run::Run;
use crate::collision::Tick;

#[derive(Clone, Debug)]
pub(super) enum Goal {
    Tick(Tick),
    /// The first new hit that passes the sieve in the log's rows from `row` on. With none by `last`, back to `otherwise`.
    NextHit {
        sieve: Sieve,
        row: usize,
        last: Tick,
        otherwise: Tick,
    },
}

impl Goal {
    /// The tick that it will reach at most.
    pub fn furthest(&self) -> Tick {
        let (Self::Tick(tick) | Self::NextHit { last: tick, .. }) = *self;
        tick
    }

    /// Does up to one tick's work, and tells whether the run has arrived.
    pub fn approach(&mut self, run: &mut Run) -> bool {
        match self {
            Self::Tick(tick) => {
                run.jump_towards(*tick);
                if run.tick() != Some(*tick) {
                    run.step();
                }
                return run.tick() == Some(*tick);
            }
            Self::NextHit { sieve, row, last, otherwise } => {
                let rows = std::mem::replace(row, run.log().numbers().end)..*row;
                match first_hit(run, sieve, rows) {
                    Some(tick) => *self = Self::Tick(tick),
                    None if run.head().tick() >= Some(*last) => *self = Self::Tick(*otherwise),
                    None => {
                        run.jump_towards(*last);
                        run.step();
                    }
                }
            }
        }
        false
    }
}

/// The tick of the first of these rows that is a new hit and passes the sieve.
pub(super) fn first_hit(run: &Run, sieve: &mut Sieve, numbers: impl Iterator<Item = usize>) -> Option<Tick> {
    let mut rows = numbers.filter_map(|number| run.log().row(number));
    rows.find(|row| row.is_new_hit && sieve.admits(row, run.head())).map(|row| row.first)
}
