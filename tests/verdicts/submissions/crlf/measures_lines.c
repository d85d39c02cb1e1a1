// expect: AC
// Python's text mode would hide a carriage return.
#include <stdio.h>

int main(void) {
    for (int c, length = 0; (c = getchar()) != EOF;) {
        if (c != '\n') length++;
        else printf("%d\n", length), length = 0;
    }
}
