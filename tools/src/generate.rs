//! `generate`: builds and runs `sightline-assetgen`, a crate that nothing else depends on.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Context, Result};

#[derive(clap::Args)]
pub struct Arguments {
    /// Passed on to sightline-assetgen
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    forwarded: Vec<OsString>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let mut cargo = crate::cargo();
    cargo.args(["run", "--package", "sightline-assetgen", "--"]).args(&arguments.forwarded);
    let status = cargo.status().context("cannot run cargo, which builds the generators")?;
    Ok(ExitCode::from(if status.success() { 0 } else { 2 }))
}
