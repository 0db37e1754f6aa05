//! Taking a run to a tick, or to the next or previous hit.

use super::filter::Sieve;
use super::run::Run;
use crate::collision::Tick;

#[derive(Clone, Debug)]
pub(super) enum Goal {
    Tick(Tick),
    /// The first new hit that passes the sieve from the tick `from` on. With none by `last`, back to `otherwise`.
    NextHit {
        sieve: Sieve,
        from: Tick,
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
            Self::NextHit { sieve, from, last, otherwise } => {
                let ticks = std::mem::replace(from, run.head().next_tick()).0..from.0;
                match run.find_hit(ticks, sieve, true) {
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
