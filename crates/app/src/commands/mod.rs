pub mod apply;
mod batch;
pub mod explain;
pub mod info;
pub mod scramble;
pub mod show;
pub mod solve;
pub mod tables;
