//! The memory of a hash index. All the `unsafe` code of the search is here.

use std::ops::Deref;
use std::sync::atomic::AtomicU32;

use memmap2::MmapMut;

use super::Limit;

/// From this size on, slots get pages of their own. These go back to the system at once when the
/// index grows, and can be huge pages, which spare most probes a miss in the address cache.
const MAPPED_FROM_BYTES: usize = 1 << 20;

/// An array of words that start as zero.
pub(super) struct Slots(Backing);

enum Backing {
    Heap(Vec<AtomicU32>),
    Mapped(memmap2::MmapRaw),
}

impl Slots {
    pub(super) fn none() -> Self {
        Self(Backing::Heap(Vec::new()))
    }

    pub(super) fn zeroed(len: usize) -> Result<Self, Limit> {
        let bytes = len.checked_mul(size_of::<AtomicU32>()).ok_or(Limit::Memory)?;
        if bytes < MAPPED_FROM_BYTES || cfg!(not(any(unix, windows))) {
            return Ok(Self(Backing::Heap(std::iter::repeat_with(AtomicU32::default).take(len).collect())));
        }
        let map = MmapMut::map_anon(bytes).map_err(|_| Limit::Memory)?;
        // Only a hint: a kernel without huge pages refuses it, and the table works as well.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(Backing::Mapped(map.into())))
    }
}

impl Deref for Slots {
    type Target = [AtomicU32];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU32] {
        match &self.0 {
            Backing::Heap(slots) => slots,
            // SAFETY: the mapping is writable, page-aligned, zero-filled and lives as long as
            // `self`. It is anonymous and private, so it is reached only through these atomics.
            Backing::Mapped(map) => unsafe {
                std::slice::from_raw_parts(map.as_mut_ptr().cast(), map.len() / size_of::<AtomicU32>())
            },
        }
    }
}

/// Starts to load `slot` into the cache, so that several misses overlap.
#[inline(always)]
pub(super) fn prefetch(slot: &AtomicU32) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect but on the cache, and every x86-64 processor has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(slot.as_ptr().cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch has no effect but on the cache.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) slot.as_ptr(), options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = slot;
}
