/* Stands in for the conio.h of DOS and Windows. It includes nothing else, so that it takes no name from a program. */
#ifndef STANDIN_CONIO_H
#define STANDIN_CONIO_H

int getch(void);
int getche(void);
int kbhit(void);
int putch(int c);
#define _getch getch
#define _getche getche
#define _kbhit kbhit
#define _putch putch
#define cprintf printf

/* Only Turbo C has these. Programs for other compilers often define their own. */
#ifdef STANDIN_TURBO
enum {
    BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, LIGHTGRAY,
    DARKGRAY, LIGHTBLUE, LIGHTGREEN, LIGHTCYAN, LIGHTRED, LIGHTMAGENTA, YELLOW, WHITE, BLINK = 128
};
void clrscr(void);
void clreol(void);
void gotoxy(int x, int y);
void textcolor(int colour);
void textbackground(int colour);
#endif

#endif
