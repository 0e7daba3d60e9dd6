//! Writes files so that each appears whole or not at all.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::diagnostic::{Diagnostic, Error, ErrorKind};

/// What to do about a file that is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Existing {
    Keep,
    Replace,
}

/// Refuses a path that plainly can't take a file, so that no long work is done for nothing.
pub(super) fn check_writable(path: &Path) -> Result<(), Error> {
    match path.metadata() {
        Ok(found) if found.is_dir() => Err(unwritable(path, "it is a folder")),
        // Replacing it would destroy it.
        Ok(found) if !found.is_file() => Err(unwritable(path, "it is a device or a pipe")),
        Err(_) if path.to_string_lossy().ends_with(std::path::is_separator) || !folder_of(path).is_dir() => {
            Err(unwritable(path, "its folder doesn't exist"))
        }
        _ => Ok(()),
    }
}

/// Writes beside `path`, and gives the file its name once it is all on the disk.
pub(super) fn write_whole(path: &Path, contents: &[u8], existing: Existing) -> Result<(), Error> {
    check_writable(path)?;
    let write = || -> io::Result<()> {
        // A link stays a link, and the file that it leads to is replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let mut builder = tempfile::Builder::new();
        // Temporary files are private by default, but this one is as open as the old, or as any new one.
        #[cfg(unix)]
        builder.permissions(
            path.metadata()
                .map_or(std::os::unix::fs::PermissionsExt::from_mode(0o666), |old| old.permissions()),
        );
        let mut file = builder.tempfile_in(folder_of(&path))?;
        file.write_all(contents)?;
        file.as_file().sync_all()?;
        if existing == Existing::Replace { file.persist(path) } else { file.persist_noclobber(path) }?;
        Ok(())
    };
    write().map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => fault(path, "this file exists already, and was left as it is".into()),
        kind => unwritable(path, kind),
    })
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn unwritable(path: &Path, why: impl Display) -> Error {
    fault(path, format!("this file can't be written: {why}"))
}

fn fault(path: &Path, message: String) -> Error {
    Diagnostic::in_file(ErrorKind::Io, path.display().to_string(), message).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_only_on_request_and_nothing_is_left_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.txt");
        write_whole(&path, b"first", Existing::Keep).unwrap();
        assert!(write_whole(&path, b"second", Existing::Keep).unwrap_err().to_string().contains("exists"));
        assert_eq!(std::fs::read(&path).unwrap(), b"first");
        write_whole(&path, b"third", Existing::Replace).unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"third");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_a_private_file_private_and_a_pipe_a_pipe() {
        use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [file, link, pipe] = ["file", "link", "pipe"].map(|name| folder.path().join(name));
        std::fs::write(&file, "old").unwrap();
        std::fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
        symlink(&file, &link).unwrap();
        write_whole(&link, b"new", Existing::Replace).unwrap();
        assert_eq!((link.is_symlink(), std::fs::read(&file).unwrap()), (true, b"new".into()));
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

        std::process::Command::new("mkfifo").arg(&pipe).status().unwrap();
        assert!(write_whole(&pipe, b"new", Existing::Replace).unwrap_err().to_string().contains("or a pipe"));
        assert!(pipe.metadata().unwrap().file_type().is_fifo());
    }
}
