// expect: AC
// Saved with a BOM. The JVM reserves far more address space than the limit.
import java.util.Scanner;

public class Solver {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        System.out.println(in.nextInt() + in.nextInt());
    }
}
