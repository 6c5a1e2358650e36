// Prints "Impossible".
import java.io.*;
import java.util.*;

public class Main {
    static final int[] DR = {-1, 1, 0, 0}, DC = {0, 0, -1, 1};
    static int height, width;
    static char[][] grid;

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer sides = new StringTokenizer(in.readLine());
        height = Integer.parseInt(sides.nextToken());
        width = Integer.parseInt(sides.nextToken());
        grid = new char[height][];
        ArrayDeque<int[]> fires = new ArrayDeque<>(), runners = new ArrayDeque<>();
        for (int r = 0; r < height; r++) {
            grid[r] = in.readLine().toCharArray();
            for (int c = 0; c < width; c++) {
                if (grid[r][c] == 'F') fires.add(new int[] {r, c});
                if (grid[r][c] == 'J') runners.add(new int[] {r, c});
            }
        }
        for (int minute = 1; !runners.isEmpty(); minute++) {
            advance(fires, 'F');
            if (advance(runners, 'J')) {
                System.out.println(minute);
                return;
            }
        }
        System.out.println("Impossible");
    }

    static boolean advance(ArrayDeque<int[]> front, char mark) {
        boolean leaves = false;
        for (int left = front.size(); left > 0; left--) {
            int[] cell = front.poll();
            for (int d = 0; d < 4; d++) {
                int r = cell[0] + DR[d], c = cell[1] + DC[d];
                if (r < 0 || r >= height || c < 0 || c >= width) {
                    leaves = true;
                } else if (grid[r][c] == '.') {
                    grid[r][c] = mark;
                    front.add(new int[] {r, c});
                }
            }
        }
        return leaves;
    }
}
