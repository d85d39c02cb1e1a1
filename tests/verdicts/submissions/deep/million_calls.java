// expect: AC
public class Main {
    static int depth(int left) {
        return left == 0 ? 0 : depth(left - 1) + 1;
    }

    public static void main(String[] arguments) {
        System.out.println(depth(new java.util.Scanner(System.in).nextInt()));
    }
}
