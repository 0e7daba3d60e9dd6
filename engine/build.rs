//! Lists the files under `rules/`, so that adding one is all it takes to bundle it.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn collect(folder: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            collect(&entry.path(), &format!("{name}/"), names)?;
        } else if let Some(name) = name.strip_suffix(".ron") {
            names.push(name.to_owned());
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=rules");
    let mut names = Vec::new();
    collect(Path::new("rules"), "", &mut names)?;
    names.sort();
    let mut table = format!("static ALL: [Bundled; {}] = [\n", names.len());
    for name in names {
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/rules/", {name:?}, ".ron")"#);
        table += &format!("    Bundled {{ name: {name:?}, text: include_str!({path}) }},\n");
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(folder.join("bundled.rs"), table + "];\n")
}
