//! Breadth-first search on 64-bit keys, spending memory for speed.
//!
//! The table holds the keys themselves, at most half full. It has the engine's hash, and like the
//! engine's it is probed in prefetched batches and lies on huge pages when it is large.

use memmap2::MmapMut;

use super::Answer;

const BATCH_KEYS: usize = 512;
const LOOKAHEAD: usize = 24;
const LARGE_SLOTS: usize = 1 << 18;

/// Where an expansion puts its successors.
pub struct Batch {
    /// Each successor with the place of its parent in the queue.
    entries: Vec<(u64, u32)>,
    parent: u32,
}

impl Batch {
    #[inline(always)]
    pub fn push(&mut self, key: u64) {
        self.entries.push((key, self.parent));
    }
}

/// No key may be zero, which marks an empty slot.
pub fn bfs(start: u64, expand: impl Fn(u64, &mut Batch), is_goal: impl Fn(u64) -> bool) -> Answer {
    let (mut queue, mut parents) = (vec![start], vec![0]);
    let mut table = Table::holding(&queue, 1 << 11);
    let mut batch = Batch { entries: Vec::new(), parent: 0 };
    let mut found = is_goal(start);
    while !found && (batch.parent as usize) < queue.len() {
        batch.entries.clear();
        while batch.entries.len() < BATCH_KEYS && (batch.parent as usize) < queue.len() {
            expand(queue[batch.parent as usize], &mut batch);
            batch.parent += 1;
        }
        table.make_room(&queue, batch.entries.len());
        let slots = table.slots();
        batch.entries.iter().take(LOOKAHEAD).for_each(|entry| prefetch(slots, entry.0));
        for (at, &(key, parent)) in batch.entries.iter().enumerate() {
            if let Some(ahead) = batch.entries.get(at + LOOKAHEAD) {
                prefetch(slots, ahead.0);
            }
            if insert(slots, key) {
                queue.push(key);
                parents.push(parent);
                if is_goal(key) {
                    found = true;
                    break;
                }
            }
        }
    }
    let path = std::iter::successors(Some(queue.len() - 1), |&at| (at != 0).then(|| parents[at] as usize));
    Answer { cost: found.then(|| path.count() - 1), expanded: batch.parent as usize, stored: queue.len() }
}

/// A key as bytes, which a mapping can hold without a cast.
type Slot = [u8; 8];

enum Table {
    Small(Vec<Slot>),
    Large(MmapMut),
}

impl Table {
    fn holding(keys: &[u64], slots: usize) -> Self {
        let mut table = if slots < LARGE_SLOTS {
            Self::Small(vec![[0; 8]; slots])
        } else {
            let map = MmapMut::map_anon(slots * size_of::<Slot>()).expect("there is memory for the table");
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            Self::Large(map)
        };
        let slots = table.slots();
        for (at, &key) in keys.iter().enumerate() {
            if let Some(&ahead) = keys.get(at + LOOKAHEAD) {
                prefetch(slots, ahead);
            }
            insert(slots, key);
        }
        table
    }

    fn make_room(&mut self, keys: &[u64], additional: usize) {
        let needed = 2 * (keys.len() + additional);
        if needed > self.slots().len() {
            let slots = if needed < LARGE_SLOTS { 2 * needed } else { needed };
            *self = Self::Small(Vec::new());
            *self = Self::holding(keys, slots.next_power_of_two());
        }
    }

    fn slots(&mut self) -> &mut [Slot] {
        match self {
            Self::Small(slots) => slots,
            Self::Large(map) => map.as_chunks_mut().0,
        }
    }
}

#[inline(always)]
fn home(slots: &[Slot], key: u64) -> usize {
    let product = u128::from(key ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    ((product as u64 ^ (product >> 64) as u64) >> (slots.len().leading_zeros() + 1)) as usize
}

/// Tells whether the key is new.
#[inline(always)]
fn insert(slots: &mut [Slot], key: u64) -> bool {
    let mut at = home(slots, key);
    loop {
        match u64::from_ne_bytes(slots[at]) {
            held if held == key => return false,
            0 => break,
            _ => at = (at + 1) & (slots.len() - 1),
        }
    }
    slots[at] = key.to_ne_bytes();
    true
}

#[inline(always)]
fn prefetch(slots: &[Slot], key: u64) {
    let slot = slots.as_ptr().wrapping_add(home(slots, key));
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect but on the cache, and every x86-64 processor has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(slot.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch has no effect but on the cache.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) slot, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = slot;
}
