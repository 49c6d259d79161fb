//! Files that only grow, a line of JSON at a time.

use super::at;
use crate::model::{Fault, Model, Question, Reply};
use crate::task_line::from_line;
use crate::{Result, locked};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub struct Log {
    path: PathBuf,
    /// Gone after a failed write: a line added to a torn one would be lost with it.
    file: Mutex<Option<File>>,
}

impl Log {
    /// Drops the torn last line that a kill or a full disk leaves.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let file = File::options().read(true).append(true).create(true).open(path)?;
            let (mut reader, mut line, mut whole) = (BufReader::new(&file), Vec::new(), 0);
            while reader.read_until(b'\n', &mut line)? > 0 && is_whole(&line) {
                whole += line.len() as u64;
                if !line.ends_with(b"\n") {
                    return (&file).write_all(b"\n").map(|()| file);
                }
                line.clear();
            }
            File::options().write(true).open(path)?.set_len(whole).map(|()| file)
        };
        Ok(Self { path: path.into(), file: Mutex::new(Some(open().map_err(|error: io::Error| at(path, error))?)) })
    }

    /// With `is_costly`, the line outlives a power cut too.
    pub fn append(&self, value: &impl Serialize, is_costly: bool) -> Result<()> {
        let line = serde_json::to_string(value).expect("a record is JSON") + "\n";
        let mut slot = locked(&self.file);
        let mut file = slot.take().ok_or_else(|| at(&self.path, "a write failed"))?;
        let written = file.write_all(line.as_bytes()).and_then(|()| if is_costly { file.sync_data() } else { Ok(()) });
        *slot = Some(file).filter(|_| written.is_ok());
        written.map_err(|error| at(&self.path, error))
    }
}

/// An editor may drop the last line break.
fn is_whole(line: &[u8]) -> bool {
    line.ends_with(b"\n") || serde_json::from_slice::<serde::de::IgnoredAny>(line).is_ok()
}

/// The whole lines of a file, each as `read` makes it. A file that is not there has none.
pub fn lines<T, F: Fn(&str) -> Result<T>>(path: &Path, read: F) -> Result<impl Iterator<Item = Result<T>> + use<T, F>> {
    let mut reader = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        file => Some(BufReader::new(file.map_err(|error| at(path, error))?)),
    };
    let (path, mut number) = (path.to_owned(), 0);
    Ok(std::iter::from_fn(move || {
        loop {
            let mut line = Vec::new();
            number += 1;
            match reader.as_mut()?.read_until(b'\n', &mut line) {
                Err(error) => return reader.take().map(|_| Err(at(&path, error))),
                Ok(_) if !is_whole(&line) => return None,
                Ok(_) if line.trim_ascii().is_empty() => {}
                Ok(_) => {
                    return Some(
                        read(&String::from_utf8_lossy(&line))
                            .map_err(|error| at(&path, format!("line {number}: {error}"))),
                    );
                }
            }
        }
    }))
}

pub fn json_lines<T: DeserializeOwned>(path: &Path) -> Result<impl Iterator<Item = Result<T>> + use<T>> {
    lines(path, |line| from_line(line))
}

/// Each reply as it arrives. An agent is a function of the replies so far, so on resuming it is fed these again, and
/// none is paid for twice.
pub struct Journal {
    log: Log,
    earlier: Mutex<FxHashMap<String, VecDeque<Reply>>>,
}

#[derive(Serialize, Deserialize)]
struct Turn {
    id: String,
    reply: Reply,
}

impl Journal {
    pub fn open(path: &Path, done: &FxHashSet<String>) -> Result<Self> {
        let mut earlier = FxHashMap::<String, VecDeque<Reply>>::default();
        for turn in json_lines(path)? {
            let Turn { id, reply } = turn?;
            if !done.contains(&id) {
                earlier.entry(id).or_default().push_back(reply);
            }
        }
        Ok(Self { log: Log::open(path)?, earlier: Mutex::new(earlier) })
    }

    /// `model`, with its replies about the task `id` kept.
    pub fn keeping<'a>(&'a self, id: &str, model: &'a mut (dyn Model + '_)) -> impl Model + use<'a> {
        Kept { log: &self.log, earlier: locked(&self.earlier).remove(id).unwrap_or_default(), model }
    }

    /// Once every task has its record, and those are safe, the journal says nothing more.
    pub fn remove(self, replies: &Log) -> Result<()> {
        locked(&replies.file).as_ref().map_or(Ok(()), File::sync_data).map_err(|error| at(&replies.path, error))?;
        drop(self.log.file);
        std::fs::remove_file(&self.log.path).map_err(|error| at(&self.log.path, error))
    }
}

struct Kept<'a> {
    log: &'a Log,
    earlier: VecDeque<Reply>,
    model: &'a mut dyn Model,
}

impl Model for Kept<'_> {
    fn ask(&mut self, question: &Question<'_>) -> std::result::Result<Reply, Fault> {
        if let Some(reply) = self.earlier.pop_front() {
            return Ok(reply);
        }
        let turn = Turn { id: question.task.id().into(), reply: self.model.ask(question)? };
        self.log.append(&turn, true).map_err(|error| Fault::Run(error.to_string()))?;
        Ok(turn.reply)
    }

    fn nudge(&self) -> Option<&'static str> {
        self.model.nudge()
    }
}
