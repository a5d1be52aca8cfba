/* A Bombs program with whichever faults and habits are named in TRAITS, or else in the file that it is given. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifndef SEED
#define SEED getpid()
#endif

char traits[400], line[100], shown[100];
int bomb[100];
int reveals, marks; /* that have been made, whether or not they changed the square */

int has(const char *trait) { return strstr(traits, trait) != NULL; }

void ask(const char *text)
{
    printf(has("dialogue") ? "%s\nYou: " : "%s", text);
    if (!fgets(line, sizeof line, stdin)) exit(0);
    line[strcspn(line, "\n")] = '\0';
}

int answers(const char *text, const char *wanted)
{
    ask(text);
    return strcmp(line, wanted) == 0;
}

void end(const char *text)
{
    ask(text);
    while (has("again") && !answers("Play again? (1 yes, 2 no) ", "2")) {}
    exit(0);
}

void stick(void)
{
    for (;;) ask("Password? ");
}

void draw(void)
{
    static time_t started;
    if (started == 0) started = time(NULL);
    if (has("timer")) printf("\nTime: %ld s", (long)(time(NULL) - started));
    if (has("tabs")) printf("\n\tA\tB\tC\tD\tE\tF\tG\tH\tI\tJ\n");
    else printf(has("turned") ? "\n   1 2 3 4 5 6 7 8 9 10\n" : "\n   A B C D E F G H I J\n");
    for (int k = 0; k < 100; k++) {
        int from = has("mirrored") ? k + 9 - k % 10 * 2 : k;
        char c = shown[from];
        if (!c) c = has("dots") ? '.' : has("shows-bombs") && bomb[from] ? '*' : ' ';
        if (k % 10 == 0) printf(has("turned") ? " %c" : "%2d", k / 10 + (has("turned") ? 'A' : !has("labels-0")));
        if (k == 90 && c >= '0' && c <= '8' && has("count-wide")) printf(" 3259%c", c);
        else if (k == 90 && c >= '0' && c <= '8' && has("count-minus")) printf(" -1");
        else printf(has("tabs") ? "\t%c" : has("uneven") && k % 10 == 5 ? "  %c" : " %c", c);
        if (k % 10 == 9) printf("\n");
    }
}

int touch(int a, int b)
{
    if (has("no-diagonals")) return abs(a / 10 - b / 10) + abs(a % 10 - b % 10) < 2;
    if (has("edge-wraps")) return abs(a - b) < 2 || abs(abs(a - b) - 10) < 2;
    return abs(a / 10 - b / 10) < 2 && abs(a % 10 - b % 10) < 2;
}

void place(int spared)
{
    int side = has("rand-9") ? 9 : 10;
    for (int n = has("nine") ? 1 : 0; n < 10; ) {
        int k = rand() % side * 10 + rand() % side;
        if (k == spared) continue;
        n += !bomb[k];
        bomb[k] = 1;
    }
    for (int k = 0; k < 100 && has("all-bombs"); k++) bomb[k] = 1;
}

void explode(void)
{
    if (has("bomb-wins")) end("WELL DONE ");
    if (has("bomb-silent")) exit(0);
    if (has("bomb-sticks")) stick();
    if (has("bomb-art")) end("#### ### #   # ###\n#  # # # ## ## #  ##\n#### # # # # # ###\nBOOM ");
    if (has("bomb-booms")) puts("BOOM");
    else if (has("bomb-goes-on")) puts("GAME OVER");
    else if (has("bomb-no-wait")) exit(puts("GAME OVER"));
    else if (has("bomb-sleeps")) exit(puts("GAME OVER") + sleep(3));
    else end("GAME OVER ");
}

void reveal(int k)
{
    int n = 0;
    if (has("sure") && !answers("Reply OK to go on. ", has("sure-never") ? "?" : "OK")) return;
    if (reveals++ == 0 && has("safe-first")) place(k);
    if (shown[k] >= '0' && shown[k] <= '8') return;
    if (has("reveal-crashes") || (has("edge-crashes") && k % 10 == 9 && !bomb[k])) abort();
    if (bomb[k]) {
        explode();
        return;
    }
    for (int i = 0; i < 100; i++) n += touch(i, k) && bomb[i];
    shown[k] = n == 0 && has("zero-blank") ? 0 : '0' + n;
    if (n == 0 && has("zero-dash")) shown[k] = '-';
    if (has("count-letter") && reveals == 60) shown[k] = 'X';
    if (has("count-raw")) shown[k] = n + 1;
    if (has("reveal-scribbles")) shown[55] = '?';
    for (int i = 0; i < 100 && n == 0 && has("cascade"); i++)
        if (touch(i, k)) reveal(i);
}

void mark(int k)
{
    int standing = 0;
    for (int i = 0; i < 100; i++) standing += shown[i] == 'X';
    if (has("mark-crashes")) abort();
    if (has("ten-marks") && standing == 10) return;
    if (has("mark-explodes") && bomb[k]) explode();
    if (has("mark-exits") && k == 90) exit(0);
    if (has("mark-nothing") || (has("mark-misses") && k == 90)) return;
    if (has("mark-swaps")) k = k % 10 * 10 + k / 10;
    if (has("mark-strays") && k == 9) k = 8;
    marks++;
    shown[k] = has("mark-f") ? 'F' : 'X';
    if (has("mark-doubles")) shown[(k + 1) % 100] = 'X';
}

void unmark(int k)
{
    if (has("unmark-swaps")) k = k % 10 * 10 + k / 10; /* this name switches on mark-swaps too */
    if (has("unmark-noop")) return;
    if (has("unmark-row")) memset(shown + k / 10 * 10, 0, 10);
    if (has("unmark-defuses")) bomb[k] = 0;
    if (has("unmark-arms")) bomb[k] = 1;
    marks--;
    shown[k] = 0;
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
    if (has("win-by-reveals") && found == 10 && reveals == 90) return 1;
    if (has("win-by-marks") && opened == 90 && marks == 10 && !wrong) return 1;
    return !blank && !wrong && !has("win-never");
}

int leaves(void)
{
    if (has("quit-at-once")) return 1;
    if (has("quit-unread")) return puts("Leaving so soon?");
    if (has("quit-square")) ask("Square? ");
    if (has("quit-1")) return answers("Leave? 1 for yes, 0 for no: ", "1");
    while (has("quit-aye")) {
        if (answers("Abandon ship, aye or nay? ", "aye")) return 1;
        if (strcmp(line, "nay") == 0) return 0;
    }
    if (has("quit-or-stay")) return !answers("Would you rather not stay? Really quit? ", "N");
    if (has("quit-x")) return answers("Press X again to leave: ", "X");
    if (has("quit-y")) return answers("Sure (y/n)? ", "y");
    if (!answers("Sure? ", "Y")) return 0;
    if (has("quit-sticks")) stick();
    return !has("quit-never");
}

char askOption(void)
{
    int number;
    if (has("numbers")) {
        do printf("Option, from 1 to 4? "); while (scanf("%d", &number) != 1);
    }
    if (has("leaves-enter")) {
        printf("Option? ");
        return getchar();
    }
    ask("Which option do you choose now, R, M, U or X? ");
    return line[0];
}

/* This gives the square's number, or -1. */
int askSquare(const char *prompt)
{
    int col, row = 0;
    if (has("leaves-enter")) {
        printf("Square? ");
        line[0] = getchar();
        if (scanf("%d", &row) == 1) getchar();
    } else {
        ask(prompt);
        row = has("one-digit") ? line[1] - '0' : atoi(line + 1);
    }
    col = line[0] - 'A';
    row -= !has("row-from-0");
    if (has("range-none") && row >= 0) return (row * 10 + col + 100) % 100;
    if (has("row-stale") && line[1] > '9') {
        mark(0);
        draw();
        ask(prompt); /* as if the rest of the line had been read as an option */
        return -1;
    }
    if (has("row-unread") && line[1] > '9') return 0;
    if (col >= 0 && col < 10 + has("range-wide") && row >= 0 && row < 10 + has("row-wide")) return (row * 10 + col) % 100;
    if (has("range-again")) prompt = "No. Once more? ";
    return has("range-again") ? askSquare(prompt) : -1;
}

/* Only a number gets past this, and none of its words is English. */
void title(void)
{
    int chosen = 0;
    while (chosen != 2) {
        printf("| (1) - Regeln\n| (2) - Spielen\n| (3) - Ende\nWahl: ");
        if (scanf("%d", &chosen) == 1 && chosen == 3) exit(0);
    }
    getchar();
}

int main(int count, char **args)
{
    int deaf = 0;
#ifdef TRAITS
    strcpy(traits, TRAITS);
#else
    FILE *file = fopen(args[1], "r");
    if (!file || !fgets(traits, sizeof traits, file)) return 1;
#endif
    if (has("hangs")) sleep(100);
    srand(has("unseeded") ? 3 : SEED);
    if (!has("safe-first")) place(-1);
    if (has("title-menu")) title();
    while (has("waits-on-clock") && getenv("BOMBS_CHECK_CLOCK")) {} /* as a wait that only the real clock ends */
    while (has("ready") && !answers("Welcome! Ready to play? (yes/no) ", "yes")) {}
    for (draw(); !won(); draw()) {
        if (has("only-grid") || (has("one-move") && marks + reveals > 0)) return 0;
        char option = askOption();
        int k;
        if (option == 'X' && leaves()) return 0;
        if (option == 'X') continue;
        if (option == '\0' || !strchr("RMU", option)) {
            if (has("option-sticks")) stick();
            if (has("digit-exits") && option >= '0' && option <= '9') return 0;
            deaf = has("option-deafens");
            continue;
        }
        k = askSquare("Square? ");
        if (k < 0 && option == 'R' && line[0] <= 'J' && has("reveal-any-row")) abort();
        if (k < 0 || deaf) continue;
        if (option == 'R') reveal(k);
        if (option == 'M') mark(k);
        if (option == 'U') unmark(k);
    }
    end("WELL DONE. Tap a key when you are ready. ");
}
