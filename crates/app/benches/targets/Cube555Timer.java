import cs.cube555.Search;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;

/** Prints the moves and the seconds that cube555 takes to solve the facelets on stdin, once it has warmed up. */
public class Cube555Timer {
    public static void main(String[] arguments) {
        List<String> cubes = new BufferedReader(new InputStreamReader(System.in)).lines().toList();
        Search.init();
        solve(cubes.stream().limit(2).toList());
        long started = System.nanoTime();
        int moves = solve(cubes);
        System.out.println(moves + " " + (System.nanoTime() - started) / 1e9);
    }

    /** cube555 only reduces; min2phase finishes, as in its own demo. */
    private static int solve(List<String> cubes) {
        Search search = new Search();
        cs.min2phase.Search finisher = new cs.min2phase.Search();
        int moves = 0;
        for (String cube : cubes) {
            String[] reduced = search.solveReduction(cube, 0);
            String solution = reduced[0] + " " + finisher.solution(reduced[1], 21, Integer.MAX_VALUE, 500, 0);
            if (solution.contains("Error")) {
                throw new IllegalStateException("not solved: " + cube);
            }
            moves += solution.trim().split("\\s+").length;
        }
        return moves;
    }
}
