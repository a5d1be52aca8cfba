/* Bombs in the Turbo C manner: gotoxy, single keys, and a panel beside the grid. Only what changes is drawn again. */
#include <stdio.h>
#include <stdlib.h>
#include <ctype.h>
#include <time.h>
#include <conio.h>
#ifndef FAULT
#define FAULT 0
#endif

int bomb[11][11], moves;
char face[11][11];

void put(int row, int col, char c)
{
    face[row][col] = c;
    gotoxy(5 + 3 * col, 4 + row);
    putch(c);
}

void say(char *text)
{
    gotoxy(1, 18);
    clreol();
    cprintf("%s", text);
}

int near(int row, int col)
{
    int r, c, n = 0;
    for (r = row - 1; r <= row + 1; r++)
        for (c = col - 1; c <= col + 1; c++)
            if (r >= 1 && r <= 10 && c >= 1 && c <= 10) n += bomb[r][c];
    return n;
}

void open_up(int row, int col)
{
    int r, c;
    if (row < 1 || row > 10 || col < 1 || col > 10 || isdigit(face[row][col])) return;
    put(row, col, '0' + near(row, col));
    if (FAULT == 1 && face[row][col] == '0')
        for (r = row - 1; r <= row + 1; r++)
            for (c = col - 1; c <= col + 1; c++) open_up(r, c);
}

void main()
{
    int r, c, n, key, done;
    char text[40];
    srand(time(NULL));
    for (n = 0; n < 10; n += !bomb[r][c], bomb[r][c] = 1) {
        r = 1 + rand() % 10;
        c = 1 + rand() % 10;
    }
    clrscr();
    textcolor(YELLOW);
    gotoxy(16, 1);
    cprintf("B O M B S");
    for (n = 1; n <= 10; n++) {
        gotoxy(5 + 3 * n, 3);
        putch('A' + n - 1);
        gotoxy(3, 4 + n);
        cprintf("%02d \xb3", n);
        gotoxy(38, 4 + n);
        putch('\xb3');
        for (c = 1; c <= 10; c++) put(n, c, FAULT == 2 ? '.' : ' ');
    }
    gotoxy(41, 5); cprintf("R  reveal a square");
    gotoxy(41, 6); cprintf("M  mark it with X");
    gotoxy(41, 7); cprintf("U  unmark it");
    gotoxy(41, 8); cprintf("X  exit");
    do {
        gotoxy(41, 11);
        cprintf("Moves made: %d", moves);
        say("Your key? ");
        key = toupper(getch());
        if (key == 'X') {
            say("Quit - are you sure (Y/N)? ");
            if (toupper(getche()) == 'Y') exit(7);
        } else if (key == 'R' || key == 'M' || key == 'U') {
            say("Square, then Enter: ");
            for (n = 0; (c = getche()) != 13; )
                if (n < 39) text[n++] = c;
            text[n] = 0;
            c = toupper(text[0]) - 'A' + 1;
            r = n > 1 ? atoi(text + 1) : 0;
            if (c < 1 || c > 10 || r < 1 || r > 10) {
                say("Off the grid. Any key... ");
                getch();
            } else if (moves++, key == 'R' && bomb[r][c]) {
                put(r, c, '*');
                say("GAME OVER");
                getch();
                exit(1);
            } else if (key == 'R') open_up(r, c);
            else if (!isdigit(face[r][c])) put(r, c, key == 'M' ? 'X' : FAULT == 2 ? '.' : ' ');
        }
        done = 1;
        for (r = 1; r <= 10; r++)
            for (c = 1; c <= 10; c++)
                if (bomb[r][c] ? face[r][c] != 'X' : !isdigit(face[r][c])) done = 0;
    } while (!done);
    say("GAME OVER - WELL DONE");
    getch();
}
