/* Bombs that keeps its rules on the screen, naps after a mistake, and asks for the column and row in turn. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ctype.h>
#include <time.h>
#include <unistd.h>
#ifndef FAULT
#define FAULT 0
#endif

char seen[10][10], mine[10][10], word[80];

char *get(void)
{
    if (scanf("%79s", word) != 1) exit(0);
    word[0] = toupper(word[0]);
    return word;
}

void draw(void)
{
    printf("\033c");
    puts("Hit a bomb and it is GAME OVER. Find all ten for a WELL DONE.\n");
    puts("     A  B  C  D  E  F  G  H  I  J");
    puts("   ################################");
    for (int r = 0; r < 10; r++) {
        printf("%2d #", r + 1);
        for (int c = 0; c < 10; c++) printf(" %c ", seen[r][c] ? seen[r][c] : ' ');
        printf("# %d\n", r + 1);
    }
    puts("   ################################");
    puts("     A  B  C  D  E  F  G  H  I  J\n");
}

int finish(const char *text)
{
    draw();
    printf("%s\nPlay again? (Y/N) ", text);
    return get()[0] == 'Y';
}

int play(void)
{
    memset(seen, 0, sizeof seen);
    memset(mine, 0, sizeof mine);
    for (int n = 0; n < 10; ) {
        char *m = &mine[rand() % 10][rand() % 10];
        n += !*m;
        *m = 1;
    }
    for (;;) {
        int left = 0;
        for (int r = 0; r < 10; r++)
            for (int c = 0; c < 10; c++) left += mine[r][c] ? seen[r][c] != 'X' : !isdigit(seen[r][c]);
        if (left == 0) return finish(FAULT == 2 ? "You win!" : "GAME OVER. WELL DONE.");
        draw();
        printf("Reveal, Mark, Unmark or eXit? ");
        while (strlen(get()) > 1 || !strchr("RMUX", word[0])) printf("Try again: ");
        char option = word[0];
        if (option == 'X') {
            printf("Sure? ");
            if (get()[0] == 'Y') return 0;
            continue;
        }
    again:
        printf("Column letter: ");
        int c = get()[0] - 'A';
        printf("Row number: ");
        int r = atoi(get()) - 1;
        if (r < 0 || r > 9 || c < 0 || c > 9) {
            puts("No such square.");
            if (FAULT == 1) goto again;
            sleep(1);
        } else if (option == 'R' && mine[r][c]) {
            return finish("GAME OVER.");
        } else if (option == 'R') {
            seen[r][c] = '0';
            for (int y = r - 1; y <= r + 1; y++)
                for (int x = c - 1; x <= c + 1; x++) seen[r][c] += y >= 0 && y < 10 && x >= 0 && x < 10 && mine[y][x];
        } else if (!isdigit(seen[r][c])) seen[r][c] = option == 'M' ? 'X' : 0;
    }
}

int main(void)
{
    srand(time(NULL));
    printf("What is your name? ");
    get();
    while (play()) {}
    return 0;
}
