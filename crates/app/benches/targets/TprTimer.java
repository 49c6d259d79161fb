import cs.threephase.Search;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;

/** Prints the moves and the seconds that TPR takes to solve the facelets on stdin, once it has warmed up. */
public class TprTimer {
    public static void main(String[] arguments) {
        List<String> cubes = new BufferedReader(new InputStreamReader(System.in)).lines().toList();
        Search.init();
        solve(cubes.subList(0, 5));
        long started = System.nanoTime();
        int moves = solve(cubes);
        System.out.println(moves + " " + (System.nanoTime() - started) / 1e9);
    }

    private static int solve(List<String> cubes) {
        Search search = new Search();
        search.with_rotation = false;
        return cubes.stream().mapToInt(cube -> search.solution(cube).trim().split("\\s+").length).sum();
    }
}
