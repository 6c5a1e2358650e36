// Searches one second at a time, and moves the walls in between.
import java.io.*;
import java.util.*;

public class Main {
    static char[][] board = new char[8][];

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (int r = 0; r < 8; r++) board[r] = in.readLine().toCharArray();
        System.out.println(search() ? 1 : 0);
    }

    static boolean search() {
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {7, 0});
        for (int second = 0; second < 16; second++) {
            boolean[][] seen = new boolean[8][8];
            for (int left = queue.size(); left > 0; left--) {
                int[] now = queue.poll();
                if (board[now[0]][now[1]] == '#') continue;
                if (now[0] == 0 && now[1] == 7) return true;
                for (int r = now[0] - 1; r <= now[0] + 1; r++) {
                    for (int c = now[1] - 1; c <= now[1] + 1; c++) {
                        if (r < 0 || r > 7 || c < 0 || c > 7) continue;
                        if (board[r][c] == '#' || seen[r][c]) continue;
                        seen[r][c] = true;
                        queue.add(new int[] {r, c});
                    }
                }
            }
            fall();
        }
        return false;
    }

    static void fall() {
        for (int r = 7; r > 0; r--) board[r] = board[r - 1];
        board[0] = "........".toCharArray();
    }
}
