use crate::failure::{Failure, Result};
use crate::options::Common;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments, _: &Common, _: &mut Output) -> Result<()> {
    Err(Failure::Internal("this command is not written yet".into()))
}
