// expect: AC
// calls: solve
package brackets;

public class Instance {
    private String text = "<";

    private String solve(String src) {
        System.out.println("noise");
        return (text += src) + ">";
    }

    public static void main(String[] arguments) {
        System.out.println(new Instance().solve("a").equals("<a>") ? "ok" : "NG");
    }
}
