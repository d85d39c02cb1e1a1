// expect: MLE or RTE
public class Main {
    public static void main(String[] arguments) {
        main(arguments);
    }
}
