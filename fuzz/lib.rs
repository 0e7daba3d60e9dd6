//! What the fuzz targets share.

pub mod mutation;
pub mod properties;

/// Makes a fuzz target of one of the [`properties`].
#[macro_export]
macro_rules! target {
    ($property:ident) => {
        libfuzzer_sys::fuzz_target!(|input: &[u8]| {
            $crate::properties::$property(input);
        });

        libfuzzer_sys::fuzz_mutator!(|input: &mut [u8], size: usize, most: usize, seed: u32| {
            if seed % 3 == 0 {
                return libfuzzer_sys::fuzzer_mutate(input, size, most);
            }
            let changed = $crate::mutation::mutate(&input[..size], &input[..size], seed.into());
            $crate::fill(&mut input[..most], &changed)
        });

        libfuzzer_sys::fuzz_crossover!(|input: &[u8], donor: &[u8], out: &mut [u8], seed: u32| {
            $crate::fill(out, &$crate::mutation::mutate(input, donor, seed.into()))
        });
    };
}

/// Copies as many of the bytes as fit, and counts them.
pub fn fill(buffer: &mut [u8], bytes: &[u8]) -> usize {
    let size = bytes.len().min(buffer.len());
    buffer[..size].copy_from_slice(&bytes[..size]);
    size
}
