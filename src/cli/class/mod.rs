//! The commands for teaching: `handout`, `quiz`, `lesson` and `--step`. They read and write the
//! files, and leave the rest to `classroom`.

mod files;
pub(super) mod handout;
mod opened;
pub(super) mod presentation;
pub(super) mod quiz;
