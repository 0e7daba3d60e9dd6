//! Writes files so that each appears whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use crate::diagnostic::{Diagnostic, Error, ErrorKind};

/// What to do about a file that is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Existing {
    Keep,
    Replace,
}

/// Writes beside `path`, and gives the file its name once it is all on the disk.
pub(super) fn write_whole(path: &Path, contents: &[u8], existing: Existing) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut builder = tempfile::Builder::new();
        // Temporary files are private by default, but this one is to be an ordinary file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(folder)?;
        file.write_all(contents)?;
        file.as_file().sync_all()?;
        if existing == Existing::Replace { file.persist(path) } else { file.persist_noclobber(path) }?;
        Ok(())
    };
    write().map_err(|error| {
        let message = match error.kind() {
            io::ErrorKind::AlreadyExists => "this file exists already, and was left as it is".to_owned(),
            io::ErrorKind::NotFound => "this file can't be written: its folder doesn't exist".to_owned(),
            kind => format!("this file can't be written: {kind}"),
        };
        Diagnostic::in_file(ErrorKind::Io, path.display().to_string(), message).into()
    })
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
}
