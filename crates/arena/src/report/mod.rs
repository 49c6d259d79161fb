//! Runs side by side. Every reply is scored anew, so a report never rests on a stored verdict.

mod chart;
mod page;
mod sheet;
mod tally;

use crate::generate::digest;
use crate::run::{Folder, Record};
use crate::spec::{Kind, Rules, Shown};
use crate::{Result, Score, Task};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::PathBuf;
pub use tally::Tally;
use twistlab_puzzle::Metric;

pub struct Report {
    pub runs: Vec<Run>,
    /// Each task once, with what each run that has it made of it.
    rows: Vec<Row>,
    pub groups: Vec<Group>,
}

pub struct Run {
    /// Safe to print.
    pub name: String,
    pub tally: Tally,
    folder: Folder,
}

struct Row {
    task: Task,
    results: BTreeMap<usize, (Option<Record>, Score)>,
}

/// Tasks that differ only in their distance.
#[derive(Serialize)]
pub struct Group {
    pub name: String,
    pub levels: Vec<Level>,
}

#[derive(Serialize)]
pub struct Level {
    pub distance: Option<usize>,
    pub exact: bool,
    /// One for each run.
    pub tallies: Vec<Tally>,
}

impl Report {
    pub fn of(folders: &[PathBuf]) -> Result<Self> {
        let (mut runs, mut rows, mut row_of) = (Vec::new(), Vec::<Row>::new(), FxHashMap::default());
        for (number, path) in folders.iter().enumerate() {
            let folder = Folder::open(path)?;
            let records = folder.records()?.map(|record| record.map(|record| (record.id.clone(), record)));
            let (mut records, mut tally) = (records.collect::<Result<FxHashMap<_, _>>>()?, Tally::default());
            for task in folder.tasks()? {
                let task = task?;
                let record = records.remove(task.id());
                let score = record.as_ref().map_or_else(Score::missing, |record| record.score(&task));
                tally.add(&score, record.as_ref());
                let row = *row_of.entry(digest(&task.to_json())).or_insert_with(|| {
                    rows.push(Row { task, results: BTreeMap::new() });
                    rows.len() - 1
                });
                rows[row].results.insert(number, (record, score));
            }
            runs.push(Run { name: name(&folder), tally, folder });
        }
        let names: Vec<String> = runs.iter().map(|run| run.name.clone()).collect();
        for run in runs.iter_mut().filter(|run| names.iter().filter(|&name| *name == run.name).count() > 1) {
            run.name += &format!(" in {}", printable(&run.folder.path.to_string_lossy()));
        }
        Ok(Self { groups: groups(&rows, runs.len()), runs, rows })
    }

    /// Totals compare only if the runs had the same tasks.
    pub fn has_one_task_set(&self) -> bool {
        self.rows.iter().all(|row| row.results.len() == self.runs.len())
    }
}

impl Level {
    /// An unproved distance is only a bound.
    pub fn label(&self) -> String {
        self.distance.map_or("any".into(), |distance| format!("{}{distance}", if self.exact { "" } else { "≤" }))
    }
}

fn groups(rows: &[Row], runs: usize) -> Vec<Group> {
    let mut groups = Vec::<Group>::new();
    for Row { task, results } in rows {
        let name = group_name(task);
        let group = groups.iter().rposition(|group| group.name == name).unwrap_or_else(|| {
            groups.push(Group { name, levels: Vec::new() });
            groups.len() - 1
        });
        let (levels, distance, exact) = (&mut groups[group].levels, task.distance, task.exact);
        let level = levels
            .binary_search_by_key(&(distance, exact), |level| (level.distance, level.exact))
            .unwrap_or_else(|at| {
                levels.insert(at, Level { distance, exact, tallies: vec![Tally::default(); runs] });
                at
            });
        results.iter().for_each(|(&run, (record, score))| levels[level].tallies[run].add(score, record.as_ref()));
    }
    groups
}

/// The kind and the puzzle, and the settings that are not the usual ones.
fn group_name(task: &Task) -> String {
    let usual_metric = if task.puzzle().cube_size().is_some() { Metric::Qstm } else { Metric::Htm };
    let remarks = [
        (task.kind == Kind::Path && !task.end.is_solved()).then(|| "random end".into()),
        (task.metric() != usual_metric).then(|| task.metric().to_string()),
        (task.shown != Shown::Json).then(|| task.shown.to_string()),
        (task.rules() != Rules::Stated).then(|| task.rules().to_string()),
    ];
    let name = format!("{} {}", printable(task.puzzle().name()), task.kind);
    remarks.into_iter().flatten().fold(name, |name, remark: String| format!("{name}, {remark}"))
}

fn name(folder: &Folder) -> String {
    let setup = &folder.manifest.setup;
    match setup.endpoint.as_ref().map(|endpoint| &endpoint.model).or(setup.program.as_ref()) {
        Some(answerer) if setup.agent == crate::run::Agent::OneShot => printable(answerer),
        Some(answerer) => format!("{} ({})", printable(answerer), setup.agent),
        None => setup.agent.to_string(),
    }
}

/// Short, and with nothing that steers a terminal.
fn printable(text: &str) -> String {
    let quoted = twistlab_puzzle::quoted(text);
    quoted[1..quoted.len() - 1].into()
}
