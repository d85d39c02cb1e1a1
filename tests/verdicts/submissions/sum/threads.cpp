// expect: AC
#include <cstdio>
#include <thread>

int main() {
    int a = 0, b = 0;
    std::thread first([&] { a = 1; }), second([&] { b = 2; });
    first.join();
    second.join();
    std::printf("%d\n", a + b);
}
