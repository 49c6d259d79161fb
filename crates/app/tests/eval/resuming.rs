use crate::mock::*;
use crate::*;
use serde_json::json;
use std::collections::HashSet;
use std::io::Write;
use std::sync::{Mutex, mpsc};

#[test]
fn a_killed_run_pays_only_for_the_requests_in_flight() {
    const KILLS: [usize; 4] = [0, 5, 13, 22];
    let bench = Bench::new("--kind path --distance 4 --count 8");
    let (known, (reached, kill_now), (killed, go_on)) = (bench.clone(), mpsc::channel(), mpsc::channel());
    let go_on = Mutex::new(go_on);
    let mock = Mock::start(move |request| {
        if KILLS.contains(&request.number) {
            reached.send(()).unwrap();
            go_on.lock().unwrap().recv().unwrap()
        }
        says(&known.next_move(request))
    });
    let settings = "--agent interactive --concurrency 2";
    for _ in KILLS {
        let mut child = bench.eval_command(&mock, settings).spawn().unwrap();
        // The other thread waits at the next such request at the latest, so the run cannot end first.
        kill_now.recv().unwrap();
        child.kill().and_then(|()| child.wait()).unwrap();
        killed.send(()).unwrap();
        for torn in ["run/turns.jsonl", "run/replies.jsonl"] {
            let mut file = std::fs::File::options().append(true).open(bench.folder.path().join(torn)).unwrap();
            file.write_all(b"{\"id\":\"path-3x3x3-\xe2\x80").unwrap();
        }
    }
    assert_eq!(bench.eval(&mock, settings).status, 0);
    let (report, requests) = (bench.report("run"), mock.requests());
    assert_eq!(
        (&report["shortest"], &report["input_tokens"], bench.file("run/replies.jsonl").lines().count()),
        (&json!(8), &json!(3200), 8)
    );
    assert_eq!(requests.iter().map(|request| request.body.to_string()).collect::<HashSet<_>>().len(), 32);
    assert!(requests.len() <= 32 + 2 * KILLS.len(), "{}", requests.len());
    assert_eq!((bench.eval(&mock, settings).status, mock.requests().len()), (0, requests.len()));
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_run_and_loses_nothing() {
    let bench = Bench::new("--kind path --count 8");
    let known = bench.clone();
    let mock = Mock::start(move |request| says(&("I think. ".repeat(3000) + &tagged(known.answer(request)))));
    let script = format!(
        "trap '' XFSZ; ulimit -f 120; exec {BINARY} eval set.jsonl --out run --model m --base-url {} --concurrency 1",
        mock.url
    );
    let ran = fed(clean("sh").args(["-c", &script]).env("OPENAI_API_KEY", KEY).current_dir(&*bench.folder), b"");
    assert!(ran.status != 0 && ran.err.contains("turns.jsonl`: File too large"), "{ran:?}");
    assert_eq!(
        (bench.eval(&mock, "").status, &bench.report("run")["correct"], mock.requests().len()),
        (0, &json!(8), 9)
    );
}

#[test]
fn a_folder_holds_one_run_at_a_time() {
    let bench = Bench::new("--kind path --count 1");
    let (known, refusal) = (bench.clone(), Arc::new(Mutex::new(String::new())));
    let said = refusal.clone();
    let mock = Mock::start(move |_| {
        *said.lock().unwrap() = fed(&mut known.command(&["eval", "set.jsonl", "--out", "run"]), b"").err;
        says("U0")
    });
    assert_eq!(bench.eval(&mock, "").status, 0);
    assert!(refusal.lock().unwrap().contains("another twistlab is running"));
    assert!(bench.eval(&mock, "--temperature 1").err.contains("another temperature"));
    std::fs::write(bench.folder.path().join("set.jsonl"), Bench::new("--kind move --count 1").file("set.jsonl"))
        .unwrap();
    assert!(bench.eval(&mock, "").err.contains("other tasks"));
    assert_eq!(bench.report("run")["answered"], 1);
}

/// A run as the first release wrote it. Every later one must open it.
#[test]
fn a_run_of_version_1_opens() {
    let page = tempfile::NamedTempFile::new().unwrap();
    let run = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/eval/run-v1");
    let report = json(&["report", run, "-o", page.path().to_str().unwrap()]);
    assert_eq!(
        (&report["run"], &report["reasons"]),
        (&json!("mock (interactive)"), &json!({ "correct": 1, "cut-off": 1 }))
    );
}
