/* A Bombs program with whichever faults are named in the file that it is given. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char faults[400], line[100], shown[100];
int bomb[100];

int has(const char *fault) { return strstr(faults, fault) != NULL; }

void ask(const char *text)
{
    printf("%s", text);
    if (!fgets(line, sizeof line, stdin)) exit(0);
}

void end(const char *text)
{
    ask(text);
    exit(0);
}

void stick(void)
{
    for (;;) ask("Password? ");
}

void draw(void)
{
    printf(has("turned") ? "\n   1 2 3 4 5 6 7 8 9 10\n" : "\n   A B C D E F G H I J\n");
    for (int k = 0; k < 100; k++) {
        char c = shown[has("mirrored") ? k + 9 - k % 10 * 2 : k];
        if (k % 10 == 0) printf(has("turned") ? " %c" : "%2d", k / 10 + (has("turned") ? 'A' : 1));
        printf(has("uneven") && k % 10 == 5 ? "  %c" : " %c", c ? c : has("dots") ? '.' : ' ');
        if (k % 10 == 9) printf("\n");
    }
}

int touch(int a, int b) { return abs(a / 10 - b / 10) < 2 && abs(a % 10 - b % 10) < 2; }

void explode(void)
{
    if (has("bomb-wins")) end("WELL DONE ");
    if (has("bomb-silent")) exit(0);
    if (has("bomb-sticks")) stick();
    if (has("bomb-art")) end("#### ### #   # ###\n#  # # # ## ## #  ##\n#### # # # # # ###\nBOOM ");
    if (has("bomb-booms")) puts("BOOM");
    else if (has("bomb-goes-on")) puts("GAME OVER");
    else if (has("bomb-no-wait")) exit(puts("GAME OVER"));
    else end("GAME OVER ");
}

void reveal(int k)
{
    int n = 0;
    if (shown[k] >= '0' && shown[k] <= '8') return;
    if (bomb[k]) {
        explode();
        return;
    }
    for (int i = 0; i < 100; i++) n += touch(i, k) && bomb[i];
    shown[k] = n == 0 && has("zero-blank") ? 0 : '0' + n;
    if (has("reveal-scribbles")) shown[55] = '?';
    for (int i = 0; i < 100 && n == 0 && has("cascade"); i++)
        if (touch(i, k)) reveal(i);
}

void mark(int k)
{
    if (has("mark-exits") && k == 90) exit(0);
    if (has("mark-nothing") || (has("mark-misses") && k == 90)) return;
    shown[k] = has("mark-f") ? 'F' : 'X';
    if (has("mark-twice")) shown[(k + 1) % 100] = 'X';
}

int won(void)
{
    int blank = 0, wrong = 0, found = 0, opened = 0;
    for (int k = 0; k < 100; k++) {
        blank += !shown[k];
        wrong += shown[k] > '9' && !bomb[k];
        found += shown[k] > '9' && bomb[k];
        opened += shown[k] && shown[k] <= '9';
    }
    if (has("win-all-marked") && wrong == 90) return 1;
    if (has("win-wrong-mark") && !blank && opened) return 1;
    if (has("win-marks-alone") && found == 10 && opened) return 1;
    if (has("win-no-marks") && opened == 90) return 1;
    return !blank && !wrong && !has("win-never");
}

int main(int count, char **args)
{
    FILE *file = fopen(args[1], "r");
    int deaf = 0;
    if (!file || !fgets(faults, sizeof faults, file)) return 1;
    srand(has("unseeded") ? 3 : getpid());
    for (int n = has("no-bombs") ? 10 : has("nine") ? 1 : 0; n < 10; ) {
        int k = rand() % 100;
        n += !bomb[k];
        bomb[k] = 1;
    }
    for (int k = 0; k < 100 && has("all-bombs"); k++) bomb[k] = 1;
    for (draw(); !won(); draw()) {
        ask("Option? ");
        char option = line[0];
        if (option == 'X') {
            if (has("quit-at-once")) return 0;
            ask("Sure? ");
            if (line[0] == 'Y' && has("quit-sticks")) stick();
            if (line[0] == 'Y' && !has("quit-never")) return 0;
            continue;
        }
        if (!strchr("RMU", option)) {
            if (has("option-sticks")) stick();
            deaf = has("option-deafens");
            continue;
        }
        int col, row, good;
        do {
            ask("Square? ");
            col = line[0] - 'A';
            row = atoi(line + 1) - 1;
            good = col >= 0 && col < 10 + has("range-wide") && row >= 0 && row < 10;
        } while (!good && has("range-again"));
        int k = (row * 10 + col) % 100;
        if (!good || deaf) continue;
        if (option == 'R') reveal(k);
        if (option == 'M') mark(k);
        if (option == 'U' && !has("unmark-noop")) shown[k] = 0;
        if (option == 'U' && has("unmark-row")) memset(shown + row * 10, 0, 10);
    }
    end("GAME OVER. WELL DONE. ");
}
