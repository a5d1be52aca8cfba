/* What conio.h declares. Each is weak, so that a program's own function of the same name wins. */
#include <poll.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>
#ifdef __linux__
#include <stdio_ext.h>
#define fpurge __fpurge
#endif

#define WEAK __attribute__((weak))

static int take_keys_singly(struct termios *before)
{
    struct termios single;
    fflush(stdout);
    if (tcgetattr(0, before) != 0) return 0;
    single = *before;
    single.c_lflag &= ~(ICANON | ECHO);
    single.c_iflag &= ~ICRNL;
    single.c_cc[VMIN] = 1;
    single.c_cc[VTIME] = 0;
    return tcsetattr(0, TCSANOW, &single) == 0;
}

/* As on DOS, this goes round the buffer that scanf uses. */
WEAK int getch(void)
{
    struct termios before;
    unsigned char key = '\r';
    if (take_keys_singly(&before)) {
        if (read(0, &key, 1) != 1) _exit(0);
        tcsetattr(0, TCSANOW, &before);
    }
    return key;
}

WEAK int putch(int c) { return putchar(c); }

WEAK int getche(void)
{
    int key = getch();
    return isatty(0) ? putch(key) : key;
}

WEAK int kbhit(void)
{
    enum { MILLISECONDS = 50 };
    struct termios before;
    struct pollfd keyboard = {0, POLLIN, 0};
    int ready = 1;
    if (take_keys_singly(&before)) {
        ready = poll(&keyboard, 1, MILLISECONDS) > 0;
        tcsetattr(0, TCSANOW, &before);
    }
    return ready;
}

WEAK void clrscr(void) { if (isatty(1)) fputs("\033[H\033[2J", stdout); }
WEAK void clreol(void) { if (isatty(1)) fputs("\033[K", stdout); }
WEAK void gotoxy(int x, int y) { if (isatty(1)) printf("\033[%d;%dH", y, x); }
WEAK void textcolor(int colour) { (void)colour; }
WEAK void textbackground(int colour) { (void)colour; }

/* A program's calls of fflush come here. On Windows, fflush(stdin) throws away the rest of the line. */
int standin_fflush(FILE *file)
{
    if (file != stdin) return fflush(file);
    fpurge(stdin);
    return 0;
}
