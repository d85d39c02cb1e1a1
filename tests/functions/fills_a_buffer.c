// expect: AC
// calls: calc
#include <stdio.h>
#include <string.h>

void calc(const char *src,
          char *out) {
    puts("noise");
    strcat(strcat(strcat(out, "<"), src), ">");
}

void test(const char *src, const char *expected) {
    char actual[100] = "";
    calc(src, actual);
    puts(strcmp(actual, expected) ? "NG" : "ok");
}

int main(void) {
    /*0*/ test("a", "<a>");
}
