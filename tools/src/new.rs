pub fn run(_: &Arguments) -> anyhow::Result<()> {
    Ok(())
}
#[derive(clap::Args)]
pub struct Arguments {}
