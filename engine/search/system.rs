//! What the operating system says about memory, and how the allocator treats it.

use std::path::Path;

/// Assumed where the system doesn't say.
const FALLBACK_BYTES: u64 = 4 << 30;

/// The memory that this process can count on: the least of what the machine has free, and what
/// its cgroups and its address-space limit allow.
pub(super) fn usable_bytes() -> u64 {
    usable_according_to(read_file)
}

/// The memory that this process holds now, or zero where the system doesn't say.
pub(super) fn resident_bytes() -> u64 {
    read_file(Path::new("/proc/self/status")).and_then(|status| kilobytes(&status, "VmRSS:")).unwrap_or(0)
}

/// Makes the allocator hand large blocks back to the system when they are freed.
///
/// Left alone, glibc soon keeps blocks of up to 32 MB, and the holes that growing tables leave in
/// them took a process 40% over a small limit.
pub(super) fn return_freed_blocks() {
    set_allocator_thresholds(128 << 10, 128 << 10);
}

/// Makes the allocator keep a small level's memory for the next. Getting it from the system anew
/// takes a tenth of such a level's time.
pub(crate) fn keep_small_freed_blocks() {
    set_allocator_thresholds(1 << 20, 4 << 20);
}

/// Blocks of `mapped` bytes get pages of their own, and up to `kept` free bytes stay in a heap.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn set_allocator_thresholds(mapped: i32, kept: i32) {
    // SAFETY: `mallopt` takes no pointers, and these settings change only where blocks are put and
    // when free pages go back to the system.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, mapped);
        libc::mallopt(libc::M_TRIM_THRESHOLD, kept);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn set_allocator_thresholds(_: i32, _: i32) {}

fn read_file(path: &Path) -> Option<String> {
    std::fs::read_to_string(path).ok()
}

fn usable_according_to(read: impl Fn(&Path) -> Option<String>) -> u64 {
    let text = |path: &str| read(Path::new(path)).unwrap_or_default();
    let memory = text("/proc/meminfo");
    let machine = kilobytes(&memory, "MemAvailable:").or_else(|| kilobytes(&memory, "MemTotal:"));
    // Tables reserve up to twice the addresses that they use.
    let addresses = number_after(&text("/proc/self/limits"), "Max address space").map(|bytes| bytes / 2);
    let groups = text("/proc/self/cgroup");
    let group_limits = groups.lines().filter_map(|line| cgroup_limit(line, &read));
    group_limits.chain(addresses).fold(machine.unwrap_or(FALLBACK_BYTES), u64::min)
}

/// The tightest limit on the group named by a line of `/proc/self/cgroup`, or on any group above
/// it. In a container only the root may be visible.
fn cgroup_limit(line: &str, read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
    let (root, file) = if controllers.is_empty() {
        ("/sys/fs/cgroup", "memory.max")
    } else if controllers.split(',').any(|name| name == "memory") {
        ("/sys/fs/cgroup/memory", "memory.limit_in_bytes")
    } else {
        return None;
    };
    let limit_of = |group: &Path| read(&Path::new(root).join(group).join(file))?.trim().parse().ok();
    Path::new(group.trim_start_matches('/')).ancestors().filter_map(limit_of).min()
}

fn kilobytes(text: &str, label: &str) -> Option<u64> {
    Some(number_after(text, label)?.saturating_mul(1024))
}

fn number_after(text: &str, label: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MACHINE: (&str, &str) = ("/proc/meminfo", "MemTotal:  9000 kB\nMemAvailable:  8000 kB\n");

    fn usable(files: &[(&str, &str)]) -> u64 {
        usable_according_to(|path| {
            files.iter().find(|file| Path::new(file.0) == path).map(|file| file.1.to_owned())
        })
    }

    #[test]
    fn without_limits_the_machine_decides() {
        let unlimited = ("/proc/self/limits", "Max address space   unlimited   unlimited   bytes\n");
        let group = [("/proc/self/cgroup", "0::/\n"), ("/sys/fs/cgroup/memory.max", "max\n")];
        assert_eq!(usable(&[MACHINE, unlimited, group[0], group[1]]), 8000 * 1024);
        assert_eq!(usable(&[]), FALLBACK_BYTES);
    }

    #[test]
    fn the_tightest_group_above_counts() {
        let files = [
            MACHINE,
            ("/proc/self/cgroup", "0::/user/job\n"),
            ("/sys/fs/cgroup/user/job/memory.max", "7000\n"),
            ("/sys/fs/cgroup/user/memory.max", "5000\n"),
        ];
        assert_eq!(usable(&files), 5000);
    }

    #[test]
    fn a_version_one_container_sees_only_the_root() {
        let files = [
            MACHINE,
            ("/proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/1f\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "6000\n"),
        ];
        assert_eq!(usable(&files), 6000);
    }

    #[test]
    fn an_address_space_limit_counts_by_half() {
        assert_eq!(
            usable(&[MACHINE, ("/proc/self/limits", "Max address space  4000  unlimited  bytes\n")]),
            2000
        );
    }
}
