//! Runs the examples of the README and the docs as they are written.
//!
//! In a `console` block, a line after `$ ` is a command, and the lines below it are its output, if any is shown. A block
//! with a `title` is a file.
#![cfg(unix)]

mod common;
use common::*;
use std::fs;
use std::path::Path;

fn run_page(page: &Path) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let (text, mut count) = (fs::read_to_string(page).unwrap(), 0);
    for (heading, body) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        if let Some(name) = heading.split('"').nth(1) {
            fs::write(folder.path().join(name), body).unwrap();
        }
        for example in format!("\n{body}").split("\n$ ").skip(1).filter(|_| heading == "console") {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let ran = fed(clean("sh").args(["-c", command]).env("PATH", &path).current_dir(&folder), b"");
            let printed =
                if shown.starts_with("error") || shown.starts_with("no solution") { &ran.err } else { &ran.out };
            assert!(ran.status == 0 || printed == &ran.err, "{command}: {ran:?}");
            assert!(shown.trim().is_empty() || printed.trim() == shown.trim(), "{command} printed\n{printed}");
            count += 1;
        }
    }
    count
}

#[test]
fn every_example_runs_as_written() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    assert!(run_page(&root.join("README.md")) >= 5);
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    assert!(
        pages
            .filter(|page| page.extension().is_some_and(|ending| ending == "md"))
            .map(|page| run_page(&page))
            .sum::<usize>()
            >= 15
    );
}
