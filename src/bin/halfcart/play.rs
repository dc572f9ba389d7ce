use halfcart::{App, Result};

use crate::source::Source;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
}

pub fn run(Args { source }: &Args) -> Result {
    let name = source.path.file_name().unwrap_or_default().display();
    App::new(format!("{name} - halfcart")).live_reload(true).debug(true).run(source.load()?, |_, _| ())
}
