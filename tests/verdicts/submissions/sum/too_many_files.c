// expect: OLE
// says: file size limit
// An empty file counts as 4 KiB.
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
    char name[16];
    for (int i = 0; i < 17000; i++) {
        sprintf(name, "%d", i);
        close(open(name, O_CREAT | O_WRONLY, 0600));
    }
    puts("3");
}
