mod common;
use common::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};

fn generate(settings: &str) -> Ran {
    run(&[&["tasks", "generate"], &settings.split(' ').collect::<Vec<_>>()[..]].concat())
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn threads_and_shards_give_the_same_bytes() {
    for settings in ["--kind path --distance 3..7 --seed 4", "--kind move -p skewb", "--suite twistlab-1"] {
        let whole = generate(&format!("{settings} --count 300 --threads 1"));
        let shards = ["--count 7 --threads 3", "--start 7 --count 293 --threads 5"]
            .map(|shard| generate(&format!("{settings} {shard}")).out);
        assert_eq!((whole.out.lines().count(), &*whole.err), (300, ""), "{settings}");
        assert!(whole.out == shards.concat(), "{settings}");
    }
    assert_eq!(generate("--suite twistlab-1 --start 498").out.lines().count(), 2);
    assert_eq!(generate("--suite twistlab-1 --start 500").status, 2);
    assert_eq!(generate("--suite twistlab-1 --seed 3").status, 2);
    assert_eq!(generate("--suite twistlab-1 -p skewb").status, 2);
}

#[test]
fn an_endless_stream_ends_quietly_with_its_reader() {
    let mut child = twistlab(&["tasks", "generate", "--kind", "sequence", "--count", "0"]).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(500).count(), 500);
    let ran = finish(child);
    assert_eq!((ran.status, &*ran.err), (0, ""));
}

#[test]
fn repeats_are_announced() {
    assert!(generate("--kind path --distance 1 --count 19").err.contains("only 18 different tasks at distance 1"));
    assert_eq!(generate("--kind path --distance 1 --count 18").err, "");
    assert!(generate("--kind move -p 1x3x3 --count 3000").err.contains("repeats an earlier one"));
}

#[test]
fn responses_may_come_in_any_order_twice_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let (path, set) = (folder.path().join("tasks.jsonl"), generate("--kind path --count 4").out);
    std::fs::write(&path, &set).unwrap();
    let tasks = objects(&set);
    let line =
        |task: usize, response: Value| format!("{}\r\n", json!({ "id": tasks[task]["id"], "response": response }));
    let right =
        |task: usize| line(task, format!("<answer>{}</answer>", tasks[task]["answer"].as_str().unwrap()).into());
    let score = |responses: &str| {
        let ran = fed(&mut twistlab(&["tasks", "score", path.to_str().unwrap(), "-"]), responses.as_bytes());
        let place = |score: &Value| tasks.iter().position(|task| task["id"] == score["id"]).unwrap();
        let said: Vec<String> = objects(&ran.out)
            .iter()
            .map(|score| format!("{} {}", place(score), score["reason"].as_str().unwrap()))
            .collect();
        (ran.status, said.join(", "), ran.err)
    };

    let mixed =
        ["\u{feff}".into(), right(2), right(0), "\n".into(), line(1, Value::Null), line(0, "no idea".into())].concat();
    let (status, said, err) = score(&mixed);
    assert_eq!((status, &*said), (0, "0 correct, 1 missing, 2 correct, 3 missing, 0 unreadable"));
    assert_eq!(err, "2 correct, 1 unreadable, 2 missing\n");

    let (status, said, err) = score(&[right(0), "{\"id\": \"x\", \"text\": \"R0\"}\n".into(), right(1)].concat());
    assert!(
        status == 2 && said.starts_with("0 correct, 1 correct") && err.contains("line 2: missing field `response`"),
        "{err}"
    );
    let (status, _, err) = score("{\"id\": \"\\u001b[2J\", \"response\": \"R0\"}");
    assert!(status == 2 && err.contains("line 1: no task is left with the id `\u{fffd}[2J`"), "{err}");
}

#[test]
fn exports_stay_in_their_folder() {
    let folder = tempfile::tempdir().unwrap();
    let mut task = objects(&generate("--kind move --count 1 --state picture --rules examples").out).remove(0);
    task["id"] = "../up".into();
    for format in ["arc", "png"] {
        let ran = fed(
            twistlab(&["tasks", "export", "-", "--format", format, "--out", "made"]).current_dir(&folder),
            task.to_string().as_bytes(),
        );
        assert_eq!(ran.status, 0, "{ran:?}");
    }
    let count = |path: &str| folder.path().join(path).read_dir().unwrap().count();
    assert_eq!((count("."), count("made")), (1, 1 + task["prompt"].as_str().unwrap().matches(": picture ").count()));
    assert!(std::fs::read(folder.path().join("made/___up-1.png")).unwrap().starts_with(b"\x89PNG"));
}
