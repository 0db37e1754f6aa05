//! Where a seek is bound, and one step of the way there.

use super::filter::CompiledFilter;
use super::run::Run;
use crate::app::host::Host;
use crate::collision::Tick;

#[derive(Clone, Debug)]
pub(super) enum Goal {
    Tick(Tick),
    /// The first new hit that passes the filter from the tick `from` on. With none by `last`, back to `otherwise`.
    NextHit {
        filter: CompiledFilter,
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
    pub fn approach(&mut self, run: &mut Run, clock: &dyn Host) -> bool {
        match self {
            Self::Tick(tick) => {
                run.jump_towards(*tick);
                if run.tick() != Some(*tick) {
                    run.step(clock);
                }
                return run.tick() == Some(*tick);
            }
            Self::NextHit { filter, from, last, otherwise } => {
                let ticks = from.0..run.head().next_tick().0;
                *from = Tick(ticks.end);
                match run.find_hit(ticks, filter, true) {
                    Some(tick) => *self = Self::Tick(tick),
                    None if run.head().tick() >= Some(*last) => *self = Self::Tick(*otherwise),
                    None => {
                        run.jump_towards(*last);
                        run.step(clock);
                    }
                }
            }
        }
        false
    }
}
