//! The layer bookkeeping an expert would write around a peer.
use crate::pairs::PairKey;
use crate::scene::Scene;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Split {
    /// One tree for everything that moves, one for everything static; masks filter the pairs.
    Flat,
    /// One tree per layer; across layers, index the smaller and query with the larger.
    IndexSmall,
    /// One tree per layer; across layers, index the larger and query with the smaller.
    IndexLarge,
}

#[derive(Clone)]
pub struct Group {
    pub ids: Vec<u32>,
    pub fixed: bool,
    pub src: u64,
    pub dst: u64,
    /// Every member has exactly these masks.
    pub uniform: bool,
}

/// Join group `query` with group `index` (a self-join when they are equal).
#[derive(Clone, Copy)]
pub struct Job {
    pub query: usize,
    pub index: usize,
    /// `(query hits index, index hits query)` when that is the same for every pair.
    pub known: Option<(bool, bool)>,
}

impl Job {
    pub fn new(groups: &[Group], query: usize, index: usize) -> Option<Job> {
        let (q, t) = (&groups[query], &groups[index]);
        let dirs = (q.dst & t.src != 0, t.dst & q.src != 0);
        (dirs.0 || dirs.1).then(|| Job { query, index, known: (q.uniform && t.uniform).then_some(dirs) })
    }
    pub fn is_self(&self) -> bool {
        self.query == self.index
    }
    /// Call once per unordered overlapping pair.
    #[inline(always)]
    pub fn emit(&self, scene: &Scene, q: u32, t: u32, hits: &mut Vec<PairKey>) {
        let (i, j) = (q as usize, t as usize);
        let (qt, tq) =
            self.known.unwrap_or_else(|| (scene.dst[i] & scene.src[j] != 0, scene.dst[j] & scene.src[i] != 0));
        if qt {
            hits.push(PairKey::new(q, t));
        }
        if tq {
            hits.push(PairKey::new(t, q));
        }
    }
}

pub fn group_by<K: Ord>(scene: &Scene, key: impl Fn(usize) -> K) -> Vec<Group> {
    let mut map = std::collections::BTreeMap::new();
    for i in 0..scene.rects.len() {
        let (fixed, src, dst) = (i < scene.fixed, scene.src[i], scene.dst[i]);
        let g = map.entry((fixed, key(i))).or_insert(Group { ids: vec![], fixed, src, dst, uniform: true });
        g.uniform &= g.src == src && g.dst == dst;
        g.src |= src;
        g.dst |= dst;
        g.ids.push(i as u32);
    }
    map.into_values().collect()
}

pub struct Plan {
    pub groups: Vec<Group>,
    pub jobs: Vec<Job>,
}

impl Plan {
    pub fn new(scene: &Scene, split: Split) -> Plan {
        let groups = group_by(scene, |i| if split == Split::Flat { 0 } else { scene.src[i] });
        let mut jobs = vec![];
        for a in 0..groups.len() {
            for b in a..groups.len() {
                let a_smaller = groups[a].ids.len() < groups[b].ids.len();
                // Static groups sort last, and are always the indexed side.
                let index_a = !groups[b].fixed && a_smaller == (split == Split::IndexSmall);
                jobs.extend(if index_a { Job::new(&groups, b, a) } else { Job::new(&groups, a, b) });
            }
        }
        Plan { groups, jobs }
    }
    /// How many pairs its jobs have in all.
    pub fn comparisons(&self) -> usize {
        let size = |group: usize| self.groups[group].ids.len();
        self.jobs.iter().map(|job| size(job.query) * size(job.index) / if job.is_self() { 2 } else { 1 }).sum()
    }
    pub fn indexed(&self, g: usize) -> bool {
        self.jobs.iter().any(|j| j.index == g)
    }
}
