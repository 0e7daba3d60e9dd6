//! The memory of a hash index.

use memmap2::MmapMut;
use wide::u32x8;

use super::Limit;

/// Slots that are read together, in one vector.
pub(super) type Group = u32x8;
pub(super) const GROUP_SLOTS: usize = 8;

/// From this size on, slots get pages of their own. These go back to the system at once when the
/// index grows, and can be huge pages, which spare most probes a miss in the address cache.
const MAPPED_FROM_BYTES: usize = 1 << 20;

/// Groups of slots that start as zero.
pub(super) enum Slots {
    Heap(Vec<Group>),
    Mapped(MmapMut),
}

impl Slots {
    pub(super) fn none() -> Self {
        Self::Heap(Vec::new())
    }

    pub(super) fn zeroed(slots: usize) -> Result<Self, Limit> {
        let groups = slots.div_ceil(GROUP_SLOTS);
        let bytes = groups.checked_mul(size_of::<Group>()).ok_or(Limit::Memory)?;
        if bytes < MAPPED_FROM_BYTES || cfg!(not(any(unix, windows))) {
            return Ok(Self::Heap(vec![Group::splat(0); groups]));
        }
        let map = MmapMut::map_anon(bytes).map_err(|_| Limit::Memory)?;
        // Only a hint: a kernel without huge pages refuses it, and the table works as well.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self::Mapped(map))
    }

    #[inline(always)]
    pub(super) fn groups(&self) -> &[Group] {
        match self {
            Self::Heap(groups) => groups,
            Self::Mapped(map) => bytemuck::cast_slice(map),
        }
    }

    #[inline(always)]
    pub(super) fn groups_mut(&mut self) -> &mut [Group] {
        match self {
            Self::Heap(groups) => groups,
            Self::Mapped(map) => bytemuck::cast_slice_mut(map),
        }
    }
}

/// Starts to load `value` into the cache, so that several misses overlap.
#[inline(always)]
pub(super) fn prefetch<T: ?Sized>(value: &T) {
    let address = std::ptr::from_ref(value).cast::<u8>();
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect but on the cache, and every x86-64 processor has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch has no effect but on the cache.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}
