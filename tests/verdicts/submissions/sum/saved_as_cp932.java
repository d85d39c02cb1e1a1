// expect: AC
// 答えの表
public class Main {
    public static void main(String[] arguments) {
        System.out.println("表ソ能".length());
    }
}
