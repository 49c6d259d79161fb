import cs.min2phase.Search;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;

/** Prints the seconds that min2phase takes to solve the facelets on stdin in 20 moves, once it has warmed up. */
public class Min2phaseTimer {
    public static void main(String[] arguments) {
        List<String> cubes = new BufferedReader(new InputStreamReader(System.in)).lines().toList();
        Search.init();
        solve(cubes.subList(0, 200));
        long started = System.nanoTime();
        solve(cubes);
        System.out.println((System.nanoTime() - started) / 1e9);
    }

    private static void solve(List<String> cubes) {
        Search search = new Search();
        for (String cube : cubes) {
            if (search.solution(cube, 20, Long.MAX_VALUE, 0, 0).startsWith("Error")) {
                throw new IllegalStateException("not solved: " + cube);
            }
        }
    }
}
