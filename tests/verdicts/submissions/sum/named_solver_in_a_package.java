// expect: AC
package jp.example.contest;

public class Solver {
    public static void main(String[] arguments) throws Exception {
        Thread thread = new Thread(() -> System.out.println(3));
        thread.start();
        thread.join();
    }
}
