// expect: MLE
public class Main {
    public static void main(String[] arguments) {
        int[][] table = new int[150][1_000_000];
        for (int[] row : table) java.util.Arrays.fill(row, 3);
        System.out.println(table[149][0]);
    }
}
