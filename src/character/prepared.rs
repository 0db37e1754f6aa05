//! What is worked out from a character once, for a whole crowd of its actors.
//!
//! A character's fields are public, and the sole holder of its `Arc` may change them. It is only sure to stay as it is
//! while somebody else holds it too. So this holds the character, the actors hold this, and it goes with the last
//! of them. A `Weak` to the character would last longer, but would make the game's `Arc::get_mut` fail.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use super::{Character, Clip, FrameBox, Stance};
use crate::collision::{Data, Error, shared_data};
use crate::geometry::{GeometryError, check_number};

/// By the address of the character.
type Registry = BTreeMap<usize, Weak<Prepared>>;

/// For each frame of a clip, the data of each box that it places.
type ClipData = Vec<Vec<Option<Arc<Data>>>>;

pub(super) struct Prepared {
    character: Arc<Character>,
    is_valid: AtomicBool,
    /// Each is filled when its clip is first played.
    data: Vec<OnceLock<ClipData>>,
    /// The largest scale at which its boxes are known to stay in range. The bits of floats above zero are ordered as the
    /// floats are.
    scale_bits: AtomicU32,
    /// The same, at every angle.
    turned_scale_bits: AtomicU32,
}

impl Prepared {
    pub fn of(character: &Arc<Character>) -> Arc<Self> {
        let known = registry().get(&address(character)).and_then(Weak::upgrade);
        known.unwrap_or_else(|| {
            let prepared = Arc::new(Self {
                character: character.clone(),
                is_valid: false.into(),
                data: vec![OnceLock::new(); character.clips.len()],
                scale_bits: 1_f32.to_bits().into(),
                turned_scale_bits: 0.into(),
            });
            registry().insert(address(character), Arc::downgrade(&prepared));
            prepared
        })
    }

    /// Validates the character, unless it has passed already.
    pub fn validate(&self) -> Result<(), Error> {
        if !self.is_valid.load(Ordering::Relaxed) {
            self.character.validate().map_err(|error| Error::InvalidCharacter(error.message))?;
            self.is_valid.store(true, Ordering::Relaxed);
        }
        Ok(())
    }

    /// The data of each box that the frame places, in its order. A box keeps the same `Arc` for as long as its data is equal.
    pub fn frame_data(&self, clip: usize, frame: usize) -> &[Option<Arc<Data>>] {
        &self.data[clip].get_or_init(|| self.clip_data(&self.character.clips[clip]))[frame]
    }

    fn clip_data(&self, clip: &Clip) -> ClipData {
        let mut latest = BTreeMap::new();
        let mut data_of = |item: &FrameBox| {
            let data = shared_data(clip.box_data(&self.character.boxes[item.index].def.data, item).into_owned());
            let latest: &mut Option<_> = latest.entry(item.index).or_default();
            if *latest != data {
                *latest = data;
            }
            latest.clone()
        };
        clip.frames.iter().map(|frame| frame.boxes.iter().map(&mut data_of).collect()).collect()
    }

    /// [`Stance::check`], which reads every frame, unless a scale as large has passed it.
    pub fn check_stance(&self, stance: Stance) -> Result<(), GeometryError> {
        let scale_bits = if stance.is_turned() { &self.turned_scale_bits } else { &self.scale_bits };
        let known = f32::from_bits(scale_bits.load(Ordering::Relaxed));
        if stance.scale > 0.0 && stance.scale <= known {
            return check_number("angle", stance.angle);
        }
        stance.check(&self.character)?;
        scale_bits.fetch_max(stance.scale.to_bits(), Ordering::Relaxed);
        Ok(())
    }
}

/// Leaves out the character, which its actor shows.
impl fmt::Debug for Prepared {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Prepared").finish_non_exhaustive()
    }
}

impl Drop for Prepared {
    fn drop(&mut self) {
        registry().remove(&address(&self.character));
    }
}

fn registry() -> MutexGuard<'static, Registry> {
    static REGISTRY: Mutex<Registry> = Mutex::new(Registry::new());
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

fn address(character: &Arc<Character>) -> usize {
    Arc::as_ptr(character).addr()
}
