/* The console functions of DOS and Windows. Each is weak, so that a program's own function of the same name wins. */
#include <ctype.h>
#include <poll.h>
#include <stdarg.h>
#include <termios.h>
#include <unistd.h>
#include "include/conio.h"
#include "include/windows.h"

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

/* Codes for the screen are left out of output that goes to a file, as Blasto's does. */
static void send_code(const char *code) { if (isatty(1)) fputs(code, stdout); }

/* The part of the screen that conio.h's functions keep to, counted from 1. Its right edge is 0 if that is the whole. */
static struct { int left, top, right, bottom; } part = {1, 1, 0, 0};

static int put_back = EOF;
static int idle_looks;       /* calls of kbhit since the last key */
static long long idle_since; /* in microseconds */

/* As on DOS, this goes round the buffer that scanf uses. */
static int wait_for_key(const char *call)
{
    struct termios before;
    unsigned char key = '\r';
    idle_looks = 0;
    if (put_back != EOF) {
        key = put_back;
        put_back = EOF;
    } else if (take_keys_singly(&before)) {
        report_call(call);
        if (read(0, &key, 1) != 1) _exit(0);
        tcsetattr(0, TCSANOW, &before);
    }
    return key;
}

WEAK int getch(void) { return wait_for_key("getch"); }
WEAK int ungetch(int key) { return put_back = key; }

WEAK int putch(int c)
{
    putchar(c);
    if ((c == '\r' || c == '\n') && part.left > 1 && isatty(1)) printf("\033[%dG", part.left);
    return c;
}

WEAK int getche(void)
{
    int key = getch();
    return isatty(0) ? putch(key) : key;
}

/* A program that keeps looking for a key is waiting for one, so in the end this waits too. */
WEAK int kbhit(void)
{
    enum { MOST_LOOKS = 200, MOST_MICROSECONDS = 3000000, WAIT_MILLISECONDS = 1000 };
    struct termios before;
    struct pollfd keyboard = {0, POLLIN, 0};
    int waiting, ready;
    if (put_back != EOF) return 1;
    if (idle_looks++ == 0) idle_since = passed();
    waiting = idle_looks > MOST_LOOKS || (idle_looks > 2 && passed() - idle_since > MOST_MICROSECONDS);
    if (!take_keys_singly(&before)) return 1;
    ready = poll(&keyboard, 1, waiting ? WAIT_MILLISECONDS : 0) > 0;
    tcsetattr(0, TCSANOW, &before);
    return ready;
}

WEAK int _getch(void) { return getch(); }
WEAK int _getche(void) { return getche(); }
WEAK int _kbhit(void) { return kbhit(); }
WEAK int _putch(int c) { return putch(c); }
WEAK void clreol(void) { send_code("\033[K"); }
WEAK void delline(void) { send_code("\033[M"); }
WEAK void insline(void) { send_code("\033[L"); }
WEAK void gotoxy(int x, int y) { if (isatty(1)) printf("\033[%d;%dH", y + part.top - 1, x + part.left - 1); }

WEAK int cputs(const char *text)
{
    while (*text != '\0') putch(*text++);
    return 0;
}

WEAK int cprintf(const char *format, ...)
{
    char text[2000];
    va_list values;
    int length;
    va_start(values, format);
    length = vsnprintf(text, sizeof text, format, values);
    va_end(values);
    cputs(text);
    return length;
}

WEAK void window(int left, int top, int right, int bottom)
{
    int is_whole = left == 1 && top == 1 && right >= 80 && bottom >= 24;
    part.left = left;
    part.top = top;
    part.right = is_whole ? 0 : right;
    part.bottom = bottom;
    send_code("\033[r");
    if (!is_whole && isatty(1)) printf("\033[%d;%dr", top, bottom); /* only its rows scroll */
    gotoxy(1, 1);
}

WEAK void clrscr(void)
{
    int y;
    if (part.right == 0) send_code("\033[H\033[2J");
    for (y = part.bottom - part.top + 1; part.right != 0 && y > 0 && isatty(1); y--) {
        gotoxy(1, y);
        printf("\033[%dX", part.right - part.left + 1);
    }
}

/* Each character is followed by its colour. */
WEAK int puttext(int left, int top, int right, int bottom, void *cells)
{
    const char *next = cells;
    int x, y;
    if (!isatty(1)) return 1;
    send_code("\0337");
    for (y = top; y <= bottom; y++) {
        printf("\033[%d;%dH", y, left);
        for (x = left; x <= right; x++, next += 2) putchar((unsigned char)*next < ' ' ? ' ' : *next);
    }
    send_code("\0338");
    return 1;
}

/* The first byte says how much room there is, and the second is given the length. */
WEAK char *cgets(char *buffer)
{
    fflush(stdout);
    buffer[2] = '\0';
    gets_s(buffer + 2, (unsigned char)buffer[0]);
    buffer[1] = strlen(buffer + 2);
    return buffer + 2;
}

/* The terminal is asked where its cursor is. */
static COORD cursor(void)
{
    struct termios before;
    char answer[20] = "";
    int row = 1, column = 1;
    size_t length = 0;
    COORD place;
    if (isatty(1) && take_keys_singly(&before)) {
        send_code("\033[6n");
        fflush(stdout);
        while (length < sizeof answer - 1 && read(0, answer + length, 1) == 1 && answer[length++] != 'R') {}
        tcsetattr(0, TCSANOW, &before);
        sscanf(answer, "\033[%d;%d", &row, &column);
    }
    place.X = column - 1;
    place.Y = row - 1;
    return place;
}

WEAK int wherex(void) { return cursor().X + 2 - part.left; }
WEAK int wherey(void) { return cursor().Y + 2 - part.top; }

WEAK void gettextinfo(struct text_info *info)
{
    enum { COLUMNS = 80, ROWS = 25, GREY = 7 };
    struct text_info now = {part.left, part.top, part.right ? part.right : COLUMNS, part.right ? part.bottom : ROWS, GREY, GREY, C80, ROWS, COLUMNS};
    *info = now;
    info->curx = wherex();
    info->cury = wherey();
}

WEAK BOOL SetConsoleCursorPosition(HANDLE console, COORD place)
{
    gotoxy(place.X + 1, place.Y + 1);
    return TRUE;
}

WEAK BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *info)
{
    enum { COLUMNS = 120, ROWS = 50, GREY = 7 };
    CONSOLE_SCREEN_BUFFER_INFO usual = {{COLUMNS, ROWS}, {0, 0}, GREY, {0, 0, COLUMNS - 1, ROWS - 1}, {COLUMNS, ROWS}};
    *info = usual;
    info->dwCursorPosition = cursor();
    return TRUE;
}

/* Programs use this to wipe the screen, or the rest of a line. */
WEAK BOOL FillConsoleOutputCharacter(HANDLE console, char c, DWORD length, COORD from, DWORD *written)
{
    enum { LONGEST_LINE = 120 };
    send_code("\0337");
    SetConsoleCursorPosition(console, from);
    send_code(length > LONGEST_LINE ? "\033[J\0338" : "\033[K\0338");
    *written = length;
    return TRUE;
}

static int is_word(const char *command, const char *word)
{
    size_t length = strlen(word);
    return strncasecmp(command, word, length) == 0 && !isalpha((unsigned char)command[length]);
}

/* This does the usual commands of a console itself, in any letter case, and so starts no shell for them. */
WEAK int system(const char *command)
{
    int (*real_system)(const char *) = (int (*)(const char *))dlsym(RTLD_NEXT, "system");
    const char *next;
    if (command == NULL) return 1;
    command += strspn(command, " @&");
    next = strchr(command, '&');
    fflush(stdout);
    if (is_word(command, "cls") || is_word(command, "clear")) {
        if (is_word(command, "cls") && isatty(1)) report_call("cls");
        clrscr();
    } else if (is_word(command, "pause")) {
        if (!strchr(command, '>')) send_code("Press any key to continue . . . ");
        wait_for_key("pause");
        if (!strchr(command, '>')) send_code("\n");
    } else if (is_word(command, "timeout") || is_word(command, "sleep")) {
        sleep(atoi(command + strcspn(command, "0123456789")));
    } else if (!is_word(command, "color") && !is_word(command, "title") && !is_word(command, "mode") && !is_word(command, "chcp")) {
        return real_system(command);
    }
    fflush(stdout);
    return next != NULL && next[-1] != '>' ? system(next) : 0;
}
