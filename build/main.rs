//! Passes on the version, and brings the generated files of polyhit's own checkout up to date.

#[cfg(feature = "generate")]
mod generate;

use std::{env, error::Error};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let part =
        |name: &str| -> Result<u32> { Ok(env::var(format!("CARGO_PKG_VERSION_{name}"))?.parse()?) };
    let version = part("MAJOR")? << 16 | part("MINOR")? << 8 | part("PATCH")?;
    // This reads no file, but with no input named Cargo would run it again whenever one changed.
    println!("cargo::rerun-if-env-changed=PH_VERSION");
    println!("cargo::rustc-env=PH_VERSION={version}");
    // With no optimiser, all that is inlined into a function has stack of its own there.
    println!("cargo::rustc-check-cfg=cfg(unoptimised)");
    if env::var("OPT_LEVEL")? == "0" {
        println!("cargo::rustc-cfg=unoptimised");
    }
    if env::var("CARGO_CFG_TARGET_OS")? == "android" {
        // Devices with 16 KiB pages refuse a library that is aligned as NDKs before 28 align it.
        println!("cargo::rustc-link-arg=-Wl,-z,max-page-size=16384,-z,common-page-size=16384");
    }
    #[cfg(feature = "generate")]
    if generate::is_own_checkout()? {
        generate::all(version)?;
    }
    Ok(())
}
