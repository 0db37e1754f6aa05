//! Where the boxes of eight slots are and were, and all else that moving them needs to know.

use fearless_simd::prelude::*;

use super::body::Body;
use super::contact::Move;
use super::lanes::{Flags, LANES, Points, flag_if};

/// The serial of a slot that holds no box.
pub(super) const VACANT: u32 = u32::MAX;

/// The flags of a slot.
pub(super) mod flag {
    // These four sum up the body.
    /// Destroyed, or vacant.
    pub const DEAD: u32 = 1 << 0;
    pub const UNPLACED: u32 = 1 << 1;
    pub const SWINGS: u32 = 1 << 2;
    pub const OUT_OF_PLAY: u32 = 1 << 3;
    pub const OF_BODY: u32 = DEAD | UNPLACED | SWINGS | OUT_OF_PLAY;

    // The next pass sweeps a box from where the last one tested it, unless it has one of these three.
    /// It has not been in play ever since then, and is not swept.
    pub const UNSWEPT: u32 = OUT_OF_PLAY << 1;
    /// It is swept from where it is.
    pub const TELEPORTED: u32 = 1 << 5;
    /// The store has its start.
    pub const REDIRECTED: u32 = 1 << 6;
    pub const OTHER_START: u32 = UNSWEPT | TELEPORTED | REDIRECTED;

    /// A pass does not look at it. If it is in play, it is in the broad phase's static grids.
    pub const ASLEEP: u32 = 1 << 7;
    pub const HAS_OFFSET: u32 = 1 << 8;

    // These three are since the last pass.
    /// Or created.
    pub const EDITED: u32 = 1 << 9;
    /// It is not to swing from its last pose.
    pub const FRESH_SWING: u32 = 1 << 10;
    /// Set in any way, though a move may leave it to the pass to notice.
    pub const TOUCHED: u32 = 1 << 27;

    pub const SET_FOR_PASS: u32 = TOUCHED << 1;
    /// A bit for each of the last four passes that it was set for. With none it is *idle*, so a short pause does not count.
    pub const SET_LATELY: u32 = 0xF * SET_FOR_PASS;
}

/// Four cache lines, of which a move touches two.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Block {
    pub serials: [u32; LANES],
    pub flags: Flags,
    pub pivots: Points,
    /// The end of the move that the last pass tested.
    pub to: Points,
    pub from: Points,
}

impl Default for Block {
    fn default() -> Self {
        Self {
            serials: [VACANT; LANES],
            flags: Flags([flag::DEAD | flag::OUT_OF_PLAY | flag::UNSWEPT | flag::ASLEEP; LANES]),
            pivots: Points::default(),
            to: Points::default(),
            from: Points::default(),
        }
    }
}

impl Block {
    #[inline]
    pub fn note_body(&mut self, slot: u32, body: &Body) {
        let summary = flag_if(body.destroyed, flag::DEAD)
            | flag_if(body.props().swing, flag::SWINGS)
            | flag_if(!body.in_play(), flag::OUT_OF_PLAY)
            | flag_if(!body.is_placed, flag::UNPLACED);
        self.flags.change(slot, flag::OF_BODY, summary);
        if !body.enabled || body.destroyed {
            self.flags.change(slot, flag::OTHER_START, flag::UNSWEPT);
        }
    }

    pub fn is_asleep(&self) -> bool {
        self.flags.0.iter().all(|flags| flags & flag::ASLEEP != 0)
    }

    /// The move that the last pass tested.
    #[inline(always)]
    pub fn step(&self, slot: u32) -> Move {
        Move { from: self.from.get(slot), to: self.to.get(slot) }
    }

    /// Makes each box's move the tested one.
    #[inline(always)]
    pub fn commit_moves<S: Simd>(&mut self, simd: S) {
        let flags = self.flags.load(simd);
        let history =
            self.pivots.equal(simd, &self.to).select(flags, flags | flag::TOUCHED) & (flag::TOUCHED | flag::SET_LATELY);
        let goes_on = self.flags.matching(simd, flag::OUT_OF_PLAY | flag::UNSWEPT | flag::TELEPORTED, 0);
        let lasting = flags & (flag::OF_BODY | flag::HAS_OFFSET | flag::ASLEEP);
        let unswept = (flags & flag::OUT_OF_PLAY) << 1;
        self.flags.0 = (lasting | unswept | history << 1).to_array();
        self.from = self.to.or(simd, goes_on, &self.pivots);
        self.to = self.pivots;
    }
}
