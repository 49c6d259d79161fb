use crate::*;

#[test]
fn a_report_counts_more_tasks_than_its_page_shows_from_replies_in_any_order() {
    let bench = Bench::new("--kind move -p 2x2x2 --count 5003");
    let run = |words: &str| fed(&mut bench.command(&words.split(' ').collect::<Vec<_>>()), b"");
    assert_eq!(run("eval set.jsonl --out right --agent solver").status, 0);
    assert_eq!(run("eval set.jsonl --out mixed --agent greedy").status, 0);
    // The right replies to all but two tasks come last and backwards, after wrong ones to all but one of those two.
    let (right, wrong) = (bench.file("right/replies.jsonl"), bench.file("mixed/replies.jsonl"));
    let is_of = |line: &str, task: usize| line.contains(&bench.tasks[task]["id"].to_string());
    let wrong = wrong.lines().filter(|line| !is_of(line, 0));
    let lines: Vec<&str> =
        wrong.chain(right.lines().rev().filter(|line| !is_of(line, 0) && !is_of(line, 5002))).collect();
    std::fs::write(bench.folder.path().join("mixed/replies.jsonl"), lines.join("\r\n\n")).unwrap();

    let ran = run("report right mixed -o page.html --csv all.csv");
    assert!(ran.out.contains("greedy: 5001 correct, 1 wrong, 1 missing") && !ran.err.contains("same tasks"), "{ran:?}");
    assert!(bench.file("page.html").contains("the first 5000 of 5003 tasks"));
    assert_eq!(bench.file("all.csv").lines().filter(|line| line.starts_with("greedy,")).count(), 5003);
}
