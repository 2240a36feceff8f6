//! The last release, built from the project's history so that a run can time it too.

use crate::{build_library, project_root};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use std::process::Command;

pub const VERSION: &str = "1.1.0";
const COMMIT: &str = "0781ecee3ae36f4971156b42394c4b991f395301";

/// Builds it under `target/`, once, and returns the shared library's path.
pub fn build() -> Result<PathBuf> {
    let folder = project_root().join(format!("target/polyhit-{VERSION}"));
    let library = folder.join("target/release/libpolyhit.so");
    if library.exists() {
        return Ok(library);
    }
    std::fs::create_dir_all(&folder)?;
    let archive = folder.join("source.tar");
    let mut pack = Command::new("git");
    pack.args(["archive", COMMIT, "--output"]).arg(&archive);
    let mut unpack = Command::new("tar");
    unpack.arg("-xf").arg(&archive).arg("-C").arg(&folder);
    for mut command in [pack, unpack] {
        let status = command.current_dir(project_root()).status();
        let status = status.with_context(|| format!("cannot start {command:?}"))?;
        ensure!(
            status.success(),
            "cannot get {VERSION} from git: fetch the whole history, or give --release-library"
        );
    }
    build_library(&folder)
}
