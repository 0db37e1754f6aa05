//! What is worked out from a character once, for a whole crowd of its actors.
//!
//! A character's fields are public, and the sole holder of its `Arc` may change them. It is only sure to stay as it is
//! while somebody else holds it too. So this holds the character, the actors hold this, and it goes with the last
//! of them. A `Weak` to the character would last longer, but would make the game's `Arc::get_mut` fail.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use super::{Character, Clip, FrameBox, Stance};
use crate::collision::{Data, Error, data_bytes, shared_data};
use crate::geometry::{GeometryError, check_number};

/// By the address of the character.
type Registry = BTreeMap<usize, Weak<Prepared>>;

/// A character keeps about this many bytes of merged data. Past that, a frame's is merged whenever it is posed.
const MAX_DATA_BYTES: usize = 16 << 20;

/// The data of each box that a frame places, in its order.
type FrameData = [Option<Arc<Data>>];

pub(super) struct Prepared {
    character: Arc<Character>,
    is_valid: AtomicBool,
    /// For each clip, once it has been played, the data of as many of its frames as there was room for.
    data: Vec<OnceLock<Vec<Box<FrameData>>>>,
    data_bytes: AtomicUsize,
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
                data_bytes: 0.into(),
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

    /// A box keeps the same `Arc` from frame to frame while its data is the same, so a pose need only compare addresses.
    #[inline]
    pub fn frame_data(&self, clip_index: usize, frame: usize) -> Cow<'_, FrameData> {
        let clip = &self.character.clips[clip_index];
        match self.data[clip_index].get_or_init(|| self.clip_data(clip)).get(frame) {
            Some(data) => Cow::Borrowed(data),
            None => clip.frames[frame].boxes.iter().map(|item| self.merged(clip, item)).collect(),
        }
    }

    fn clip_data<'a>(&self, clip: &'a Clip) -> Vec<Box<FrameData>> {
        // For each box, the last data that a frame has given it, and what came of that.
        let mut latest: BTreeMap<usize, (&Data, Option<Arc<Data>>)> = BTreeMap::new();
        let mut data_of = |item: &'a FrameBox| {
            let FrameBox { index, data: given, .. } = item;
            if latest.get(index).is_none_or(|(before, _)| *before != given) {
                let merged = self.merged(clip, item);
                self.data_bytes.fetch_add(merged.as_deref().map_or(0, data_bytes), Ordering::Relaxed);
                latest.insert(*index, (given, merged));
            }
            latest[index].1.clone()
        };
        let frames = clip.frames.iter().take_while(|_| self.data_bytes.load(Ordering::Relaxed) < MAX_DATA_BYTES);
        frames.map(|frame| frame.boxes.iter().map(&mut data_of).collect()).collect()
    }

    fn merged(&self, clip: &Clip, item: &FrameBox) -> Option<Arc<Data>> {
        shared_data(clip.box_data(&self.character.boxes[item.index].def.data, item).into_owned())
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
