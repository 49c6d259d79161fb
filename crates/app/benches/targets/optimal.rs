use crate::Options;
use crate::process::{Cache, lengths, measure, peer};
use twistlab_puzzle::{Algorithm, Puzzle};
use twistlab_solve::WORRELL_TRANSFORMS;

pub fn run(options: &Options) {
    let twelve = ["R U F' L2 D B R' U2 F D' L B2", "R2 U2 F2 D2 L2 B2 U2 R2 F2 L2 D2 F2"];
    let cold = twelve.map(|scramble| Cache::new().run(&["solve", "--optimal", scramble], "").seconds);
    println!("12 half turns with an empty cache: {:.2} s, and {:.2} s for half turns alone", cold[0], cold[1]);

    let cache = Cache::new();
    cache.run(&["tables", "build", "--metric", "qtm", "--memory", "256MiB"], "");
    let time = |(_, text): (&str, &str)| {
        let effect = Algorithm::parse(&Puzzle::cube(3).unwrap(), text, None).unwrap().effect().unwrap().to_string();
        cache.run(&["solve", "--optimal", "--metric", "qtm", "--effect", &effect], "").seconds
    };
    println!("the slowest of Worrell's effects: {:.2} s", WORRELL_TRANSFORMS.map(time).into_iter().fold(0.0, f64::max));

    let Some(file) = &options.distances else { return println!("no --distances: the deep searches are left out") };
    let build = cache.run(&["tables", "build", "--memory", "2GiB"], "");
    println!("building the 2 GiB tier: {:.0} s and {:.0} MB", build.seconds, build.megabytes);
    let cases = std::fs::read_to_string(file).unwrap();
    for distance in [16, 17, 18, 19] {
        let scrambles: String = cases
            .lines()
            .filter_map(|line| line.strip_prefix(&format!("{distance}\t")))
            .map(|line| format!("{line}\n"))
            .collect();
        let count = scrambles.lines().count();
        let solve = |threads| {
            let ran = cache.run(
                &["solve", "--optimal", "--batch", "-", "--json", "--memory", "2GiB", "--threads", threads],
                &scrambles,
            );
            assert!(lengths(&ran) == vec![distance; count] && !ran.text.contains("false"), "{}", ran.text);
            ran.seconds / count as f64
        };
        let two = solve("2");
        print!("distance {distance}, all {count} right: {two:.2} s a cube on two threads");
        if [17, 18].contains(&distance) {
            let one = solve("1");
            print!(", {one:.2} s on one ({:.2} times)", one / two);
            if let Some(program) = &options.vcube {
                let ran = measure(peer(program).args(["--coord", "112", "--workers", "1"]), &scrambles);
                let total: f64 =
                    ran.err.split("Total time: ").nth(1).and_then(|rest| rest.split(' ').next()?.parse().ok()).unwrap();
                print!(
                    "; vcube {:.2} s on one, so twistlab is {:.2} times as fast",
                    total / count as f64,
                    total / count as f64 / one
                );
            }
        }
        println!();
    }
}
