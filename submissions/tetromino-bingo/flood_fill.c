// expect: AC
// After each mark, walk from the marked cell to find its group. The sum of squared distances
// over a group's six pairs of cells names its shape, however it is turned or mirrored.
// Reads the file named by its first argument, and also reports the cards that never win.

#include <stdbool.h>
#include <stdio.h>

enum { SIDE = 5, CELLS = SIDE * SIDE, NUMBERS = 99 };
enum shape { I, L, O, S, T, NONE };

// Appends the marked cells connected to (y, x) to group, and returns its new size.
static int fill(const bool marked[], int y, int x, int group[], int size) {
    if (y < 0 || y >= SIDE || x < 0 || x >= SIDE || !marked[y * SIDE + x]) return size;
    for (int i = 0; i < size; i++) {
        if (group[i] == y * SIDE + x) return size;
    }
    group[size++] = y * SIDE + x;
    size = fill(marked, y - 1, x, group, size);
    size = fill(marked, y + 1, x, group, size);
    size = fill(marked, y, x - 1, group, size);
    return fill(marked, y, x + 1, group, size);
}

static enum shape shape_of(const int group[]) {
    static const enum shape by_sum[] = {[20] = I, [14] = L, [8] = O, [12] = S, [11] = T};
    int sum = 0;
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < i; j++) {
            int dy = group[i] / SIDE - group[j] / SIDE;
            int dx = group[i] % SIDE - group[j] % SIDE;
            sum += dy * dy + dx * dx;
        }
    }
    return by_sum[sum];
}

static enum shape prize(const int card[], const int calls[]) {
    bool marked[CELLS] = {false};
    int group[CELLS];
    for (int turn = 0; turn < NUMBERS; turn++) {
        for (int cell = 0; cell < CELLS; cell++) {
            if (card[cell] != calls[turn]) continue;
            marked[cell] = true;
            if (fill(marked, cell / SIDE, cell % SIDE, group, 0) == 4) return shape_of(group);
        }
    }
    return NONE;
}

static bool read_numbers(FILE *file, int numbers[], int count) {
    for (int i = 0; i < count; i++) {
        if (fscanf(file, "%d%*[,/]", &numbers[i]) != 1) return false;
    }
    return true;
}

int main(int argc, char *argv[]) {
    int calls[NUMBERS], card[CELLS], wins[NONE + 1] = {0};
    FILE *file = argc > 1 ? fopen(argv[1], "r") : NULL;
    if (!file || !read_numbers(file, calls, NUMBERS)) {
        fputs("usage: flood_fill INPUT_FILE\n", stderr);
        return 1;
    }
    while (read_numbers(file, card, CELLS)) wins[prize(card, calls)]++;
    fclose(file);
    printf("I:%d,L:%d,O:%d,S:%d,T:%d none : %d",
           wins[I], wins[L], wins[O], wins[S], wins[T], wins[NONE]);
    return 0;
}
